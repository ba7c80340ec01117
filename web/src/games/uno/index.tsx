import { type GameUi, TURN_SECONDS } from "../game";
import { beats } from "./beats";
import { Back, CardPicture, Front } from "./Card";
import { Summary } from "./Players";
import type { Cue, State } from "./state";
import { Table } from "./Table";
import "./cards.css";
import "./table.css";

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

const ACTION_CARDS = [
  ["R-S", "Skip", "The next player misses a turn."],
  ["B-R", "Reverse", "Play changes direction. With two players it is a skip."],
  ["G-T", "Draw Two", "The next player draws two and misses a turn."],
  ["W-C", "Wild", "Goes on anything. You choose the colour."],
  ["W-F", "Wild Draw Four", "A wild, and the next player draws four and misses a turn."],
];

function Rules() {
  return (
    <div class="stack">
      <p>
        Be the first to play all your cards. A card must match the top card's colour or value. Each
        colour also has its own shape.
      </p>
      <p>
        If nothing fits, a card is drawn for you. You may also draw one by choice, then play it or
        pass. Draw cards do not stack.
      </p>
      <p>
        Press <b>UNO!</b> before you play your last card but one, or you draw two.
      </p>
      {ACTION_CARDS.map(([card, name, effect]) => (
        <p key={card} class="row uno-rule">
          <CardPicture card={card} />
          <span>
            <b>{name}.</b> {effect}
          </span>
        </p>
      ))}
    </div>
  );
}

export const ui: GameUi<State, Cue> = {
  Art,
  Rules,
  Table,
  Summary,
  beats,
  status: ({ turn }, cast) => (turn === cast.you ? "Your turn" : `${cast.name(turn)}'s turn`),
  awaited: ({ turn }) => [turn],
  leaving: "You are out of this match. The others play on, and if only one is left, they win.",
  fields: [TURN_SECONDS],
};
