import { useEffect, useState } from "preact/hooks";
import { t, translated } from "../../language/messages";
import { request } from "../../net/api";
import type { GameInfo, Match, RoomView, SeatView } from "../../net/protocol";

const ASK_EVERY_MS = 3000;

export interface BotChoice {
  id: string;
  name: string;
  resident: boolean;
}

/** A kind of bot that a game brings along, by its id in `/api/games`. */
export const botName = (bot: string): string =>
  translated(`room.bot.${bot}`, bot.charAt(0).toUpperCase() + bot.slice(1));

/** `name` is the server's, which holds for all but the built-in bots that the catalogue knows. */
export function seatedName(name: string, bot: SeatView["built_in"] | null): string {
  return bot ? translated(`room.seatedBot.${bot.kind}`, name, { number: bot.number }) : name;
}

/** Its number, and its kind only if a bot of another kind has the same. */
export function shortBotName({ seats }: RoomView, seat: number): string | undefined {
  const bot = seats[seat - 1]?.built_in;
  if (!bot) return undefined;
  const { kind, number } = bot;
  const isOwn = seats.filter((each) => each.built_in?.number === number).length === 1;
  return isOwn ? t("room.botNumber", { number }) : `${number} · ${botName(kind)}`;
}

/** After a match, `view.seats` must be those who played it. */
export function withBotsNamed(view: RoomView): RoomView {
  const seats = view.seats.map((seat, index) => {
    const built_in = view.result ? view.result.built_in?.[index] : seat.built_in;
    if (!built_in || !seat.name) return seat;
    return { ...seat, bot: true, built_in, name: seatedName(seat.name, built_in) };
  });
  return { ...view, seats };
}

/** The game's bots as they are now: residents come and go. */
export function useBots(game: GameInfo): BotChoice[] {
  const [latest, setLatest] = useState(game);
  useEffect(() => {
    async function ask() {
      const answer = await request<{ games: GameInfo[] }>("/api/games");
      const found = answer.ok && answer.games.find(({ id }) => id === game.id);
      if (found) setLatest(found);
    }
    ask();
    const timer = setInterval(ask, ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [game.id]);
  return latest.bots.map((id) => {
    const resident = latest.residents.includes(id);
    return { id, resident, name: resident ? id : botName(id) };
  });
}

/** Which bots another one is playing for, and why. */
export function standIns({ stand_ins, seats }: RoomView): string {
  const [first, ...others] = stand_ins ?? [];
  if (!first) return "";
  const name = seats[first.seat - 1]?.name ?? "";
  // One sentence however many they are, or the table would have no room on a phone.
  if (others.length) return t("room.standIns", { name, count: others.length });
  if (first.cause === "offline") return t("room.standInOffline", { name });
  return t(first.cause === "slow" ? "room.standInSlow" : "room.standInFailed", { name });
}

/** A finished match's seats, as a view has them. */
export const seatsOf = ({ seats, result }: Match): SeatView[] =>
  seats.map((seat, index) => ({
    ...seat,
    online: true,
    built_in: result.built_in?.[index] ?? undefined,
  }));
