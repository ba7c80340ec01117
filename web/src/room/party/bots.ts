import { useEffect, useState } from "preact/hooks";
import { t, translated } from "../../language/messages";
import { request } from "../../net/api";
import type { GameInfo, RoomView } from "../../net/protocol";

const ASK_EVERY_MS = 3000;

export interface BotChoice {
  id: string;
  name: string;
  resident: boolean;
}

/** A kind of bot that a game brings along, by its id in `/api/games`. */
export const botName = (bot: string): string =>
  translated(`room.bot.${bot}`, bot.charAt(0).toUpperCase() + bot.slice(1));

/** The server names a bot that it seats by its kind and a number, as in "Smart bot 2". */
export function seatedName(name: string): string {
  const [, kind, number] = /^([A-Z][a-z]+) bot (\d+)$/.exec(name) ?? [];
  if (!kind || !number) return name;
  return translated(`room.seatedBot.${kind.toLowerCase()}`, name, { number });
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
