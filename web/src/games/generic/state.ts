import type { GameInfo, Move, RoomView, TableView } from "../../net/protocol";
import { placeAmong, type TableProps } from "../game";
import { withNotices } from "./works";

export type Area = TableView["areas"][number];
export type Cell = Area["rows"][number][number];

export type Bar = NonNullable<Area["bars"]>[number];

/** The game's own `state` could be anything, so the table is drawn from this instead. */
export interface State {
  table: TableView;
  /** The view's, which the shell empties whenever no move can be sent. */
  legal: Move[];
  over: boolean;
  /** The match has had a phase or a heading: it is shown to a room, not played on a board. */
  party: boolean;
  /** What this view is the first to tell, and what has been told in the present phase. */
  fresh: string[];
  told: string[];
  /** How many moves this page has seen in the match. */
  moves: number;
  /** The places that the last of them changed. */
  changed: Set<string>;
}

export type Props = TableProps<State, never> & { game: GameInfo };

const MOST_TOLD = 3;

export const isBoard = ({ shape }: Area) => ["square", "round", "card"].includes(shape);

/** The reader is to draw, and the paper leaves no room for the prompt. */
export const asksToDraw = ({ areas }: TableView): boolean =>
  areas.some(({ ask }) => ask?.blanks.some(({ kind }) => kind === "picture"));

/** Names a cell by where it is, which lasts longer than its move's number. */
export const placeOf = (area: number, row: number, column: number) => `${area}-${row}-${column}`;

export function below(place: string, rows: number): string {
  const [area = 0, row = 0, column = 0] = place.split("-").map(Number);
  return placeOf(area, row + rows, column);
}

export function cellsOf(area: Area, index: number): [place: string, cell: Cell][] {
  return area.rows.flatMap((cells, row) =>
    cells.map((cell, column): [string, Cell] => [placeOf(index, row, column), cell]),
  );
}

export function stateOf(view: RoomView, last: RoomView<State> | undefined): State {
  const table = withNotices(view.table ?? onlyButtons(view));
  const before = last?.state;
  const moved = !last || isMove(view, last);
  const fresh = [...newLines(before?.table, table), ...(moved ? news(before?.table, table) : [])];
  const samePhase = table.phase && table.phase.number === before?.table.phase?.number;
  const kept = before && (samePhase || !moved) ? before.told : [];
  const now = {
    table,
    legal: view.legal,
    over: view.phase === "over",
    party: Boolean(before?.party || table.phase || table.areas.some(isHeading)),
    fresh,
    // Somebody who arrives cannot tell which lines are of this phase.
    told: [...kept, ...fresh].slice(before ? -MOST_TOLD : -1),
  };
  if (!before) return { ...now, moves: 0, changed: new Set() };
  if (!moved) return { ...before, ...now };
  return { ...now, moves: before.moves + 1, changed: changes(before.table, table) };
}

const isHeading = ({ shape }: Area) => shape === "heading";

function newLines(before: TableView | undefined, { log = [], told = 0 }: TableView): string[] {
  const count = told - (before?.told ?? 0);
  return count > 0 ? log.slice(-count) : [];
}

/** While several seats choose at once, the last round's news stands until all have chosen. */
function news(before: TableView | undefined, after: TableView): string[] {
  const { awaited } = after;
  const fewer =
    awaited.length > 0 &&
    awaited.length < (before?.awaited.length ?? 0) &&
    awaited.every((seat) => before?.awaited.includes(seat));
  const stands = after.news === before?.news && (fewer || after.phase);
  return after.news && !stands ? [after.news] : [];
}

/** Whose move it is, as far as that may show. A lit screen or a chime would give a secret away. */
export const awaitedOf = ({ table }: State): number[] => (table.phase?.secret ? [] : table.awaited);

/** A finished match's scores, the best first. */
export function rankingOf({ result, seats, you }: RoomView): Bar[] {
  const scores = result?.scores ?? [];
  return scores
    .map((value, index) => ({
      text: seats[index]?.name ?? "",
      value,
      seat: index + 1,
      place: placeAmong(scores, value),
      marked: you === index + 1,
    }))
    .sort((a, b) => a.place - b.place);
}

/** A game with `layout=None` sends no table. */
function onlyButtons({ legal, you }: RoomView): TableView {
  const buttons = legal.map((event, move) => ({ label: event.join(" "), move }));
  const awaited = you && legal.length > 0 ? [you] : [];
  return { areas: [], buttons, prompt: "", news: "", notes: [], awaited };
}

/**
 * `seq` also counts arrivals, leaving and a change of host. A move may leave the table as it was,
 * news and all, so an unchanged table is a move unless one of those accounts for it.
 */
function isMove(view: RoomView, last: RoomView): boolean {
  if (view.seq === last.seq || last.phase === "over") return false;
  const company = ({ host, seats, people }: RoomView) => [
    host,
    people.length,
    seats.map(({ bot }) => bot),
  ];
  return !same(view.table, last.table) || same(company(view), company(last));
}

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
const look = ({ text, seat, colour }: Cell) => JSON.stringify([text, seat, colour]);

function changes(before: TableView, after: TableView): Set<string> {
  const changed = new Set<string>();
  for (const [index, area] of after.areas.entries()) {
    const earlier = before.areas[index];
    if (earlier?.shape !== area.shape) continue;
    const looks = new Map(cellsOf(earlier, index).map(([place, cell]) => [place, look(cell)]));
    for (const [place, cell] of cellsOf(area, index)) {
      // A card that has only moved up in its row is not new.
      const was =
        area.shape === "card" ? [...looks].find(([, old]) => old === look(cell))?.[0] : place;
      if (was && looks.get(was) === look(cell)) looks.delete(was);
      else changed.add(place);
    }
  }
  return changed;
}
