import type { GameInfo } from "../../net/protocol";
import { SEAT_COLOURS } from "../../ui/Avatar";
import { hash, shadesOf } from "./colours";
import { DRAWN_COVERS } from "./covers";
import { Disc } from "./Piece";

/** Where pieces lie around the tile: x, y and scale. */
const SCATTER = [
  [16, 16, 1.7],
  [252, 10, 2.1],
  [26, 124, 2],
  [268, 128, 1.6],
] as const;

/** "Nim" is spelt out, and "Connect Four" is C. Initials could spell anything. */
function fromTitle(title: string): string {
  const letters = title.toUpperCase().match(/[\p{L}\p{N}]\p{M}*/gu) ?? ["?"];
  return letters.slice(0, letters.length <= 3 ? 3 : 1).join("");
}

/** An emoji may be several characters. */
const signsIn = (text: string) => [...text.replace(/\u200d.|\p{M}|\p{EMod}/gu, "")].length;

function Tile({ text, seed }: { text: string; seed: number }) {
  const size = Math.min(72, 170 / signsIn(text));
  const width = 44 + size * signsIn(text);
  const tile = { x: -width / 2, width, height: 116, rx: 20 };
  return (
    <>
      {SCATTER.map(([x, y, scale], index) => (
        <g key={x} transform={`translate(${x} ${y}) scale(${scale})`}>
          <Disc seat={((seed + index) % SEAT_COLOURS) + 1} />
        </g>
      ))}
      <g transform="translate(160 88) rotate(-6)">
        <rect class="generic-art-shadow" {...tile} y="-51" />
        <rect {...tile} y="-58" />
        <text y={size * 0.35} font-size={size}>
          {text}
        </text>
      </g>
    </>
  );
}

/** The game's cover, in its colour. */
export function Art({ game }: { game: GameInfo }) {
  const seed = hash(game.id);
  const { cover } = shadesOf(game);
  const Drawn = DRAWN_COVERS.get(game.cover);
  return (
    <svg class="generic-art" viewBox="0 0 320 180" aria-hidden="true">
      <rect width="320" height="180" fill={`hsl(${cover} 70%)`} />
      <g fill={`hsl(${cover} 79%)`}>
        <circle cx={40 + (seed % 60)} cy="170" r="90" />
        <circle cx={290 - (seed % 45)} cy="10" r="70" />
      </g>
      {Drawn ? <Drawn /> : <Tile text={game.cover || fromTitle(game.title)} seed={seed} />}
    </svg>
  );
}
