// Getting a visit into its room, wherever the room has moved to, without showing it.
import { loadGame } from "../../catalog";
import { UNREACHABLE } from "../../net/api";
import { resuming, watching } from "../../net/entries";
import type { Ack, Destination, GameId, Move } from "../../net/protocol";
import { forgetSeat } from "../../net/seats";
import type { Transcript } from "../party/transcript";
import { Visit } from "../visit";

export type Arrival = Ack<{ visit: Visit }>;

export interface Way {
  /** Keep trying while the server cannot be reached. */
  patient?: boolean;
  signal?: AbortSignal;
  log?: Transcript;
  /** The room has switched games, some time after the arrival. */
  moved(from: Visit, to: Destination): void;
}

const RETRY_MS = 2000;
/** A switch that is followed sooner needs no "Reconnecting" flashing up. */
const SWITCH_MS = 3000;

export const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));
const entryTo = ({ room, token }: Destination) => (token ? resuming(token) : watching(room));

export async function arrive(game: GameId, entry: Move, way: Way): Promise<Arrival> {
  const { signal, patient } = way;
  const found = await loadGame(game);
  if (signal?.aborted) return UNREACHABLE;
  if (!found.ok) {
    if (!patient || found.error !== "unavailable") return found;
    return pause(RETRY_MS).then(() => arrive(game, entry, way));
  }
  return new Promise((resolve) => {
    let settled = false;
    function settle(arrival: Arrival) {
      if (settled) return;
      settled = true;
      if (!arrival.ok) visit.close();
      resolve(arrival);
    }
    function moved(to: Destination) {
      if (settled) return way.moved(visit, to);
      settled = true;
      resolve(arrive(to.game, entryTo(to), way));
    }
    const visit: Visit = new Visit(found.game, entry, moved, way.log);
    visit.entered().then((refusal) => settle(refusal ?? { ok: true, visit }));
    if (!patient) visit.trouble.watch(() => settle(visit.trouble.value ?? UNREACHABLE));
    signal?.addEventListener("abort", () => settle(UNREACHABLE));
  });
}

/** After a switch of games, which keeps the room's code but needs the other game's namespace. */
export async function follow(from: Visit, to: Destination, moved: Way["moved"]): Promise<Arrival> {
  if (from.room && from.room !== to.room) forgetSeat(from.room);
  const slow = setTimeout(() => from.session.online.set(false), SWITCH_MS);
  const way = { patient: true, signal: from.ended, log: from.log, moved };
  const arrival = await arrive(to.game, entryTo(to), way);
  clearTimeout(slow);
  return arrival;
}
