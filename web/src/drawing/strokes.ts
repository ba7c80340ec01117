import { getStroke } from "perfect-freehand";

export type Point = [x: number, y: number, pressure: number];

export interface Stroke {
  colour: string;
  size: number;
  points: Point[];
}

/** A turn sharper than this, from one sample to the next, was meant as a corner. */
const CORNER = (65 * Math.PI) / 180;
/** A bend this slight, in radians, is a shaky hand on a straight line. */
const STRAIGHT = 0.05;
/** The distance between the points that are put in between samples. */
const STEP = 4;

interface Leg {
  from: Point;
  to: Point;
  length: number;
  heading: number;
}

function legsOf(points: Point[]): Leg[] {
  return points.flatMap((to, index) => {
    const from = points[index - 1] ?? to;
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    const length = Math.hypot(across, down);
    return length > 0 ? { from, to, length, heading: Math.atan2(down, across) } : [];
  });
}

/** The signed angle from one leg to the next, unless a corner or an end of the stroke is there. */
function bend(before?: Leg, after?: Leg): number | undefined {
  if (!before || !after) return undefined;
  const turn = after.heading - before.heading;
  const angle = Math.atan2(Math.sin(turn), Math.cos(turn));
  return Math.abs(angle) > CORNER ? undefined : angle;
}

/**
 * How far the line leans off `legs[index]` at its start (`side` -1) or end (+1), to meet its
 * neighbour smoothly. As in Akima's spline, the straighter side leans less, and a lone bend
 * between two straight runs stays sharp, like the eaves of a house.
 */
function lean(legs: Leg[], index: number, side: -1 | 1): number | undefined {
  const [behind, own, next, beyond] = [-1, 0, 1, 2].map((step) => legs[index + step * side]);
  const [before, here, after] = [bend(behind, own), bend(own, next), bend(next, beyond)];
  if (here === undefined) return undefined;
  const [ours, theirs] = [Math.abs(before ?? after ?? 0), Math.abs(after ?? before ?? 0)];
  return (here * ours) / (ours + theirs + STRAIGHT);
}

/**
 * A quick hand leaves few samples, and smoothing those would cut every corner. So the gaps are
 * filled first: with curves where the line bends gently, and straight into a corner.
 */
function filledIn(points: Point[]): Point[] {
  const legs = legsOf(points);
  const between = legs.flatMap(({ from, to, length, heading }, index) => {
    const [atStart, atEnd] = [lean(legs, index, -1), lean(legs, index, 1)];
    // With a neighbour at one end only, the leg is an even arc.
    const [leaving, arriving] = [atStart ?? -(atEnd ?? 0), atEnd ?? -(atStart ?? 0)];
    const steps = Math.ceil(length / STEP);
    return Array.from({ length: steps }, (_, step): Point => {
      const t = (step + 1) / steps;
      const aside = length * t * (1 - t) * (leaving * (1 - t) - arriving * t);
      return [
        from[0] + (to[0] - from[0]) * t - aside * Math.sin(heading),
        from[1] + (to[1] - from[1]) * t + aside * Math.cos(heading),
        from[2] + (to[2] - from[2]) * t,
      ];
    });
  });
  return [...points.slice(0, 1), ...between];
}

const outlines = new WeakMap<Stroke, string>();

/** The stroke's outline as path data, the same on screen and in the PNG. */
export function outline(stroke: Stroke): string {
  const path = outlines.get(stroke) ?? trace(stroke);
  outlines.set(stroke, path);
  return path;
}

function trace({ points, size }: Stroke): string {
  const style = { size, streamline: 0.35, simulatePressure: false, last: true };
  const edge = getStroke(filledIn(points), style);
  const curves = edge.map(([x, y], index) => {
    const [nextX, nextY] = edge[index + 1] ?? edge[0] ?? [x, y];
    return [x, y, (x + nextX) / 2, (y + nextY) / 2].map((n) => n.toFixed(1)).join(" ");
  });
  return `M${edge[0]?.join(" ")}Q${curves.join(" ")}Z`;
}
