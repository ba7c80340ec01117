// Opens, watches and follows rooms with the installed package: node following.js URL.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "gamenight-client";

const url = process.argv[2];
const clients = [];
const lost = [];

async function open(game = "tictactoe", options = {}) {
  const onSeatLost = (error) => lost.push(error.code);
  const client = await connect(url, game, { reconnectionDelay: 10, onSeatLost, ...options });
  clients.push(client);
  return client;
}
const next = (client, event, where = () => true) =>
  new Promise((resolve) => client.socket.on(event, (sent) => where(sent) && resolve(sent)));
const viewOf = (client, game) => next(client, "room:view", (view) => view.game === game);
const drop = (client) => client.socket.io.engine.close();

async function party() {
  const host = await open();
  const room = await host.createRoom({ private: true, options: { start: "host" } });
  await host.join({ name: "Host", room, bench: true });
  return { host, room };
}

async function opensAndListsRooms() {
  const [ann, quiz] = [await open("sketch"), await open("quiz")];
  const room = await ann.createRoom({ seats: 6, bots: ["random"] });
  await ann.join({ name: "Ann", room });
  const listed = { room, game: "sketch", phase: "waiting", seats: 6, taken: 2 };
  assert.deepEqual([await ann.rooms(), await quiz.rooms()], [[listed], []]);
  await assert.rejects(ann.createRoom({ seats: 99 }), { name: "GameError", code: "bad_request" });
  await assert.rejects(quiz.watch(room), ({ values }) => values.game === "sketch");
  assert.deepEqual([ann.view.room, ann.party.you, ann.isHost], [room, "Ann", true]);
  await ann.send("room:leave");
  assert.deepEqual([ann.view, ann.party, ann.isHost], [undefined, undefined, false]);
}

async function everybodyFollows(transports) {
  const { host, room } = await party();
  const [bo, screen, stays] = await Promise.all([
    open("tictactoe", { transports, reconnection: false }),
    open("tictactoe", { transports }),
    open("tictactoe", { follow: false }),
  ]);
  await bo.join({ name: "Bo", room });
  assert.equal((await stays.join({ name: "Cy", room, bench: true })).seat, null);
  assert.equal((await screen.watch(room)).you, null);
  drop(screen);
  await next(screen, "connect");
  await viewOf(screen, "tictactoe");

  // As a framework does when it takes a component away.
  for (const event of ["room:moved", "room:seat", "room:view"]) bo.socket.off(event);
  bo.socket.on("disconnect", () => lost.push("Bo's connection"));
  for (const game of ["mankomania", "connect4", "tictactoe", "tictactoe"]) {
    const views = [host, bo, screen].map((client) => viewOf(client, game));
    assert.deepEqual(await host.switchGame(game), { ok: true, room, game });
    assert.deepEqual([host.game, host.view.game], [game, game]);
    await Promise.all(views);
    await Promise.all([bo, screen].map((client) => client.send("room:ping")));
    assert.deepEqual([bo.game, bo.seat.room, screen.view.game], [game, room, game]);
  }
  assert.deepEqual([stays.game, stays.seat], ["tictactoe", undefined]);
  bo.socket.off("disconnect");

  // A call waits for the arrival, also with a listener that only looks on.
  const moved = next(host, "room:moved");
  await host.send("room:switch", { game: "quips" });
  await host.send("room:lock", { locked: true });
  assert.deepEqual([(await moved).game, host.game, host.party.locked], ["quips", "quips", true]);
}

async function aMissedSwitchIsCaughtUp() {
  const { host, room } = await party();
  const [bo, screen, reloaded] = await Promise.all([open(), open(), open()]);
  const borrowed = await open("uno");
  await bo.join({ name: "Bo", room });
  await screen.watch(room);
  const { token } = await reloaded.join({ name: "Cy", room, bench: true });
  const offline = next(host, "room:view", ({ people }) => people[1].online === false);
  for (const client of [bo, screen, reloaded]) client.close();
  await offline;
  await host.switchGame("uno");
  const views = [viewOf(bo, "uno"), viewOf(screen, "uno")];
  for (const client of [bo, screen]) client.socket.connect();
  await Promise.all(views);

  const claiming = borrowed.claim({ room, name: "Cy" });
  const asked = () => next(host, "room:party", ({ claims }) => claims.length);
  await asked();
  const askedAgain = asked();
  await host.switchGame("quiz");
  await askedAgain;
  const page = await open();
  const refused = assert.rejects(claiming, { name: "GameError" });
  assert.equal((await page.resume(token, { bench: true })).token, token);
  assert.deepEqual([page.game, borrowed.game], ["quiz", "quiz"]);
  await refused;
}

/** As the first release's docs say: after room:moved, connect to the new game and resume. */
async function aProgramThatMovesByItself(delay) {
  const { host, room } = await party();
  const [old, screen] = [await open(), await open()];
  await old.join({ name: "Bo", room });
  const watch = () => screen.send("room:watch", { room });
  screen.socket.on("connect", watch);
  await watch();
  drop(screen);
  await next(screen, "connect");
  await viewOf(screen, "tictactoe");
  const heard = new Set();
  old.socket.on("room:view", ({ game }) => heard.add(game));
  const arrived = next(old, "room:moved").then(async ({ game, token }) => {
    await delay(old);
    const client = await open(game);
    await client.resume(token);
    return client;
  });
  await host.switchGame("uno");
  const client = await arrived;
  await sleep(700); // Past the head start, when the old client would set out.
  await client.send("room:chat", { text: "Still here" });
  assert.deepEqual([old.seat, screen.game], [undefined, "tictactoe"]);
  return heard.has("uno");
}

async function aResumeTellsOfTheLastMoveAndTheBench() {
  let onResumed;
  const resumed = new Promise((resolve) => (onResumed = resolve));
  const ann = await open("tictactoe", { onResumed });
  const room = await ann.createRoom({ private: true, bots: ["random"] });
  const ticket = await ann.join({ name: "Ann", room });
  const { seq } = await ann.play(ann.view.legal[0]);
  drop(ann);
  assert.deepEqual(await resumed, { ...ticket, last_move: seq });
  assert.equal((await ann.resume(ticket.token, { bench: true })).last_move, seq);
  const bo = await open();
  await bo.join({ name: "Bo", room, bench: true });
  await ann.end();
  // Only somebody who can wait gives up their seat to the bench.
  const benched = next(ann, "room:seat", ({ seat }) => seat === null);
  await ann.send("room:decline");
  await bo.send("room:rematch");
  await benched;
}

async function aSpectatorHearsThatTheRoomHasClosed() {
  let onSeatLost;
  const closed = new Promise((resolve) => (onSeatLost = resolve));
  const [ann, screen] = [await open("telephone"), await open("telephone", { onSeatLost })];
  await screen.watch((await ann.join({ name: "Ann" })).room);
  await ann.send("room:leave");
  assert.equal((await closed).code, "no_such_room");
}

await Promise.all([
  opensAndListsRooms(),
  everybodyFollows(["polling"]),
  everybodyFollows(["websocket"]),
  aMissedSwitchIsCaughtUp(),
  aProgramThatMovesByItself(() => {}).then((heardNewGame) => assert.ok(!heardNewGame)),
  aProgramThatMovesByItself((old) => old.close()).then((heardNewGame) => assert.ok(!heardNewGame)),
  aProgramThatMovesByItself((old) => viewOf(old, "uno")),
  aResumeTellsOfTheLastMoveAndTheBench(),
  aSpectatorHearsThatTheRoomHasClosed(),
]);
assert.deepEqual(lost, []);
for (const client of clients) client.close();
