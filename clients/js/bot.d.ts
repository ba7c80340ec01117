import type { GameId, Games } from "./events.js";

/** The least that a view has. Give your own game's view this shape, with its moves in `legal`. */
export interface AnyView {
  legal: { type: string }[];
}

/** What a seat sees, in a built-in game by its id, or in a game of your own by its view's type. */
export type View<Game extends GameId | AnyView> = Game extends GameId ? States[Game] : Game;
type States = { [Id in GameId]: Games[Id]["state"] };

/** A picture may be given as bytes. In a view it is base64. */
type WithBytes<Value> = Value extends object
  ? { [Key in keyof Value]: WithBytes<Value[Key]> | (Key extends "png" ? Uint8Array : never) }
  : Value;

/** One of `view.legal`, with any blanks filled in. */
export type Move<Game extends GameId | AnyView> =
  View<Game> extends { legal: (infer Listed)[] } ? WithBytes<Listed> : never;

/** A move, its index in `view.legal`, or null to let optional moves go. */
export type Answer<Game extends GameId | AnyView> = Move<Game> | number | null;

/** `memory` is yours for one match, and starts as `{}`. */
export type Bot<Game extends GameId | AnyView = AnyView, Memory = Record<string, unknown>> = (
  view: View<Game>,
  memory: Partial<Memory>,
) => Answer<Game> | Promise<Answer<Game>>;

export interface MatchEnd {
  /** The bot's own. */
  seat: number;
  winners: number[];
  /** Seat 1's first, for a game that gives points. */
  scores: number[] | null;
  /** Null if the match was played to its end. */
  reason: "forfeit" | "left" | "ended" | "unknown" | null;
}

export type OnEnd<Memory = Record<string, unknown>> = (
  end: MatchEnd,
  memory: Partial<Memory>,
) => unknown;

/** Answers views on stdin until it closes. Name the file as a bot: `"cmd:node FILE"`. */
export function runBot<Game extends GameId | AnyView = AnyView, Memory = Record<string, unknown>>(
  bot: Bot<Game, Memory>,
  onEnd?: OnEnd<Memory>,
): Promise<void>;
