import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { anyOf } from "../../language/formats";
import { t } from "../../language/messages";
import { request } from "../../net/api";
import type { CaveatProps } from "../game";
import { everyTeamTakesTurns } from "./Rules";
import { categoryName } from "./words";

const RETRY_MS = 2000;

/** The categories that bots can draw. Undefined until the server has told. */
function useBotCategories(): string[] | undefined {
  const [known, setKnown] = useState<string[]>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let timer: number | undefined;
    request<{ categories: string[] }>("/api/games/sketch/bot-categories").then((answer) => {
      if (answer.ok) setKnown(answer.categories);
      else timer = setTimeout(() => setTries(tries + 1), RETRY_MS);
    });
    return () => clearTimeout(timer);
  }, [tries]);
  return known;
}

function botWordSource(categories: string[] | undefined): string {
  if (!categories) return t("sketch.botWordsOwnList");
  return t("sketch.botWordsFrom", { categories: anyOf(categories.map(categoryName)) });
}

function Note({ says, children }: { says: string; children?: ComponentChildren }) {
  return (
    <div class="party-note sk-caveat">
      <p role="status">{says}</p>
      {children && <div class="room-actions party-tight party-choices">{children}</div>}
    </div>
  );
}

/** With a bot at the table, a match uses only words that bots know. */
export function Caveat({ options, view, hosting, ask, changeOptions }: CaveatProps) {
  const known = useBotCategories();
  const [accepted, accept] = useState(false);
  // After a match, a bot that was removed still has its name on its seat.
  const bots = view.seats.flatMap(({ bot, online }, index) => (bot && online ? [index + 1] : []));
  const category = typeof options.category === "string" ? options.category : undefined;
  const categoryKnown = category && known?.includes(category);
  const source = botWordSource(categoryKnown ? [category] : known);
  const lack = options.words
    ? t("sketch.botsLackOwnWords")
    : category && known && !categoryKnown
      ? t("sketch.botsLackCategory", { category: categoryName(category) })
      : undefined;
  const clash = lack && `${lack} ${source}`;

  if (bots.length === 0) {
    // Such a room would start as soon as a bot took the last seat.
    const startsUnasked = hosting && options.start !== "host" && view.phase === "waiting";
    return clash && startsUnasked ? <Note says={clash} /> : null;
  }
  if (!hosting) {
    // Only the host knows whether there is a list of their own.
    return <Note says={clash ?? source} />;
  }
  if (clash && !accepted) {
    const removeBots = async () => {
      for (const seat of bots) await ask(["room:kick", { seat }]);
    };
    return (
      <Note says={clash}>
        <button type="button" class="button" onClick={removeBots}>
          {t("sketch.removeBots", { count: bots.length })}
        </button>
        <button type="button" class="button" onClick={() => accept(true)}>
          {t("sketch.useBotWords")}
        </button>
      </Note>
    );
  }
  const seats = view.seats.length;
  const alone = view.phase === "waiting" && bots.length === seats - 1;
  if (alone && !everyTeamTakesTurns(options, seats)) {
    return (
      <Note says={t("sketch.placesFixed")}>
        <button
          type="button"
          class="button"
          onClick={() => changeOptions({ take_turns: "always" })}
        >
          {t("sketch.takeTurns")}
        </button>
      </Note>
    );
  }
  return clash ? <Note says={source} /> : null;
}
