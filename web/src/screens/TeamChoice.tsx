import type { Game } from "../games/game";
import { t } from "../language/messages";
import type { Listing, RoomView, WaitingState } from "../net/protocol";
import { withBotsNamed } from "../room/party/bots";
import { teamLabel, teamNames, teamsIn } from "../room/waiting/teams";

interface TeamChoiceProps {
  game: Game;
  listing: Listing;
  /** The room as a spectator sees it. */
  seen: RoomView | undefined;
}

/** Who is in each team, with the button that submits the form for it. */
export function TeamChoice({ game, listing, seen }: TeamChoiceProps) {
  const view =
    seen?.phase === "waiting" ? (withBotsNamed(seen) as RoomView<WaitingState>) : undefined;
  const teams = view ? teamsIn(game, view) : [];
  return (
    <div class="lobby-pair door-teams">
      {teamNames(game, listing.seats).map((name) => {
        const team = teams.find((each) => each.name === name);
        const label = teamLabel(game, name);
        return (
          <section key={name} aria-label={t("room.team", { team: label })}>
            {/* Enter presses the first submit button, and does nothing if that is disabled. */}
            <button
              type={team?.full ? "button" : "submit"}
              class="button primary"
              value={name}
              disabled={team?.full}
            >
              {t(team?.full ? "door.teamFull" : "door.joinTeam", { team: label })}
            </button>
            <ul class="plain-list">
              {team?.seats.map((seat) => (
                <li key={seat} class="clip">
                  <bdi>{view?.seats[seat - 1]?.name}</bdi>
                </li>
              ))}
              {team?.seats.length === 0 && <li class="muted">{t("door.nobody")}</li>}
            </ul>
          </section>
        );
      })}
    </div>
  );
}
