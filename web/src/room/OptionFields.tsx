import type { Choice, Game, OptionField } from "../games/game";

interface SelectProps {
  label: string;
  value: unknown;
  choices: Choice[];
  onChange(value: Choice[0]): void;
}

export function Select({ label, value, choices, onChange }: SelectProps) {
  return (
    <label class="ui-field">
      {label}
      <select
        class="input"
        value={String(value ?? "")}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex]?.[0] ?? null)}
      >
        {choices.map(([choice, text]) => (
          <option key={choice} value={String(choice ?? "")}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export const asChoices = (values: (string | number)[]) =>
  values.map((value): Choice => [value, String(value)]);

interface FieldProps {
  field: OptionField;
  value: unknown;
  offered?: string[];
  onChange(value: unknown): void;
}

export function Field({ field: { label, input }, value, offered = [], onChange }: FieldProps) {
  switch (input.kind) {
    case "choice": {
      const choices = input.choices ?? [[null, "Surprise us"], ...asChoices(offered)];
      return <Select {...{ label, value, choices, onChange }} />;
    }
    case "switch":
      return (
        <label class="row ui-switch">
          <input
            type="checkbox"
            checked={Boolean(value)}
            onChange={(event) => onChange(event.currentTarget.checked)}
          />
          {label}
        </label>
      );
    case "number":
      return (
        <label class="ui-field">
          {label}
          <input
            class="input"
            type="number"
            required={!input.optional}
            step={input.fractions ? "any" : 1}
            min={input.min}
            max={input.max}
            defaultValue={String(value ?? "")}
            onInput={({ currentTarget: box }) => onChange(box.value ? box.valueAsNumber : null)}
          />
        </label>
      );
    case "text":
      return (
        <label class="ui-field">
          {label}
          <textarea
            class="input"
            rows={2}
            defaultValue={[value ?? []].flat().join(", ")}
            onInput={(event) => onChange(event.currentTarget.value.trim() || null)}
          />
        </label>
      );
  }
}

interface OptionFieldsProps {
  game: Game;
  values: Record<string, unknown>;
  onChange(change: Record<string, unknown>): void;
}

export function OptionFields({ game, values, onChange }: OptionFieldsProps) {
  return (
    <>
      {game.ui.fields.map((field) => (
        <Field
          key={field.name}
          field={field}
          value={values[field.name]}
          offered={game.choices[field.name]}
          onChange={(value) => onChange({ [field.name]: value })}
        />
      ))}
    </>
  );
}
