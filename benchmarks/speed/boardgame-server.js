// UNO on boardgame.io, set up to be cheap: storage in memory, no undo, no credentials.
import { createRequire } from "node:module";
import { plays, SEATS } from "./cards.js";

// Its entry points are folders, which only require() resolves.
const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const DECK = [..."RGBY"].flatMap((colour) => [
  ...[..."0112233445566778899SSRRTT"].map((value) => `${colour}-${value}`),
  "W-C",
  "W-F",
]);
const PENALTY = { T: 2, F: 4 };
const asHeld = (card) => ("CF".includes(card[2]) ? `W-${card[2]}` : card);

function setup({ random }) {
  const pile = random.Shuffle(DECK);
  const hands = Array.from({ length: SEATS }, () => pile.splice(0, 7));
  const [top] = pile.splice(
    pile.findIndex((card) => /\d/.test(card)),
    1,
  );
  const G = { pile, discards: [], hands, top, turn: 0, direction: 1 };
  findPlayer(G, random);
  return G;
}

function advance(G) {
  G.turn = (G.turn + G.direction + SEATS) % SEATS;
}

function draw(G, random, count) {
  if (G.pile.length < count) G.pile.unshift(...random.Shuffle(G.discards.splice(0)));
  G.hands[G.turn].push(...G.pile.splice(-count));
}

/** As in Game Night, a seat with nothing to play draws one and is passed if that fails too. */
function findPlayer(G, random) {
  const canPlay = () => G.hands[G.turn].some((card) => plays(card, G.top));
  while (!canPlay()) {
    draw(G, random, 1);
    if (!canPlay()) advance(G);
  }
}

function play({ G, random, events }, card) {
  const hand = G.hands[G.turn];
  const index = hand.indexOf(asHeld(card));
  if (index < 0 || !plays(hand[index], G.top)) return INVALID_MOVE;
  hand.splice(index, 1);
  G.discards.push(asHeld(G.top));
  G.top = card;
  if (!hand.length) return events.endGame({ winner: G.turn });
  if (card[2] === "R") G.direction *= -1;
  advance(G);
  if (card[2] in PENALTY) draw(G, random, PENALTY[card[2]]);
  if ("STF".includes(card[2])) advance(G);
  findPlayer(G, random);
  events.endTurn({ next: String(G.turn) });
}

const uno = {
  name: "uno",
  setup,
  disableUndo: true,
  moves: { play: { move: play, client: false } },
  turn: { order: { first: ({ G }) => G.turn, next: ({ G }) => G.turn } },
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID],
    top: G.top,
    counts: G.hands.map((hand) => hand.length),
  }),
};

const server = Server({ games: [uno], origins: false });
const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1" } });
console.log(`http://127.0.0.1:${appServer.address().port}`);
