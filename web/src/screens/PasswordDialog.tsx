import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../language/messages";
import { type PasswordQuestion, passwordQuestion } from "../room/entering/opening";
import { showPending, tapped } from "../room/tapped";
import { Dialog } from "../ui/Dialog";
import { useStore } from "../ui/store";
import { ignoreComposingEnter } from "../ui/TextForm";

export function PasswordDialog() {
  const question = useStore(passwordQuestion);
  return question ? (
    <Dialog title={t("password.title")} onClose={question.cancel}>
      <PasswordForm question={question} />
    </Dialog>
  ) : null;
}

function PasswordForm({ question }: { question: PasswordQuestion }) {
  const input = useRef<HTMLInputElement>(null);
  const sending = useRef(false);
  const [problem, setProblem] = useState("");
  const [shown, setShown] = useState(false);
  useEffect(() => input.current?.focus(), []);

  async function submit(event: Event) {
    event.preventDefault();
    const typed = input.current?.value.trim();
    if (!typed || sending.current) return;
    sending.current = true;
    setProblem(""); // so that the same words are read out again
    const refusal = await showPending(tapped(), question.answer(typed));
    sending.current = false;
    if (!refusal) return;
    setProblem(refusal.message);
    input.current?.focus();
    input.current?.select();
  }

  return (
    <form class="stack" onSubmit={submit}>
      <p id="password-why" class="muted">
        {question.changed && `${t("password.changed")} `}
        {t("password.why")}
      </p>
      <div class="ui-field">
        <label for="password">{t("password.label")}</label>
        <input
          ref={input}
          id="password"
          class="input"
          {...(shown ? { type: "text" } : { type: "password" })}
          required
          autocomplete="current-password"
          autocapitalize="off"
          spellcheck={false}
          aria-describedby="password-why"
          aria-invalid={problem !== ""}
          onKeyDown={ignoreComposingEnter}
        />
        <p class="password-problem" role="alert">
          {problem}
        </p>
      </div>
      <div class="lobby-pair">
        <button type="button" class="button" onClick={() => setShown(!shown)}>
          {t(shown ? "password.hide" : "password.show")}
        </button>
        <button type="submit" class="button primary">
          {t("password.continue")}
        </button>
      </div>
    </form>
  );
}
