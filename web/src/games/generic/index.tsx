import { t } from "../../language/messages";
import type { GameInfo } from "../../net/protocol";
import type { GameUi } from "../game";
import { Art } from "./Art";
import { contentTerms, fieldsOf } from "./fields";
import { Summary } from "./Players";
import { awaitedOf, type State, stateOf } from "./state";
import { beats, headline, isUrgent, status } from "./story";
import { Table } from "./Table";
import "./table.css";
import "./cells.css";
import "./areas.css";
import "./bars.css";
import "./strips.css";
import "./hiding.css";
import "./ask.css";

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

/** For a game with no folder of its own here: everything is drawn from what the server says. */
export function genericUi(info: GameInfo): GameUi<State> {
  return {
    Art: () => <Art game={info} />,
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
    fields: fieldsOf(info),
  };
}
