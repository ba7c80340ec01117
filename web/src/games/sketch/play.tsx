import { t } from "../../language/messages";
import type { PlayUi } from "../game";
import { Caveat } from "./Caveat";
import { Gallery } from "./Gallery";
import { Rules } from "./Rules";
import { type State, TEAMS } from "./state";
import { beats, headline, status } from "./story";
import { Table } from "./Table";
import { wordsToDeal } from "./words";

export const play: PlayUi<State> = {
  Rules,
  terms: wordsToDeal,
  Caveat,
  Table,
  Summary: Gallery,
  beats,
  status,
  headline,
  awaited: ({ teams }) => TEAMS.flatMap((team) => teams[team].holder ?? []),
  leaving: t("sketch.leaving"),
  away: t("sketch.goesRoundYou"),
  wideSummary: true,
  teamOf: ({ teams }, seat) => TEAMS.find((team) => teams[team].order.includes(seat)),
  silent: () => true,
  ownClock: true,
};
