// UNO's rules, for the servers that Game Night is compared with. `tell` hears what the table sees.
import { plays } from "./cards.js";

const DECK = [..."RGBY"].flatMap((colour) => [
  ...[..."0112233445566778899SSRRTT"].map((value) => `${colour}-${value}`),
  "W-C",
  "W-F",
]);
const PENALTY = { T: 2, F: 4 };
const asHeld = (card) => ("CF".includes(card[2]) ? `W-${card[2]}` : card);

export function deal(seats, { shuffle, tell }) {
  const pile = shuffle(DECK);
  const hands = Array.from({ length: seats }, () => pile.splice(0, 7));
  const [top] = pile.splice(
    pile.findIndex((card) => /\d/.test(card)),
    1,
  );
  const game = { pile, discards: [], hands, top, turn: 0, direction: 1 };
  tell?.({ type: "turned", card: top });
  findPlayer(game, { shuffle, tell });
  return game;
}

function advance(game) {
  game.turn = (game.turn + game.direction + game.hands.length) % game.hands.length;
}

function draw(game, count, reason, { shuffle, tell }) {
  if (game.pile.length < count) game.pile.unshift(...shuffle(game.discards.splice(0)));
  game.hands[game.turn].push(...game.pile.splice(-count));
  tell?.({ type: "drew", seat: game.turn + 1, count, reason });
}

/** As in Game Night, a seat with nothing to play draws one and is passed if that fails too. */
function findPlayer(game, table) {
  const canPlay = () => game.hands[game.turn].some((card) => plays(card, game.top));
  while (!canPlay()) {
    draw(game, 1, "stuck", table);
    if (canPlay()) return;
    table.tell?.({ type: "passed", seat: game.turn + 1 });
    advance(game);
  }
}

/** Plays for the seat on turn. Returns "refused", "won" or "played". */
export function play(game, card, table) {
  const hand = game.hands[game.turn];
  const index = hand.indexOf(asHeld(card));
  if (index < 0 || !plays(hand[index], game.top)) return "refused";
  hand.splice(index, 1);
  game.discards.push(asHeld(game.top));
  game.top = card;
  table.tell?.({ type: "played", seat: game.turn + 1, card });
  if (!hand.length) return "won";
  if (card[2] === "R") game.direction *= -1;
  advance(game);
  if (card[2] in PENALTY) draw(game, PENALTY[card[2]], "card", table);
  if ("STF".includes(card[2])) {
    table.tell?.({ type: "skipped", seat: game.turn + 1 });
    advance(game);
  }
  findPlayer(game, table);
  return "played";
}
