// Uses the installed package: node helper.js URL. It prints a line to have the server restarted.
import assert from "node:assert/strict";
import { connect, GameError } from "gamenight-client";

const url = process.argv[2];
const next = (client, event) => new Promise((resolve) => client.socket.once(event, resolve));

async function player() {
  let onSeatLost;
  const lost = new Promise((resolve) => (onSeatLost = resolve));
  // The test's nginx has a self-signed certificate.
  const options = { onSeatLost, reconnectionDelay: 20, rejectUnauthorized: false };
  return Object.assign(await connect(url, "uno", options), { lost });
}

await assert.rejects(connect(url, "chess"), /No game "chess"/);
await assert.rejects(connect("localhost:8080", "uno"), /not a server's address/);
await assert.rejects(connect(`${url}/nowhere`, "uno", { rejectUnauthorized: false }), {
  code: "disconnected",
});

const [ann, ben] = [await player(), await player()];
const seat = await ann.join({ name: "Ann" });
assert.deepEqual(ann.seat, seat);
const { room } = seat;
await assert.rejects(ben.join({ room, name: "ann" }), (error) => {
  return error instanceof GameError && error.code === "name_taken";
});

// Listeners hear whole views, and after a missed change the whole comes again.
const heard = new Set();
ann.socket.onAny((name) => heard.add(name));
const loseOne = (packet) => {
  if (packet.data?.[0] !== "room:change") return;
  if (!heard.has("lost")) packet.data = ["lost"];
};
const listeners = [...ann.socket.io.listeners("packet")];
ann.socket.io.off("packet");
for (const listener of [loseOne, ...listeners]) ann.socket.io.on("packet", listener);
const [whole, resumed] = [next(ann, "room:view"), next(ann, "room:seat")];
await ben.join({ room, name: "Ben" });
assert.deepEqual(await resumed, seat);
assert.deepEqual(
  (await whole).people.map(({ name }) => name),
  ["Ann", "Ben"],
);
assert.ok(heard.has("lost") && heard.has("room:view"));

await ben.send("room:leave");
assert.equal(ben.seat, undefined);
await ann.send("room:kick", { seat: (await ben.join({ room, name: "Ben" })).seat });
assert.equal((await ben.lost).code, "kicked");
await ben.send("JG", room);
await ann.send("room:start");

// Both doors' seats come back after a restart.
const back = [next(ann, "room:seat"), next(ben, "room:seat")];
const dropped = next(ann, "disconnect").then(() => ann.send("DC"));
console.log("restart");
await assert.rejects(dropped, { code: "disconnected" });
assert.deepEqual(await Promise.all(back), [seat, ben.seat]);
await assert.rejects(ben.send("DC"), { code: "not_your_turn" });
const { seq } = await ann.play(["DC"]);
assert.ok(seq > 0);

const phone = await player();
await assert.rejects(phone.resume(seat.token, { language: "no tag" }), { code: "bad_request" });
assert.deepEqual(await phone.resume(seat.token, { language: "ko" }), { ...seat, last_move: seq });
assert.equal((await ann.lost).code, "replaced");
assert.equal(ann.seat, undefined);

// A seat that went while the connection was down is reported.
// Until its engine has closed, version 3 would hand what that hears to the next connection.
const away = new Promise((resolve) => phone.socket.io.engine.once("close", resolve));
phone.close();
await away;
await ann.resume(seat.token);
await ben.send("room:leave");
await ann.send("room:leave");
await ann.join({ name: "Ann" });
phone.socket.connect();
assert.equal((await phone.lost).code, "unknown_token");

const unanswered = ben.send("RR");
for (const client of [ben, ann, phone]) client.close();
await assert.rejects(unanswered, { code: "disconnected" });
