import { t } from "../../language/messages";
import type { GameInfo } from "../../net/protocol";
import type { PlayUi } from "../game";
import { contentTerms } from "./fields";
import { Summary } from "./Players";
import { awaitedOf, type State, stateOf } from "./state";
import { beats, headline, isUrgent, status } from "./story";
import { Table } from "./Table";

function Rules({ info }: { info: GameInfo }) {
  const text = info.rules || info.about || t("generic.noRules");
  return (
    <div class="stack">
      {text.split(/\n\s*\n/).map((paragraph, index) => (
        <p key={index}>{paragraph}</p>
      ))}
    </div>
  );
}

export function play(info: GameInfo): PlayUi<State> {
  return {
    Rules: () => <Rules info={info} />,
    terms: ({ content }) => contentTerms(info, content),
    Table: (props) => <Table {...props} game={info} />,
    Summary: (props) => <Summary {...props} game={info} />,
    stateOf,
    beats,
    status,
    headline,
    awaited: awaitedOf,
    urgent: isUrgent,
    silent: ({ table }) => table.phase?.chat === false,
    pause: ({ table: { phase } }) => (phase?.pause ? phase.number : undefined),
    fillsScreen: ({ party }) => party,
    leaving: t("generic.leaving"),
  };
}
