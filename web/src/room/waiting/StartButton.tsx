import { useState } from "preact/hooks";
import { listed } from "../../language/formats";
import { t } from "../../language/messages";
import { Dialog } from "../../ui/Dialog";
import { Ask } from "../Ask";
import { namesOf, peopleOf, type RoomProps } from "../party/people";

/**
 * The host's start. It asks first if somebody who would play is not there, or has not voted, unless
 * they can join in later.
 */
export function StartButton({ disabled, ...props }: RoomProps & { disabled?: boolean }) {
  const { visit, view, party } = props;
  const [asking, setAsking] = useState(false);
  const over = view.phase === "over";
  const others = peopleOf(props).filter((each) => each.plays_next && each.name !== party.you);
  const absent = namesOf(others.filter((each) => each.away || !each.online));
  const silent = namesOf(over ? others.filter((each) => each.seat && !each.vote) : []).filter(
    (name) => !absent.includes(name),
  );
  const missing = visit.game.late_joins ? [] : [...absent, ...silent];
  const close = () => setAsking(false);

  async function sitThemOut() {
    for (const name of missing) await visit.ask(["room:sit_out", { name }]);
    // If theirs were the last votes, the match has started by itself.
    if (over && visit.pacer.scene.value?.view.match === view.match) await visit.ask(["room:start"]);
    close();
  }

  return (
    <>
      <button
        type="button"
        class={over ? "button" : "button primary"}
        disabled={disabled}
        onClick={() => (missing.length ? setAsking(true) : visit.ask(["room:start"]))}
      >
        {t("room.startNow")}
      </button>
      {asking && (
        <Dialog
          title={missing.length ? t("room.somebodyMissing") : t("room.everyoneHere")}
          onClose={close}
        >
          <div class="stack">
            {missing.length > 0 && (
              <>
                {absent.length > 0 && (
                  <p>{t("room.absent", { names: listed(absent), count: absent.length })}</p>
                )}
                {silent.length > 0 && (
                  <p>{t("room.silent", { names: listed(silent), count: silent.length })}</p>
                )}
                <button type="button" class="button primary" onClick={close}>
                  {t("room.wait")}
                </button>
                <button type="button" class="button" onClick={sitThemOut}>
                  {over ? t("room.playWithout") : t("room.sitThemOut")}
                </button>
              </>
            )}
            <Ask visit={visit} primary={!missing.length} event={["room:start"]} onDone={close}>
              {missing.length ? t("room.startAnyway") : t("room.start")}
            </Ask>
          </div>
        </Dialog>
      )}
    </>
  );
}
