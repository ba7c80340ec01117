import { useLayoutEffect, useRef, useState } from "preact/hooks";

export type Typed = [text: string, change: (edit: (before: string) => string) => void];

interface TextFormProps {
  label: string;
  button: string;
  placeholder?: string;
  maxLength?: number;
  disabled?: boolean;
  autoFocus?: boolean;
  numeric?: boolean;
  /** For a text that has to outlive the form. */
  typed?: Typed;
  /** Resolves to whether the text was taken; if not, it stays in the field. */
  onSubmit(text: string): Promise<boolean>;
}

/** Enter that confirms an input method's candidate is not Enter. Safari marks it only by 229. */
export function ignoreComposingEnter(event: KeyboardEvent): void {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
}

export function TextForm(props: TextFormProps) {
  const input = useRef<HTMLInputElement>(null);
  const own = useState("");
  const [text, setText]: Typed = props.typed ?? own;
  const sending = useRef(false);
  useLayoutEffect(() => {
    if (props.autoFocus && !props.disabled) input.current?.focus();
  }, [props.autoFocus, props.disabled]);

  async function submit(event: Event) {
    event.preventDefault();
    const typed = input.current?.value ?? "";
    if (!typed.trim() || sending.current) return;
    sending.current = true;
    const taken = await props.onSubmit(typed.trim());
    sending.current = false;
    if (taken) setText((now) => (now.startsWith(typed) ? now.slice(typed.length) : now));
  }

  return (
    <form class="row" onSubmit={submit}>
      <input
        ref={input}
        class="input"
        aria-label={props.label}
        placeholder={props.placeholder ?? props.label}
        maxLength={props.maxLength}
        disabled={props.disabled}
        inputMode={props.numeric ? "numeric" : "text"}
        autocomplete="off"
        value={text}
        onInput={({ currentTarget: { value } }) => setText(() => value)}
        onKeyDown={ignoreComposingEnter}
      />
      <button type="submit" class="button primary" disabled={props.disabled}>
        {props.button}
      </button>
    </form>
  );
}
