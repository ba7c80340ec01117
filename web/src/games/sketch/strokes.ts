import { getStroke } from "perfect-freehand";

/** The side of the paper. Strokes are kept in these units, and the PNG has this many pixels. */
export const SIDE = 640;
const MAX_PNG_BYTES = 512 * 1024;
export const WHITE = "#ffffff";

export type Point = [x: number, y: number, pressure: number];

export interface Brush {
  colour: string;
  size: number;
}

export interface Stroke extends Brush {
  points: Point[];
}

const outlines = new WeakMap<Stroke, string>();

/** The stroke's outline as path data, the same on screen and in the PNG. */
export function outline(stroke: Stroke): string {
  const path = outlines.get(stroke) ?? trace(stroke);
  outlines.set(stroke, path);
  return path;
}

function trace({ points, size }: Stroke): string {
  const edge = getStroke(points, { size, streamline: 0.35, simulatePressure: false, last: true });
  const curves = edge.map(([x, y], index) => {
    const [nextX, nextY] = edge[index + 1] ?? edge[0] ?? [x, y];
    return [x, y, (x + nextX) / 2, (y + nextY) / 2].map((n) => n.toFixed(1)).join(" ");
  });
  return `M${edge[0]?.join(" ")}Q${curves.join(" ")}Z`;
}

/** Only a page of dense scribble passes the server's limit. At half the side, nothing can. */
export function toPng(strokes: Stroke[]): Uint8Array {
  const png = render(strokes, SIDE);
  return png.length <= MAX_PNG_BYTES ? png : render(strokes, SIDE / 2);
}

function render(strokes: Stroke[], side: number): Uint8Array {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const paper = canvas.getContext("2d", { willReadFrequently: true });
  if (!paper) throw new Error("This browser cannot draw on a canvas.");
  paper.scale(side / SIDE, side / SIDE);
  paper.fillStyle = WHITE;
  paper.fillRect(0, 0, SIDE, SIDE);
  for (const stroke of strokes) {
    paper.fillStyle = stroke.colour;
    paper.fill(new Path2D(outline(stroke)));
  }
  // Not toBlob, which waits for the browser to be idle while the fuse burns.
  const [, base64 = ""] = canvas.toDataURL("image/png").split(",");
  return Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
}
