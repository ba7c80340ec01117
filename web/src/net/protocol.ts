export type GameId = "mankomania" | "uno" | "sketch" | "tictactoe";

/** An event, ready to emit: its name, then its arguments. */
export type Move = [event: string, ...args: unknown[]];

export interface SeatView {
  name: string | null;
  bot: boolean;
  online: boolean;
}

export interface RoomView<State = unknown> {
  room: string;
  game: GameId;
  match: string | null;
  seq: number;
  phase: "waiting" | "playing" | "over";
  you: number | null;
  host: number | null;
  seats: SeatView[];
  seconds_left: number | null;
  state: State;
  legal: Move[];
  result: { winners: number[] } | null;
}

export interface WaitingState {
  teams: (string | null)[];
  ready: number[];
}

export interface Listing {
  room: string;
  game: GameId;
  phase: RoomView["phase"];
  seats: number;
  taken: number;
}

export interface GameInfo {
  id: GameId;
  title: string;
  namespace: string;
  seats: number[];
  default_seats: number;
  options: Record<string, unknown>;
  choices: Record<string, string[]>;
  bots: string[];
}

export interface ChatLine {
  seat: number;
  name: string;
  text: string;
}

export interface Refusal {
  ok: false;
  error: string;
  message: string;
}

export type Ack<Fields = object> = ({ ok: true } & Fields) | Refusal;

export interface Match {
  match: string;
  game: GameId;
  room: string;
  seats: { name: string; bot: boolean }[];
  result: { winners: number[] };
  steps: { seq: number; state: unknown }[];
}
