import { type Context, pngOf, withCanvas } from "./canvas";
import { outline, type Stroke } from "./strokes";

/** The side of the paper. Shapes are kept in these units, and the PNG has this many pixels. */
export const SIDE = 640;
const MAX_PNG_BYTES = 512 * 1024;
export const WHITE = "#ffffff";
/** A fill's edge is drawn this wide. It reaches over the soft edge of a line, so no halo is left. */
export const FILL_EDGE = 1.6;

/** A filled area. It is kept as its outline, so showing it again needs no flood. */
export interface Fill {
  colour: string;
  area: string;
  /** The index of an earlier fill that it hides wholly, and that need not be painted again. */
  hides?: number;
}

export type Shape = Stroke | Fill;

export const isFill = (shape: Shape): shape is Fill => "area" in shape;

export const pathData = (shape: Shape) => (isFill(shape) ? shape.area : outline(shape));

const paths = new WeakMap<Shape, Path2D>();

export function pathOf(shape: Shape): Path2D {
  const path = paths.get(shape) ?? new Path2D(pathData(shape));
  paths.set(shape, path);
  return path;
}

function painted<T>(shapes: Shape[], side: number, read: (paper: Context) => T): T {
  return withCanvas(side, side, (paper) => {
    paper.scale(side / SIDE, side / SIDE);
    paper.fillStyle = WHITE;
    paper.fillRect(0, 0, SIDE, SIDE);
    paper.lineWidth = FILL_EDGE;
    paper.lineJoin = "round";
    for (const shape of shapes) {
      paper.fillStyle = paper.strokeStyle = shape.colour;
      paper.fill(pathOf(shape));
      if (isFill(shape)) paper.stroke(pathOf(shape));
    }
    return read(paper);
  });
}

/** Only a page of dense scribble passes the server's limit. At half the side, nothing can. */
export function toPng(shapes: Shape[]): Uint8Array {
  const png = painted(shapes, SIDE, pngOf);
  return png.length <= MAX_PNG_BYTES ? png : painted(shapes, SIDE / 2, pngOf);
}

/** By its pixels, because all that was drawn may have been erased. */
export function isBlank(shapes: Shape[]): boolean {
  const { data } = painted(shapes, SIDE / 4, (paper) =>
    paper.getImageData(0, 0, SIDE / 4, SIDE / 4),
  );
  return data.every((channel) => channel > 240);
}
