import { loadGame } from "../../catalog";
import type { Game } from "../../games/game";
import { request } from "../../net/api";
import { isQuickMatch, joining, resuming } from "../../net/entries";
import { savedPassword } from "../../net/password";
import type { Destination, GameId, Listing, Move, Refusal } from "../../net/protocol";
import { amendSeat, forgetSeat, type SavedSeat, savedSeat, savedSeats } from "../../net/seats";
import { playerName } from "../../preferences";
import { go } from "../../route";
import { Store } from "../../ui/store";
import { toast } from "../../ui/Toasts";
import { showClockOf } from "../playing/clock";
import type { Visit } from "../visit";
import { arrive, follow, type Way } from "./arriving";
import { giveUp, leavingDone } from "./leaving";
import { withPassword } from "./opening";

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
  showClockOf(undefined);
}

/** Gets into a room and shows it. With no network it says so, and does nothing later. */
export async function enter(
  game: GameId,
  entry: Move,
  replace = false,
  way: Pick<Way, "patient" | "signal"> = {},
): Outcome {
  const asked = location.href;
  const arrival = await arrive(game, entry, { ...way, moved });
  if (!arrival.ok) return arrival;
  const { session, pacer } = arrival.visit;
  const waits = !pacer.scene.value?.view.match;
  if (isQuickMatch(entry) && waits) amendSeat(session.token, { quick: true });
  if (location.href === asked) show(arrival.visit, replace);
  else arrival.visit.close(); // the player has gone elsewhere meanwhile
}

function show(next: Visit, replace: boolean): void {
  visit.value?.close();
  visit.set(next);
  go({ room: next.room }, replace);
  // A spectator has no token to save, so the history remembers for a reload and for Back.
  if (!next.session.token) history.replaceState({ watching: next.room }, "");
  else leaveQuickSeats(next.room);
}

export const wasWatching = (room: string): boolean => history.state?.watching === room;

/** The page then shows the room's door. */
export function stopWatching(watched: Visit): void {
  history.replaceState(null, "");
  endVisit(watched);
}

async function moved(from: Visit, to: Destination): Promise<void> {
  const arrival = await follow(from, to, moved);
  if (arrival.ok) show(arrival.visit, true);
  else from.lost.set(arrival);
}

/** Strangers would be left waiting there for somebody who is playing elsewhere. */
async function leaveQuickSeats(besides: string | undefined): Promise<void> {
  for (const seat of savedSeats().filter(({ quick, room }) => quick && room !== besides)) {
    const found = await request<Listing>(`/api/rooms/${seat.room}`);
    const waiting = found.ok && found.phase === "waiting";
    if (waiting && visit.value?.room !== seat.room) giveUp(seat);
  }
}

/** Without a `room` it is quick match. */
export async function join(
  game: GameId,
  where: { room?: string; team?: string },
  replace = false,
): Outcome {
  await leavingDone();
  const entry = joining({ ...where, name: playerName.value });
  if (!where.room) return withPassword(() => quickMatch(game, entry));
  // Another tab may have joined since this one showed the door.
  const own = savedSeat(where.room);
  const refusal = own && (await returnTo(own, replace));
  return own && refusal?.error !== "unknown_token" ? refusal : enter(game, entry, replace);
}

export async function returnTo(
  seat: SavedSeat,
  replace: boolean,
  way?: Pick<Way, "patient" | "signal">,
): Outcome {
  const refusal = await enter(seat.game, resuming(seat.token), replace, way);
  if (refusal?.error === "unknown_token") forgetSeat(seat.room);
  return refusal;
}

async function quickMatch(game: GameId, entry: Move): Outcome {
  if (savedSeats().length > 0) {
    // Only a listed room will do: nobody else would be sent to any other.
    const listed = await request<{ rooms: Listing[] }>(`/api/rooms?game=${game}&limit=200`);
    if (!listed.ok) return listed;
    for (const { room, phase } of listed.rooms) {
      const own = phase === "waiting" && savedSeat(room);
      if (!own) continue;
      const refusal = await returnTo(own, false);
      if (refusal?.error !== "unknown_token") return refusal;
    }
  }
  return enter(game, entry);
}

/** Gives up a quick match's seat for the one that quick match finds next. */
export async function matchAgain({ room, game, session }: Visit): Promise<void> {
  if (!room || !session.token) return;
  const [asked, entry] = [location.href, joining({ name: playerName.value })];
  await giveUp({ room, game: game.id, token: session.token }, session);
  if (location.href !== asked) return;
  const refusal = await withPassword(() => enter(game.id, entry, true));
  if (refusal) toast(refusal.message);
  if (visit.value?.session === session) go({}, true);
}

export function create(game: Game, plan: Plan): Outcome {
  return withPassword(() => openAndJoin(game, plan));
}

async function openAndJoin({ id: game, ui }: Game, plan: Plan): Outcome {
  loadGame(game); // beside the request, instead of after it
  const { options, botOptions } = ui;
  const all = { ...options, ...(plan.bots.length ? botOptions : {}), ...plan.options };
  const made = await request<{ room: string }>("/api/rooms", {
    ...plan,
    game,
    options: all,
    name: playerName.value,
    password: savedPassword(),
  });
  return made.ok ? join(game, { room: made.room }) : made;
}

export function playBots(game: Game): Outcome {
  const bots = Array<string>(game.default_seats - 1).fill(game.best_bot);
  return create(game, { private: true, bots, options: {} });
}
