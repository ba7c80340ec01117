import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import { useSecondsLeft } from "../../room/playing/clock";
import { Bomb } from "./Bomb";
import { isOneTeam, type State } from "./state";
import "./holder.css";

function Score({ state }: { state: State }) {
  const { teams, team } = state;
  const [ours, theirs] =
    team === "B" ? [teams.B.score, teams.A.score] : [teams.A.score, teams.B.score];
  const alone = isOneTeam(state);
  return (
    <p class="sk-tally">
      <span aria-hidden="true">
        {alone ? `★ ${numeral(ours)}` : `${numeral(ours)}–${numeral(theirs)}`}
      </span>
      <span class="unseen">
        {alone ? t("sketch.tallyAlone", { ours }) : t("sketch.tally", { ours, theirs })}
      </span>
    </p>
  );
}

/** The time and the score in little room, for whoever holds the relay. The bomb is for large screens. */
export function Standing({ state }: { state: State }) {
  const seconds = Math.ceil(useSecondsLeft() ?? state.seconds);
  return (
    <div class="sk-standing">
      <Bomb state={state} />
      <p
        class="sk-seconds"
        role="timer"
        aria-label={t("sketch.secondsLeft", { seconds })}
        data-urgent={seconds <= 10}
      >
        {t("sketch.seconds", { seconds })}
      </p>
      <Score state={state} />
    </div>
  );
}
