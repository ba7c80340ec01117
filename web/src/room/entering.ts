import { findGame } from "../catalog";
import type { Game } from "../games/game";
import { request } from "../net/api";
import { joining, resuming, watching } from "../net/entries";
import type { Destination, GameId, Move, Refusal } from "../net/protocol";
import { forgetSeat } from "../net/seats";
import { playerName } from "../preferences";
import { go } from "../route";
import { Store } from "../ui/store";
import { deadline } from "./clock";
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
  if (visit.value !== ended) return; // the clock is the next visit's by now
  visit.set(undefined);
  deadline.set(null);
}

/** Gets into a room and shows it. */
export async function enter(game: GameId, entry: Move, replace = false): Outcome {
  const found = await findGame(game);
  if (!found.ok) return found;
  const next: Visit = new Visit(found.game, entry, (to) => follow(next, to));
  const refusal = await next.entered();
  if (refusal) return refusal;
  visit.value?.session.close();
  visit.set(next);
  go({ room: next.room }, replace);
}

/** After a switch of games, which keeps the room's code but needs the other game's namespace. */
async function follow(from: Visit, { room, game, token }: Destination): Promise<void> {
  const left = from.room ?? new URLSearchParams(location.search).get("room");
  if (left && left !== room) forgetSeat(left);
  const refusal = await enter(game, token ? resuming(token) : watching(room), true);
  if (refusal) from.lost.set(refusal);
}

export function join(game: GameId, where: { room?: string; team?: string }, replace = false) {
  return enter(game, joining({ ...where, name: playerName.value }), replace);
}

export async function create({ id: game, ui }: Game, plan: Plan): Outcome {
  const { options, botOptions } = ui;
  const all = { ...options, ...(plan.bots.length ? botOptions : {}), ...plan.options };
  const made = await request<{ room: string }>("/api/rooms", {
    ...plan,
    game,
    options: all,
    name: playerName.value,
  });
  return made.ok ? join(game, { room: made.room }) : made;
}

export function playBots(game: Game): Outcome {
  const bots = Array<string>(game.default_seats - 1).fill(game.best_bot);
  return create(game, { private: true, bots, options: {} });
}
