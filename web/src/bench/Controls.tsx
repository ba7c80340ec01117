import { knownGame } from "../catalog";
import type { Game } from "../games/game";
import { t } from "../language/messages";
import type { GameId, Refusal } from "../net/protocol";
import { Icon, IconButton } from "../ui/Icon";
import { withNewPhone } from "./phones";
import { beginAnew, changePhones, chooseGame, type Setup } from "./setup";

interface Props {
  game: Game;
  games: GameId[];
  setup: Setup;
  disabled: boolean;
  act(action: () => Promise<Refusal | undefined>): void;
}

export function Controls({ game, games, setup: { phones, bots }, disabled, act }: Props) {
  const withBots = (next: string[]) => act(() => beginAnew({ bots: next }));
  return (
    <fieldset class="bench-controls stack" disabled={disabled}>
      {games.length > 1 && (
        <label class="ui-field">
          {t("bench.game")}
          <select
            class="input"
            value={game.id}
            onChange={({ currentTarget: { value } }) => act(() => chooseGame(value))}
          >
            {games.map((id) => (
              <option key={id} value={id}>
                {knownGame(id)?.title}
              </option>
            ))}
          </select>
        </label>
      )}
      <div class="row">
        <button
          type="button"
          class="button"
          onClick={() => act(() => changePhones(withNewPhone(phones)))}
        >
          <Icon name="plus" />
          {t("bench.addPhone")}
        </button>
        <button
          type="button"
          class="button"
          disabled={bots.length + 1 >= Math.max(...game.seats)}
          onClick={() => withBots([...bots, game.best_bot])}
        >
          <Icon name="robot" />
          {t("bench.addBot")}
        </button>
        <button type="button" class="button primary" onClick={() => act(beginAnew)}>
          {t("bench.anew")}
        </button>
      </div>
      {bots.length > 0 && (
        <ul class="plain-list row">
          {bots.map((bot, index) => (
            <li key={index} class="bench-bot row">
              <Icon name="robot" />
              {bot}
              <IconButton
                icon="close"
                label={t("bench.remove", { name: bot })}
                onClick={() => withBots(bots.filter((_, other) => other !== index))}
              />
            </li>
          ))}
        </ul>
      )}
      <p class="muted">{t("bench.hint")}</p>
    </fieldset>
  );
}
