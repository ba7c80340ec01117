import type { ManagerOptions, Socket, SocketOptions } from "socket.io-client";
import type { Ack, Binary, ErrorCode, GameId, Games, RoomView } from "./events.js";

export type * from "./events.js";

/**
 * The types of a game that is not built in. `State` is its view, and `Moves` has the arguments of
 * each move by its event, as in `{ drop: [column: number] }`.
 */
export interface OwnGame<State = unknown, Moves = Record<string, unknown[]>> {
  client: RoomEvents<"client"> & { [Event in keyof Moves]: Emitted<Moves[Event]> };
  server: Omit<RoomEvents<"server">, "room:view" | "room:moved"> & {
    "room:view": (view: OfAnyGame<RoomView<State>>) => void;
    "room:moved": (to: OfAnyGame<Parameters<RoomEvents<"server">["room:moved"]>[0]>) => void;
  };
  state: State;
}

/** The events that all games have. */
type RoomEvents<Side extends "client" | "server"> = Pick<
  Games[GameId][Side],
  keyof Games[GameId][Side]
>;
type Emitted<Args> = Args extends unknown[]
  ? (...args: Args | [...Args, ack: (answer: Ack) => void]) => void
  : never;
type OfAnyGame<Value> = Value extends unknown ? Omit<Value, "game"> & { game: string } : never;

type EventMaps = { client: object; server: object };
type EventsOf<Game> = Game extends GameId ? Games[Game] : Game extends EventMaps ? Game : never;

/** A plain socket.io-client socket that knows the events of a built-in game or an `OwnGame`. */
export type GameSocket<Game extends GameId | EventMaps> = Socket<
  EventsOf<Game>["server"],
  EventsOf<Game>["client"]
>;

export interface Seat {
  room: string;
  seat: number;
  /** Whoever has it has the seat. */
  token: string;
}

/** The server's refusal, or `disconnected` if no answer could come. */
export class GameError extends Error {
  constructor(code: ErrorCode | "disconnected", message: string, reason?: string);
  code: ErrorCode | "disconnected";
  /** More exactly why, such as `paused`. */
  reason: string | undefined;
}

export interface ConnectOptions extends Partial<ManagerOptions & SocketOptions> {
  /** For a server that wants one to open a room. In Node the default is `GAMENIGHT_PASSWORD`. */
  password?: string;
  /** The seat is gone for good: `replaced`, `kicked`, or `unknown_token` after a reconnect. */
  onSeatLost?: (error: GameError) => void;
}

/** An event's arguments without the ack callback. */
type Payload<Event> = Event extends (...args: infer Args) => unknown ? WithoutAck<Args> : never;
type WithoutAck<Args extends unknown[]> = Args extends unknown
  ? { [Index in keyof Args]: Exclude<Args[Index], (ack: never) => unknown> }
  : never;

export interface Client<Game extends GameId | EventMaps> {
  /** Listen here. */
  readonly socket: GameSocket<Game>;
  /** The seat held, by either door. It is resumed after every reconnect. */
  readonly seat: Seat | undefined;
  /**
   * Emits an event. Resolves with its ack, or rejects with a `GameError`. A move that the host's
   * pause holds up is sent again once the match goes on, unless a later one has taken its place.
   */
  send<Event extends keyof EventsOf<Game>["client"] & string>(
    event: Event,
    ...args: Payload<EventsOf<Game>["client"][Event]>
  ): Promise<Extract<Ack, { ok: true }>>;
  /** Sends one of a view's `legal` moves, with a value for each blank. A picture is a PNG. */
  play(
    move: RoomView["legal"][number],
    ...blanks: (string | number | Binary)[]
  ): Promise<Extract<Ack, { ok: true }>>;
  /** In a waiting room. */
  chooseTeam(team: string): Promise<Extract<Ack, { ok: true }>>;
  /** As host. It ends the pause of the latest view, and never a later one. */
  endPause(): Promise<Extract<Ack, { ok: true }>>;
  /** As host: stops the clocks, bots and moves, or with `false` lets them go on. */
  pause(paused?: boolean): Promise<Extract<Ack, { ok: true }>>;
  /** As host. The match has no winners, and counts for nobody. */
  end(): Promise<Extract<Ack, { ok: true }>>;
  /** Yourself, or as host whoever is called `name`. */
  rename(to: string, name?: string): Promise<Extract<Ack, { ok: true }>>;
  /** Answers one of the party's `claims`: as host, or as anybody if it is for the host's place. */
  approve(name: string, approved?: boolean): Promise<Extract<Ack, { ok: true }>>;
  /** Asks for the place of somebody who is offline, and resolves once that is approved. */
  claim(entry: {
    name: string;
    room: string;
    bench?: boolean;
    device?: string;
    language?: string;
  }): Promise<Omit<Seat, "seat"> & { seat: number | null }>;
  /** Sits down; without `room`, in the oldest waiting public room or a new one. */
  join(entry: { name: string; room?: string; team?: string; language?: string }): Promise<Seat>;
  /** Joins a party. On its bench `seat` is null. */
  join(entry: {
    name: string;
    room?: string;
    team?: string;
    bench: true;
    device?: string;
    language?: string;
  }): Promise<Omit<Seat, "seat"> & { seat: number | null }>;
  /** Takes back a seat that another connection or process held. */
  resume(token: string, options?: { language?: string }): Promise<Seat>;
  /** Disconnects. The seat is kept for `resume`; send `room:leave` first to give it up. */
  close(): void;
}

/** Connects to a game. `url` is the server's front page, with its sub-path if it has one. */
export function connect<Game extends GameId>(
  url: string | URL,
  game: Game,
  options?: ConnectOptions,
): Promise<Client<Game>>;
/**
 * Connects to any game that the server lists: `connect<OwnGame>(url, "nim")`. Without the type
 * argument an id that is not built in counts as misspelt.
 */
export function connect<Game extends EventMaps = never>(
  url: string | URL,
  game: [Game] extends [never] ? never : string,
  options?: ConnectOptions,
): Promise<Client<Game>>;
/** Connects to a game whose id is known only at run time. */
export function connect<Id extends string>(
  url: string | URL,
  game: string extends Id ? Id : never,
  options?: ConnectOptions,
): Promise<Client<OwnGame>>;
