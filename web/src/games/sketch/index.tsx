import { t } from "../../language/messages";
import type { GameUi } from "../game";
import { Art } from "./Art";
import { WordSource } from "./WordSource";

export const ui: GameUi = {
  title: t("sketch.title"),
  about: t("sketch.about"),
  Art,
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
};
