import { isolated, t, translated } from "../../language/messages";
import type { Cast } from "../game";
import type { Control } from "./controls";
import { Piece } from "./Piece";
import { type Area, type Cell, placeOf } from "./state";

/** Longer texts are set as words, in a wider cell. */
const SHORT = 3;

/** What all cells of the table share. */
export interface Board {
  cast: Cast;
  controls: Map<string, Control>;
  changed: Set<string>;
  /** Counts the moves, to start the animation of a cell that changes twice running. */
  moves: number;
  focused: string | undefined;
  canPlay(cell: Cell): boolean;
  isLit(cell: Cell): boolean;
  play(cell: Cell): void;
  point(place: string | undefined): void;
  focus(place: string | undefined): void;
}

const length = (text = "") => [...text.replaceAll("\ufe0f", "")].length;
const most = (numbers: number[]) => numbers.reduce((a, b) => Math.max(a, b), 1);
const columnsOf = (area: Area) => most(area.rows.map((row) => row.length));
const spanOf = (area: Area) => Math.max(area.rows.length, columnsOf(area));

export const widestSpan = (areas: Area[]) =>
  most(areas.filter(({ shape }) => shape === "square" || shape === "round").map(spanOf));

/** What is in a cell, for a screen reader. A legal move's label is on its control instead. */
function describe(cell: Cell, cast: Cast, blank: string): string {
  const colour = cell.colour && translated(`generic.colour.${cell.colour}`, cell.colour);
  const shown = [colour, cell.text].filter(Boolean).join(" ");
  const name = (cell.move == null && cell.label) || shown;
  const owner = cell.seat ? cast.name(cell.seat) : "";
  return [name, owner].filter(Boolean).map(isolated).join(", ") || blank;
}

interface CellProps {
  cell: Cell;
  place: string;
  board: Board;
  card?: boolean;
  /** The text goes on the piece, not beside it. */
  onPiece?: boolean;
}

function CellView({ cell, place, board, card, onPiece }: CellProps) {
  const { text, seat, colour } = cell;
  const control = board.controls.get(place);
  const changed = board.changed.has(place);
  const description = describe(
    cell,
    board.cast,
    t(card ? "generic.blankCard" : "generic.emptyCell"),
  );
  const Tag = card ? "li" : "td";
  return (
    // The whole cell takes the click, also the one that the keyboard makes on its control.
    <Tag
      class="generic-cell"
      style={{ "--letters": length(text) }}
      data-tap
      data-colour={colour}
      data-words={length(text) > SHORT}
      data-blank={!text && !seat}
      data-playable={board.canPlay(cell)}
      data-lit={board.isLit(cell)}
      data-changed={changed}
      onClick={() => board.play(cell)}
      onPointerEnter={() => board.point(place)}
      onPointerLeave={() => board.point(undefined)}
    >
      <span key={changed ? board.moves : "still"} class="generic-face" aria-hidden="true">
        {seat ? <Piece seat={seat} badge={onPiece && !!text} /> : null}
        {text && <bdi>{text}</bdi>}
      </span>
      <span class="unseen">
        {changed ? t("generic.justChanged", { cell: description }) : description}
      </span>
      {/* A control stays while it has the focus, or every move would drop it. */}
      {(control || place === board.focused) && (
        <button
          type="button"
          style={{ "--rows": control?.rows ?? 1 }}
          aria-label={control?.label ?? description}
          aria-disabled={!control}
          tabIndex={control?.tabStop === false ? -1 : 0}
          onFocus={() => board.focus(place)}
          onBlur={() => board.focus(undefined)}
        />
      )}
    </Tag>
  );
}

interface AreaProps {
  area: Area;
  index: number;
  board: Board;
}

function Cards({ area, index, board }: AreaProps) {
  const [cards = []] = area.rows;
  return (
    <ul class="generic-cards plain-list" aria-label={area.title || t("generic.cards")}>
      {cards.map((cell, column) => (
        <CellView key={column} card cell={cell} place={placeOf(index, 0, column)} board={board} />
      ))}
      {cards.length === 0 && (
        <li class="generic-gap">
          <span class="unseen">{t("generic.noCards")}</span>
        </li>
      )}
    </ul>
  );
}

function Grid({ area, index, board }: AreaProps) {
  const texts = area.rows.flat().map(({ text = "" }) => text);
  const wordy = most(texts.map(length)) > SHORT;
  const words = texts.flatMap((text) => text.split(/\s/));
  return (
    <table
      class={`generic-grid ${area.shape}`}
      aria-label={area.title || t("generic.board")}
      data-words={wordy}
      style={{
        "--columns": columnsOf(area),
        "--span": spanOf(area),
        "--longest": most(words.map(length)),
      }}
    >
      {/* Headers let a screen reader say where on the board it is. */}
      <thead class="unseen">
        <tr>
          {Array.from({ length: columnsOf(area) }, (_, column) => (
            <th key={column} scope="col">
              {t("generic.column", { column: column + 1 })}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {area.rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <CellView
                key={column}
                cell={cell}
                place={placeOf(index, row, column)}
                onPiece={!wordy}
                board={board}
              />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function BoardArea(props: AreaProps) {
  const { title, shape } = props.area;
  return (
    <div class="generic-area">
      {title && <h2>{title}</h2>}
      {shape === "card" ? <Cards {...props} /> : <Grid {...props} />}
    </div>
  );
}
