import { useEffect, useState } from "preact/hooks";
import { isFill, type Shape } from "../../drawing/drawing";
import { forget, load, save } from "../../ui/storage";
import type { Props } from "./state";

/** Clearing is a mark too, so that it can be undone. */
type Mark = Shape | "clear";

interface Saved {
  subject: string;
  marks: Mark[];
}

// By seat, because two tabs of one browser may be two players.
const keyOf = (view: Props["view"]) => `sketch.draft.${view.state.seat}`;

/** What is being drawn. A new subject gets clean paper. */
export function subjectOf({ match, state }: Props["view"]): string {
  return `${match} ${state.picture ?? state.word}`;
}

/** What the marks leave on the paper. */
function shapesOf(marks: Mark[]): Shape[] {
  const shapes: Shape[] = [];
  for (const shape of marks.slice(marks.lastIndexOf("clear") + 1) as Shape[]) {
    if (isFill(shape) && shape.hides !== undefined) shapes.splice(shape.hides, 1);
    shapes.push(shape);
  }
  return shapes;
}

/** The picture in progress, which outlives a reload. */
export function useDraft(view: Props["view"]) {
  const [key, subject] = [keyOf(view), subjectOf(view)];
  const [marks, setMarks] = useState(() => {
    const saved = load<Saved | null>(key, null);
    return saved?.subject === subject ? saved.marks : [];
  });
  const change = (edit: (marks: Mark[]) => Mark[]) =>
    setMarks((before) => {
      const after = edit(before);
      save(key, { subject, marks: after });
      return after;
    });
  const shapes = shapesOf(marks);
  return {
    shapes,
    canUndo: marks.length > 0,
    add: (shape: Shape) => change((before) => [...before, shape]),
    undo: () => change((before) => before.slice(0, -1)),
    clear: () => shapes.length > 0 && change((before) => [...before, "clear"]),
  };
}

export type Draft = ReturnType<typeof useDraft>;

/** Drops the draft once the relay has moved on, since a short list brings its word round again. */
export function useDraftExpiry(view: Props["view"]): void {
  const { state, match } = view;
  const key = keyOf(view);
  const done = state.team !== null && state.task !== "draw" && !state.teams[state.team].paused;
  useEffect(() => {
    if (done && load<Saved | null>(key, null)?.subject.startsWith(`${match} `)) forget(key);
  }, [done, key, match]);
}
