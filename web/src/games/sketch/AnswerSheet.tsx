import { useEffect, useRef } from "preact/hooks";
import { t } from "../../language/messages";
import { useSaved } from "../../ui/draft";
import { useRoomAboveKeyboard } from "../../ui/keyboard";
import { Picture } from "../../ui/Picture";
import { TextForm } from "../../ui/TextForm";
import { placeOf } from "./draft";
import { Standing } from "./Standing";
import { nearMiss, type Props, type State } from "./state";
import { topic } from "./words";

function Hint({ state }: { state: State }) {
  if (nearMiss(state))
    return (
      <p class="sk-hint sk-close" role="alert">
        {t("sketch.tryAgain")}
      </p>
    );
  return state.languages ? <p class="sk-hint">{t("sketch.anyLanguage")}</p> : null;
}

export function AnswerSheet({ view, send }: Props) {
  // Kept through moments without legal moves, which must not take the keyboard away.
  const move = useRef(view.legal[0]);
  move.current = view.legal[0] ?? move.current;
  const [typed, type] = useSaved(placeOf(view), "");
  const room = useRoomAboveKeyboard();
  const sheet = useRef<HTMLDivElement>(null);
  const close = nearMiss(view.state);
  useEffect(() => {
    if (close) sheet.current?.querySelector("input")?.focus();
  }, [close]);

  /** The text stays in the field, to be mended after a near miss. Any other answer ends the scene. */
  async function answer(text: string): Promise<false> {
    // Enter pressed twice must not spend the second try.
    if (move.current && text !== close) await send([...move.current, text]);
    return false;
  }

  return (
    <div class={room ? "sk-answer-frame ui-above-keyboard" : "sk-answer-frame"} style={room}>
      <div class="sk-answer" ref={sheet}>
        <div class="sk-head">
          <Standing view={view} />
          <div class="sk-brief">
            <p class="sk-kicker">{topic(view.state)}</p>
            <h2>{t("sketch.whatIsThis")}</h2>
          </div>
          <button type="button" class="button" onClick={() => answer("")}>
            {t("sketch.noIdea")}
          </button>
        </div>
        <div class="drawing-fit">
          <div class="drawing-sheet">
            <Picture url={view.state.picture ?? ""} alt={t("sketch.handed")} />
          </div>
        </div>
        <div class="sk-reply">
          <Hint state={view.state} />
          <TextForm
            label={t("sketch.yourAnswer")}
            button={t("sketch.answer")}
            placeholder={close ?? t("sketch.answerPrompt")}
            maxLength={100}
            autoFocus
            typed={[typed, type]}
            onSubmit={answer}
          />
        </div>
      </div>
    </div>
  );
}
