// Uses the installed package at a server that hosts Connect Four: node own_game.js URL.
import assert from "node:assert/strict";
import { connect } from "gamenight-client";

const url = process.argv[2];
const options = { rejectUnauthorized: false };
const asked = [];
const realFetch = fetch;
globalThis.fetch = (address, more) => {
  asked.push(address);
  return realFetch(address, more);
};

(await connect(url, "uno", options)).close();
assert.deepEqual(asked, []);
await assert.rejects(connect(url, "chess", options), /No game "chess"/);

const game = await connect(url, "connect4", options);
assert.equal(asked.at(-1), `${url}/api/games`);
const over = new Promise((resolve) => {
  game.socket.on("room:view", ({ legal, result }) => {
    if (legal[0]) game.play(legal[0]);
    if (result) resolve(result);
  });
});
await game.join({ name: "Ann" });
await game.send("room:add_bot", {});
assert.ok(Array.isArray((await over).winners));
await game.send("room:leave");
game.close();
