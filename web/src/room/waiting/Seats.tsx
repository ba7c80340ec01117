import { t } from "../../language/messages";
import type { WaitingState } from "../../net/protocol";
import { Ask } from "../Ask";
import { SeatRows } from "../party/PersonRow";
import { firstAndYours, type RoomProps, takenSeats } from "../party/people";
import { teamNames, teamsIn } from "./teams";

/** A waiting room's seats, by team if it has teams. Each list shows `most` and your own. */
export function Seats({ most, ...props }: RoomProps<WaitingState> & { most: number }) {
  const { visit, view } = props;
  const { game } = visit;
  const teams = teamsIn(game, view);
  const taken = takenSeats(view);
  const list = (seats: number[], free: number) => (
    <ul class="plain-list" aria-label={t("room.seats")}>
      <SeatRows
        {...props}
        seats={firstAndYours(seats, most, (seat) => seat === view.you)}
        free={free}
      />
    </ul>
  );
  const together = game.teams.names.length > 0 && teamNames(game, taken.length).length === 0 && (
    <p class="muted">{t("room.oneTeam", { count: game.teams.least })}</p>
  );
  const free = view.seats.length - taken.length;
  if (teams.length === 0) {
    return (
      <>
        {list(taken, free)}
        {together}
      </>
    );
  }
  return (
    <div class="room-teams">
      {teams.map(({ name, label, seats, places, full }) => (
        <section key={name} aria-label={t("room.team", { team: label })}>
          <header class="row">
            <h3>{t("room.team", { team: label })}</h3>
            {view.you && !seats.includes(view.you) && !full && (
              <Ask visit={visit} event={["room:team", { team: name }]}>
                {t("room.changeTeam", { team: label })}
              </Ask>
            )}
          </header>
          {list(seats, Math.min(free, places - seats.length))}
        </section>
      ))}
      {together}
    </div>
  );
}
