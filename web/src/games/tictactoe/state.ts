import type { TicTacToeState } from "../../net/protocol";
import type { TableProps } from "../game";

export type State = TicTacToeState;
export type Event = State["events"][number];
/** One finished board. The protocol calls it a match; players read "round". */
export type RoundEnded = NonNullable<State["last_match"]>;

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
