import { useEffect } from "preact/hooks";
import type { DraftPlace } from "../../ui/draft";
import { forget, load, save } from "../../ui/storage";
import type { Props } from "./state";

/**
 * Where the drawing or answer for the present task is kept. Each task has its own place, since
 * another can come in between. It is by seat, because two tabs of one browser may be two players.
 */
export function placeOf({ match, state }: Props["view"]): DraftPlace {
  const subject = `${match} ${state.task} ${state.picture ?? state.word}`;
  return { key: `sketch.draft.${state.seat} ${subject}`, subject };
}

/** Drops the drafts whose task cannot come back, since a short list brings its word round again. */
export function useDraftExpiry({ view, seated }: Props): void {
  const { state, match } = view;
  const { seat, stage } = state;
  const inHand = state.task ? placeOf(view).key : undefined;
  const interrupted = stage !== "over" && (state.kept || state.was_out || state.out.includes(seat));
  useEffect(() => {
    if (!seated) return;
    const list = `sketch.tasks.${seat}`;
    const keys = new Set(inHand ? [inHand] : []);
    for (const key of load<string[]>(list, [])) {
      if (interrupted && key.includes(` ${match} `)) keys.add(key);
      if (!keys.has(key)) forget(key);
    }
    save(list, [...keys]);
  }, [seated, seat, match, inHand, interrupted]);
}
