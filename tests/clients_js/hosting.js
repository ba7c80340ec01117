// Pauses, ends, renames, claims and approves with the installed package: node hosting.js URL.
import assert from "node:assert/strict";
import { connect } from "gamenight-client";

const url = process.argv[2];
const open = () => connect(url, "tictactoe", { reconnectionDelay: 10 });
const next = (client, event, where = () => true) =>
  new Promise((resolve) => client.socket.on(event, (sent) => where(sent) && resolve(sent)));

const [ann, bo, borrowed] = await Promise.all([open(), open(), open()]);
const annsTurn = () => next(ann, "room:view", ({ legal, paused }) => legal.length && !paused);
let turn = annsTurn();
const bosTurn = () => next(bo, "room:view", ({ legal, paused }) => legal.length && !paused);
const { room } = await ann.join({ name: "Ann" });
await bo.join({ name: "Bo", room });
await assert.rejects(bo.pause(), { code: "not_host", message: "Only the host can do that." });
await assert.rejects(bo.end(), { code: "not_host" });
await ann.pause();
const { legal } = await turn;
await assert.rejects(ann.play(legal[0]), { code: "illegal_move", reason: "paused" });
await ann.pause(false);
turn = bosTurn();
await ann.play(legal[0]);

// A move that the pause overtakes is made when it ends.
const overtaken = (await turn).legal[0];
await ann.pause();
const held = bo.play(overtaken);
await next(bo, "ERROR");
turn = annsTurn();
await ann.pause(false);
assert.equal((await held).ok, true);

// A client that answers every view moves once, however many views the pause brings.
const bosView = bosTurn();
await ann.play((await turn).legal[0]);
await bosView;
const answers = [];
const answer = ({ legal }) => legal[0] && answers.push(bo.play(legal[0]));
bo.socket.on("room:view", answer);
await ann.pause();
await ann.rename("Annie");
await bo.rename("Bob");
await bo.send("room:ping");
turn = annsTurn();
await ann.pause(false);
const annsMove = (await turn).legal[0];
const acks = await Promise.all(answers);
assert.deepEqual([acks.length, new Set(acks.map(({ seq }) => seq)).size], [4, 1]);
bo.socket.off("room:view", answer);

await assert.rejects(borrowed.claim({ room, name: "Bob" }), { code: "name_taken" });
const offline = next(ann, "room:view", ({ seats }) => !seats[1].online);
bo.close();
await offline;
const asked = () => next(ann, "room:party", ({ claims }) => claims.includes("Bob"));
const refused = assert.rejects(borrowed.claim({ room, name: "Bob" }), { code: "forbidden" });
await asked();
await ann.approve("Bob", false);
await refused;

// The claim outlasts a drop, and so does the place.
const claiming = borrowed.claim({ room, name: "Bob", device: "a borrowed phone" });
await asked();
await borrowed.send("room:ping");
borrowed.socket.io.engine.close();
await asked();
await ann.approve("Bob");
const place = await claiming;
borrowed.socket.io.engine.close();
assert.deepEqual([place.seat, await next(borrowed, "room:seat")], [2, place]);

turn = next(borrowed, "room:view", ({ legal }) => legal.length);
await ann.play(annsMove);
const tooLate = (await turn).legal[0];
await ann.pause();
const inVain = assert.rejects(borrowed.play(tooLate), { reason: "paused" });
await borrowed.send("room:ping");
const over = next(borrowed, "room:view", ({ result }) => result);
await ann.end();
await inVain;
assert.deepEqual((await over).result.reason, "ended");
ann.close();
borrowed.close();
