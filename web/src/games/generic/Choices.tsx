import { t } from "../../language/messages";
import { Icon } from "../../ui/Icon";
import { Picture } from "../../ui/Picture";
import type { Board } from "./Area";
import { Piece } from "./Piece";
import type { Cell } from "./state";
import { Letter, Words } from "./Words";

/** Longer than any name. */
const SHORT = 24;

/** In Latin letters. A Korean or Chinese one is about twice as wide. */
const widthOf = (word: string) => word.replace(/[\u2e80-\ud7af]/g, "mm").length;

function kindOf(cells: Cell[]): "pictures" | "short" | "sentences" {
  if (cells.some(({ picture }) => picture)) return "pictures";
  const short = cells.every(({ text = "", seat }) => text.length <= (seat ? SHORT : SHORT / 3));
  return short && cells.length > 4 ? "short" : "sentences";
}

/** The most that stand side by side, so that rows come out even. */
function columnsFor(kind: ReturnType<typeof kindOf>, count: number): number {
  if (kind === "sentences") return count > 6 ? 3 : 2;
  const rows = kind === "pictures" ? Math.ceil(count / 6) : Math.floor(Math.sqrt(count));
  return Math.ceil(count / rows);
}

interface ChoicesProps {
  cells: Cell[];
  board: Board;
  notes: string[];
}

function Choice({ cell, board, notes }: Omit<ChoicesProps, "cells"> & { cell: Cell }) {
  const { text, seat, picture, colour, label, move, marked = false, made } = cell;
  const note = seat && notes[seat - 1];
  const content = (
    <>
      {picture && <Picture url={picture} alt={text ? "" : label || t("generic.picture")} />}
      {seat ? <Piece seat={seat} /> : colour && <Letter />}
      <span>
        <Words text={text || (seat ? board.cast.name(seat) : picture ? "" : label)} made={made} />{" "}
        {note && <small>{note}</small>}
      </span>
      {marked && (
        <span class="generic-tick" role="img" aria-label={t("generic.yourChoice")}>
          <Icon name="tick" />
        </span>
      )}
    </>
  );
  return (
    <li data-colour={colour} data-marked={marked}>
      {move == null ? (
        <div class="generic-choice">{content}</div>
      ) : (
        <button
          type="button"
          class="generic-choice"
          aria-disabled={!board.canPlay(cell)}
          onClick={() => board.play(cell)}
        >
          {content}
        </button>
      )}
    </li>
  );
}

/** Answers, people or pictures to choose among. */
export function Choices({ cells, ...rest }: ChoicesProps) {
  const kind = kindOf(cells);
  const words = cells.flatMap(({ text = "" }) => text.split(/\s/));
  const longest = Math.max(0, ...words.map(widthOf));
  const letters = Math.max(0, ...cells.map(({ text = "" }) => widthOf(text)));
  return (
    <ul
      class="generic-choices plain-list"
      data-kind={kind}
      style={{
        "--columns": columnsFor(kind, cells.length || 1),
        "--longest": longest,
        "--letters": letters,
      }}
    >
      {cells.map((cell, index) => (
        <Choice key={index} cell={cell} {...rest} />
      ))}
    </ul>
  );
}
