import assert from "node:assert/strict";
import { allHear, connect, finish } from "./client.js";

const clients = [];
const ids = [];
while (clients.length < 4) {
  const client = await connect("/");
  clients.push(client);
  ids.push(client.socket.id);
  await client.send("JOIN_ROOM", "");
  await allHear(clients, ["JOIN_ROOM", clients[0].room, ids]);
}
const { room } = clients[0];
const send = (id, event, ...args) => clients[ids.indexOf(id)].send(event, room, ...args);

async function next(expected) {
  const event = await clients[0].next();
  await allHear(clients.slice(1), event);
  if (expected) assert.equal(event[0], expected);
  return event;
}

const [, startedRoom, players] = await next("START_GAME");
assert.deepEqual([startedRoom, Object.keys(players)], [room, ids]);
const stocks = { HardSteel_PLC: 2, ShortCircuit_PLC: 0, DryOil_PLC: 0 };
for (const id of ids) await send(id, "CHOSE_STOCKS", stocks);
assert.deepEqual((await next("ROLE_THE_HIGHEST_DICE"))[1][ids[3]].stocks, stocks);

// Each roll knocks out the first of those still tied.
let event = "ROLE_THE_HIGHEST_DICE";
for (const id of ids) await send(id, event, id === ids[0] ? [1, 1] : [5, 6]);
event += "_AGAIN";
for (const out of [1, 2]) {
  const tied = (await next(event))[2].map(({ socket }) => socket);
  assert.deepEqual(tied, ids.slice(out));
  for (const id of tied) await send(id, event, id === tied[0] ? [1, 1] : [2, 2], tied.length);
}
const [, atStart, first] = await next("START_ROUND");
assert.deepEqual([first, atStart[first].yourTurn], [ids[3], true]);

const money = Object.fromEntries(ids.map((id) => [id, players[id].money]));
await send(first, "ROLE_THE_DICE", [3, 4]);
for (;;) {
  const [name, id, detail] = await next();
  if (name === "LOSE_MONEY") money[id] -= detail;
  if (name === "GET_MONEY") money[id] += detail;
  if (name === "CHOOSE_PATH" || name === "CHOOSE_LOT") await send(id, name, detail[0]);
  if (name === "NEXT_TURN") await send(id, "ROLE_THE_DICE");
  if (name === "WINNER") {
    assert.equal(money[id], Math.min(0, ...Object.values(money)));
    break;
  }
}
await finish(clients[0]);
