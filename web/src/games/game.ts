import type { ComponentType } from "preact";
import { t } from "../language/messages";
import type { GameInfo, Move, Party, RoomView } from "../net/protocol";

/** Who is who, for sentences. `name` is always the player's name, also for your own seat. */
export interface Cast {
  you: number | null;
  name(seat: number): string;
  /** For where an ellipsis may cut it, which must not take a bot's number. */
  shortName(seat: number): string;
}

/** The values for a message that has one wording for you, and one for another player. */
export const who = (seat: number, cast: Cast) => ({
  yours: seat === cast.you,
  name: cast.name(seat),
});

/**
 * One moment of a move, shown for `ms` so that a person can follow. The app plays the beats of
 * each new view in order, and then shows the view itself. It skips them if the view has a move for
 * this player.
 */
export interface Beat<State, Cue> {
  state: State;
  ms: number;
  /** What happened, as a sentence for the log and for screen readers. */
  says?: string;
  /**
   * If `says` names what can become a secret again: what the log keeps of it from the next beat
   * that has a `later`. An empty one leaves no line.
   */
  later?: string;
  /** Who acts in it. The banner, the highlighted player and the sentence all name this seat. */
  actor?: number;
  /** It was done to you, so its sentence stays in sight until you act. It must stand alone. */
  toYou?: boolean;
  /** For the table to animate. */
  cue?: Cue;
}

export interface TableProps<State, Cue> {
  /**
   * The one moment that the whole screen shows. `state` is the current beat's. `legal` is empty while
   * beats play, while a move is under way, in a pause, while offline and in a replay.
   * `state.legal[i]` describes `legal[i]`.
   */
  view: RoomView<State>;
  cue: Cue | undefined;
  /** Changes with every beat: a `key` that restarts an animation. */
  beat: number;
  cast: Cast;
  /** False for spectators and in a replay. */
  seated: boolean;
  /** Resolves to whether the server accepted it. A refusal is shown for you. */
  send(move: Move): Promise<boolean>;
  /** Only the host has it. Sends a command to the room, and shows a refusal. */
  askAsHost?(event: Move): Promise<boolean>;
}

export type Choice = [value: string | number | boolean | null, label: string];

export interface OptionField {
  name: string;
  label: string;
  /** `choices` come from `/api/games` when left out. */
  input:
    | { kind: "number"; min?: number; max?: number; fractions?: boolean; optional?: boolean }
    | { kind: "choice"; choices?: Choice[] }
    | { kind: "switch" }
    | { kind: "own"; Input: ComponentType<OwnInputProps> };
}

/** For an option that needs an input of the game's own. */
export interface OwnInputProps {
  game: GameInfo;
  name: string;
  label: string;
  /** All of the form's options, since the input may stand for several. */
  values: Options;
  /** For content that the room has and does not send back: how many entries. */
  kept?: number;
  onChange(change: Options): void;
}

export type Options = Record<string, unknown>;

/** A named choice of options, made in one tap. */
export interface Preset {
  name: string;
  about(seats: number): string;
  options: Options;
}

export interface RulesProps {
  /** This table's public options. */
  options: Options;
  /** How many play, or can. */
  seats: number;
}

export interface CaveatProps {
  /** For the host, all of the room's options; for the others, the public ones. */
  options: Options;
  view: RoomView;
  hosting: boolean;
  /** Sends any event to the room, and shows a refusal. */
  ask(event: Move): Promise<boolean>;
  /** For the host. */
  changeOptions(change: Options): Promise<boolean>;
}

/** What the lobby and the door show of a game: its `index.tsx`, which every page loads. */
export interface GameUi {
  /** In the page's language, in place of the server's English. */
  title?: string;
  about?: string;
  /** A decorative SVG with the viewBox 0 0 320 180, which paints its own background. */
  Art: ComponentType;
  /** With these, the `fields` that they set are folded away in the form. */
  presets?: Preset[];
  /** The form for a new room. */
  fields: OptionField[];
  /** Options for rooms made here, and more for those that start with bots. */
  options?: Options;
  botOptions?: Options;
  /** What the scoreboard calls a past match's summary, if it is worth going back to. */
  keepsake?: string;
}

/** What only a room needs: the game's `play.tsx`, which is fetched with its `play.css`. */
export interface PlayUi<State = never, Cue = never> {
  Rules: ComponentType<RulesProps>;
  /** For the waiting room's heading: what the match will be played with, in a few words. */
  terms?(party: Party, view: RoomView): string;
  /** Shown beside the start button: what would otherwise come as a surprise in the match. */
  Caveat?: ComponentType<CaveatProps>;
  Table: ComponentType<TableProps<State, Cue>>;
  /** Shown inside the result, under the winner's name. */
  Summary?: ComponentType<TableProps<State, Cue>>;
  wideSummary?: boolean;
  /** What the rest of these get as the state, if not `view.state`. `last` is of the same match. */
  stateOf?(view: RoomView, last: RoomView<State> | undefined): State;
  /**
   * How to get from one state to the next. `before` is undefined when a match opens, and when the
   * page arrives during one: then the beats are not played, but their sentences fill the log.
   */
  beats(before: State | undefined, after: State, cast: Cast): Beat<State, Cue>[];
  /** Whose turn it is and for what, in a few words: "Your turn", "Ann is choosing a path". */
  status(state: State, cast: Cast, cue?: Cue): string;
  /** The seats whose move it is. */
  awaited(state: State): number[];
  /** What leaving a match costs, as a sentence. */
  leaving: string;
  /** What happens while you are away, if not that moves are made for you. */
  away?: string;
  /** The result's heading, where naming the winners is not enough. */
  headline?(state: State, winners: number[], cast: Cast): string;
  /** The game's own event that gives up the seat. */
  quit?: string;
  /** For teams that play side by side, and that only the state names. */
  teamOf?(state: State, seat: number): string | undefined;
  /** Chat is closed. */
  silent?(state: State): boolean;
  /** The number of a pause that the host can end. */
  pause?(state: State): number | undefined;
  /** All play on one clock, so this state must not wait behind earlier beats. */
  urgent?(state: State): boolean;
  /** The table tells the news itself, and gets all of the big screen's width. */
  fillsScreen?(state: State): boolean;
  /** The table shows the time itself, with `useSecondsLeft`. */
  ownClock?: boolean;
}

/** The shell hands each game only its own states and cues, and never looks inside them. */
export type AnyGameUi = GameUi & PlayUi<unknown, unknown>;

/** One of the server's games, and how this app shows it. */
export interface Game extends GameInfo {
  ui: GameUi;
}

/** A game whose table has arrived. */
export interface LoadedGame extends Game {
  ui: AnyGameUi;
}

export const TURN_SECONDS: OptionField = {
  name: "turn_seconds",
  label: t("options.turnSeconds"),
  input: { kind: "number", min: 0, max: 3600 },
};

/** The options of the kit's `Pace`. */
const PACE = ["seconds", "reveal_seconds", "host_paced", "hurry"];

/** It runs in phases, each with a clock of its own, and has no turns. */
export const allActAtOnce = ({ option_schema }: GameInfo): boolean =>
  PACE.every((name) => name in option_schema);

/** The public events of `after` that `before` did not have yet. */
export function newEvents<Event>(
  before: { events: Event[]; first_event: number } | undefined,
  after: { events: Event[]; first_event: number },
): Event[] {
  const seen = before ? before.first_event + before.events.length : 0;
  return after.events.slice(Math.max(0, seen - after.first_event));
}

/** Equal scores share a place. */
export const placeAmong = (scores: number[], score: number): number =>
  scores.filter((each) => each > score).length + 1;
