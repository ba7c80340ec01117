// Has events refused for the installed package: node retrying.js URL. See `refusing` in the test.
import assert from "node:assert/strict";
import { connect } from "gamenight-client";

const url = process.argv[2];
const TOO_FAST = { code: "rate_limited", reason: "too_fast" };
const LOST = { code: "unavailable", reason: "between_servers" };
// They outlast the test, so a move that rejects was not merely tried until the patience ran out.
const ALWAYS = Array(100).fill(TOO_FAST);
const clients = [];

async function open(game, options) {
  const client = await connect(url, game, options);
  clients.push(client);
  const ask = (...event) => new Promise((resolve) => client.socket.emit(...event, resolve));
  return Object.assign(client, {
    refuse: (event, ...refusals) => ask("test:refuse", event, refusals),
    count: async (event) => (await ask("test:count", event)).count,
  });
}

async function table(game, names, options) {
  const players = await Promise.all(names.map(() => open(game, options)));
  const room = await players[0].createRoom({ seats: names.length, private: true });
  for (const [at, name] of names.entries()) await players[at].join({ name, room });
  await players[0].send("room:ping");
  return players;
}
const duel = (options) => table("tictactoe", ["Ann", "Bo"], options);
const refusal = (client) => new Promise((resolve) => client.socket.once("ERROR", resolve));

async function aRefusedMoveIsMadeOnce(refused, sent) {
  const [ann] = await duel();
  await ann.refuse("BOARD", refused);
  const { seq } = await ann.play(ann.view.legal[4]);
  assert.deepEqual([seq, ann.view.state.cells.join("")], [ann.view.seq, "x"]);
  assert.equal(await ann.count("BOARD"), sent);
}

async function aLaterMoveTakesItsPlace() {
  const [ann] = await duel();
  const [first, second] = ann.view.legal;
  await ann.refuse("BOARD", TOO_FAST, TOO_FAST, TOO_FAST);
  const [other, ...same] = [first, second, second].map((move) => ann.play(move));
  await assert.rejects(other, TOO_FAST);
  assert.deepEqual(await same[0], await same[1]);
  assert.deepEqual([ann.view.state.cells[1], await ann.count("BOARD")], ["x", 4]);
}

async function aMoveForAnEarlierPositionIsDropped() {
  const [ann, bo] = await duel();
  await ann.refuse("BOARD", ...ALWAYS);
  const stale = assert.rejects(ann.play(ann.view.legal[0]), TOO_FAST);
  await refusal(ann);
  await ann.end();
  await Promise.all([ann.send("room:rematch"), bo.send("room:rematch"), stale]);
}

async function othersMovesInAPhaseDoNotMakeItStale() {
  const [ann, bo] = await table("quips", ["Ann", "Bo", "Cy"]);
  await ann.refuse("write", ...ALWAYS);
  const written = ann.play(ann.view.legal[0], "A tent");
  await refusal(ann);
  const { seq } = await bo.send("write", "A cat");
  await ann.refuse("write");
  assert.ok((await written).seq > seq);
}

async function aPublishedClientIsRetriedUnlessItCannotTell() {
  const ann = await open("tictactoe");
  const board = (cells) =>
    new Promise((resolve) => ann.socket.once("BOARD", resolve).emit(...cells));
  const cells = await board(["BOARD", ["x", ...Array(8).fill("")]]);
  cells[cells.indexOf("")] = "x";
  await ann.refuse("BOARD", LOST);
  await assert.rejects(ann.send("BOARD", cells), LOST);
  await ann.refuse("BOARD", TOO_FAST);
  await ann.send("BOARD", cells);
  assert.equal(await ann.count("BOARD"), 4);
}

async function itGivesUp() {
  const [ann] = await duel({ patience: 100 });
  await ann.refuse("BOARD", ...ALWAYS);
  await assert.rejects(ann.play(ann.view.legal[0]), TOO_FAST);
  const [bo] = await duel();
  await bo.refuse("BOARD", ...ALWAYS);
  const closed = assert.rejects(bo.play(bo.view.legal[0]), TOO_FAST);
  await bo.send("room:ping");
  bo.close();
  await closed;
}

async function aRoomsEventIsRetriedOnlyForTheConnectionsRate() {
  const [ann] = await duel();
  await ann.refuse("room:rename", TOO_FAST);
  await ann.rename("Annie");
  await ann.refuse("room:pause", TOO_FAST);
  await Promise.all([assert.rejects(ann.pause(), TOO_FAST), ann.pause(false)]);
  assert.deepEqual([ann.party.you, ann.view.paused], ["Annie", false]);
  await ann.refuse("room:chat", LOST);
  await assert.rejects(ann.send("room:chat", { text: "Once" }), LOST);
}

await Promise.all([
  aRefusedMoveIsMadeOnce(TOO_FAST, 2),
  aRefusedMoveIsMadeOnce({ code: "unavailable", reason: "server_failed" }, 2),
  aRefusedMoveIsMadeOnce(LOST, 2),
  aRefusedMoveIsMadeOnce({ ...LOST, made: true }, 1),
  aLaterMoveTakesItsPlace(),
  aMoveForAnEarlierPositionIsDropped(),
  othersMovesInAPhaseDoNotMakeItStale(),
  aPublishedClientIsRetriedUnlessItCannotTell(),
  itGivesUp(),
  aRoomsEventIsRetriedOnlyForTheConnectionsRate(),
]);
for (const client of clients) client.close();
