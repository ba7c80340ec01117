import { useEffect, useState } from "preact/hooks";
import { loadGame } from "../catalog";
import type { Game } from "../games/game";
import { LanguageField } from "../language/LanguageField";
import { t } from "../language/messages";
import { watching } from "../net/entries";
import type { Listing, Refusal, RoomView, WaitingState } from "../net/protocol";
import { Session } from "../net/session";
import { playerName } from "../preferences";
import { enter, join, visit } from "../room/entering/entering";
import { spaced } from "../room/waiting/Invite";
import { teamLabel, teamNames } from "../room/waiting/teams";
import { go } from "../route";
import { Icon } from "../ui/Icon";
import { toast } from "../ui/Toasts";
import { useAttempt } from "./attempt";
import { Claiming, Offline, whyNot } from "./Claiming";
import { NameField } from "./NameField";
import { Notice } from "./Notice";
import { canGrow, hasPlace } from "./RoomList";
import { TeamChoice } from "./TeamChoice";

function place(listing: Listing, game: Game): string {
  const { taken, seats, phase } = listing;
  if (listing.locked) return t("room.locked");
  if (listing.full) return t("door.noPlace");
  if (hasPlace(listing)) return t("door.seatsTaken", { taken, seats });
  if (canGrow(listing, game)) return t(phase === "playing" ? "door.joinLate" : "door.roomForYou");
  return t(phase === "playing" ? "door.matchOn" : "door.full");
}

/** Somebody else may have taken the team's last place a moment earlier. */
function tellIfElsewhere(game: Game, wanted: string): void {
  const view = visit.value?.pacer.scene.value?.view;
  if (!view?.you) return;
  const team =
    view.phase === "waiting"
      ? (view.state as WaitingState).teams[view.you - 1]
      : (visit.value?.game.ui.teamOf?.(view.state, view.you) ?? view.seats[view.you - 1]?.team);
  if (!team || team === wanted) return;
  toast(t("door.otherTeam", { wanted: teamLabel(game, wanted), team: teamLabel(game, team) }));
}

/** The room as a spectator sees it, while `wanted`. It tells when `listing` has stopped holding. */
function useLookInside({ listing, game, lookAgain }: DoorProps, wanted: boolean) {
  const [view, setView] = useState<RoomView>();
  useEffect(() => {
    if (!wanted) return;
    let people = 0;
    const session = new Session(game, watching(listing.room), {
      view: setView,
      party({ locked, members }) {
        const freed = listing.full && members.length < people;
        people = members.length;
        if (freed || locked !== Boolean(listing.locked)) lookAgain();
      },
      moved: lookAgain,
      lost: () => setView(undefined),
    });
    return () => session.close();
  }, [listing, wanted]);
  return view?.game === game.id ? view : undefined;
}

interface DoorProps {
  listing: Listing;
  game: Game;
  /** Looks the room up afresh, and enters it if this browser has a place there by now. */
  lookAgain(): void;
}

/** The way into a room for somebody who has no place in it on this device. */
export function Door(props: DoorProps) {
  const { listing, game, lookAgain } = props;
  const { room } = listing;
  const [returning, setReturning] = useState(false);
  const [claim, setClaim] = useState<{ name: string; refusal?: Refusal }>();
  const shut = Boolean(listing.locked || listing.full);
  const waits = !shut && hasPlace(listing) && listing.phase === "waiting";
  const choosing = waits && teamNames(game, listing.seats).length > 0;
  const asking = claim && !claim.refusal;
  const seen = useLookInside(props, !asking && (choosing || shut || returning));
  const attempt = useAttempt();
  // While the name is typed. If it fails, joining asks again.
  useEffect(() => void loadGame(game.id), [game.id]);

  function sit(event: SubmitEvent) {
    event.preventDefault();
    const team = (event.submitter as HTMLButtonElement | null)?.value || undefined;
    attempt(async () => {
      const refusal = await join(game.id, { room, team }, true);
      if (team && !refusal) tellIfElsewhere(game, team);
      if (refusal?.error === "name_taken") setReturning(true);
      if (refusal?.error === "room_full" || refusal?.reason === "other_game") lookAgain();
      return refusal;
    });
  }

  if (asking) {
    const { name } = claim;
    const end = (refusal?: Refusal) => setClaim(refusal && { name, refusal });
    return (
      <Notice title={game.title} game={game}>
        <Claiming {...{ game, room, name }} onGiven={lookAgain} onEnd={end} />
      </Notice>
    );
  }
  return (
    <Notice title={game.title} game={game}>
      <p class="muted">
        {t("door.room", { code: spaced(room) })} · {place(listing, game)}
      </p>
      {claim?.refusal && (
        <p class="party-note" role="alert">
          {whyNot(claim.name, claim.refusal, seen?.people)}
        </p>
      )}
      {!shut && (
        <form class="stack" onSubmit={sit}>
          <NameField />
          {choosing ? (
            <TeamChoice {...{ game, listing, seen }} />
          ) : (
            <button type="submit" class="button primary">
              {t("door.join")}
            </button>
          )}
        </form>
      )}
      {(shut || returning) && seen && (
        <Offline
          people={seen.people}
          typed={shut ? "" : playerName.value}
          onClaim={(name) => setClaim({ name })}
        />
      )}
      <div class="room-actions party-tight">
        <button
          type="button"
          class="button"
          onClick={() => attempt(() => enter(game.id, watching(room), true))}
        >
          {t("door.watch")}
        </button>
        <button type="button" class="button" onClick={() => go({ screen: room })}>
          <Icon name="screen" /> {t("door.bigScreen")}
        </button>
        {!shut && !returning && listing.taken > 0 && (
          <button type="button" class="button" onClick={() => setReturning(true)}>
            {t("door.hereBefore")}
          </button>
        )}
      </div>
      <LanguageField />
    </Notice>
  );
}
