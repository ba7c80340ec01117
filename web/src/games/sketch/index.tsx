import { t } from "../../language/messages";
import type { GameUi } from "../game";
import { Art } from "./Art";
import { Caveat } from "./Caveat";
import { Gallery } from "./Gallery";
import { Rules } from "./Rules";
import { type State, TEAMS } from "./state";
import { beats, headline, status } from "./story";
import { Easel, Table } from "./Table";
import { WordSource } from "./WordSource";
import { wordsToDeal } from "./words";
import "./table.css";
import "./easel.css";
import "./waiting.css";

export const ui: GameUi<State> = {
  title: t("sketch.title"),
  about: t("sketch.about"),
  Art,
  Rules,
  terms: wordsToDeal,
  Caveat,
  Table,
  prepare: Easel.load,
  Summary: Gallery,
  beats,
  status,
  headline,
  awaited: ({ teams }) => TEAMS.flatMap((team) => teams[team].holder ?? []),
  leaving: t("sketch.leaving"),
  away: t("sketch.goesRoundYou"),
  keepsake: t("sketch.gallery"),
  fields: [
    {
      name: "seconds",
      label: t("sketch.optionSeconds"),
      input: { kind: "number", min: 5, max: 3600 },
    },
    { name: "words", label: t("sketch.optionWords"), input: { kind: "own", Input: WordSource } },
    {
      name: "take_turns",
      label: t("sketch.optionTakeTurns"),
      input: {
        kind: "choice",
        choices: [
          ["always", t("sketch.optionAlways")],
          ["except_4_and_6", t("sketch.optionUnlessFourOrSix")],
          ["large_teams", t("sketch.optionLargeTeams")],
        ],
      },
    },
    { name: "rotate", label: t("sketch.optionRotate"), input: { kind: "switch" } },
    { name: "second_try", label: t("sketch.optionSecondTry"), input: { kind: "switch" } },
  ],
  // At four and six, fixed places keep the room open to clients of the published protocol.
  options: { take_turns: "except_4_and_6", second_try: true },
  botOptions: { take_turns: "always" },
  wideSummary: true,
  teamOf: ({ teams }, seat) => TEAMS.find((team) => teams[team].order.includes(seat)),
  silent: () => true,
  ownClock: true,
};
