import assert from "node:assert/strict";
import { allHear, connect, finish } from "./client.js";

const players = [await connect("/uno"), await connect("/uno"), await connect("/uno")];
await players[0].send("CG", "3");
await players[0].hears("OK");
const { room } = players[0];
for (const taken of [1, 2]) {
  await players[taken].send("RR");
  await players[taken].send("JG", room);
  await players[taken].hears(["RL", `${room}-${taken}-3`], "OK");
}
for (const [index, player] of players.entries()) await player.hears(["GS", `${room}-${index + 1}`]);

for (;;) {
  for (const player of players) {
    player.hand = (await player.one("PC"))[0].match(/[RBGYW]-./g);
    [player.round] = await player.one("RI");
    assert.equal(player.round, players[0].round);
  }
  const [colour, value, seat, ...counts] = players[0].round.split("-");
  assert.equal(counts.join(), players.map(({ hand }) => hand.length).join());

  const mover = players[seat - 1];
  const card = mover.hand.find((held) => ["W", colour].includes(held[0]) || held[2] === value);
  const uno = Number(mover.hand.length === 2);
  await mover.send("SC", `${room}-${seat}-${card.replace("W", "B")}-${uno}`);
  await mover.hears("OK");
  if (mover.hand.length === 1) {
    await allHear(players, ["GO", seat]);
    break;
  }
}
await finish(players[0]);
