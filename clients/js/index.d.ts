import type { ManagerOptions, Socket, SocketOptions } from "socket.io-client";
import type { Ack, ErrorCode, GameId, Games, RoomView } from "./events.js";

export type * from "./events.js";

/** A plain socket.io-client socket that knows one game's events. */
export type GameSocket<Game extends GameId> = Socket<Games[Game]["server"], Games[Game]["client"]>;

export interface Seat {
  room: string;
  seat: number;
  /** Whoever has it has the seat. */
  token: string;
}

/** The server's refusal, or `disconnected` if no answer could come. */
export class GameError extends Error {
  constructor(code: ErrorCode | "disconnected", message: string);
  code: ErrorCode | "disconnected";
}

export interface ConnectOptions extends Partial<ManagerOptions & SocketOptions> {
  /** The seat is gone for good: `replaced`, `kicked`, or `unknown_token` after a reconnect. */
  onSeatLost?: (error: GameError) => void;
}

/** An event's arguments without the ack callback. */
type Payload<Event> = Event extends (...args: infer Args) => unknown ? WithoutAck<Args> : never;
type WithoutAck<Args extends unknown[]> = Args extends unknown
  ? { [Index in keyof Args]: Exclude<Args[Index], (ack: never) => unknown> }
  : never;

export interface Client<Game extends GameId> {
  /** Listen here. */
  readonly socket: GameSocket<Game>;
  /** The seat held, by either door. It is resumed after every reconnect. */
  readonly seat: Seat | undefined;
  /** Emits an event. Resolves with its ack, or rejects with a `GameError`. */
  send<Event extends keyof Games[Game]["client"] & string>(
    event: Event,
    ...args: Payload<Games[Game]["client"][Event]>
  ): Promise<Extract<Ack, { ok: true }>>;
  /** Sends one of a view's `legal` moves. */
  play(move: RoomView["legal"][number]): Promise<Extract<Ack, { ok: true }>>;
  /** Sits down; without `room`, in the oldest waiting public room or a new one. */
  join(entry: { name: string; room?: string; team?: "A" | "B" }): Promise<Seat>;
  /** Takes back a seat that another connection or process held. */
  resume(token: string): Promise<Seat>;
  /** Disconnects. The seat is kept for `resume`; send `room:leave` first to give it up. */
  close(): void;
}

/** Connects to a game. `url` is the server's front page, with its sub-path if it has one. */
export function connect<Game extends GameId>(
  url: string | URL,
  game: Game,
  options?: ConnectOptions,
): Promise<Client<Game>>;
