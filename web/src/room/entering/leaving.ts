// Places that this browser has left, until the server has heard so. The list outlives a reload.
import { findGame } from "../../catalog";
import { quitting } from "../../net/entries";
import { forgetSeat, type SavedSeat, savedSeat, saveLeftSeat } from "../../net/seats";
import { Session } from "../../net/session";
import { load, save } from "../../ui/storage";

const KEY = "gamenight.leaving";

const owed = (): SavedSeat[] => load(KEY, []);
const besides = ({ token }: SavedSeat) => owed().filter((seat) => seat.token !== token);
const underWay = new Set<Promise<void>>();

/** Gives the place up, however long the network takes. `session` is one that is in the room. */
export function giveUp(seat: SavedSeat, session?: Session): Promise<void> {
  if (savedSeat(seat.room)?.token === seat.token) forgetSeat(seat.room);
  save(KEY, [...besides(seat), seat]);
  const told = tell(seat, session).then((heard) => {
    if (heard) {
      save(KEY, besides(seat));
      saveLeftSeat(seat);
    }
    underWay.delete(told);
  });
  underWay.add(told);
  return told;
}

async function tell(seat: SavedSeat, session?: Session): Promise<boolean> {
  const ack = await session?.send(["room:leave"]);
  session?.close();
  return ack?.ok || returnToLeave(seat);
}

async function returnToLeave(seat: SavedSeat): Promise<boolean> {
  const found = await findGame(seat.game);
  if (!found.ok) return found.error !== "unavailable";
  return new Promise((resolve) => {
    const session = new Session(found.game, quitting(seat.token), {
      moved: ({ game, token }) =>
        resolve(returnToLeave({ ...seat, game, token: token ?? seat.token })),
      lost: () => resolve(true),
    });
    session.online.watch(() => {
      if (!session.online.value) return;
      session.close();
      resolve(true);
    });
  });
}

/** For a page that has just loaded. */
export function finishLeaving(): void {
  for (const seat of owed()) giveUp(seat);
}

/** Waits a moment for places being given up, which would still hold the player's name. */
export function leavingDone(): Promise<unknown> {
  return Promise.race([Promise.all(underWay), new Promise((done) => setTimeout(done, 2500))]);
}
