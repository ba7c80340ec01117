import { t } from "../../language/messages";
import type { PlayUi } from "../game";
import { beats } from "./beats";
import { Rules } from "./Rules";
import { Summary } from "./Summary";
import { status } from "./sentences";
import type { Cue, State } from "./state";
import { Table } from "./Table";

export const play: PlayUi<State, Cue> = {
  Rules,
  Table,
  Summary,
  beats,
  status,
  awaited: ({ turn }) => [turn],
  leaving: t("uno.leaving"),
};
