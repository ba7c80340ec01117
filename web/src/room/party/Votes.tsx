import type { ComponentChildren } from "preact";
import { listed, numeral } from "../../language/formats";
import { isolated, rich, t } from "../../language/messages";
import { Icon } from "../../ui/Icon";
import { awaitedPeople } from "./holdUp";
import {
  benchOutlook,
  CROWD,
  namesOf,
  peopleOf,
  type RoomProps,
  undecided,
  yourself,
} from "./people";

/** In a crowd, more votes than this are only counted. */
const FEW = 3;

function Count(props: RoomProps) {
  const said = (vote: boolean) => namesOf(peopleOf(props).filter((each) => each.vote === vote));
  const [yes, no, open] = [said(true), said(false), namesOf(undecided(props))];
  const onlyBench = undecided(props).every(({ seat }) => !seat);
  const most = props.party.members.length > CROWD ? FEW : CROWD;
  const voters = (names: string[]) =>
    names.length > most ? numeral(names.length) : names.map(isolated).join(", ");
  return (
    <div class="party-votes" role="status" aria-label={t("room.votes")}>
      {yes.length > 0 && (
        <p data-vote="yes">
          <Icon name="tick" size={16} /> {rich("room.votesYes", { names: voters(yes) })}
        </p>
      )}
      {no.length > 0 && (
        <p data-vote="no">
          <Icon name="close" size={16} /> {rich("room.votesNo", { names: voters(no) })}
        </p>
      )}
      {yes.length > 0 && open.length > 0 && (
        <p class="muted">
          {t("room.votesOpen", { names: listed(open) })} {onlyBench && t("room.votesCloseSoon")}
        </p>
      )}
    </div>
  );
}

function Question(props: RoomProps) {
  const you = yourself(props);
  if (!you) return null;
  const answer = (yes: boolean) => (
    <button
      type="button"
      class={yes && you.vote === null ? "button primary" : "button"}
      aria-pressed={you.vote === yes}
      onClick={() => props.visit.ask([yes ? "room:rematch" : "room:decline"])}
    >
      {you.vote === yes && <Icon name="tick" size={18} />}
      {yes ? t("room.yes") : t("room.no")}
    </button>
  );
  return (
    <div class="row party-question">
      <h3>{t("room.playAgain")}</h3>
      {answer(true)}
      {answer(false)}
    </div>
  );
}

/** The votes, while the result is closed. It asks you too, once the others wait for you. */
export function Tally(props: RoomProps) {
  const awaited = awaitedPeople(props).some(({ name }) => name === props.party.you);
  return (
    <>
      {awaited && <Question {...props} />}
      <Count {...props} />
    </>
  );
}

function lineUp(props: RoomProps): string {
  const next = namesOf(peopleOf(props).filter((each) => each.plays_next));
  if (next.length === 0) return t("room.nextTooFew");
  if (next.length > 2 && next.length === props.party.members.length) return t("room.nextEveryone");
  if (next.length > CROWD) return t("room.nextMany", { count: next.length });
  return t("room.nextPlayers", { names: listed(next, 8) });
}

/** `children` come before the tally, which grows and would push them from under a finger. */
export function Vote({ children, ...props }: RoomProps & { children: ComponentChildren }) {
  const you = yourself(props);
  const needsYes = you?.plays_next && !you.seat && !you.vote;
  return (
    <section class="party-vote" aria-label={t("room.playAgain")}>
      <Question {...props} />
      {children}
      <Count {...props} />
      <p class="muted">
        {lineUp(props)} {you?.plays_next ? needsYes && t("room.benchAsked") : benchOutlook(props)}
      </p>
    </section>
  );
}
