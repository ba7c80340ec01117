// Uses only what socket.io-client 3.1 has too, so neither emitWithAck nor timeout.
import { io } from "socket.io-client";
import { BUILT_IN } from "./games.js";

/** @import { Socket } from "socket.io-client" */
/** @import { Ack, ConnectOptions, ErrorCode, Seat } from "./index.js" */

const LEAVING = ["room:leave", "room:watch"];
const LISTING_MS = 10_000;
const RETRY_MS = 1000;

export class GameError extends Error {
  name = "GameError";

  /**
   * @param {ErrorCode | "disconnected"} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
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
    socket.on("connect", () => this.#takeSeatBack());
    socket.on("room:seat", (seat) => {
      this.seat = seat;
    });
    socket.on("room:view", (view) => {
      this.#phase = view.table?.phase?.number;
    });
    socket.on("room:moved", () => {
      this.seat = undefined;
    });
    socket.on("ERROR", (message, code) => {
      if (code === "replaced" || code === "kicked") this.#lose(new GameError(code, message));
    });
    socket.on("disconnect", (reason) => {
      clearTimeout(this.#retry);
      const error = new GameError("disconnected", `No answer came before the ${reason}.`);
      for (const reject of this.#unanswered) reject(error);
      this.#unanswered.clear();
    });
  }

  /**
   * @param {string} event
   * @param {unknown[]} args
   * @returns {Promise<Ack>}
   */
  send(event, ...args) {
    return new Promise((resolve, reject) => {
      // Socket.IO would buffer it, and send a stale move ahead of room:resume.
      if (!this.socket.connected) {
        throw new GameError("disconnected", `${event} was not sent: there is no connection.`);
      }
      this.#unanswered.add(reject);
      this.socket.emit(event, ...args, (/** @type {Ack} */ ack) => {
        this.#unanswered.delete(reject);
        if (!ack.ok) return reject(new GameError(ack.error, ack.message));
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
      if (error.code === "unavailable" || error.code === "rate_limited") {
        this.#retry = setTimeout(() => this.#takeSeatBack(), RETRY_MS);
      } else if (error.code !== "already_seated") this.#lose(error);
    });
  }

  /** @param {GameError} error */
  #lose(error) {
    if (!this.seat) return;
    this.seat = undefined;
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
 * A password in the caller's own `auth` comes before the environment's. A browser has no `process`.
 * @param {ConnectOptions["auth"]} auth
 * @param {string | undefined} password
 * @returns {ConnectOptions["auth"]}
 */
function withPassword(auth, password) {
  const usual = globalThis.process?.env?.GAMENIGHT_PASSWORD;
  if (!(password ?? usual)) return auth;
  /** @param {object} [own] */
  const added = (own) => (password ? { ...own, password } : { password: usual, ...own });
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
    auth: withPassword(options.auth, password),
    autoConnect: true,
  });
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
