import type { ManagerOptions, Socket, SocketOptions } from "socket.io-client";
import type {
  Ack,
  Binary,
  Entered,
  ErrorCode,
  GameId,
  Games,
  Listing,
  Move,
  Party,
  Refusal,
  RoomView,
  Ticket,
} from "./events.js";

export type * from "./events.js";

/**
 * The types of a game that is not built in, written by hand. `State` is its view, and `Moves` has
 * the arguments of each move by its event, as in `{ drop: [column: number] }`.
 * `gamenight schema --typescript` writes them for you.
 */
export interface OwnGame<State = unknown, Moves = Record<string, unknown[]>> {
  client: RoomEvents<"client"> & { [Event in keyof Moves]: Emitted<Moves[Event]> };
  server: Omit<RoomEvents<"server">, "room:view" | "room:party" | "room:moved" | "resident:ask"> & {
    "room:view": (view: RoomView<State, Listed<Moves>, string>) => void;
    "room:party": (party: Party) => void;
    "room:moved": (to: With<Heard<GameId, "room:moved">, { game: string }>) => void;
    "resident:ask": (question: With<Heard<"uno", "resident:ask">, { view: State }>) => void;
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
/** An entry of `legal`, which lacks its blanks. */
type Listed<Moves> = string extends keyof Moves
  ? Move
  : {
      [Event in keyof Moves & string]: Moves[Event] extends infer Args extends unknown[]
        ? [Event, ...Partial<Args>]
        : never;
    }[keyof Moves & string];
type With<Value, Fields> = Omit<Value, keyof Fields> & Fields;

type EventMaps = { client: object; server: object };
type TypesOf<Game> = Game extends GameId ? Games[Game] : Game extends EventMaps ? Game : never;

/** Of several games: every event of any of them, with the arguments that it has in any. */
type Merged<Maps, Each = Maps> = [Maps] extends [OnlyOne<Maps>]
  ? Maps
  : { [Event in Names<Each>]: (...args: Arguments<Each, Event>) => void };
type OnlyOne<All, Each = All> = Each extends unknown
  ? [All] extends [Each]
    ? Each
    : never
  : never;
type Names<Maps> = Maps extends unknown ? keyof Maps & string : never;
type Arguments<Maps, Event> = Maps extends unknown
  ? Maps[Event & keyof Maps] extends (...args: infer Args) => unknown
    ? [Event & keyof Maps] extends [never]
      ? never
      : Args
    : never
  : never;
type Heard<Game, Event> = Arguments<TypesOf<Game>["server"], Event>[0];
type ClientEvent<Game> = Names<TypesOf<Game>["client"]>;

/**
 * A plain socket.io-client socket that knows the events of a built-in game or an `OwnGame`. With a
 * union of games, `view.game` tells whose view it is.
 */
export type GameSocket<Game extends GameId | EventMaps> = Socket<
  Merged<TypesOf<Game>["server"]> & {},
  Merged<TypesOf<Game>["client"]> & {}
>;

/** `room:view` in that game, or in any of a union. */
export type ViewOf<Game extends GameId | EventMaps> = Heard<Game, "room:view">;
type OptionsOf<Game> = Game extends GameId
  ? Games[Game]["options"]
  : Game extends { options: infer Options }
    ? Options
    : Record<string, unknown>;

/** A ticket of somebody who cannot be on the bench. */
export interface Seat extends Ticket {
  seat: number;
}

/** The server's refusal, or `disconnected` if no answer could come. */
export class GameError extends Error {
  constructor(
    code: ErrorCode | "disconnected",
    message: string,
    reason?: string,
    values?: Refusal["values"],
  );
  code: ErrorCode | "disconnected";
  /** More exactly why, such as `paused`. */
  reason: string | undefined;
  /** What the message was made of, for a translation. */
  values: NonNullable<Refusal["values"]>;
}

export interface ConnectOptions extends Partial<ManagerOptions & SocketOptions> {
  /** For a server that wants one to open a room. In Node the default is `GAMENIGHT_PASSWORD`. */
  password?: string;
  /** With `false`, the client stays behind when the host switches games. */
  follow?: boolean;
  /** For how many milliseconds a move is retried that the server cannot take. The default is 60,000. */
  patience?: number;
  /** The client has taken its place back by itself, after a drop or a change of game. */
  onResumed?: (ticket: Entered) => void;
  /** The place is gone for good: `replaced`, `kicked`, `unknown_token` or `no_such_room`. */
  onSeatLost?: (error: GameError) => void;
}

/** The arguments without the ack callback. */
type Payload<Args> = Args extends unknown[]
  ? { [Index in keyof Args]: Exclude<Args[Index], (ack: never) => unknown> }
  : never;
type Answer<Args> = Args extends [...unknown[], (ack: infer Given) => void]
  ? Extract<Given, { ok: true }>
  : never;
type Accepted = Extract<Ack, { ok: true }>;

interface Entry {
  name: string;
  room?: string;
  team?: string;
  /** Any text that this client keeps, by which the room knows it again. */
  device?: string;
  language?: string;
}

export interface Client<Game extends GameId | EventMaps> {
  /** Listen here. It is the same socket after a change of game. */
  readonly socket: GameSocket<Game>;
  /** The server's address, for a path such as a picture's to follow. */
  readonly url: string;
  /** The id of the game that it is connected to. */
  readonly game: ViewOf<Game> extends { game: infer Id } ? Id : string;
  /** The place held, by either door. It is resumed after every reconnect. On the bench its `seat` is null. */
  readonly seat: Ticket | undefined;
  /** The latest, while it is in a room. */
  readonly view: ViewOf<Game> | undefined;
  readonly party: Heard<Game, "room:party"> | undefined;
  /** Also from the bench. */
  readonly isHost: boolean;
  /**
   * Emits an event. Resolves with its ack, or rejects with a `GameError`. A move that the server
   * cannot take just then, or that the host's pause holds up, is sent again while it is still due.
   */
  send<Event extends ClientEvent<Game>>(
    event: Event,
    ...args: Payload<Arguments<TypesOf<Game>["client"], Event>>
  ): Promise<Accepted & Answer<Arguments<TypesOf<Game>["client"], Event>>>;
  /** Sends one of a view's `legal` moves, with a value for each blank. A picture is a PNG. */
  play<Given extends [event: ClientEvent<Game>, ...args: unknown[]] | Move>(
    move: string extends Given[0] ? Given : Given & [ClientEvent<Game>, ...unknown[]],
    ...blanks: (string | number | Binary)[]
  ): Promise<Accepted>;
  /** Opens a room of this game, and resolves with its code. It seats nobody. */
  createRoom(plan?: {
    seats?: number;
    private?: boolean;
    /** They take the last seats. */
    bots?: string[];
    options?: OptionsOf<Game>;
    /** Only under `--testing`. */
    position?: TypesOf<Game> extends { position: infer Position } ? Position : object;
  }): Promise<string>;
  /** This game's listed rooms, those that are waiting first. */
  rooms(): Promise<With<Listing, { game: Client<Game>["game"] }>[]>;
  /** Sits down; without `room`, in the oldest waiting public room or a new one. */
  join(entry: Entry & { bench?: false }): Promise<Entered & Seat>;
  /** Joins a party. On its bench `seat` is null. */
  join(entry: Entry & { bench?: boolean }): Promise<Entered>;
  /** Takes back a place that another connection or process held. */
  resume(token: string, options?: { bench?: boolean; language?: string }): Promise<Entered>;
  /** Asks for the place of somebody who is offline, and resolves once that is approved. */
  claim(entry: Omit<Entry, "team"> & { room: string; bench?: boolean }): Promise<Ticket>;
  /** Resolves with the first view, and goes on watching after a drop or a change of game. */
  watch(
    room: string,
    options?: { device?: string; language?: string; big_screen?: boolean },
  ): Promise<ViewOf<Game>>;
  /** In a waiting room. */
  chooseTeam(team: string): Promise<Accepted>;
  /** As host. It resolves once this client has followed. */
  switchGame<Id extends string>(
    game: Id,
    setup?: { seats?: number; options?: OptionsOf<Id> },
  ): Promise<{ ok: true; room: string; game: Id }>;
  /** As host. It ends the pause of the latest view, and never a later one. */
  endPause(): Promise<Accepted>;
  /** As host: stops the clocks, bots and moves, or with `false` lets them go on. */
  pause(paused?: boolean): Promise<Accepted>;
  /** As host. The match has no winners, and counts for nobody. */
  end(): Promise<Accepted>;
  /** Yourself, or as host whoever is called `name`. */
  rename(to: string, name?: string): Promise<Accepted>;
  /** Answers one of the party's `claims`: as host, or as anybody if it is for the host's place. */
  approve(name: string, approved?: boolean): Promise<Accepted>;
  /** Disconnects. The seat is kept for `resume`; send `room:leave` first to give it up. */
  close(): void;
}

/**
 * Connects to a game. `url` is the server's front page, with its sub-path if it has one. For a
 * party that goes on to other games, `connect<GameId>(url, "uno")` has the types of them all.
 */
export function connect<Game extends GameId>(
  url: string | URL,
  game: Game,
  options?: ConnectOptions,
): Promise<Client<Game>>;
/**
 * Connects to any game that the server lists: `connect<OwnGame>(url, "nim")`. Without the type
 * argument an id that is not built in counts as misspelt.
 */
export function connect<Game extends GameId | EventMaps = never>(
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
