import type { Game } from "../games/game";
import { LanguageField } from "../language/LanguageField";
import { t } from "../language/messages";
import { watching } from "../net/entries";
import type { Listing, WaitingState } from "../net/protocol";
import { enter, join, visit } from "../room/entering/entering";
import { spaced } from "../room/waiting/Invite";
import { teamLabel, teamNames } from "../room/waiting/teams";
import { toast } from "../ui/Toasts";
import { useAttempt } from "./attempt";
import { NameField } from "./NameField";
import { Notice } from "./Notice";
import { canGrow, hasPlace } from "./RoomList";
import { TeamChoice } from "./TeamChoice";

function place(listing: Listing, game: Game): string {
  const { taken, seats, phase } = listing;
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
      : (game.ui.teamOf?.(view.state, view.you) ?? view.seats[view.you - 1]?.team);
  if (!team || team === wanted) return;
  toast(t("door.otherTeam", { wanted: teamLabel(game, wanted), team: teamLabel(game, team) }));
}

/** The way into a room for somebody who has no place in it yet. */
export function Door({ listing, game }: { listing: Listing; game: Game }) {
  const { room } = listing;
  const open = hasPlace(listing) && listing.phase === "waiting";
  const choosing = open && teamNames(game, listing.seats).length > 0;
  const attempt = useAttempt();

  function sit(event: SubmitEvent) {
    event.preventDefault();
    const team = (event.submitter as HTMLButtonElement | null)?.value || undefined;
    attempt(async () => {
      const refusal = await join(game.id, { room, team }, true);
      if (team && !refusal) tellIfElsewhere(game, team);
      return refusal;
    });
  }

  return (
    <Notice title={game.title} game={game}>
      <p class="muted">
        {t("door.room", { code: spaced(room) })} · {place(listing, game)}
      </p>
      <form class="stack" onSubmit={sit}>
        <NameField />
        {choosing ? (
          <TeamChoice game={game} listing={listing} />
        ) : (
          <button type="submit" class="button primary">
            {t("door.join")}
          </button>
        )}
      </form>
      <button
        type="button"
        class="button"
        onClick={() => attempt(() => enter(game.id, watching(room), true))}
      >
        {t("door.watch")}
      </button>
      <LanguageField />
    </Notice>
  );
}
