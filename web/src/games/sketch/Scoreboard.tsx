import { Avatar } from "../../ui/Avatar";
import { Bomb } from "./Bomb";
import { Glyph } from "./Glyph";
import type { Props, TeamName } from "./state";

function TeamCard({ view, cast, name }: Props & { name: TeamName }) {
  const { state } = view;
  const team = state.teams[name];
  const latest = state.gallery.findLast((relay) => relay.team === name);
  return (
    <section class={`sk-team sk-team-${name}`} aria-label={`Team ${name}`}>
      <b class="sk-team-name">Team {name}</b>
      <b class="sk-score" key={team.score}>
        {team.score}
        <span class="unseen"> scored</span>
      </b>
      <ol class="sk-chain plain-list">
        {team.order.map((seat) => (
          <li
            key={seat}
            class={state.out.includes(seat) ? "sk-out" : ""}
            aria-current={seat === team.holder ? "step" : undefined}
            title={cast.name(seat)}
          >
            <Avatar seat={seat} player={view.seats[seat - 1]} size={24} />
            <span class="sk-chain-name clip">{seat === state.seat ? "You" : cast.name(seat)}</span>
          </li>
        ))}
      </ol>
      {latest ? (
        <p
          class={`sk-verdict sk-${latest.correct ? "right" : "wrong"}`}
          key={latest.pictures[0]?.url}
        >
          <Glyph name={latest.correct ? "right" : "wrong"} />
          <span class="clip">
            {latest.correct ? "Got" : "Missed"} {latest.word}
          </span>
        </p>
      ) : (
        <p class="sk-verdict muted">{state.team === name ? "Your team" : ""}</p>
      )}
    </section>
  );
}

export function Scoreboard(props: Props) {
  return (
    <div class="sk-board">
      <TeamCard {...props} name="A" />
      <Bomb state={props.view.state} />
      <TeamCard {...props} name="B" />
    </div>
  );
}
