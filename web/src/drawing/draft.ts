import { type DraftPlace, useSaved } from "../ui/draft";
import { isFill, type Shape } from "./drawing";

/** Clearing is a mark too, so that it can be undone. */
type Mark = Shape | "clear";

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
export function useDraft(place: DraftPlace) {
  const [marks, change] = useSaved<Mark[]>(place, []);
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
