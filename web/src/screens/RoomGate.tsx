import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { findGame } from "../catalog";
import type { Game } from "../games/game";
import { t } from "../language/messages";
import { request } from "../net/api";
import { watching } from "../net/entries";
import type { Ack, Listing, Refusal } from "../net/protocol";
import { forgetLeftSeat, leftSeat, savedSeat } from "../net/seats";
import { codeIn } from "../net/urls";
import { endVisit, enter, returnTo, visit, wasWatching } from "../room/entering/entering";
import { leavingDone } from "../room/entering/leaving";
import { useAwake } from "../room/playing/awake";
import { Room } from "../room/Room";
import type { Visit } from "../room/visit";
import { holdPage } from "../ui/inUse";
import { useStore } from "../ui/store";
import { Door } from "./Door";
import { Notice } from "./Notice";

const RETRY_MS = 2000;

/** A room's link: back to your seat if you have one, else the way in. */
export function RoomGate({ code: linked }: { code: string }) {
  const code = codeIn(linked);
  const current = useStore(visit);
  return current?.room === code ? (
    <Inside key={current.game.id} visit={current} />
  ) : (
    <Outside code={code} />
  );
}

/** The place is gone for a reason that its owner has yet to hear. */
const isForGood = ({ reason }: Refusal) => reason === "removed_earlier" || reason === "place_moved";

function Inside({ visit }: { visit: Visit }) {
  const scene = useStore(visit.pacer.scene);
  const lost = useStore(visit.lost);
  // A plain effect waits for a frame, so a Back before that would leave the connection open.
  useLayoutEffect(() => () => endVisit(visit), [visit]);
  // A new page would take the place back from another tab, unasked.
  useEffect(() => lost && holdPage(), [lost]);
  useAwake(!lost && scene?.view.phase === "playing");
  if (lost) {
    return (
      <Notice title={lost.message} game={visit.game}>
        <button type="button" class="button primary" onClick={() => endVisit(visit)}>
          {t(lost.error === "replaced" && !isForGood(lost) ? "door.playHere" : "door.goAgain")}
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

type Patience = { patient: boolean; signal: AbortSignal };

/** Resolves to nothing once the page is back in the room. */
async function returnOrLookUp(code: string, way: Patience): Promise<Ack<Found> | undefined> {
  const seat = savedSeat(code);
  if (seat) {
    const refusal = await returnTo(seat, true, way);
    if (refusal?.error !== "unknown_token" || isForGood(refusal)) return refusal;
  }
  const listing = await request<Listing>(`/api/rooms/${encodeURIComponent(code)}`);
  if (!listing.ok) return listing;
  if (wasWatching(code)) return enter(listing.game, watching(code), true, way);
  await leavingDone();
  const left = leftSeat(code);
  if (left && listing.phase === "playing") {
    const refusal = await returnTo(left, true, way);
    if (refusal?.error === "unavailable") return refusal;
    forgetLeftSeat(code);
    if (!refusal) return;
  }
  const found = await findGame(listing.game);
  return found.ok ? { ...found, listing } : found;
}

function Outside({ code }: { code: string }) {
  const [found, setFound] = useState<Ack<Found>>();
  const [tries, setTries] = useState(0);
  // With an answer that is there already, the first frame shows the door.
  useLayoutEffect(() => {
    const gone = new AbortController();
    let timer: number | undefined;
    // The first try gives up early, so that there is something to say.
    returnOrLookUp(code, { patient: tries > 0, signal: gone.signal }).then((answer) => {
      if (gone.signal.aborted) return;
      setFound(answer);
      if (answer && !answer.ok && answer.error === "unavailable") {
        timer = setTimeout(() => setTries(tries + 1), RETRY_MS);
      }
    });
    return () => {
      gone.abort();
      clearTimeout(timer);
    };
  }, [code, tries]);
  if (!found) return <Notice title={t("door.finding")} />;
  const lookAgain = () => setTries((count) => count + 1);
  if (found.ok) return <Door {...found} lookAgain={lookAgain} />;
  return (
    <Notice title={found.message}>
      {found.error === "unavailable" && <p class="muted">{t("tryingAgain")}</p>}
      {found.error === "unknown_token" && (
        <button type="button" class="button primary" onClick={lookAgain}>
          {t("door.goAgain")}
        </button>
      )}
    </Notice>
  );
}
