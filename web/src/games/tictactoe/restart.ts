import { useRef } from "preact/hooks";
import { newEvents } from "../game";
import type { Props, State } from "./state";

export type CalledOff = "declined" | "withdrawn";

/**
 * What the opponent did to a request to restart, until the next mark, and the way to call one off.
 * The state does not say who did, so it was the opponent unless this page did.
 */
export function useCallOff({
  view,
  cue,
  seated,
  send,
}: Props): [CalledOff | undefined, () => void] {
  const { state } = view;
  const asked = useRef<State | undefined>(undefined);
  const callingOff = useRef(false);
  const standing = state.wants_restart.length > 0;
  if (standing) asked.current = state;

  async function callOff() {
    callingOff.current = true;
    if (await send(["NO_RESTART"])) asked.current = undefined;
    callingOff.current = false;
  }

  const last = asked.current;
  const fresh = last && !standing && !cue && newEvents(last, state).length === 0;
  if (!fresh || !seated || callingOff.current) return [undefined, callOff];
  return [last.wants_restart.includes(state.seat) ? "declined" : "withdrawn", callOff];
}
