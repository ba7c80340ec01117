import { useState } from "preact/hooks";
import type { Game, OptionField } from "../games/game";
import { t } from "../language/messages";
import { create } from "../room/entering/entering";
import { useBots } from "../room/party/bots";
import { mostSeats } from "../room/waiting/NextGame";
import { asChoices, Field, OptionFields, Select } from "../room/waiting/OptionFields";
import { useAttempt } from "./attempt";

const PRIVATE: OptionField = {
  name: "private",
  label: t("newRoom.private"),
  input: { kind: "switch" },
};

export function NewRoom({ game }: { game: Game }) {
  const { ui } = game;
  const attempt = useAttempt();
  const [seats, setSeats] = useState(game.late_joins ? mostSeats(game) : game.default_seats);
  const [wantedBots, setBots] = useState(0);
  const [wantedKind, setKind] = useState(game.best_bot);
  const kinds = useBots(game);
  const kind = kinds.some(({ id }) => id === wantedKind) ? wantedKind : game.best_bot;
  const [hidden, setHidden] = useState<unknown>(false);
  const [options, setOptions] = useState<Record<string, unknown>>({ start: "host" });
  const botCount = Math.min(wantedBots, seats - 1);
  const shown = { ...game.options, ...ui.options, ...(botCount ? ui.botOptions : {}), ...options };

  function submit(event: Event) {
    event.preventDefault();
    const bots = Array<string>(botCount).fill(kind);
    attempt(() => create(game, { seats, private: Boolean(hidden), bots, options }));
  }

  return (
    <form class="stack" onSubmit={submit}>
      <div class={game.late_joins ? undefined : "lobby-pair"}>
        {!game.late_joins && (
          <Select
            label={t("newRoom.seats")}
            value={seats}
            choices={asChoices(game.seats)}
            onChange={(count) => setSeats(Number(count))}
          />
        )}
        <Select
          label={t("newRoom.bots")}
          value={botCount}
          choices={asChoices([...Array(seats).keys()])}
          onChange={(count) => setBots(Number(count))}
        />
      </div>
      {botCount > 0 && kinds.length > 1 && (
        <Select
          label={t("newRoom.playedBy")}
          value={kind}
          choices={kinds.map(({ id, name, resident }) => [
            id,
            resident ? t("newRoom.resident", { name }) : name,
          ])}
          onChange={(id) => setKind(String(id))}
        />
      )}
      <OptionFields
        game={game}
        seats={seats}
        values={shown}
        onChange={(change) => setOptions({ ...options, ...change })}
      />
      <Field field={PRIVATE} value={hidden} onChange={setHidden} />
      <button type="submit" class="button primary ui-pinned">
        {t("newRoom.create")}
      </button>
    </form>
  );
}
