// A tap on a table that can do nothing says why. A table only marks such a control with
// `aria-disabled`, and gives it a `data-why` if the game has a reason of its own.
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language/messages";
import type { RoomView } from "../../net/protocol";
import { toast, withdraw } from "../../ui/Toasts";
import { isStillTyping } from "./makingWay";

const OUT_OF_USE = '[aria-disabled="true"], [data-playable="false"]';
/** These make no move, and work in a pause too. */
const ANY_TIME = "dialog, input, [data-any-time]";

/** Why this page can make no move just now, whatever the rules allow. */
export function hindrance(view: RoomView, online: boolean, moving: boolean): string | undefined {
  if (view.paused) return t("refusal.paused");
  if (!online) return t("net.unreachable");
  return moving ? t("room.moveUnderWay") : undefined;
}

function usualReason({ phase, you, legal }: RoomView): string {
  if (phase === "over") return t("room.matchOver");
  if (you === null) return t("room.notPlaying");
  return t(legal.length > 0 ? "error.illegal_move" : "refusal.out_of_turn");
}

/** Gives the handler that hears a table's clicks before the table does. */
export function useRefusing(view: RoomView, hindered: string | undefined) {
  const said = useRef("");
  // A reason does not outlast its moment. That a tap came too soon stays true.
  useLayoutEffect(() => {
    if (said.current !== t("room.moveUnderWay")) withdraw(said.current);
  }, [view.legal.length > 0, view.paused]);

  return (event: MouseEvent) => {
    const target = event.target as Element;
    const control = target.closest<HTMLElement>(OUT_OF_USE);
    const stray = event.detail > 0 && isStillTyping() ? t("room.sheetMadeWay") : undefined;
    if (target.closest(ANY_TIME) || !(control || view.paused || stray)) return;
    event.preventDefault();
    event.stopPropagation();
    said.current = hindered ?? stray ?? control?.dataset.why ?? usualReason(view);
    toast(said.current);
  };
}
