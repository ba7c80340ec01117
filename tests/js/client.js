// Shared by the scripts here, each run as: node GAME.js URL TRANSPORT [PNG...]
import assert from "node:assert/strict";
import { io } from "socket.io-client";

const [url, transport] = process.argv.slice(2);

/** A stock client that accounts for every one of the game's own events. */
export async function connect(namespace) {
  const socket = io(url + namespace, {
    transports: [transport],
    forceNew: true,
    reconnection: false,
  });
  const events = [];
  let wake = () => {};
  const client = {
    socket,
    async send(...event) {
      const ack = await socket.emitWithAck(...event);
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
  assert.equal(socket.io.engine.transport.name, transport);
  return client;
}

export async function allHear(clients, ...expected) {
  for (const client of clients) await client.hears(...expected);
}

/** Asks the test to move the server's clock. */
export function advance(seconds) {
  console.log(JSON.stringify({ advance: seconds }));
}

/** Exits at once: the test then checks that the server, too, has this room as over. */
export function finish({ room }) {
  process.stdout.write(`${JSON.stringify({ finished: room })}\n`, () => process.exit(0));
}
