import { t } from "../../language/messages";
import { Avatar } from "../../ui/Avatar";
import { Glyph } from "../../ui/Glyph";
import { followedTeams, type Props, type Team, type TeamName } from "./state";

function role({ relay, pictures, task, paused }: Team, place: number): string {
  if (place === 0) return t("sketch.roleDraw");
  // While the guesser is away, the last in line may be one who redraws.
  const guesses = place === pictures ? task === "guess" : place === relay.length - 1 && !paused;
  return t(guesses ? "sketch.roleGuess" : "sketch.roleRedraw");
}

/** Those outside this word's relay, in the order in which it will reach them. */
function rest({ order, relay }: Team): number[] {
  const next = order.indexOf(relay.at(-1) ?? 0) + 1;
  return [...order.slice(next), ...order.slice(0, next)].filter((seat) => !relay.includes(seat));
}

function Lineup({ view, cast, name }: Props & { name: TeamName }) {
  const { state } = view;
  const team = state.teams[name];
  const person = (seat: number, size: number) => (
    <>
      <Avatar seat={seat} player={view.seats[seat - 1]} size={size} />
      <b class="clip" dir="auto">
        {seat === state.seat ? t("sketch.you") : cast.name(seat)}
      </b>
    </>
  );
  const others = rest(team);
  return (
    <div class={`sk-squad sk-team-${name}`}>
      {team.relay.length > 0 && (
        <ol class="sk-lineup plain-list" aria-label={t("sketch.teamRelay", { team: name })}>
          {team.relay.map((seat, place) => (
            <li key={seat} data-seat={seat} aria-current={seat === team.holder || undefined}>
              {person(seat, 28)}
              <span class="sk-role">
                {place < team.pictures && <Glyph name="right" />}
                {role(team, place)}
              </span>
            </li>
          ))}
        </ol>
      )}
      {others.length > 0 && (
        <ol class="sk-others plain-list" aria-label={t("sketch.teamRest", { team: name })}>
          {others.map((seat) => (
            <li key={seat} data-seat={seat} class={state.out.includes(seat) ? "sk-out" : ""}>
              {person(seat, 24)}
              {state.out.includes(seat) && <span class="unseen">{t("sketch.isAway")}</span>}
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}

/** Who draws, redraws and guesses this word, and who is still to come. */
export function Lineups(props: Props) {
  return (
    <div class="sk-lineups">
      {followedTeams(props.view.state).map((name) => (
        <Lineup key={name} {...props} name={name} />
      ))}
    </div>
  );
}
