import { t } from "../../language/messages";
import { Doodle } from "./Art";
import { useTimeLeft } from "./Bomb";
import { Relays } from "./Gallery";
import { Lineups } from "./Lineups";
import { followedTeams, isOneTeam, type Props, type State } from "./state";
import { announcement, headline, outlook } from "./story";

function heading(state: State): string {
  if (state.stage === "over") return headline(state);
  return state.team ? outlook(state, state.teams[state.team]) : announcement(state);
}

export function Countdown(props: Props) {
  const { state } = props.view;
  const left = useTimeLeft(props.view);
  const count = left === null ? t("sketch.go") : Math.max(1, Math.ceil(left));
  return (
    <div class="sk-felt sk-countdown">
      <div class="sk-start">
        <p class="sk-count" key={count}>
          {count}
        </p>
        <div>
          <h2>{announcement(state)}</h2>
          {state.team && <p>{heading(state)}</p>}
        </div>
      </div>
      <Lineups {...props} />
    </div>
  );
}

function Stories({ view: { state }, cast }: Props) {
  if (state.gallery.length > 0 && !state.repeating) {
    return <Relays relays={[...state.gallery].reverse()} cast={cast} tagged={!isOneTeam(state)} />;
  }
  return (
    <div class="sk-no-stories">
      <Doodle />
      {state.stage !== "over" && (
        <p>{t(state.repeating ? "sketch.picturesHidden" : "sketch.picturesToCome")}</p>
      )}
    </div>
  );
}

/** For whoever does not hold a relay: when it comes, where it is, and what has been answered. */
export function Waiting(props: Props) {
  const { state } = props.view;
  const kind = followedTeams(state).length > 1 ? "sk-both" : "sk-single";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class={`sk-felt sk-waiting ${kind}`} aria-label={t("sketch.relay")} tabIndex={0}>
      <div class="sk-now">
        <h2>{heading(state)}</h2>
        <Lineups {...props} />
      </div>
      <Stories {...props} />
    </section>
  );
}
