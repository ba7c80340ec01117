import type { RoomView, WaitingState } from "../net/protocol";
import { Avatar } from "../ui/Avatar";
import { Icon, IconButton } from "../ui/Icon";
import { Chat } from "./Chat";
import { Invite } from "./Invite";
import { SwitchGame } from "./SwitchGame";
import type { Visit } from "./visit";

interface Props {
  visit: Visit;
  view: RoomView<WaitingState>;
}

function SeatRow({ visit, view, seat }: Props & { seat?: number }) {
  const player = seat ? view.seats[seat - 1] : undefined;
  return (
    <li class="row room-seat">
      <Avatar seat={seat ?? 0} player={player} size={36} />
      <bdi class={player?.name ? "clip" : "muted"}>{player?.name ?? "Free seat"}</bdi>
      {seat === view.you && <span class="ui-tag">you</span>}
      {seat === view.host && <span class="ui-tag">host</span>}
      {player?.name && !player.online && <span class="ui-tag">offline</span>}
      {player?.name && view.you === view.host && view.you && seat !== view.you && (
        <IconButton
          icon="close"
          label={`Remove ${player.name}`}
          onClick={() => visit.ask(["room:kick", { seat }])}
        />
      )}
    </li>
  );
}

function Seats({ visit, view }: Props) {
  const { teams } = visit.game.ui;
  const numbers = view.seats.map((_, index) => index + 1);
  const list = (seats: (number | undefined)[]) => (
    <ul class="plain-list">
      {seats.map((seat, index) => (
        <SeatRow key={seat ?? -index} visit={visit} view={view} seat={seat} />
      ))}
    </ul>
  );
  if (!teams) return list(numbers);
  return (
    <div class="room-teams">
      {teams.names.map((team) => {
        const members = numbers.filter((seat) => view.state.teams[seat - 1] === team);
        const size = numbers.length / teams.names.length;
        const people = members.filter((seat) => !view.seats[seat - 1]?.bot);
        return (
          <section key={team} aria-label={`Team ${team}`}>
            <header class="row">
              <h3>Team {team}</h3>
              {view.you && !members.includes(view.you) && people.length < size && (
                <button type="button" class="button" onClick={() => visit.ask(teams.choose(team))}>
                  Change to {team}
                </button>
              )}
            </header>
            {list(Array.from({ length: size }, (_, place) => members[place]))}
          </section>
        );
      })}
    </div>
  );
}

function HostButtons({ visit, view }: Props) {
  const taken = view.seats.filter((seat) => seat.name).length;
  const best = visit.game.best_bot;
  const add = (bot: string, label: string) => (
    <button type="button" class="button" onClick={() => visit.ask(["room:add_bot", { bot }])}>
      <Icon name="plus" size={18} /> {label}
    </button>
  );
  return (
    <div class="room-actions">
      {add(best, "Add a bot")}
      {best !== "random" && add("random", "Easy bot")}
      <button
        type="button"
        class="button primary"
        disabled={!visit.game.seats.includes(taken)}
        onClick={() => visit.ask(["room:start"])}
      >
        Start now
      </button>
    </div>
  );
}

export function Waiting({ visit, view }: Props) {
  const free = view.seats.filter((seat) => !seat.name).length;
  const hosting = view.you !== null && view.you === view.host;
  const { Art } = visit.game.ui;
  return (
    <main class="room-waiting">
      <section class="panel stack">
        <h2>Invite your friends</h2>
        <Invite room={view.room} />
        <div class="art" aria-hidden="true">
          <Art />
        </div>
      </section>
      <section class="panel stack">
        <h2 aria-live="polite">
          Waiting for {free} more {free === 1 ? "player" : "players"}
        </h2>
        <Seats visit={visit} view={view} />
        {hosting && <HostButtons visit={visit} view={view} />}
        <p class="muted">The game starts by itself when every seat is taken.</p>
        {hosting && <SwitchGame visit={visit} view={view} />}
      </section>
      <section class="panel room-talk">
        <h2>Chat</h2>
        <Chat visit={visit} view={view} />
      </section>
    </main>
  );
}
