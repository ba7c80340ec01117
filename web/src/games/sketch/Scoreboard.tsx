import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import { Avatar } from "../../ui/Avatar";
import { Glyph } from "../../ui/Glyph";
import { Bomb } from "./Bomb";
import { isOneTeam, type Props, type State, type TeamName } from "./state";
import { wordOf } from "./words";

const SHORTEST_TRACK = 4;

/** The score, and a track on which it races the other. The leader never quite arrives. */
function Score({ state: { teams, best }, score }: { state: State; score: number }) {
  const track = Math.max(SHORTEST_TRACK, teams.A.score, teams.B.score, best ?? 0) + 1;
  return (
    <>
      <b class="sk-score" key={score}>
        <span aria-hidden="true">{numeral(score)}</span>
        <span class="unseen">{t("sketch.scored", { score })}</span>
      </b>
      <span class="sk-race" style={{ "--share": score / track }} />
    </>
  );
}

function Verdict({ state, name }: { state: State; name: TeamName }) {
  const index = state.gallery.findLastIndex((relay) => relay.team === name);
  const latest = state.gallery[index];
  if (!latest) {
    return (
      <p class="sk-verdict">{state.team === name && !isOneTeam(state) && t("sketch.yourTeam")}</p>
    );
  }
  const { correct } = latest;
  const number = state.answered - state.gallery.length + index;
  const word = wordOf(latest);
  const brief = t(correct ? "sketch.gotIt" : "sketch.missed");
  return (
    <p class={`sk-verdict sk-${correct ? "right" : "wrong"}`} key={number}>
      <Glyph name={correct ? "right" : "wrong"} />
      <span aria-hidden="true">{brief}</span>
      <span class="unseen">
        {state.repeating ? brief : t(correct ? "sketch.gotWord" : "sketch.missedWord", { word })}
      </span>
    </p>
  );
}

function TeamCard({ view, cast, name }: Props & { name: TeamName }) {
  const { state } = view;
  const team = state.teams[name];
  const title = isOneTeam(state) ? t("sketch.together") : t("sketch.team", { team: name });
  return (
    <section class={`sk-team sk-team-${name}`} aria-label={title}>
      <b class="sk-team-name">{title}</b>
      <Score state={state} score={team.score} />
      <ol class="sk-chain plain-list">
        {team.relay.map((seat) => (
          <li key={seat} aria-current={seat === team.holder ? "step" : undefined}>
            <Avatar seat={seat} player={view.seats[seat - 1]} size={24} />
            <span class="unseen">{seat === state.seat ? t("sketch.you") : cast.name(seat)}</span>
          </li>
        ))}
      </ol>
      <Verdict state={state} name={name} />
    </section>
  );
}

function goal(best: number, score: number): string {
  if (best === 0) return t(score > 0 ? "sketch.goalFirstSet" : "sketch.goalFirst");
  return score > best ? t("sketch.goalBeaten") : t("sketch.goalMore", { count: best + 1 - score });
}

function BestCard({ state }: { state: State }) {
  const best = state.best ?? 0;
  return (
    <section class="sk-team sk-best" aria-label={t("sketch.bestScore")}>
      <b class="sk-team-name">{t("sketch.best")}</b>
      <Score state={state} score={best} />
      <p class="sk-goal">{goal(best, state.teams.A.score)}</p>
    </section>
  );
}

export function Scoreboard(props: Props) {
  const { state } = props.view;
  return (
    <div class="sk-board">
      <TeamCard {...props} name="A" />
      <Bomb view={props.view} />
      {isOneTeam(state) ? <BestCard state={state} /> : <TeamCard {...props} name="B" />}
    </div>
  );
}
