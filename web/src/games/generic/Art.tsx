import { SEAT_COLOURS } from "../../ui/Avatar";
import { Disc } from "./Piece";

/** Where pieces lie around the tiles: x, y and scale. */
const SCATTER = [
  [16, 16, 1.7],
  [252, 10, 2.1],
  [26, 124, 2],
  [268, 128, 1.6],
] as const;

function hash(text: string): number {
  return [...text].reduce((sum, each) => (Math.imul(sum, 31) + each.charCodeAt(0)) >>> 0, 7);
}

/** "Connect Four" is C and F; "Nim" is spelt out. */
function letters(title: string): string[] {
  const words = title.toUpperCase().match(/[\p{L}\p{N}]+/gu) ?? ["?"];
  const spelt = [...words.join("")];
  return spelt.length <= 3 ? spelt : words.slice(0, 3).map(([first = ""]) => first);
}

/** The title's initials on tiles, in colours that follow from the id. */
export function Art({ id, title }: { id: string; title: string }) {
  const seed = hash(id);
  const hue = (seed * 47) % 360;
  const tiles = letters(title);
  return (
    <svg class="generic-art" viewBox="0 0 320 180" aria-hidden="true">
      <rect width="320" height="180" fill={`hsl(${hue} 68% 70%)`} />
      <g fill={`hsl(${hue} 75% 79%)`}>
        <circle cx={40 + (seed % 60)} cy="170" r="90" />
        <circle cx={290 - (seed % 45)} cy="10" r="70" />
      </g>
      {SCATTER.map(([x, y, scale], index) => (
        <g key={x} transform={`translate(${x} ${y}) scale(${scale})`}>
          <Disc seat={((seed + index) % SEAT_COLOURS) + 1} />
        </g>
      ))}
      {tiles.map((letter, index) => {
        const offset = index - (tiles.length - 1) / 2;
        const tilt = tiles.length > 1 ? offset * 13 : -7;
        return (
          <g key={index} transform={`translate(${160 + offset * 72} 88) rotate(${tilt})`}>
            <rect class="generic-art-shadow" x="-39" y="-42" width="78" height="96" rx="14" />
            <rect x="-39" y="-48" width="78" height="96" rx="14" />
            <text y="21">{letter}</text>
          </g>
        );
      })}
    </svg>
  );
}
