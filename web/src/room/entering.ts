import { GAMES } from "../games/registry";
import { gameInfo, request } from "../net/api";
import type { Destination, GameId, GameInfo, Move, Refusal } from "../net/protocol";
import { forgetSeat } from "../net/seats";
import { playerName } from "../preferences";
import { go } from "../route";
import { Store } from "../ui/store";
import { Visit } from "./visit";

export type Outcome = Promise<Refusal | undefined>;

export interface Plan {
  seats?: number;
  private: boolean;
  bots: string[];
  options: Record<string, unknown>;
}

/** A page is in at most one room. */
export const visit = new Store<Visit | undefined>(undefined);

export function endVisit(ended: Visit | undefined): void {
  ended?.close();
  if (visit.value === ended) visit.set(undefined);
}

/** Gets into a room and shows it. */
export async function enter(game: GameId, entry: Move, replace = false): Outcome {
  const info = await gameInfo(game);
  if (!info.ok) return info;
  const next: Visit = new Visit(info, entry, (to) => follow(next, to));
  const refusal = await next.entered();
  if (refusal) return refusal;
  visit.value?.session.close();
  visit.set(next);
  go({ room: next.room }, replace);
}

function follow(from: Visit, to: Destination): void {
  const room = from.room ?? new URLSearchParams(location.search).get("room");
  if (room) forgetSeat(room);
  if (to.token) go({ room: to.room }, true);
  else enter(to.game, ["room:watch", { room: to.room }], true);
}

export function join(game: GameId, where: { room?: string; team?: string }, replace = false) {
  return enter(game, ["room:join", { ...where, name: playerName.value }], replace);
}

export async function create(game: GameId, plan: Plan): Outcome {
  const { options, botOptions } = GAMES[game];
  const all = { ...options, ...(plan.bots.length ? botOptions : {}), ...plan.options };
  const made = await request<{ room: string }>("/api/rooms", { ...plan, game, options: all });
  return made.ok ? join(game, { room: made.room }) : made;
}

export function bestBot(info: GameInfo): string {
  return info.bots.includes("smart") ? "smart" : "random";
}

export async function playBots(game: GameId): Outcome {
  const info = await gameInfo(game);
  if (!info.ok) return info;
  const bots = Array<string>(info.default_seats - 1).fill(bestBot(info));
  return create(game, { private: true, bots, options: {} });
}
