import type { Game } from "../games/game";
import { watching } from "../net/entries";
import type { Listing } from "../net/protocol";
import { enter, join } from "../room/entering";
import { spaced } from "../room/Invite";
import { useAttempt } from "./attempt";
import { NameField } from "./NameField";
import { Notice } from "./Notice";
import { hasPlace } from "./RoomList";

/** The way into a room for somebody who has no place in it yet. */
export function Door({ listing, game }: { listing: Listing; game: Game }) {
  const { room } = listing;
  const attempt = useAttempt();

  function sit(event: SubmitEvent) {
    event.preventDefault();
    const team = (event.submitter as HTMLButtonElement | null)?.value || undefined;
    attempt(() => join(game.id, { room, team }, true));
  }

  return (
    <Notice title={game.title} game={game}>
      <p class="muted">
        Room {spaced(room)} ·{" "}
        {hasPlace(listing) ? `${listing.taken} of ${listing.seats} seats taken` : "no seat is free"}
      </p>
      {hasPlace(listing) && (
        <form class="stack" onSubmit={sit}>
          <NameField />
          <div class="room-actions">
            {(game.ui.teams?.names ?? [""]).map((team) => (
              <button key={team} type="submit" class="button primary" value={team}>
                {team ? `Join team ${team}` : "Join"}
              </button>
            ))}
          </div>
        </form>
      )}
      <button
        type="button"
        class={`button ${hasPlace(listing) ? "" : "primary"}`}
        onClick={() => attempt(() => enter(game.id, watching(room), true))}
      >
        Watch
      </button>
    </Notice>
  );
}
