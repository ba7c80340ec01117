import type { Move, TableView } from "../../net/protocol";
import { below, cellsOf, isBoard } from "./state";

/** With more controls than this, the board is one tab stop and the arrows do the rest. */
const MOST_TAB_STOPS = 24;

export interface Control {
  label: string;
  tabStop: boolean;
  /** It reaches down over this many cells, which all make its move. */
  rows: number;
}

/**
 * One control for each move, however many cells make it, by the place of the cell that holds it.
 * That is the first, unless another has the focus.
 */
export function controlsOf(table: TableView, legal: Move[], focused: string | undefined) {
  const moves = new Map<number, { place: string; label: string; rows: number }>();
  for (const [place, { move, label = "" }] of table.areas.flatMap((area, index) =>
    isBoard(area) ? cellsOf(area, index) : [],
  )) {
    if (move == null || !legal[move]) continue;
    const first = moves.get(move);
    if (!first) moves.set(move, { place, label, rows: 1 });
    else if (place === focused) Object.assign(first, { place, rows: 1 });
    else if (place === below(first.place, first.rows)) first.rows++;
  }
  const held = [...moves.values()];
  const only = held.find(({ place }) => place === focused) ?? held[0];
  return new Map<string, Control>(
    held.map(({ place, label, rows }) => [
      place,
      { label, rows, tabStop: held.length <= MOST_TAB_STOPS || place === only?.place },
    ]),
  );
}

/** Left and right go through the controls in reading order; up and down to the nearest one. */
export function followArrow(event: KeyboardEvent): void {
  const from = event.target as HTMLElement;
  const all = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("button")];
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!all.includes(from) || event.altKey || event.metaKey) return;
  if (across) all[all.indexOf(from) + across]?.focus();
  else if (down) nearest(from, all, down)?.focus();
  else return;
  event.preventDefault();
}

function nearest(from: HTMLElement, all: HTMLElement[], down: number): HTMLElement | undefined {
  const start = from.getBoundingClientRect();
  const reached = all.flatMap((control) => {
    const { x, y } = control.getBoundingClientRect();
    const ahead = (y - start.y) * down;
    return ahead > start.height / 2 ? [{ control, far: ahead + 3 * Math.abs(x - start.x) }] : [];
  });
  return reached.sort((a, b) => a.far - b.far)[0]?.control;
}
