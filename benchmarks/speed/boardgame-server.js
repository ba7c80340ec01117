// UNO on boardgame.io, set up to be cheap: storage in memory, no undo, no credentials.
import { createRequire } from "node:module";
import { SEATS } from "./cards.js";
import { deal, play } from "./uno.js";

// Its entry points are folders, which only require() resolves.
const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

function move({ G, random, events }, card) {
  const outcome = play(G, card, { shuffle: random.Shuffle });
  if (outcome === "refused") return INVALID_MOVE;
  if (outcome === "won") events.endGame({ winner: G.turn });
  else events.endTurn({ next: String(G.turn) });
}

const uno = {
  name: "uno",
  setup: ({ random }) => deal(SEATS, { shuffle: random.Shuffle }),
  disableUndo: true,
  moves: { play: { move, client: false } },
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
