// The helper's use of its socket. It works on socket.io-client 3.1 too, which has no emitWithAck.
import { GameError, refused } from "./errors.js";

/** @import { Socket } from "socket.io-client" */
/** @import { Ack } from "./index.js" */
/** @typedef {Extract<Ack, {ok: true}>} Accepted */

// Socket.IO's types of packet.
const DISCONNECT = 1;
const EVENTS = [2, 5];

export class Line {
  /**
   * Called ahead of the next packet, which a promise is not.
   * @type {(event: string, args: unknown[]) => void}
   */
  onAccepted = () => {};
  /** @type {Set<Promise<Accepted>>} */
  #unanswered = new Set();
  /** @type {Set<(error: GameError) => void>} */
  #waiting = new Set();

  /** @param {Socket} socket */
  constructor(socket) {
    this.socket = socket;
    socket.on("disconnect", (reason) => {
      this.#cut(new GameError("disconnected", `No answer came before the ${reason}.`));
    });
  }

  get isAsking() {
    return this.#unanswered.size > 0;
  }

  /**
   * Listens ahead of the program, and out of reach of its `socket.off`. Call it before the socket
   * connects.
   * @param {(event: string, ...args: any[]) => void} listener
   */
  onAny(listener) {
    this.socket.io.on("packet", ({ type, nsp, data }) => {
      if (EVENTS.includes(type) && nsp === this.#namespace) listener(data[0], ...data.slice(1));
    });
  }

  /**
   * @param {string} event
   * @param {(...args: any[]) => void} listener
   */
  on(event, listener) {
    this.onAny((name, ...args) => name === event && listener(...args));
  }

  /**
   * @param {string} event
   * @param {unknown[]} args
   * @returns {Promise<Accepted>}
   */
  ask(event, ...args) {
    // Socket.IO would buffer it, and send a stale move ahead of room:resume.
    if (!this.socket.connected) return Promise.reject(notSent(event));
    /** @type {Promise<Accepted>} */
    const answer = new Promise((resolve, reject) => {
      this.socket.emit(event, ...args, (/** @type {Ack} */ ack) => {
        this.#waiting.delete(reject);
        this.#unanswered.delete(answer);
        if (!ack.ok) return reject(refused(ack));
        this.onAccepted(event, args);
        resolve(ack);
      });
      this.#waiting.add(reject);
    });
    this.#unanswered.add(answer);
    return answer;
  }

  /** Resolves once no answer is due. */
  async answered() {
    while (this.isAsking) await Promise.allSettled(this.#unanswered);
  }

  /**
   * Resolves with whether the connection has lasted so long, and at once when it ends.
   * @param {number} ms
   * @returns {Promise<boolean>}
   */
  lasts(ms) {
    return new Promise((resolve) => {
      if (!this.socket.connected) return resolve(false);
      /** @param {GameError} [error] */
      const end = (error) => {
        clearTimeout(timer);
        this.#waiting.delete(end);
        resolve(!error);
      };
      const timer = setTimeout(() => end(), ms);
      this.#waiting.add(end);
    });
  }

  /**
   * Socket.IO has no call for this. A new socket would lack the program's listeners, and leave the
   * program with a dead one in its hands.
   * @param {string} namespace
   */
  moveTo(namespace) {
    const { socket } = this;
    const [left, wasConnected] = [this.#namespace, socket.connected];
    this.#cut(new GameError("disconnected", "The room has moved on to another game."));
    Object.assign(socket, { nsp: namespace, connected: false });
    if (socket.active) socket.connect();
    if (wasConnected) socket.io._packet({ type: DISCONNECT, nsp: left });
  }

  /** @returns {string} */
  get #namespace() {
    return Reflect.get(this.socket, "nsp");
  }

  /** @param {GameError} error */
  #cut(error) {
    for (const end of this.#waiting) end(error);
    this.#waiting.clear();
    this.#unanswered.clear();
  }
}

/** @param {string} event */
export function notSent(event) {
  return new GameError("disconnected", `${event} was not sent: there is no connection.`);
}
