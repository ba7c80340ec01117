// Plays the show with the installed package and its testing helper: node party.js FILE PNG.
import assert from "node:assert/strict";
import { startServer } from "gamenight-client/testing";

const [file, hex] = process.argv.slice(2);
const png = Buffer.from(hex, "hex");
const server = await startServer({ flags: ["--game", file], timeout: 30_000 });
const script = [{ text: "Theirs" }, { picture: png }, { face: 2, count: 3 }, { type: "vote" }];
const room = await server.openRoom("sides", {
  opponents: [script],
  options: { reveal_seconds: 600, start: "host" },
});
const ann = await room.join({ name: "Ann", team: "Red", language: "de" });
await ann.chooseTeam("Blue");
await ann.waitFor("room:view", { where: ({ seats }) => seats.every(({ name }) => name) });
await ann.send("room:start");

for (const [index, blanks] of [["Mine"], [png], [2, 1], []].entries()) {
  const where = ({ legal, state }) => legal.length && state.played === index;
  const [view] = await ann.waitFor("room:view", { where });
  await assert.rejects(ann.endPause(), { code: "illegal_move" });
  await ann.play(view.legal[0], ...blanks);
  await ann.waitFor("room:view", { where: ({ table }) => table.phase.pause });
  await (index % 2 ? ann : room).endPause();
}
const [{ state, table, seats, you }] = await ann.waitFor("room:view", { where: (it) => it.result });
assert.deepEqual(Object.values(state.lines).sort(), ["Mine", "Theirs"]);
assert.equal(Object.keys(state.pictures).length, 2);
assert.equal(table.log.at(-1), "4 Runden sind vorbei.");
assert.equal(seats[you - 1].team, "Blue");
assert.deepEqual((await room.result()).scores, Object.values(state.points));
await server.stop();
