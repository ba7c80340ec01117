import { t } from "../../language/messages";
import { type GameUi, TURN_SECONDS } from "../game";
import { MONEY, PRESETS } from "./length";
import { Art } from "./pieces";
import "./art.css";

export const ui: GameUi = {
  title: t("mankomania.title"),
  about: t("mankomania.about"),
  Art,
  presets: PRESETS,
  fields: [
    { name: "money", label: t("mankomania.startingBalance"), input: { kind: "number", ...MONEY } },
    TURN_SECONDS,
  ],
};
