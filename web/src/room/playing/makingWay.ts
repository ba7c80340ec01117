import { useLayoutEffect } from "preact/hooks";
import type { RoomView } from "../../net/protocol";

/** A finger needs this long to notice that the keyboard has gone. */
const STILL_TYPING_MS = 500;
let keyboardLeftAt = Number.NEGATIVE_INFINITY;

/** Whether a tap is more likely meant for a key than for the table that has taken its place. */
export const isStillTyping = (): boolean => performance.now() - keyboardLeftAt < STILL_TYPING_MS;

/** Calls `close` when your match or your turn begins, so that no sheet covers a running clock. */
export function useMakingWay(view: RoomView, yourTurn: boolean, close: () => void): void {
  const playing = view.phase === "playing" && view.you !== null;
  const phase = view.table?.phase;
  // A secret phase closes everybody's, or a neighbour could see who has a move in it.
  const due = playing && (yourTurn || Boolean(phase?.secret && !view.paused));

  function makeWay() {
    if (document.activeElement?.matches("dialog input")) keyboardLeftAt = performance.now();
    close();
  }
  useLayoutEffect(() => {
    if (playing) makeWay();
  }, [playing, view.match]);
  useLayoutEffect(() => {
    if (due) makeWay();
  }, [due, phase?.number]);
}
