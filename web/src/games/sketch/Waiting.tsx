import { useSecondsLeft } from "../../room/clock";
import { Avatar } from "../../ui/Avatar";
import { Doodle } from "./Art";
import { Relays } from "./Gallery";
import { type Props, type State, TEAMS, type TeamName } from "./state";
import { activity, headline, topic } from "./story";

function role(order: number[], seat: number): string {
  if (!order.includes(seat)) return "Away";
  if (seat === order[0]) return "Draw";
  return seat === order.at(-1) ? "Guess" : "Redraw";
}

const present = (state: State, team: TeamName) =>
  state.teams[team].order.filter((seat) => !state.out.includes(seat));

function Lineup({ view, cast, team }: Props & { team: TeamName }) {
  const { state } = view;
  const { order, holder } = state.teams[team];
  return (
    <ol class={`sk-lineup sk-team-${team} plain-list`} aria-label={`Team ${team}'s relay`}>
      {order.map((seat) => (
        <li key={seat} aria-current={seat === holder ? "step" : undefined}>
          <Avatar seat={seat} player={view.seats[seat - 1]} size={40} />
          <b class="clip">{seat === state.seat ? "You" : cast.name(seat)}</b>
          <span>{role(present(state, team), seat)}</span>
        </li>
      ))}
    </ol>
  );
}

function Lineups(props: Props) {
  const { team } = props.view.state;
  return (
    <div class="sk-lineups">
      {(team ? [team] : TEAMS).map((each) => (
        <Lineup key={each} {...props} team={each} />
      ))}
    </div>
  );
}

export function Countdown(props: Props) {
  const left = useSecondsLeft();
  const count = left === null ? "Go" : Math.max(1, Math.ceil(left));
  return (
    <div class="sk-felt sk-countdown">
      <p class="sk-count" key={count}>
        {count}
      </p>
      <div class="sk-now">
        <h2>The category is {topic(props.view.state)}</h2>
        <Lineups {...props} />
      </div>
    </div>
  );
}

function outlook(state: State, team: TeamName): string {
  const { holder } = state.teams[team];
  if (holder === null) return "A relay takes two, and the fuse burns on.";
  const order = present(state, team);
  const ahead = order.indexOf(state.seat) - order.indexOf(holder);
  if (ahead === 1 || ahead === 1 - order.length) return "You are next. Get ready!";
  return ahead > 0 ? "The picture is on its way to you." : "Your picture is on its way.";
}

/** For whoever does not hold a relay: where it is, and the latest that were answered. */
export function Waiting(props: Props) {
  const { view, cast } = props;
  const { state } = view;
  const team = state.stage === "over" ? null : state.team;
  const heading = state.stage === "over" ? headline(state) : `The category is ${topic(state)}`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="sk-felt sk-waiting" aria-label="The relay" tabIndex={0}>
      <div class="sk-now">
        {state.gallery.length === 0 && <Doodle />}
        <div>
          <h2>{team ? activity(state.teams[team], cast) : heading}</h2>
          {team && <p>{outlook(state, team)}</p>}
        </div>
        <Lineups {...props} />
      </div>
      {state.gallery.length > 0 && <Relays relays={[...state.gallery].reverse()} cast={cast} />}
    </section>
  );
}
