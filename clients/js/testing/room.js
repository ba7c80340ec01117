// A room under test: its opponents, a spectator, and the waits.
import { createRoom } from "../api.js";
import { connect } from "../client.js";
import { follow } from "./opponent.js";
import { readTrace, section } from "./output.js";
import { Recording } from "./recording.js";

/** @import { Socket } from "socket.io-client" */
/** @import { Client, OwnGame, RoomView } from "../index.js" */
/** @import { RoomPlan, Script } from "./index.js" */
/** @import { Output } from "./output.js" */

// The same test sees the same game, and nobody is moved for at a breakpoint.
const OPTIONS = { seed: "test", turn_seconds: 0, bot_delay: 0 };

export class Room {
  code = "";
  /** @type {RoomView | undefined} */
  #view;
  /** @type {Recording | undefined} */
  #spectator;
  /** @type {Socket[]} */
  #sockets = [];
  /** @type {Client<OwnGame>[]} */
  #clients = [];
  /** @type {Set<() => void>} */
  #waits = new Set();
  /** @type {{error: Error, reported: boolean} | undefined} */
  #failure;
  #closed = false;
  #url;
  #game;
  #output;
  #outputStart = 0;
  #timeout;

  /**
   * @param {string} url
   * @param {string} game
   * @param {Output} output
   * @param {number} timeout
   */
  constructor(url, game, output, timeout) {
    this.#url = url;
    this.#game = game;
    this.#output = output;
    this.#timeout = timeout;
  }

  /**
   * @param {RoomPlan<OwnGame>} plan
   * @param {string | undefined} password
   */
  async open({ seat = 1, opponents = [], options, ...plan }, password) {
    if (!(Number.isInteger(seat) && seat >= 1 && seat <= opponents.length + 1)) {
      throw new RangeError(`seat takes 1 to ${opponents.length + 1}: opponents sit before it.`);
    }
    if (!opponents.every((script) => Array.isArray(script) || typeof script === "function")) {
      throw new TypeError("Each of opponents is a list of moves or a function.");
    }
    const others = opponents.length + (plan.bots?.length ?? 0);
    const seats = plan.seats ?? (others ? others + 1 : undefined);
    if (seats && seats <= others) {
      throw new RangeError(`${others} opponents and bots leave none of ${seats} seats free.`);
    }
    const setup = { game: this.#game, seats, password, options: { ...OPTIONS, ...options } };
    this.code = await createRoom(this.#url, { ...plan, ...setup });

    const spectator = await this.#connect();
    this.#spectator = new Recording(spectator.socket, this);
    spectator.socket.on("room:view", (view) => {
      this.#view = /** @type {RoomView} */ (view);
      this.changed();
    });
    await spectator.send("room:watch", { room: this.code });
    this.#outputStart = this.#output.size;

    // Seats go by arrival, so the later opponents wait for the client under test.
    const unseated = [...opponents.entries()];
    for (const each of unseated.splice(0, seat - 1)) await this.#seatOpponent(...each);
    this.#seatLast(spectator, unseated).catch((error) => this.#fail("Seating", error));
  }

  /** @param {Socket} socket */
  record(socket) {
    this.#sockets.push(socket);
    return new Recording(socket, this);
  }

  /** @param {{name: string, team?: string, language?: string}} entry */
  async join(entry) {
    const client = await this.#connect();
    const recording = new Recording(client.socket, this);
    await client.join({ ...entry, room: this.code });
    return Object.assign(client, { waitFor: recording.waitFor.bind(recording) });
  }

  /** @param {Parameters<Recording["waitFor"]>} wanted */
  waitFor(...wanted) {
    return this.#spectator?.waitFor(...wanted);
  }

  /** @param {{timeout?: number}} options */
  async endPause({ timeout } = {}) {
    const paused = () => (this.#view?.table?.phase?.pause ? this.#view : undefined);
    const view = await this.until(paused, "a pause", timeout);
    const host = this.#clients.find(({ seat }) => seat?.seat === view.host);
    if (!host) throw new Error("The host is the client under test: let it send room:next.");
    await host.send("room:next", { number: view.table?.phase?.number });
    const over = () => this.#view?.table?.phase?.number !== view.table?.phase?.number;
    await this.until(over, "the end of the pause", timeout);
  }

  /** @param {{timeout?: number}} options */
  result({ timeout } = {}) {
    return this.until(() => this.#view?.result, "the end of the match", timeout);
  }

  report() {
    const output = this.#output.read(this.#outputStart);
    const { sent, refused, errors } = readTrace(output, this.code);
    const seats = this.#view?.seats.map(({ name, online, bot }, index) => {
      const who =
        name === null ? "empty" : JSON.stringify(name) + (online || bot ? "" : " offline");
      return `${index + 1} ${who}`;
    });
    return [
      section("Refused", refused),
      section("Sent", sent),
      section("Room", [`${this.code}, ${this.#view?.phase}; seats: ${seats?.join(", ")}`]),
      ...(errors.length ? [section("Server", errors)] : []),
    ].join("\n");
  }

  async close() {
    this.#closed = true;
    for (const socket of this.#sockets.splice(0)) socket.close();
    this.changed();
    if (!this.#failure || this.#failure.reported) return;
    this.#failure.reported = true;
    const { message, cause } = this.#failure.error;
    throw new Error(`${message}\n${this.report()}`, { cause });
  }

  /** Has the waits look again. */
  changed() {
    for (const wake of this.#waits) wake();
    this.#waits.clear();
  }

  /**
   * @template Found
   * @param {() => Found | null | undefined} find
   * @param {string} awaited
   * @param {number} timeout
   * @param {() => string[]} details for the failure
   */
  async until(find, awaited, timeout = this.#timeout, details = () => []) {
    /** @param {string} what */
    const failure = (what) => [what, ...details(), this.report()].join("\n");
    let late = false;
    const expire = () => {
      late = true;
      this.changed();
    };
    const timer = setTimeout(expire, Math.min(timeout, 2 ** 31 - 1));
    try {
      for (;;) {
        if (this.#failure) {
          this.#failure.reported = true;
          const { message, cause } = this.#failure.error;
          throw new Error(failure(`${message}\n${section("Awaited", [awaited])}`), { cause });
        }
        const found = find();
        if (found) return found;
        if (late) throw new Error(failure(`Waited ${timeout} ms for ${awaited}.`));
        if (this.#closed) throw new Error(failure(`The room closed during a wait for ${awaited}.`));
        await new Promise((resolve) => this.#waits.add(() => resolve(undefined)));
      }
    } finally {
      clearTimeout(timer);
    }
  }

  async #connect() {
    // Scripts and waits are for one game.
    const options = { transports: ["websocket"], reconnection: false, follow: false };
    const client = await connect(this.#url, this.#game, options);
    this.#sockets.push(client.socket);
    if (this.#closed) client.close();
    const typed = /** @type {Client<OwnGame>} */ (/** @type {unknown} */ (client));
    this.#clients.push(typed);
    return typed;
  }

  /**
   * @param {Client<OwnGame>} spectator
   * @param {[number, Script<OwnGame>][]} opponents
   */
  async #seatLast(spectator, opponents) {
    const free = () => this.#view?.seats.filter(({ name }) => name === null).length ?? Infinity;
    while (free() > opponents.length) {
      await new Promise((resolve) => spectator.socket.once("room:view", resolve));
    }
    for (const each of opponents) await this.#seatOpponent(...each);
  }

  /**
   * @param {number} index
   * @param {Script<OwnGame>} script
   */
  async #seatOpponent(index, script) {
    const name = `Opponent ${index + 1}`;
    const client = await this.#connect();
    follow(client, script).catch((error) => this.#fail(`The script of ${name}`, error));
    await client.join({ name, room: this.code });
  }

  /**
   * @param {string} what
   * @param {unknown} cause
   */
  #fail(what, cause) {
    if (this.#closed) return;
    const why = cause instanceof Error ? cause.message : cause;
    this.#failure ??= { error: new Error(`${what} failed: ${why}`, { cause }), reported: false };
    this.changed();
  }
}
