import { useEffect, useState } from "preact/hooks";
import { findGame } from "../catalog";
import type { Game } from "../games/game";
import { request } from "../net/api";
import { resuming } from "../net/entries";
import type { Ack, Listing } from "../net/protocol";
import { forgetSeat, savedSeats } from "../net/seats";
import { endVisit, enter, visit } from "../room/entering";
import { Room } from "../room/Room";
import type { Visit } from "../room/visit";
import { useStore } from "../ui/store";
import { Door } from "./Door";
import { Notice } from "./Notice";

const RETRY_MS = 2000;

/** A room's link: back to your seat if you have one, else the way in. */
export function RoomGate({ code }: { code: string }) {
  const current = useStore(visit);
  return current?.room === code ? (
    <Inside key={current.game.id} visit={current} />
  ) : (
    <Outside code={code} />
  );
}

function Inside({ visit }: { visit: Visit }) {
  const scene = useStore(visit.pacer.scene);
  const lost = useStore(visit.lost);
  useEffect(() => () => endVisit(visit), [visit]);
  if (lost) {
    return (
      <Notice title={lost.message} game={visit.game}>
        <button type="button" class="button primary" onClick={() => endVisit(visit)}>
          {lost.error === "replaced" ? "Play here instead" : "Go to the room again"}
        </button>
      </Notice>
    );
  }
  return scene ? <Room visit={visit} scene={scene} /> : null;
}

interface Found {
  listing: Listing;
  game: Game;
}

async function resumeOrLookUp(code: string): Promise<Ack<Found> | undefined> {
  const seat = savedSeats().find((saved) => saved.room === code);
  if (seat) {
    const refusal = await enter(seat.game, resuming(seat.token), true);
    if (refusal?.error !== "unknown_token") return refusal;
    forgetSeat(code);
  }
  const listing = await request<Listing>(`/api/rooms/${encodeURIComponent(code)}`);
  if (!listing.ok) return listing;
  const found = await findGame(listing.game);
  return found.ok ? { ...found, listing } : found;
}

function Outside({ code }: { code: string }) {
  const [found, setFound] = useState<Ack<Found>>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let timer: number | undefined;
    resumeOrLookUp(code).then((answer) => {
      setFound(answer);
      if (answer && !answer.ok && answer.error === "unavailable") {
        timer = setTimeout(() => setTries(tries + 1), RETRY_MS);
      }
    });
    return () => clearTimeout(timer);
  }, [code, tries]);
  if (!found) return <Notice title="Finding the room…" />;
  return found.ok ? <Door {...found} /> : <Notice title={found.message} />;
}
