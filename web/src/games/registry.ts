import type { GameId } from "../net/protocol";
import type { GameUi } from "./game";
import { ui as mankomania } from "./mankomania";
import { ui as sketch } from "./sketch";
import { ui as tictactoe } from "./tictactoe";
import { ui as uno } from "./uno";

/** The shell hands each game only its own states and cues, and never looks inside them. */
export type AnyGameUi = GameUi<unknown, unknown>;

export const GAMES = { uno, sketch, mankomania, tictactoe } as unknown as Record<GameId, AnyGameUi>;
export const GAME_IDS = Object.keys(GAMES) as GameId[];
