import { t } from "../../language/messages";
import { type GameUi, TURN_SECONDS } from "../game";
import { Drawing } from "./Board";
import "./art.css";

function Art() {
  return (
    <svg class="ttt-art" viewBox="0 0 320 180" aria-hidden="true">
      <rect width="320" height="180" fill="#c9a2ff" />
      <circle cx="30" cy="160" r="70" fill="#d8bbff" />
      <circle cx="300" cy="20" r="60" fill="#d8bbff" />
      <g transform="rotate(-7 160 90) translate(88 18) scale(.48)">
        <rect
          x="-6"
          y="-6"
          width="312"
          height="312"
          rx="32"
          fill="#fffdf8"
          stroke="#261f3d"
          stroke-width="6"
        />
        <Drawing cells={["x", "", "o", "o", "x", "", "x", "o", ""]} line={null} />
      </g>
    </svg>
  );
}

export const ui: GameUi = {
  title: t("tictactoe.title"),
  about: t("tictactoe.about"),
  Art,
  fields: [
    { name: "wins", label: t("tictactoe.option.wins"), input: { kind: "number", min: 1, max: 15 } },
    TURN_SECONDS,
  ],
};
