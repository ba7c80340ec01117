// Two strangers can each wait in a quick match's room of their own: one slept while the other came,
// or both tapped at once on two servers. Then one of them tries again.
import { useEffect } from "preact/hooks";
import { request } from "../../net/api";
import type { Listing } from "../../net/protocol";
import { savedSeat } from "../../net/seats";
import type { Visit } from "../visit";
import { matchAgain } from "./entering";

const LOOK_MS = 2000;
/** Whoever has the older room stays for so many looks, in which the other can come over. */
const OLDER_STAYS = 3;

/** Each is gone to once, since it may not let this page in. */
const tried = new Set<string>();

function waitsAlone({ room, pacer, party, session }: Visit): boolean {
  const view = pacer.scene.value?.view;
  if (!(savedSeat(room)?.quick && session.online.value && view?.you) || view.match) return false;
  const present = view.people.filter(({ online }) => online).length;
  return present === 1 && !party.value?.watching && !view.seats.some(({ bot }) => bot);
}

const wantsCompany = ({ phase, taken, seats, held_up }: Listing) =>
  phase === "waiting" && taken > 0 && (taken < seats || held_up);

export function useMeeting(visit: Visit): void {
  useEffect(() => {
    let [sightings, stopped] = [0, false];
    async function look() {
      if (!waitsAlone(visit)) return;
      const path = `/api/rooms?game=${visit.game.id}&limit=200`;
      const listed = await request<{ rooms: Listing[] }>(path);
      const rooms = listed.ok ? listed.rooms : [];
      const own = rooms.findIndex(({ room }) => room === visit.room);
      const other = rooms.find(
        (each, index) => index !== own && wantsCompany(each) && !tried.has(each.room),
      );
      sightings = other && own >= 0 ? sightings + 1 : 0;
      if (!other || sightings <= (own < rooms.indexOf(other) ? OLDER_STAYS : 0)) return;
      if (stopped || !waitsAlone(visit)) return;
      tried.add(other.room);
      matchAgain(visit);
    }
    // Uneven, so that two pages do not keep leaving at the same moment.
    const timer = setInterval(look, LOOK_MS * (1 + Math.random() / 2));
    return () => {
      stopped = true;
      clearInterval(timer);
    };
  }, [visit]);
}
