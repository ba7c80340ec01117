// Types only, so the app builds without the folder that they come from.
import type * as Wire from "../../../clients/js/events";

export type * from "../../../clients/js/events";

/** The generated type lists only the built-in games. A server may have any others. */
export type GameId = string;
type OfAnyGame<Fields> = Omit<Fields, "game"> & { game: GameId };

type GameEvents = Wire.Games[Wire.GameId]["server"];
/** What the server sends in every game. */
export type RoomEvents = Omit<Pick<GameEvents, keyof GameEvents>, "room:party"> & {
  "room:party": (party: Wire.Party) => void;
};
type Payload<Event extends keyof RoomEvents> = Parameters<RoomEvents[Event]>[0];

/** Tables are given a state of their own choosing: a beat's, or a replay's. */
export type RoomView<State = unknown> = OfAnyGame<Omit<Wire.RoomView, "state">> & { state: State };
export type TableView = NonNullable<RoomView["table"]>;
export type Colour = NonNullable<TableView["areas"][number]["rows"][number][number]["colour"]>;
export type SeatView = RoomView["seats"][number];
export type Destination = OfAnyGame<Payload<"room:moved">>;
export type Listing = OfAnyGame<Wire.Listing>;

/** As much of JSON Schema as a form needs. */
export interface Schema {
  title?: string;
  type?: string;
  enum?: (string | number | boolean | null)[];
  anyOf?: Schema[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  $ref?: string;
  $defs?: Record<string, Schema>;
}

export interface GameInfo {
  id: GameId;
  title: string;
  about: string;
  /** Plain text, with a blank line between paragraphs. */
  rules: string;
  /** What the game calls its options and teams: `option.NAME` and `team.NAME`. */
  labels: Record<string, string>;
  colour: Colour | null;
  cover: string;
  /** Fewer players than `least` are all in the first team. */
  teams: { names: string[]; least: number };
  late_joins: boolean;
  /** The options that a host pastes or picks as a file. A list of texts has no columns. */
  content?: Record<string, { columns?: string[]; template?: true }>;
  namespace: string;
  seats: number[];
  default_seats: number;
  options: Record<string, unknown>;
  option_schema: Record<string, Schema>;
  choices: Record<string, string[]>;
  bots: string[];
  /** Those of `bots` that are somebody's own, for as long as they are connected. */
  residents: string[];
  best_bot: string;
}

export interface Match {
  match: string;
  game: GameId;
  /** Null for a private room. */
  room: string | null;
  seats: { name: string; bot: boolean }[];
  result: NonNullable<RoomView["result"]>;
  left: { seat: number; seq: number; bot: boolean }[];
  steps: (Pick<RoomView, "seq" | "state" | "table" | "made_for"> & {
    printed?: { bot: string; text: string }[];
  })[];
  /** `gamenight replay --app` shows it. Only such a match has `faults` and `printed`. */
  from_file?: true;
  faults?: string[];
}
