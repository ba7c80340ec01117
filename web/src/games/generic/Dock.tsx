import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language/messages";
import { Ask } from "./Ask";
import { asksToDraw, awaitedOf, type Props } from "./state";

/** A taller dock than this gives its room back when its buttons go. */
const KEPT_HEIGHT = 130;

/** The prompt, the inputs, and the moves that no cell makes. It never scrolls out of sight. */
export function Dock(props: Props) {
  const { view, cast, send } = props;
  const { prompt, buttons, awaited, areas, phase } = view.state.table;
  const asks = areas.flatMap(({ ask, title }) => (ask ? [{ ...ask, title }] : []));
  const running = view.phase === "playing" && !view.paused;
  const yours = running && awaited.includes(cast.you ?? 0);
  const inStatus = asksToDraw(view.state.table) && !phase?.secret;
  const dock = useRef<HTMLDivElement>(null);
  // It keeps its height between turns, or the board would jump with each.
  useLayoutEffect(() => {
    const element = dock.current;
    if (!element) return;
    const kept = view.state.party ? 0 : Math.min(element.offsetHeight, KEPT_HEIGHT);
    element.style.minHeight = `${kept}px`;
  }, [view.state.table]);

  function idle(): string {
    if (view.phase === "over") return view.state.party ? "" : t("generic.over");
    if (phase?.pause || view.paused) return "";
    return t(phase?.done.includes(cast.you ?? 0) ? "generic.done" : "generic.waiting");
  }

  return (
    <div
      ref={dock}
      class="generic-dock"
      data-yours={running && awaitedOf(view.state).includes(cast.you ?? 0)}
    >
      <p aria-live="polite">
        {yours ? (
          (!inStatus && prompt) || (asks.length === 0 && t("generic.yourMove"))
        ) : (
          <span aria-hidden="true">{idle()}</span>
        )}
      </p>
      {asks.map((ask, index) => {
        // By seat, because two tabs of one browser may be two players.
        const key = `table.draft.${cast.you}.${index}`;
        const subject = JSON.stringify([view.match, phase?.number, view.state.legal[ask.move]]);
        return <Ask key={subject} {...props} ask={ask} place={{ key, subject }} />;
      })}
      {buttons.length > 0 && (
        <div class="generic-buttons">
          {buttons.map(({ label, move }) => {
            const event = view.legal[move];
            return (
              // Not `disabled`, which would drop the focus after every move.
              <button
                key={move}
                type="button"
                class="button primary"
                aria-disabled={!event}
                onClick={() => event && send(event)}
              >
                {label}
              </button>
            );
          })}
        </div>
      )}
    </div>
  );
}
