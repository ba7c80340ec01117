import type { AnyGameUi, Beat, Cast } from "../../games/game";
import { t } from "../../language/messages";
import type { RoomView } from "../../net/protocol";
import { shortBotName } from "../party/bots";

type MadeFor = NonNullable<RoomView["made_for"]>[number];

export function castOf(view: RoomView): Cast {
  const name = (seat: number) => view.seats[seat - 1]?.name ?? t("room.player", { seat });
  return { you: view.you, name, shortName: (seat) => shortBotName(view, seat) ?? name(seat) };
}

/** A move that nobody has to make, such as a catch, is in `legal` without being a turn. */
export function isYourTurn(ui: AnyGameUi, { legal, paused, state, you }: RoomView): boolean {
  return !paused && legal.length > 0 && ui.awaited(state).includes(you ?? 0);
}

/** What the banner says while a match runs. */
export function statusOf(ui: AnyGameUi, view: RoomView, cue: unknown): string {
  return view.paused ? t("room.pausedByHost") : ui.status(view.state, castOf(view), cue);
}

/** With `named`, a sentence follows that says whose move it was. */
function excuse({ seat, cause }: MadeFor, cast: Cast, named: boolean): string {
  const late = cause === "clock";
  if (seat === cast.you) {
    return late ? t("room.lateYou") : t("room.awayYou");
  }
  if (named) return late ? t("room.late") : t("room.stoodIn");
  return t(late ? "room.lateFor" : "room.stoodInFor", { name: cast.name(seat) });
}

/** The game's beats, in which a move that was made for a person says so. */
export function beatsBetween(
  ui: AnyGameUi,
  last: RoomView | undefined,
  view: RoomView,
): Beat<unknown, unknown>[] {
  const cast = castOf(view);
  const before = last?.match === view.match ? last : undefined;
  const beats = [...ui.beats(before?.state, view.state, cast)];
  for (const made of view.made_for ?? []) {
    const yours = made.seat === cast.you;
    // Somebody who arrives cannot tell which of another's moves it was, but their own is the last.
    if (before ? made.seq <= before.seq : !yours) continue;
    const index = beats.findIndex(({ actor, says }) => actor === made.seat && says);
    const beat = beats[index];
    const says = [excuse(made, cast, index >= 0), beat?.says].filter(Boolean).join(" ");
    if (beat) beats[index] = { ...beat, says, toYou: beat.toYou || yours };
    else beats.unshift({ state: view.state, ms: 0, says, toYou: yours });
  }
  return beats;
}
