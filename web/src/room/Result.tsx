import type { Game, TableProps } from "../games/game";
import type { RoomView } from "../net/protocol";
import { href } from "../route";
import { Avatar } from "../ui/Avatar";
import { Icon } from "../ui/Icon";
import { useStore } from "../ui/store";
import { castOf } from "./pacer";
import { SwitchGame } from "./SwitchGame";
import type { Visit } from "./visit";

const listed = new Intl.ListFormat("en");

export function headline(game: Game, view: RoomView): string {
  const winners = view.result?.winners ?? [];
  const cast = castOf(view);
  const own = game.ui.headline?.(view.state, winners, cast);
  if (own) return own;
  if (winners.length === 0) return "It is a draw";
  if (view.you && winners.includes(view.you)) return "You win!";
  return `${listed.format(winners.map(cast.name))} ${winners.length > 1 ? "win" : "wins"}`;
}

function Vote({ visit, view }: { visit: Visit; view: RoomView }) {
  const { vote } = visit.game.ui;
  const asked = (view.state as { rematch: number[] }).rematch;
  const agreed = asked.includes(view.you ?? 0);
  const undecided = view.seats.flatMap((seat, index) =>
    seat.online && !seat.bot && seat.name && !asked.includes(index + 1) ? [seat.name] : [],
  );
  const no = vote?.no;
  const declined = useStore(visit.declined);
  return (
    <div class="stack">
      {no && <h3>Play again?</h3>}
      <div class="room-actions">
        <button
          type="button"
          class="button primary"
          disabled={agreed}
          onClick={() => visit.ask(vote?.yes ?? ["room:rematch"])}
        >
          {no ? "Yes" : "Play again"}
        </button>
        {no && (
          <button type="button" class="button" onClick={() => visit.ask(no)}>
            No
          </button>
        )}
      </div>
      <p class="muted" aria-live="polite">
        {asked.length > 0 && `Waiting for ${listed.format(undecided)}.`}
        {asked.length === 0 && declined === view.match && "Somebody said no."}
      </p>
    </div>
  );
}

export function Result({ visit, table }: { visit: Visit; table: TableProps<unknown, unknown> }) {
  const { view } = table;
  const { Summary } = visit.game.ui;
  return (
    <div class="stack">
      <div class="room-winner">
        <div class="row">
          <Icon name="cup" size={52} />
          {view.result?.winners.map((seat) => (
            <Avatar key={seat} seat={seat} player={view.seats[seat - 1]} size={48} />
          ))}
        </div>
        <h3>{headline(visit.game, view)}</h3>
      </div>
      {view.you && <Vote visit={visit} view={view} />}
      {Summary && <Summary {...table} />}
      {view.you !== null && view.you === view.host && <SwitchGame visit={visit} view={view} />}
      <div class="room-actions">
        <a class="button" href={href({ match: view.match ?? "" })} target="_blank" rel="noopener">
          Replay
        </a>
        <button type="button" class="button" onClick={() => visit.ask(["room:leave"])}>
          Leave
        </button>
      </div>
    </div>
  );
}
