// Phones that are light enough for one driver to hold 10,000.
import { EventEmitter, once } from "node:events";
import { WebSocket } from "ws";

/** The app's rule, from web/src/net/line.ts: it pings when it has heard nothing for this long. */
export const PING_MS = 1500;
/** The app gives up a connection whose ping has waited this long. */
export const PATIENCE_MS = 3000;
export const TICK_MS = 500;

// A packet's first byte is its Engine.IO type, and a message's second is its Socket.IO type.
const [PING, MESSAGE] = Buffer.from("24");
const [CONNECT, EVENT, ACK] = Buffer.from("023");

/** Speaks just enough Socket.IO to ask for changes and get acks. It reads no event. */
export class BareSocket extends EventEmitter {
  acks = new Map();
  nextAck = 0;
  /** When the last event came. */
  heardAt = 0;

  async connect(url, namespace, fail) {
    this.namespace = namespace;
    const address = `${url.replace("http", "ws")}/socket.io/?EIO=4&transport=websocket`;
    this.ws = new WebSocket(address, { perMessageDeflate: false, skipUTF8Validation: true });
    this.ws.on("error", (error) => fail(error.message));
    this.ws.on("close", () => fail("disconnected"));
    await once(this.ws, "message");
    this.ws.on("message", (packet) => this.read(packet, fail));
    this.ws.send(`40${namespace},{"changes":true}`);
    await once(this, "connect");
    return this;
  }

  read(packet, fail) {
    this.heard?.();
    if (packet[0] === PING) this.ws.send("3");
    if (packet[0] !== MESSAGE) return;
    if (packet[1] === EVENT) this.heardAt = performance.now();
    else if (packet[1] === CONNECT) this.emit("connect");
    else if (packet[1] !== ACK) fail(`turned away: ${packet}`);
    else {
      const text = packet.toString("utf8", `43${this.namespace},`.length);
      const id = Number.parseInt(text, 10);
      this.acks.get(id)(JSON.parse(text.slice(text.indexOf("[")))[0]);
      this.acks.delete(id);
    }
  }

  call(event, answered) {
    this.acks.set(this.nextAck, answered);
    this.ws.send(`42${this.namespace},${this.nextAck++}${JSON.stringify(event)}`);
  }
}

/** The official client behind the same face, for the one phone of a room that decodes. */
export class DecodingSocket {
  heardAt = 0;

  constructor(socket) {
    this.socket = socket;
    socket.io.engine.on("packet", () => this.heard?.());
    socket.on("room:view", () => {
      this.heardAt = performance.now();
    });
  }

  call(event, answered) {
    this.socket.emit(...event, answered);
  }
}

/** Keeps a connection alive as the app does. `watcher` hears of each ack, refusal and drop. */
export class Phone {
  unanswered = 0;
  quiet = 0;
  waited = 0;

  constructor(socket, watcher) {
    this.socket = socket;
    this.watcher = watcher;
    socket.heard = () => {
      this.quiet = 0;
    };
  }

  call(event, then) {
    const sentAt = performance.now();
    this.unanswered += 1;
    this.socket.call(event, (answer) => {
      this.unanswered -= 1;
      this.quiet = 0;
      this.waited = 0;
      this.watcher.acked(event[0], performance.now() - sentAt);
      if (!answer.ok) this.watcher.fail(`${event[0]} was refused: ${answer.message}`);
      then?.();
    });
  }

  tick() {
    this.quiet += TICK_MS;
    if (this.unanswered) {
      this.waited += TICK_MS;
      if (this.waited === PATIENCE_MS) this.watcher.fail("the app would have given up");
    } else if (this.quiet >= PING_MS) this.call(["room:ping"]);
  }
}
