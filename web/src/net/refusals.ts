// Puts the server's refusals into the page's language, before any screen sees them.
import { language } from "../language/choice";
import { anyOf } from "../language/formats";
import { t, translated, type Values } from "../language/messages";
import type { ErrorCode, GameId, Refusal } from "./protocol";

interface KnownGame {
  title: string;
  /** A game of one's own, for which the catalogue has no words. */
  untranslated: boolean;
}

/** Kept by `catalog.ts`. */
export const knownGames = new Map<GameId, KnownGame>();

/** A refusal of the app's own. */
export function refusal(error: ErrorCode, message: string): Refusal {
  return { ok: false, error, message };
}

/** The game that a request to open a room, or to switch, is about. */
export const gameNamedIn = (request: unknown) => (request as { game?: GameId } | undefined)?.game;

/** `game` is the one whose rules or options were asked. */
export function worded(refused: Refusal, game: GameId = ""): Refusal {
  const { error, message, reason, values } = refused;
  const [english, own] = [language === "en", knownGames.get(game)?.untranslated];
  // A message leaves the `detail` out, and with it what a game of one's own says of its options.
  if (english ? values?.detail !== undefined : own && reason === "bad_option") return refused;
  // Where the app has no words for a reason, the server's say more than the error's would.
  const fallback = english || own || reason ? message : translated(`error.${error}`, message);
  return { ...refused, message: byReason(refused, fallback) };
}

function byReason({ reason, values = {} }: Refusal, fallback: string): string {
  try {
    return translated(`refusal.${reason}`, fallback, readable(values));
  } catch {
    return fallback; // a game of one's own has given a built-in reason other values
  }
}

function readable(values: Values): Values {
  const { game, sizes } = values;
  return {
    ...values,
    ...(game && { game: knownGames.get(String(game))?.title ?? game }),
    ...(sizes && { sizes: tableSizes(String(sizes).split(",")) }),
  };
}

/** "2 to 10", "4 or 6". */
function tableSizes(sizes: string[]): string {
  const [fewest, most] = [Number(sizes[0]), Number(sizes.at(-1))];
  const unbroken = sizes.length > 2 && most - fewest === sizes.length - 1;
  return unbroken ? t("net.sizeRange", { fewest, most }) : anyOf(sizes);
}
