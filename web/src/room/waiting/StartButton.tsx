import { useState } from "preact/hooks";
import { listed } from "../../language/formats";
import { t } from "../../language/messages";
import { Dialog } from "../../ui/Dialog";
import { Ask } from "../Ask";
import { CROWD, namesOf, peopleOf, type RoomProps } from "../party/people";

/** The host's start. It first names whoever would be seated without a yes, or without being there. */
export function StartButton({ disabled, ...props }: RoomProps & { disabled?: boolean }) {
  const { visit, view, party } = props;
  const [asking, setAsking] = useState(false);
  const over = view.phase === "over";
  const others = peopleOf(props).filter((each) => each.plays_next && each.name !== party.you);
  const silent = namesOf(others.filter(({ vote }) => over && !vote));
  // Where they can join in later, nothing is lost by starting.
  const absent = namesOf(
    others.filter(({ away, online }) => (away || !online) && !visit.game.late_joins),
  ).filter((name) => !silent.includes(name));
  const missing = silent.length + absent.length > 0;
  const close = () => setAsking(false);
  const named = (names: string[]) => ({ names: listed(names, CROWD), count: names.length });

  async function sitThemOut() {
    for (const name of absent) await visit.ask(["room:sit_out", { name }]);
    close();
  }

  return (
    <>
      <button
        type="button"
        class={over ? "button" : "button primary"}
        disabled={disabled}
        onClick={() => (missing ? setAsking(true) : visit.ask(["room:start"]))}
      >
        {t("room.startNow")}
      </button>
      {asking && (
        <Dialog title={t(missing ? "room.somebodyMissing" : "room.everyoneHere")} onClose={close}>
          <div class="stack">
            {silent.length > 0 && <p>{t("room.silent", named(silent))}</p>}
            {absent.length > 0 && <p>{t("room.absent", named(absent))}</p>}
            {missing && (
              <button type="button" class="button primary" onClick={close}>
                {t("room.wait")}
              </button>
            )}
            {silent.length > 0 && (
              <Ask visit={visit} event={["room:start", { only_willing: true }]} onDone={close}>
                {t("room.playWithout")}
              </Ask>
            )}
            {absent.length > 0 && silent.length === 0 && (
              <button type="button" class="button" onClick={sitThemOut}>
                {t("room.sitThemOut")}
              </button>
            )}
            <Ask visit={visit} primary={!missing} event={["room:start"]} onDone={close}>
              {t(silent.length ? "room.seatAnyway" : missing ? "room.startAnyway" : "room.start")}
            </Ask>
          </div>
        </Dialog>
      )}
    </>
  );
}
