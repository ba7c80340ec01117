// The fill tool. The drawing is painted in two tones, the colour under the finger against all the
// others, so a pixel's value says how much of it has that colour. The area then ends where a soft
// edge is half covered, which is the true edge of the line, whatever the two colours are.
import { withCanvas } from "./canvas";
import { type Fill, isFill, pathOf, type Shape, SIDE, WHITE } from "./drawing";

/** The grid has an empty rim, which stops the flood at the edge of the paper. */
const ROW = SIDE + 2;
const HALF = 127.5;
/** From a cell to its neighbours, clockwise from the left. */
const STEPS = [-1, -ROW, 1, ROW];
/** How far the outline may stray from the edge, in order to have fewer points. */
const TOLERANCE = 0.2;

type Spot = [x: number, y: number];

/** The index of the shape that shows at a spot; -1 on bare paper. */
function topAt(shapes: Shape[], [x, y]: Spot): number {
  return withCanvas(1, 1, (probe) =>
    shapes.findLastIndex((shape) => probe.isPointInPath(pathOf(shape), x, y)),
  );
}

/** How much of each cell has this colour, from 0 to 255. */
function coverage(shapes: Shape[], colour: string): Uint8Array {
  return withCanvas(ROW, ROW, (grid) => {
    const tone = (each: string) => (each === colour ? "#fff" : "#000");
    grid.translate(1, 1);
    const paper = new Path2D(`M0 0H${SIDE}V${SIDE}H0Z`);
    grid.clip(paper);
    grid.fillStyle = tone(WHITE);
    grid.fill(paper);
    for (const shape of shapes) {
      grid.fillStyle = tone(shape.colour);
      grid.fill(pathOf(shape));
    }
    const { data } = grid.getImageData(0, 0, ROW, ROW);
    const covered = new Uint8Array(ROW * ROW);
    for (let cell = 0; cell < covered.length; cell++) covered[cell] = data[cell * 4] ?? 0;
    return covered;
  });
}

/** Marks the cells that can be reached from `start` without crossing another colour. */
function flood(covered: Uint8Array, start: number): Uint8Array {
  const inside = new Uint8Array(covered.length);
  const isOpen = (cell: number) => !inside[cell] && (covered[cell] ?? 0) > HALF;
  const seeds = [start];
  for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
    let cell = seed;
    if (!isOpen(cell)) continue;
    while (isOpen(cell - 1)) cell--;
    for (const first = cell; isOpen(cell); cell++) {
      inside[cell] = 1;
      // One seed for each run of open cells in the rows above and below.
      if (isOpen(cell - ROW) && (cell === first || !isOpen(cell - ROW - 1))) seeds.push(cell - ROW);
      if (isOpen(cell + ROW) && (cell === first || !isOpen(cell + ROW - 1))) seeds.push(cell + ROW);
    }
  }
  return inside;
}

/** Where the edge crosses the way from a cell inside to its neighbour outside. */
function crossing(covered: Uint8Array, cell: number, step: number): Spot {
  const [own, other] = [covered[cell] ?? 0, covered[cell + step] ?? 0];
  const reach = (Math.sign(step) * (own - HALF)) / (own - other);
  const [x, y] = [(cell % ROW) - 0.5, Math.floor(cell / ROW) - 0.5];
  return Math.abs(step) === 1 ? [x + reach, y] : [x, y + reach];
}

/** Walks along each edge with the area on the right, so that holes wind the other way round. */
function edges(covered: Uint8Array, inside: Uint8Array): Spot[][] {
  const rings: Spot[][] = [];
  const leftSideDone = new Uint8Array(inside.length);
  for (let start = 0; start < inside.length; start++) {
    if (!inside[start] || inside[start - 1] || leftSideDone[start]) continue;
    const ring: Spot[] = [];
    let [cell, side] = [start, 0];
    do {
      const [out = 0, ahead = 0] = [STEPS[side], STEPS[(side + 1) % 4]];
      if (side === 0) leftSideDone[cell] = 1;
      ring.push(crossing(covered, cell, out));
      if (!inside[cell + ahead]) side = (side + 1) % 4;
      else if (inside[cell + ahead + out]) [cell, side] = [cell + ahead + out, (side + 3) % 4];
      else cell += ahead;
    } while (cell !== start || side !== 0);
    rings.push(ring);
  }
  return rings;
}

/** The line with fewer points and without its last: it is halved until each part is straight. */
function simplified(line: Spot[]): Spot[] {
  const [[x, y] = [0, 0], [endX, endY] = [0, 0]] = [line[0], line.at(-1)];
  const length = Math.hypot(endX - x, endY - y);
  const isNear = ([atX, atY]: Spot) =>
    Math.abs((endX - x) * (atY - y) - (endY - y) * (atX - x)) < TOLERANCE * length;
  if (line.length <= 2 || line.every(isNear)) return [[x, y]];
  const middle = line.length >> 1;
  return [...simplified(line.slice(0, middle + 1)), ...simplified(line.slice(middle))];
}

/** The fill that a tap makes, unless it would change nothing. */
export function fillAt(shapes: Shape[], x: number, y: number, colour: string): Fill | undefined {
  const onPaper = (along: number) => Math.min(SIDE - 1, Math.max(0, Math.floor(along)));
  const [column, row] = [onPaper(x), onPaper(y)];
  const top = topAt(shapes, [column + 0.5, row + 0.5]);
  const present = shapes[top]?.colour ?? WHITE;
  if (present === colour) return undefined;
  const covered = coverage(shapes, present);
  const inside = flood(covered, (row + 1) * ROW + column + 1);
  const rings = edges(covered, inside).map((ring) => simplified([...ring, ...ring.slice(0, 1)]));
  const area = rings.map((ring) => `M${ring.flat().map((n) => +n.toFixed(1))}Z`).join("");
  // Only a stroke can have cut an earlier fill in two.
  const hides = top >= 0 && shapes.slice(top).every(isFill) ? top : undefined;
  return area ? { colour, area, hides } : undefined;
}
