// Shared by the scripts here, each run as: node GAME.js URL TRANSPORT [PNG...]
// TRANSPORT is websocket, polling or upgrade. CLIENT_PACKAGE names another socket.io-client.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const [url, transport] = process.argv.slice(2);
const { io } = createRequire(import.meta.url)(process.env.CLIENT_PACKAGE ?? "socket.io-client");
const TRANSPORTS = transport === "upgrade" ? ["polling", "websocket"] : [transport];
const engines = [];

/** A stock client that accounts for every one of the game's own events. */
export async function connect(namespace) {
  const socket = io(url + namespace, {
    transports: TRANSPORTS,
    forceNew: true,
    reconnection: false,
  });
  const { engine } = socket.io;
  engines.push(engine);
  assert.equal(engine.transport.name, TRANSPORTS[0]);
  const events = [];
  let wake = () => {};
  const client = {
    socket,
    async send(...event) {
      const ack = await new Promise((resolve) => socket.emit(...event, resolve));
      assert.equal(ack.ok, true, ack.message);
    },
    async next() {
      while (events.length === 0) await new Promise((resolve) => (wake = resolve));
      return events.shift();
    },
    /** The arguments of the next event, which must be `name`. */
    async one(name) {
      const [heard, ...args] = await client.next();
      assert.equal(heard, name);
      return args;
    },
    /** Exactly these come next. A bare name stands for an event without arguments. */
    async hears(...expected) {
      for (const event of expected) assert.deepEqual(await client.next(), [event].flat());
    },
  };
  socket.onAny((...event) => {
    if (event[0] === "room:seat") client.room = event[1].room;
    else events.push(event);
    wake();
  });
  socket.on("disconnect", (reason) => assert.equal(reason, "io client disconnect"));
  await new Promise((resolve, reject) => socket.on("connect", resolve).on("connect_error", reject));
  // Play starts at once, so the upgrade happens with events in flight.
  return client;
}

export async function allHear(clients, ...expected) {
  for (const client of clients) await client.hears(...expected);
}

/** Asks the test to move the server's clock. */
export function advance(seconds) {
  console.log(JSON.stringify({ advance: seconds }));
}

/** Exits: the test then checks that the server, too, has this room as over. */
export async function finish({ room }) {
  for (const engine of engines) {
    if (engine.transport.name !== TRANSPORTS.at(-1)) {
      await new Promise((resolve) => engine.once("upgrade", resolve));
    }
  }
  const used = [...new Set(engines.map((engine) => engine.transport.name))];
  process.stdout.write(`${JSON.stringify({ finished: room, used })}\n`, () => process.exit(0));
}
