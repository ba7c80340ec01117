import { useState } from "preact/hooks";
import { useDraft } from "../../drawing/draft";
import { isBlank } from "../../drawing/drawing";
import { Paper } from "../../drawing/Paper";
import { FIRST_KIT, Palette, Tools } from "../../drawing/Tools";
import { t } from "../../language/messages";
import { Dialog } from "../../ui/Dialog";
import { Glyph } from "../../ui/Glyph";
import { Picture } from "../../ui/Picture";
import { placeOf } from "./draft";
import { useHandOn } from "./handOn";
import { Standing } from "./Standing";
import type { Props, State } from "./state";
import { topic, wordOf } from "./words";

const QUESTIONS = {
  blank: {
    title: t("sketch.blankTitle"),
    why: t("sketch.blankWhy"),
    yes: t("sketch.blankYes"),
  },
  pass: {
    title: t("sketch.passTitle"),
    why: t("sketch.passWhy"),
    yes: t("sketch.passYes"),
  },
};

interface QuestionProps {
  about: keyof typeof QUESTIONS;
  onYes(): void;
  onClose(): void;
}

function Question({ about, onYes, onClose }: QuestionProps) {
  const { title, why, yes } = QUESTIONS[about];
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack">
        <p>{why}</p>
        <div class="room-actions">
          <button type="button" class="button primary" onClick={onClose}>
            {t("sketch.keepDrawing")}
          </button>
          <button
            type="button"
            class="button"
            onClick={() => {
              onClose();
              onYes();
            }}
          >
            {yes}
          </button>
        </div>
      </div>
    </Dialog>
  );
}

function Brief({ state }: { state: State }) {
  const word = wordOf(state);
  const length = [...(word ?? "")].length;
  const size = length > 28 ? "long" : length > 11 ? "medium" : length > 8 ? "short" : "shortest";
  return (
    <div class="sk-brief" data-word={word ? size : undefined}>
      <p class="sk-kicker">{topic(state)}</p>
      <h2 class={word ? "sk-word" : ""} dir="auto">
        {word ?? t("sketch.drawAgain")}
      </h2>
    </div>
  );
}

export function Easel(props: Props) {
  const { view, send } = props;
  const { state } = view;
  const draft = useDraft(placeOf(view));
  const [kit, setKit] = useState(FIRST_KIT);
  const [onPaper, layOnPaper] = useState<"picture" | "palette">();
  const [question, ask] = useState<keyof typeof QUESTIONS>();
  const [handing, handOn] = useHandOn(props, draft.shapes);
  const passMove = handing ? undefined : view.legal.find(([event]) => event === "PASS");
  const pass = () => passMove && send(passMove);
  const kitProps = {
    kit,
    setKit,
    open: onPaper === "palette",
    setOpen: (open: boolean) => layOnPaper(open ? "palette" : undefined),
  };

  const uncover = () => layOnPaper(undefined);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the key comes from the controls inside
    <div class="sk-easel" onKeyDown={(event) => event.key === "Escape" && layOnPaper(undefined)}>
      <div class="sk-head">
        <Standing view={view} />
        <Brief state={state} />
        {state.picture && (
          <button
            type="button"
            class="sk-model"
            aria-label={t("sketch.enlarge")}
            aria-pressed={onPaper === "picture"}
            onClick={() => layOnPaper(onPaper === "picture" ? undefined : "picture")}
          >
            <Picture url={state.picture} alt={t("sketch.handed")} />
            <Glyph name="zoom" />
          </button>
        )}
        {state.legal.some(({ type }) => type === "pass") && (
          <button
            type="button"
            class="button sk-pass"
            aria-disabled={!passMove}
            onClick={() => passMove && (isBlank(draft.shapes) ? pass() : ask("pass"))}
          >
            {t("sketch.pass")}
          </button>
        )}
      </div>
      <div class="drawing-fit">
        <div class="drawing-sheet">
          <Paper kit={kit} shapes={draft.shapes} onShape={draft.add} />
          {onPaper === "palette" && <div class="drawing-cover" onPointerUp={uncover} />}
          {onPaper === "picture" && state.picture && (
            <button type="button" class="sk-enlarged" onClick={uncover}>
              <Picture url={state.picture} alt="" />
              <span>{t("sketch.backToDrawing")}</span>
            </button>
          )}
        </div>
      </div>
      <Tools {...kitProps} draft={draft} />
      <Palette {...kitProps} />
      <button
        type="button"
        class="button primary sk-hand"
        aria-disabled={handing}
        aria-busy={handing}
        onClick={() => handing || (isBlank(draft.shapes) ? ask("blank") : handOn())}
      >
        {t("sketch.handOn")}
      </button>
      {question && (
        <Question
          about={question}
          onYes={question === "pass" ? pass : handOn}
          onClose={() => ask(undefined)}
        />
      )}
    </div>
  );
}
