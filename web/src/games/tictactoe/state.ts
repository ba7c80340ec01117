import { t } from "../../language/messages";
import type { TicTacToeState } from "../../net/protocol";
import type { TableProps } from "../game";

export type State = TicTacToeState;
export type Event = State["events"][number];
/** One finished board. The protocol calls it a match; players read "round". */
export type RoundEnded = NonNullable<State["last_match"]>;

export type Props = TableProps<State, Event>;

export const PLACES = [
  t("tictactoe.place.topLeft"),
  t("tictactoe.place.top"),
  t("tictactoe.place.topRight"),
  t("tictactoe.place.left"),
  t("tictactoe.place.centre"),
  t("tictactoe.place.right"),
  t("tictactoe.place.bottomLeft"),
  t("tictactoe.place.bottom"),
  t("tictactoe.place.bottomRight"),
];

export const markOf = (state: State, seat: number): State["mark"] => state.marks[seat - 1] ?? "";
