import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import { Bomb, useTimeLeft } from "./Bomb";
import { isOneTeam, type Props, type State } from "./state";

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
export function Standing({ view }: Pick<Props, "view">) {
  const { state } = view;
  const seconds = Math.ceil(useTimeLeft(view) ?? state.seconds);
  return (
    <div class="sk-standing">
      <Bomb view={view} />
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
