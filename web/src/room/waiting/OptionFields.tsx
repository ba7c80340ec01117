import { useReducer } from "preact/hooks";
import type { Choice, Game, OptionField, Options, Preset } from "../../games/game";
import { t, translated } from "../../language/messages";
import { presetOf, presetOptions, valuesOf } from "./presets";
import "./options.css";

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

export function Field({ field, value, offered = [], onChange }: FieldProps) {
  const { name, label, input } = field;
  const named = (choice: string): Choice => [
    choice,
    translated(`choice.${name}.${choice}`, choice),
  ];
  switch (input.kind) {
    case "choice": {
      const choices = input.choices ?? [[null, t("room.anyChoice")], ...offered.map(named)];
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
    default:
      return null;
  }
}

interface OptionFieldsProps {
  game: Game;
  seats: number;
  values: Options;
  /** By option, how much content of the host's the room has. */
  kept?: Record<string, number>;
  onChange(change: Options): void;
}

export function OptionFields({ game, seats, values, kept, onChange }: OptionFieldsProps) {
  const { presets, fields } = game.ui;
  const chosen = presetOf(game, values);
  const decided = presetOptions(game);
  // Boxes keep what was typed in them, so a preset has to replace them.
  const [presetTaps, countTap] = useReducer<number, void>((count) => count + 1, 0);
  const inputs = (wanted: OptionField[]) =>
    wanted.map((field) =>
      field.input.kind === "own" ? (
        <field.input.Input
          key={field.name}
          name={field.name}
          label={field.label}
          kept={kept?.[field.name]}
          {...{ game, values, onChange }}
        />
      ) : (
        <Field
          key={field.name}
          field={field}
          value={values[field.name]}
          offered={game.choices[field.name]}
          onChange={(value) => onChange({ [field.name]: value })}
        />
      ),
    );

  function choose(preset: Preset) {
    onChange(valuesOf(game, preset));
    countTap();
  }

  return (
    <>
      {presets && (
        <>
          <div class="room-presets" role="radiogroup" aria-label={t("room.presets")}>
            {presets.map((preset) => (
              <label key={preset.name} class="row ui-switch">
                <input
                  type="radio"
                  name="preset"
                  checked={preset === chosen}
                  onChange={() => choose(preset)}
                />
                <span>
                  {preset.name} <small>{preset.about(seats)}</small>
                </span>
              </label>
            ))}
          </div>
          <details class="room-single-rules">
            <summary>{chosen ? t("room.singleRules") : t("room.singleRulesOwn")}</summary>
            <div key={presetTaps} class="stack">
              {inputs(fields.filter(({ name }) => decided.has(name)))}
            </div>
          </details>
        </>
      )}
      {inputs(fields.filter(({ name }) => !decided.has(name)))}
    </>
  );
}
