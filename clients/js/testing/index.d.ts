import type { Client, GameId, GameSocket, Games, OwnGame, RoomView } from "../index.js";

type GameTypes = { client: object; server: object; state: unknown };
type TypesOf<Game> = Game extends GameId ? Games[Game] : Game extends GameTypes ? Game : never;
type Incoming<Game> = TypesOf<Game>["server"];
type Arguments<Listener> = Listener extends (...args: infer Args) => unknown ? Args : never;
type Move = RoomView["legal"][number];
type View<Game, Phase> = Extract<RoomView<TypesOf<Game>["state"]>, { phase: Phase }>;
type LegalMove<Game> = TypesOf<Game>["state"] extends { legal: (infer Each)[] }
  ? Partial<Each>
  : Record<string, unknown>;

export interface ServerOptions {
  /** What runs `gamenight`. The default is `GAMENIGHT_COMMAND`, or else `gamenight` on the PATH. */
  command?: string | string[];
  /** More for `gamenight serve`, such as `["--game", "nim.py"]`. */
  flags?: string[];
  /** The server then wants it to open a room, and `openRoom` gives it. */
  password?: string;
  /** How long a wait may take, in milliseconds. The default is 3000. */
  timeout?: number;
}

/**
 * What an opponent does whenever it has a legal move. A list is played in order: each step is some
 * keys of one of `state.legal` with those of its blanks, or `[event, ...arguments]`. A function
 * returns such a step, or nothing to stay still.
 */
export type Script<Game extends GameId | GameTypes> =
  | Step<Game>[]
  | ((
      view: View<Game, "playing">,
      opponent: Client<Game>,
    ) => Step<Game> | undefined | Promise<Step<Game> | undefined>);
export type Step<Game> = LegalMove<Game> | Move;

export interface RoomPlan<Game extends GameId | GameTypes> {
  /** Where the match begins. */
  position?: TypesOf<Game> extends { position: infer Position } ? Position : object;
  /** The seat left for the client under test. The default is 1. */
  seat?: number;
  /** A script for each opponent, in the order of their seats. */
  opponents?: Script<Game>[];
  /** Built-in bots, which take the last seats. */
  bots?: string[];
  /** With opponents or bots, the default is one more than there are of them. */
  seats?: number;
  /** The game's options. Unless set here, the seed is fixed, no clock runs and no bot pauses. */
  options?: TypesOf<Game> extends { options: infer Options } ? Options : Record<string, unknown>;
}

/** A socket's events, kept so that a wait cannot come too late. */
export interface Recording<Game extends GameId | GameTypes> {
  /**
   * Resolves with the arguments of the next such event that `where` accepts, counted from the last
   * wait for that name. Rejects with what came instead and what the server refused.
   */
  waitFor<Event extends keyof Incoming<Game> & string>(
    event: Event,
    options?: { where?: (...args: Arguments<Incoming<Game>[Event]>) => unknown; timeout?: number },
  ): Promise<Arguments<Incoming<Game>[Event]>>;
}

/** Its own `waitFor` sees what a spectator sees. */
export interface TestRoom<Game extends GameId | GameTypes> extends Recording<Game> {
  readonly code: string;
  /** Keeps a socket's events from now on, and closes it with the room. */
  record(socket: GameSocket<Game>): Recording<Game>;
  /** Seats a player whom the test moves by hand. */
  join(entry: {
    name: string;
    team?: string;
    language?: string;
  }): Promise<Client<Game> & Recording<Game>>;
  /** Waits for the next pause, and has the host end it: an opponent, or a player of `join`. */
  endPause(options?: { timeout?: number }): Promise<void>;
  /** Waits for the end of the match. */
  result(options?: { timeout?: number }): Promise<NonNullable<RoomView["result"]>>;
  /** The room's phase, and what clients last sent and were refused, as a failed wait shows them. */
  report(): string;
  /** Closes its sockets. Rejects if a script failed and no wait has said so. */
  close(): Promise<void>;
}

export interface TestServer {
  readonly url: string;
  /** Rejects with a `GameError` if the server refuses the plan. */
  openRoom<Game extends GameId>(game: Game, plan?: RoomPlan<Game>): Promise<TestRoom<Game>>;
  /** For a game that is not built in: `openRoom<OwnGame>("nim")`. */
  openRoom<Game extends GameTypes = never>(
    game: [Game] extends [never] ? never : string,
    plan?: RoomPlan<NoInfer<Game>>,
  ): Promise<TestRoom<Game>>;
  /** For a game whose id is known only at run time. */
  openRoom<Id extends string>(
    game: string extends Id ? Id : never,
    plan?: RoomPlan<OwnGame>,
  ): Promise<TestRoom<OwnGame>>;
  /** Closes the rooms, ends the server and deletes its data. */
  stop(): Promise<void>;
}

/** Starts a private `gamenight serve --testing` on loopback. It ends with this process at the latest. */
export function startServer(options?: ServerOptions): Promise<TestServer>;
