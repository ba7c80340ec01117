import { useEffect, useRef } from "preact/hooks";
import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import { Glyph } from "../../ui/Glyph";
import { IconButton } from "../../ui/Icon";
import { Picture } from "../../ui/Picture";
import { useSaving } from "../../ui/saving";
import type { Cast } from "../game";
import type { Hiding } from "./Hiding";
import type { Area, Cell, Props } from "./state";
import { Author, Words } from "./Words";
import { worksIn } from "./works";

/** How long the big screen, which nobody can tap, shows a strip for each of its steps. */
const STEP_MS = 2000;

export const isStrip = ({ shape }: Area) => shape === "strip";

function Step({ cell, number, cast }: { cell: Cell; number: number; cast: Cast }) {
  const { text, picture, seat, label } = cell;
  return (
    <li class="generic-step" data-picture={Boolean(picture)}>
      {picture && <Picture url={picture} alt={label || t("generic.picture")} />}
      {text && <Words {...cell} />}
      <p>
        <b>{numeral(number)}</b>
        {seat ? <Author seat={seat} cast={cast} /> : null}
      </p>
    </li>
  );
}

export interface StripsProps extends Props {
  hiding: Hiding;
  /** The table keeps the page, since it has to fit each anew. */
  leafing: [page: number, turnTo: (page: number) => void];
}

/** One strip that is still growing shows its last two steps. Others are whole, a page each. */
export function Strips({ view, cast, game, hiding, leafing }: StripsProps) {
  const strips = view.state.table.areas.filter(isStrip);
  const [turned, turnTo] = leafing;
  const page = turned % strips.length;
  const strip = strips[page] as Area;
  const steps = strip.rows.flat();
  const growing = strips.length === 1 && !view.state.over;
  const first = growing ? Math.max(0, steps.length - 2) : 0;
  const turn = (by: number) => turnTo(page + by + strips.length);

  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (strips.length === 1 || !section.current?.closest(".big-table")) return;
    const timer = setTimeout(() => turn(1), STEP_MS * (steps.length + 1));
    return () => clearTimeout(timer);
  }, [page, strips.length]);

  const [saving, save] = useSaving(
    async () => (await import("./poster")).makePoster(game, strip, page + 1, cast),
    t("generic.notSaved"),
  );
  return (
    <section
      ref={section}
      class="generic-strip"
      data-growing={growing}
      style={{ "--steps": steps.length }}
    >
      <header>
        {strips.length > 1 && (
          <IconButton icon="back" label={t("generic.previous")} onClick={() => turn(-1)} />
        )}
        <h2 dir="auto" aria-live="polite">
          {strip.title}
        </h2>
        {strips.length > 1 && (
          <IconButton icon="next" label={t("generic.next")} onClick={() => turn(1)} />
        )}
        {hiding.button(growing ? undefined : worksIn([strip]).reverse())}
        <button
          type="button"
          class="button icon"
          title={t("generic.save")}
          aria-label={t("generic.save")}
          aria-busy={saving !== undefined}
          onClick={() => save(page)}
        >
          <Glyph name="save" />
        </button>
      </header>
      <ol class="plain-list" aria-live={growing ? "polite" : undefined}>
        {steps.slice(first).map((cell, index) => (
          <Step
            key={`${strip.title} ${first + index}`}
            {...{ cell, cast }}
            number={first + index + 1}
          />
        ))}
      </ol>
    </section>
  );
}
