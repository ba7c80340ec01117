import { rich, t } from "../../language/messages";
import type { PlayUi } from "../game";
import { beats, status } from "./beats";
import type { Event, State } from "./state";
import { Table, Tally } from "./Table";

function Rules() {
  return (
    <div class="stack">
      <p>{t("tictactoe.rules.aim")}</p>
      <p>{t("tictactoe.rules.rounds")}</p>
      <p>{t("tictactoe.rules.opening")}</p>
      <p>{rich("tictactoe.rules.buttons")}</p>
    </div>
  );
}

export const play: PlayUi<State, Event> = {
  Rules,
  Table,
  Summary: Tally,
  beats,
  status,
  awaited: ({ turn }) => [turn],
  leaving: t("tictactoe.leaving"),
  quit: "QUIT",
};
