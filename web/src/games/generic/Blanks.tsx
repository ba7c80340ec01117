import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import { ignoreComposingEnter } from "../../ui/TextForm";
import { inWords } from "./fields";
import type { Area } from "./state";

export type Blank = NonNullable<Area["ask"]>["blanks"][number];

interface FieldProps {
  blank: Blank;
  value: string;
  onChange(value: string): void;
}

const labelOf = ({ label, name }: Blank) => label || inWords(name);

export function TextField(props: FieldProps & { hint?: string; alone: boolean }) {
  const { blank, value, hint, alone, onChange } = props;
  const label = alone && !blank.label ? t("generic.yourAnswer") : labelOf(blank);
  return (
    <label class="generic-text">
      <span class={alone ? "unseen" : ""}>{label}</span>
      <input
        class="input"
        dir="auto"
        autocomplete="off"
        enterKeyHint="send"
        placeholder={hint || (alone ? label : undefined)}
        onKeyDown={ignoreComposingEnter}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** As the server counts them. `maxLength` would count an emoji twice, and cut a paste unseen. */
export const charactersOf = (text: string): string[] => [...text.trim().replace(/\s+/g, " ")];

export function Counter({ text, most }: { text: string; most: number }) {
  const count = charactersOf(text).length;
  return (
    <span class="generic-counter" data-over={count > most}>
      {numeral(count)}/{numeral(most)}
    </span>
  );
}

export function NumberPicker({ blank, value, onChange }: FieldProps) {
  const { least, most } = blank;
  const label = labelOf(blank);
  const step = (by: number, sign: string, name: string) => (
    <button
      type="button"
      class="button"
      aria-label={name}
      data-repeats
      onClick={() => onChange(String(Math.max(least, Math.min(most, Math.round(+value) + by))))}
    >
      {sign}
    </button>
  );
  return (
    <div
      class="generic-picker"
      style={{ "--digits": Math.max(`${least}`.length, `${most}`.length) }}
    >
      <span aria-hidden="true">{label}</span>
      {step(-1, "−", t("generic.less", { label }))}
      <input
        class="input"
        type="number"
        aria-label={label}
        required
        min={least}
        max={most}
        value={value}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {step(1, "+", t("generic.more", { label }))}
    </div>
  );
}
