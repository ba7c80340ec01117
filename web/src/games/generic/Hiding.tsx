import type { ComponentChild } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../language/messages";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Picture } from "../../ui/Picture";
import type { Props } from "./state";
import { distinct, keyOf, requestFor, type Work, worksIn } from "./works";

/** So many stay on offer after they have left the table: a reveal does not wait for the host. */
const MOST_EARLIER = 5;

export interface Hiding {
  /** For the host: a button that offers `works`, or else what the table shows and has just shown. */
  button(works?: Work[]): ComponentChild;
  dialog: ComponentChild;
}

/** One button for all, so that no tap on an answer can mean either a vote or hiding it. */
export function useHiding({ view, askAsHost }: Props): Hiding {
  // A copy, which stays as it is while the table goes on.
  const [offered, offer] = useState<Work[]>([]);
  const recent = useRef<Work[]>([]);
  const hidden = useRef(new Set<string>());
  const close = () => offer([]);
  if (!askAsHost) return { button: () => null, dialog: null };

  const shown = worksIn(view.state.table.areas);
  recent.current = distinct([...shown, ...recent.current])
    .filter((work) => !hidden.current.has(keyOf(work)))
    .slice(0, shown.length + MOST_EARLIER);

  async function hide(work: Work) {
    if (!(await askAsHost?.(["room:hide", requestFor(work)]))) return;
    hidden.current.add(keyOf(work));
    close();
  }

  const [only] = offered.length === 1 ? offered : [];
  return {
    button: (works = recent.current) =>
      works.length > 0 && (
        <button
          type="button"
          class="button generic-hide"
          data-any-time
          title={t("generic.hideSomething")}
          aria-label={t("generic.hideSomething")}
          onClick={() => offer(distinct(works))}
        >
          <Icon name="hide" />
          <span>{t("generic.hide")}</span>
        </button>
      ),
    dialog: offered.length > 0 && (
      <Dialog title={t(only ? "generic.hideThis" : "generic.hideWhich")} onClose={close} onTop>
        {only ? (
          <Confirmation work={only} onYes={() => hide(only)} onNo={close} />
        ) : (
          <div class="generic-works">
            {offered.map((work) => (
              <button key={keyOf(work)} type="button" class="button" onClick={() => offer([work])}>
                <Preview {...work} />
              </button>
            ))}
          </div>
        )}
      </Dialog>
    ),
  };
}

function Preview({ text, picture }: Work) {
  return picture ? <Picture url={picture} alt={t("generic.picture")} /> : <bdi>{text}</bdi>;
}

function Confirmation({ work, onYes, onNo }: { work: Work; onYes(): void; onNo(): void }) {
  const cancel = useRef<HTMLButtonElement>(null);
  useEffect(() => cancel.current?.focus(), []);
  return (
    <div class="stack">
      <div class="generic-work">
        <Preview {...work} />
      </div>
      <p>{t("generic.hideForGood")}</p>
      <div class="room-actions">
        <button ref={cancel} type="button" class="button" onClick={onNo}>
          {t("room.cancel")}
        </button>
        <button type="button" class="button danger" onClick={onYes}>
          {t("generic.hide")}
        </button>
      </div>
    </div>
  );
}
