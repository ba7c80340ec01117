// Uses only what socket.io-client 3.1 has too, so neither emitWithAck nor timeout.
import { io } from "socket.io-client";
import { followChanges } from "./changes.js";
import { BUILT_IN } from "./games.js";
import { HeldMove } from "./pause.js";

/** @import { Socket } from "socket.io-client" */
/** @import { Ack, ConnectOptions, ErrorCode, Seat } from "./index.js" */

const LEAVING = ["room:leave", "room:watch"];
const LISTING_MS = 10_000;
const RETRY_MS = 1000;
const TEMPORARY = ["unavailable", "rate_limited"];

export class GameError extends Error {
  name = "GameError";

  /**
   * @param {ErrorCode | "disconnected"} code
   * @param {string} message
   * @param {string} [reason]
   */
  constructor(code, message, reason) {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}

/** @param {string} event */
function notSent(event) {
  return new GameError("disconnected", `${event} was not sent: there is no connection.`);
}

class Client {
  /** @type {Seat | undefined} */
  seat;
  /** @type {Set<(error: GameError) => void>} */
  #unanswered = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {number | undefined} */
  #phase;
  /** @type {{entry: object, resolve(seat: Seat): void, reject(error: GameError): void} | undefined} */
  #claim;
  #held;
  #leaving;
  #onSeatLost;

  /**
   * @param {Socket} socket
   * @param {string[]} leaving the events that give up a seat
   * @param {ConnectOptions["onSeatLost"]} onSeatLost
   */
  constructor(socket, leaving, onSeatLost) {
    this.socket = socket;
    this.#leaving = leaving;
    this.#onSeatLost = onSeatLost;
    this.#held = new HeldMove(socket);
    socket.on("connect", () => (this.#claim ? this.#askForPlace() : this.#takeSeatBack()));
    socket.on("room:seat", (seat) => {
      this.seat = seat;
      this.#claim?.resolve(seat);
      this.#claim = undefined;
    });
    socket.on("room:view", (view) => {
      this.#phase = view.table?.phase?.number;
    });
    socket.on("room:moved", ({ game }) => {
      this.seat = undefined;
      const message = `The room has moved on to ${game}: connect there, and claim again.`;
      this.#giveUpClaim(new GameError("no_such_room", message, "other_game"));
    });
    socket.on("ERROR", (message, code) => {
      if (code === "replaced" || code === "kicked") this.#lose(new GameError(code, message));
      // Otherwise it may be the answer to another event.
      if (!this.#unanswered.size) this.#giveUpClaim(new GameError(code, message));
    });
    socket.io.on("reconnect_failed", () => {
      this.#giveUpClaim(new GameError("disconnected", "The server has not come back."));
    });
    socket.on("disconnect", (reason) => {
      clearTimeout(this.#retry);
      const error = new GameError("disconnected", `No answer came before the ${reason}.`);
      for (const reject of this.#unanswered) reject(error);
      this.#unanswered.clear();
      this.#held.drop(error);
      const reconnects = socket.io.reconnection() && !reason.startsWith("io ");
      if (!reconnects) this.#giveUpClaim(error);
    });
  }

  /**
   * @param {string} event
   * @param {unknown[]} args
   * @returns {Promise<Ack>}
   */
  send(event, ...args) {
    const attempt = () => this.#ask(event, args);
    return event.startsWith("room:") ? attempt() : this.#held.make(attempt);
  }

  /**
   * @param {string} event
   * @param {unknown[]} args
   * @returns {Promise<Ack>}
   */
  #ask(event, args) {
    return new Promise((resolve, reject) => {
      // Socket.IO would buffer it, and send a stale move ahead of room:resume.
      if (!this.socket.connected) throw notSent(event);
      this.#unanswered.add(reject);
      this.socket.emit(event, ...args, (/** @type {Ack} */ ack) => {
        this.#unanswered.delete(reject);
        if (!ack.ok) return reject(new GameError(ack.error, ack.message, ack.reason));
        if (this.#leaving.includes(event)) this.seat = undefined;
        resolve(ack);
      });
    });
  }

  /**
   * @param {[string, ...unknown[]]} move
   * @param {unknown[]} blanks
   */
  play(move, ...blanks) {
    return this.send(...move, ...blanks);
  }

  /** @param {string} team */
  chooseTeam(team) {
    return this.send("room:team", { team });
  }

  endPause() {
    return this.send("room:next", { number: this.#phase });
  }

  pause(paused = true) {
    return this.send("room:pause", { paused });
  }

  end() {
    return this.send("room:end");
  }

  /**
   * @param {string} to
   * @param {string} [name]
   */
  rename(to, name) {
    return this.send("room:rename", { to, name });
  }

  /** @param {string} name */
  approve(name, approved = true) {
    return this.send("room:approve", { name, approved });
  }

  /**
   * @param {{name: string, room: string}} entry
   * @returns {Promise<Seat>}
   */
  claim(entry) {
    this.#giveUpClaim(new GameError("not_seated", "Another claim has replaced this one."));
    return new Promise((resolve, reject) => {
      if (!this.socket.connected) throw notSent("room:claim");
      this.#claim = { entry, resolve, reject };
      this.#askForPlace();
    });
  }

  /** @param {{name: string, room?: string, team?: string, language?: string}} entry */
  join(entry) {
    return this.#enter("room:join", entry);
  }

  /**
   * @param {string} token
   * @param {{language?: string}} options
   */
  resume(token, { language } = {}) {
    return this.#enter("room:resume", { token, language });
  }

  close() {
    this.#giveUpClaim(new GameError("disconnected", "The client was closed."));
    this.socket.close();
  }

  /**
   * @param {string} event
   * @param {object} entry
   * @returns {Promise<Seat>}
   */
  async #enter(event, entry) {
    const { room, seat, token } = /** @type {Ack & Seat} */ (await this.send(event, entry));
    return { room, seat, token };
  }

  #takeSeatBack() {
    if (!this.seat) return;
    this.resume(this.seat.token).catch((/** @type {GameError} */ error) => {
      // The next connection tries again.
      if (!this.socket.connected) return;
      if (TEMPORARY.includes(error.code)) {
        this.#retry = setTimeout(() => this.#takeSeatBack(), RETRY_MS);
      } else if (error.code !== "already_seated") this.#lose(error);
    });
  }

  #askForPlace() {
    const claim = this.#claim;
    if (!claim) return;
    this.send("room:claim", claim.entry).catch((/** @type {GameError} */ error) => {
      // The next connection tries again.
      if (!this.socket.connected || claim !== this.#claim) return;
      if (TEMPORARY.includes(error.code)) {
        this.#retry = setTimeout(() => this.#askForPlace(), RETRY_MS);
      } else this.#giveUpClaim(error);
    });
  }

  /** @param {GameError} error */
  #giveUpClaim(error) {
    this.#claim?.reject(error);
    this.#claim = undefined;
  }

  /** @param {GameError} error */
  #lose(error) {
    if (!this.seat) return;
    this.seat = undefined;
    this.#held.drop(error);
    this.#onSeatLost?.(error);
  }
}

/**
 * The server's entry for a game. Undefined if its list cannot be read: `fetch` knows nothing of
 * Socket.IO's options for certificates and proxies.
 * @param {string} base
 * @param {string} game
 */
async function findOnServer(base, game) {
  /** @type {{id: string, namespace: string}[] | undefined} */
  const games = await fetch(`${base}/api/games`, { signal: AbortSignal.timeout(LISTING_MS) })
    .then(async (response) => (await response.json()).games)
    .catch(() => undefined);
  if (!Array.isArray(games)) return undefined;
  const listed = games.find(({ id }) => id === game);
  if (listed) return listed;
  throw new TypeError(`No game "${game}". Choose from ${games.map(({ id }) => id).join(", ")}.`);
}

/**
 * The caller's own `auth` comes before the environment's password. A browser has no `process`.
 * @param {ConnectOptions["auth"]} auth
 * @param {string | undefined} password
 * @returns {ConnectOptions["auth"]}
 */
function handshake(auth, password) {
  const usual = { changes: true, password: globalThis.process?.env?.GAMENIGHT_PASSWORD };
  /** @param {object} [own] */
  const added = (own) => ({ ...usual, ...own, ...(password === undefined ? {} : { password }) });
  return typeof auth === "function" ? (send) => auth((own) => send(added(own))) : added(auth);
}

/**
 * @param {string | URL} url
 * @param {string} game
 * @param {ConnectOptions} options
 * @returns {Promise<Client>}
 */
export async function connect(url, game, { onSeatLost, password, ...options } = {}) {
  if (!/^(http|ws)s?:\/\//i.test(String(url))) {
    throw new TypeError(`"${url}" is not a server's address, such as http://localhost:8080.`);
  }
  const { origin, pathname } = new URL(url);
  const folder = pathname.replace(/\/$/, "");
  const builtIn = BUILT_IN.get(game);
  const found = builtIn ?? (await findOnServer(origin.replace(/^ws/, "http") + folder, game));
  // Socket.IO reads an address's path as the namespace, so a sub-path goes in `path`.
  const socket = io(origin + (found?.namespace ?? `/${game}`), {
    path: `${folder}/socket.io/`,
    forceNew: true,
    ...options,
    auth: handshake(options.auth, password),
    autoConnect: false,
  });
  followChanges(socket);
  socket.connect();
  const client = new Client(socket, [...LEAVING, ...(builtIn?.leaving ?? [])], onSeatLost);
  return new Promise((resolve, reject) => {
    /** @param {Error} error */
    const fail = (error) => {
      socket.close();
      const what = found ? "Cannot connect to" : `No game "${game}" answers at`;
      reject(new GameError("disconnected", `${what} ${url}: ${error.message}`));
    };
    socket.once("connect_error", fail).once("connect", () => {
      socket.off("connect_error", fail);
      resolve(client);
    });
  });
}
