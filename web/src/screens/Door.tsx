import type { Game } from "../games/game";
import { watching } from "../net/entries";
import type { Listing } from "../net/protocol";
import { enter, join } from "../room/entering";
import { spaced } from "../room/Invite";
import { useAttempt } from "./attempt";
import { NameField } from "./NameField";
import { Notice } from "./Notice";
import { hasPlace } from "./RoomList";

function place(listing: Listing): string {
  if (hasPlace(listing)) return `${listing.taken} of ${listing.seats} seats taken`;
  const why = listing.phase === "playing" ? "A match is on" : "No seat is free";
  return `${why}. Join, and you wait on the bench for your turn.`;
}

/** The way into a room for somebody who has no place in it yet. */
export function Door({ listing, game }: { listing: Listing; game: Game }) {
  const { room } = listing;
  const teams = hasPlace(listing) ? game.ui.teams?.names : undefined;
  const attempt = useAttempt();

  function sit(event: SubmitEvent) {
    event.preventDefault();
    const team = (event.submitter as HTMLButtonElement | null)?.value || undefined;
    attempt(() => join(game.id, { room, team }, true));
  }

  return (
    <Notice title={game.title} game={game}>
      <p class="muted">
        Room {spaced(room)} · {place(listing)}
      </p>
      <form class="stack" onSubmit={sit}>
        <NameField />
        <div class="room-actions">
          {(teams ?? [""]).map((team) => (
            <button key={team} type="submit" class="button primary" value={team}>
              {team ? `Join team ${team}` : "Join"}
            </button>
          ))}
        </div>
      </form>
      <button
        type="button"
        class="button"
        onClick={() => attempt(() => enter(game.id, watching(room), true))}
      >
        Watch
      </button>
    </Notice>
  );
}
