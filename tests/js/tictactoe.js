import assert from "node:assert/strict";
import { connect, finish } from "./client.js";

const player = await connect("/tictactoe");
const tally = { wins: 0, losses: 0, ties: 0 };
let cells = Array(9).fill("");

while (tally.wins < 3 && tally.losses < 3) {
  cells[cells.indexOf("")] = "x";
  await player.send("BOARD", cells);
  const [reply] = await player.one("BOARD");
  const added = cells.flatMap((cell, index) => (cell === reply[index] ? [] : [reply[index]]));
  const letter = reply[9];
  assert.deepEqual(added, letter === "w" || letter === "t" ? [] : ["o"]);
  cells = letter ? Array(9).fill("") : reply;
  if (letter) {
    tally[{ w: "wins", l: "losses", t: "ties" }[letter]] += 1;
    await player.hears(["SCORE", tally]);
  }
}
await player.hears(["GAME_OVER", { won: tally.wins === 3 }]);
await finish(player);
