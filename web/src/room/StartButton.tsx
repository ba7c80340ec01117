import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Ask } from "./Ask";
import { namesOf, peopleOf, type RoomProps } from "./people";
import { listed } from "./words";

/** The host's start. It asks first if somebody who would play is not there. */
export function StartButton({ disabled, ...props }: RoomProps & { disabled?: boolean }) {
  const { visit, view, party } = props;
  const [asking, setAsking] = useState(false);
  const absent = namesOf(
    peopleOf(props).filter(
      (each) => each.plays_next && each.name !== party.you && (each.away || !each.online),
    ),
  );
  const close = () => setAsking(false);

  async function sitThemOut() {
    for (const name of absent) await visit.ask(["room:sit_out", { name }]);
    close();
  }

  return (
    <>
      <button
        type="button"
        class={view.phase === "waiting" ? "button primary" : "button"}
        disabled={disabled}
        onClick={() => (absent.length ? setAsking(true) : visit.ask(["room:start"]))}
      >
        Start now
      </button>
      {asking && (
        <Dialog title={absent.length ? "Somebody is missing" : "Everyone is here"} onClose={close}>
          <div class="stack">
            {absent.length > 0 && (
              <>
                <p>
                  {listed(absent)} {absent.length > 1 ? "are" : "is"} not here. If you start, the
                  match goes on without them until they are back.
                </p>
                <button type="button" class="button primary" onClick={close}>
                  Wait
                </button>
                <button type="button" class="button" onClick={sitThemOut}>
                  Sit them out
                </button>
              </>
            )}
            <Ask visit={visit} primary={!absent.length} event={["room:start"]} onDone={close}>
              {absent.length ? "Start anyway" : "Start"}
            </Ask>
          </div>
        </Dialog>
      )}
    </>
  );
}
