import { t } from "../../language/messages";
import type { GameUi } from "../game";
import { Back, Front } from "./Card";
import { FIELDS, PRESETS } from "./options";

function Art() {
  return (
    <svg viewBox="0 0 320 180" aria-hidden="true">
      <rect width="320" height="180" fill="#17695c" />
      <circle cx="160" cy="190" r="165" fill="#1f7d6d" />
      {["", "B-R", "G-T", "Y-3", "R-7", "W-F"].map((card, n) => (
        <g key={card} transform={`rotate(${n * 12 - 30} 160 270) translate(124 28) scale(1.2)`}>
          {card ? <Front card={card} /> : <Back />}
        </g>
      ))}
    </svg>
  );
}

export const ui: GameUi = {
  title: t("uno.title"),
  about: t("uno.about"),
  Art,
  presets: PRESETS,
  fields: FIELDS,
};
