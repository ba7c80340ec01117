import { useEffect } from "preact/hooks";
import type { DraftPlace } from "../../ui/draft";
import { forget, load } from "../../ui/storage";
import type { Props } from "./state";

// By seat, because two tabs of one browser may be two players.
export const keyOf = (view: Props["view"]) => `sketch.draft.${view.state.seat}`;

/** What is being drawn. A new subject gets clean paper. */
export function subjectOf({ match, state }: Props["view"]): string {
  return `${match} ${state.picture ?? state.word}`;
}

/** Drops the draft once the relay has moved on, since a short list brings its word round again. */
export function useDraftExpiry(view: Props["view"]): void {
  const { state, match } = view;
  const key = keyOf(view);
  const done = state.team !== null && state.task !== "draw" && !state.teams[state.team].paused;
  useEffect(() => {
    if (done && load<DraftPlace | null>(key, null)?.subject.startsWith(`${match} `)) forget(key);
  }, [done, key, match]);
}
