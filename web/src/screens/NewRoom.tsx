import { useState } from "preact/hooks";
import type { Choice, Game, OptionField } from "../games/game";
import { create } from "../room/entering";
import { useAttempt } from "./attempt";

interface SelectProps {
  label: string;
  value: unknown;
  choices: Choice[];
  onChange(value: Choice[0]): void;
}

function Select({ label, value, choices, onChange }: SelectProps) {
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

const asChoices = (values: (string | number)[]) =>
  values.map((value): Choice => [value, String(value)]);

interface FieldProps {
  field: OptionField;
  value: unknown;
  offered?: string[];
  onChange(value: unknown): void;
}

function Field({ field: { label, input }, value, offered = [], onChange }: FieldProps) {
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
            onInput={(event) => onChange(event.currentTarget.value.trim() || null)}
          />
        </label>
      );
  }
}

const PRIVATE: OptionField = {
  name: "private",
  label: "Private: only with the code or link",
  input: { kind: "switch" },
};

export function NewRoom({ game }: { game: Game }) {
  const { ui } = game;
  const attempt = useAttempt();
  const [seats, setSeats] = useState(game.default_seats);
  const [wantedBots, setBots] = useState(0);
  const [hidden, setHidden] = useState<unknown>(false);
  const [options, setOptions] = useState<Record<string, unknown>>({});
  const shown = { ...game.options, ...ui.options, ...options };
  const botCount = Math.min(wantedBots, seats - 1);

  function submit(event: Event) {
    event.preventDefault();
    const bots = Array<string>(botCount).fill(game.best_bot);
    attempt(() => create(game, { seats, private: Boolean(hidden), bots, options }));
  }

  return (
    <form class="stack" onSubmit={submit}>
      <div class="lobby-pair">
        <Select
          label="Seats"
          value={seats}
          choices={asChoices(game.seats)}
          onChange={(count) => setSeats(Number(count))}
        />
        <Select
          label="Bots"
          value={botCount}
          choices={asChoices([...Array(seats).keys()])}
          onChange={(count) => setBots(Number(count))}
        />
      </div>
      {ui.fields.map((field) => (
        <Field
          key={field.name}
          field={field}
          value={shown[field.name]}
          offered={game.choices[field.name]}
          onChange={(value) => setOptions({ ...options, [field.name]: value })}
        />
      ))}
      <Field field={PRIVATE} value={hidden} onChange={setHidden} />
      <button type="submit" class="button primary">
        Create room
      </button>
    </form>
  );
}
