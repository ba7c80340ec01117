import type { TableProps } from "../game";

/** One finished board. The protocol calls it a match; players read "round". */
export interface RoundEnded {
  type: "match_ended";
  cells: string[];
  winner: number | null;
  line: [number, number, number] | null;
}

export type Event =
  { type: "marked"; seat: number; cell: number } | RoundEnded | { type: "restarted" };

export interface State {
  seat: number;
  marks: string[];
  cells: string[];
  turn: number;
  wins: number[];
  ties: number;
  wins_needed: number;
  wants_restart: number[];
  last_match: RoundEnded | null;
  events: Event[];
  first_event: number;
  legal: { cell: number }[];
}

export type Props = TableProps<State, Event>;

export const PLACES = [
  "top left",
  "top centre",
  "top right",
  "middle left",
  "centre",
  "middle right",
  "bottom left",
  "bottom centre",
  "bottom right",
];

export const markOf = (state: State, seat: number): string => state.marks[seat - 1] ?? "";
