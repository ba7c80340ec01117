import type { RoundEnded } from "./state";

const STROKES: Record<string, string[]> = {
  x: ["M28 27Q52 48 73 73", "M72 27Q47 50 27 73"],
  o: ["M50 24A26 26 0 1 0 50 76 26 26 0 1 0 50 24"],
};

/** 100 by 100: a coloured stroke on a wider one of ink. */
function Strokes({ mark }: { mark: string }) {
  return (
    <g class={`ttt-mark ttt-${mark}`}>
      {["ttt-edge", "ttt-paint"].map((layer) =>
        STROKES[mark]?.map((d) => <path key={layer + d} class={layer} d={d} pathLength={1} />),
      )}
    </g>
  );
}

export function Mark({ mark }: { mark: string }) {
  return (
    <svg viewBox="0 0 100 100" aria-hidden="true">
      <Strokes mark={mark} />
    </svg>
  );
}

/** 300 by 300: the grid, the marks and the winning line. */
export function Drawing({ cells, line }: Pick<RoundEnded, "cells" | "line">) {
  const corner = (cell: number) => `${(cell % 3) * 100} ${Math.floor(cell / 3) * 100}`;
  return (
    <g>
      <path class="ttt-grid" d="M100 14V286M200 14V286M14 100H286M14 200H286" />
      {cells.map(
        (mark, cell) =>
          mark && (
            <g
              key={cell}
              transform={`translate(${corner(cell)})`}
              opacity={line && !line.includes(cell) ? 0.3 : 1}
            >
              <Strokes mark={mark} />
            </g>
          ),
      )}
      {line && (
        <g class="ttt-mark ttt-line" transform="translate(50 50)">
          {["ttt-edge", "ttt-paint"].map((layer) => (
            <path
              key={layer}
              class={layer}
              d={`M${corner(line[0])} ${corner(line[2])}`}
              pathLength={1}
            />
          ))}
        </g>
      )}
    </g>
  );
}
