import { useEffect, useReducer, useRef, useState } from "preact/hooks";
import { isBlank, type Shape, toPng } from "../../drawing/drawing";
import type { Props } from "./state";

/**
 * Handing on takes two moves, `send` and then the picture. Each goes out when it is legal, so
 * that neither a reload between the two nor a moment without legal moves loses the wish.
 */
export function useHandOn({ view, send }: Props, shapes: Shape[]) {
  // The picture as it was when the player let go of it, whatever becomes of the paper meanwhile.
  const [wanted, setWanted] = useState(() =>
    view.state.sending && !isBlank(shapes) ? shapes : null,
  );
  // Not state: an effect left over from an earlier render must not send again.
  const halted = useRef(false);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const step = view.legal.find(([event]) => event !== "PASS");
  useEffect(() => {
    if (!wanted || !step || halted.current) return;
    halted.current = true;
    const png = step[0] === "send" ? null : toPng(wanted);
    send(png ? [...step, png.length, png] : step).then((accepted) => {
      if (accepted && !png) resume(wanted);
      else setWanted(null);
    });
  });
  function resume(picture: Shape[]) {
    halted.current = false;
    setWanted(picture);
    redraw();
  }
  return [wanted !== null, () => wanted || resume(shapes)] as const;
}
