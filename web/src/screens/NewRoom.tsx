import { useState } from "preact/hooks";
import type { OptionField } from "../games/game";
import { GAMES } from "../games/registry";
import type { GameInfo } from "../net/protocol";
import { bestBot, create } from "../room/entering";
import { useAttempt } from "./attempt";

type Choice = [value: string, label: string];

interface SelectProps {
  label: string;
  value: unknown;
  choices: Choice[];
  onChange(value: string): void;
}

function Select({ label, value, choices, onChange }: SelectProps) {
  return (
    <label class="ui-field">
      {label}
      <select
        class="input"
        value={String(value ?? "")}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

const asChoices = (values: (string | number)[]) =>
  values.map((value): Choice => [String(value), String(value)]);

interface FieldProps {
  field: OptionField;
  value: unknown;
  offered?: string[];
  onChange(value: unknown): void;
}

function Field({ field: { label, input }, value, offered = [], onChange }: FieldProps) {
  switch (input.kind) {
    case "choice": {
      const choices = input.choices ?? [["", "Surprise us"], ...asChoices(offered)];
      return <Select {...{ label, value, choices }} onChange={(text) => onChange(text || null)} />;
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
            required
            min={input.min}
            max={input.max}
            defaultValue={String(value)}
            onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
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

export function NewRoom({ info }: { info: GameInfo }) {
  const ui = GAMES[info.id];
  const attempt = useAttempt();
  const [seats, setSeats] = useState(info.default_seats);
  const [wantedBots, setBots] = useState(0);
  const [hidden, setHidden] = useState<unknown>(false);
  const [options, setOptions] = useState<Record<string, unknown>>({});
  const shown = { ...info.options, ...ui.options, ...options };
  const botCount = Math.min(wantedBots, seats - 1);

  function submit(event: Event) {
    event.preventDefault();
    const bots = Array<string>(botCount).fill(bestBot(info));
    attempt(() => create(info.id, { seats, private: Boolean(hidden), bots, options }));
  }

  return (
    <form class="stack" onSubmit={submit}>
      <div class="lobby-pair">
        <Select
          label="Seats"
          value={seats}
          choices={asChoices(info.seats)}
          onChange={(text) => setSeats(Number(text))}
        />
        <Select
          label="Bots"
          value={botCount}
          choices={asChoices([...Array(seats).keys()])}
          onChange={(text) => setBots(Number(text))}
        />
      </div>
      {ui.fields.map((field) => (
        <Field
          key={field.name}
          field={field}
          value={shown[field.name]}
          offered={info.choices[field.name]}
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
