import { io } from "socket.io-client";
import { createRoom, findGame, listRooms } from "./api.js";
import { followChanges } from "./changes.js";
import { GameError } from "./errors.js";
import { connecting, followers } from "./handover.js";
import { Line } from "./line.js";
import { HeldMove } from "./pause.js";
import { entered, Place } from "./place.js";
import { Retries } from "./retries.js";

/** @import { Socket } from "socket.io-client" */
/** @import { Game } from "./api.js" */
/** @import { Ack, ConnectOptions, Party, RoomView } from "./index.js" */

export { GameError };

const ENTERING = ["room:join", "room:resume", "room:watch"];
const PATIENCE_MS = 60_000;

class Client {
  /** @type {RoomView | undefined} */
  view;
  /** @type {Party | undefined} */
  party;
  // By the device, the server knows a claim that is made again after a drop.
  #device = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #held;
  #place;
  #retries;

  /**
   * @param {Socket} socket not yet connected
   * @param {string} url
   * @param {Game} game
   * @param {ConnectOptions} options
   */
  constructor(socket, url, game, { patience = PATIENCE_MS, ...wishes }) {
    this.socket = socket;
    this.url = url;
    const line = new Line(socket);
    line.on("room:view", (view) => {
      this.view = view;
    });
    line.on("room:party", (party) => {
      this.party = party;
    });
    this.#held = new HeldMove(line);
    this.#retries = new Retries(line, patience);
    this.#place = new Place(line, url, game, wishes, () => {
      this.view = this.party = undefined;
    });
  }

  get game() {
    return this.#place.game.id;
  }

  get seat() {
    return this.#place.seat;
  }

  get isHost() {
    return Boolean(this.party?.you && this.party.you === this.party.host);
  }

  /**
   * @param {string} event
   * @param {unknown[]} args
   * @returns {Promise<Ack>}
   */
  async send(event, ...args) {
    if (!event.startsWith("room:")) {
      return this.#held.make(() => this.#retries.move([event, ...args], this.seat?.token));
    }
    const follower = event === "room:resume" && followers.get(Object(args[0]).token);
    if (follower && follower !== this.#place) await follower.giveWay();
    if (ENTERING.includes(event)) this.#place.stay();
    if (this.#place.arrival) await this.#place.arrival;
    return this.#retries.request(event, args);
  }

  /**
   * @param {[string, ...unknown[]]} move
   * @param {unknown[]} blanks
   */
  play(move, ...blanks) {
    return this.send(...move, ...blanks);
  }

  /** @param {object} [plan] */
  async createRoom(plan) {
    const { auth } = this.socket;
    /** @type {{password?: string}} */
    const { password } = await new Promise((got) =>
      typeof auth === "function" ? auth(got) : got(auth),
    );
    return createRoom(this.url, { game: this.game, password, ...plan });
  }

  rooms() {
    return listRooms(this.url, this.game);
  }

  /** @param {object} entry */
  async join(entry) {
    return entered(await this.send("room:join", entry));
  }

  /**
   * @param {string} token
   * @param {{bench?: boolean, language?: string}} options
   */
  async resume(token, { bench, language } = {}) {
    const resume = async () => entered(await this.send("room:resume", { token, bench, language }));
    try {
      return await resume();
    } catch (error) {
      if (!(error instanceof GameError && error.reason === "group_moved")) throw error;
      await this.#place.arrival;
      if (this.seat?.token !== token) throw error;
      return resume();
    }
  }

  /**
   * @param {string} room
   * @param {object} [options]
   */
  async watch(room, options) {
    const request = { ...options, room };
    this.#place.keepWatching(request);
    await this.send("room:watch", request);
    return this.view;
  }

  /** @param {object} entry */
  claim(entry) {
    return this.#place.claim({ device: this.#device, ...entry });
  }

  /** @param {string} team */
  chooseTeam(team) {
    return this.send("room:team", { team });
  }

  /**
   * @param {string} game
   * @param {object} [setup]
   */
  async switchGame(game, setup) {
    const ack = await this.send("room:switch", { ...setup, game });
    await this.#place.arrival;
    return ack;
  }

  endPause() {
    return this.send("room:next", { number: this.view?.table?.phase?.number });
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

  close() {
    this.#place.close();
    this.socket.close();
  }
}

/**
 * The caller's own `auth` comes before the environment's password. A browser has no `process`.
 * @param {ConnectOptions} options
 * @returns {ConnectOptions["auth"]}
 */
function handshake({ auth, password }) {
  const usual = { changes: true, password: globalThis.process?.env?.GAMENIGHT_PASSWORD };
  /** @param {object} [own] */
  const added = (own) => ({ ...usual, ...own, ...(password === undefined ? {} : { password }) });
  return typeof auth === "function" ? (send) => auth((own) => send(added(own))) : added(auth);
}

/**
 * @param {string | URL} url
 * @param {string} id
 * @param {ConnectOptions} options
 * @returns {Promise<Client>}
 */
async function open(url, id, options) {
  if (!/^(http|ws)s?:\/\//i.test(String(url))) {
    throw new TypeError(`"${url}" is not a server's address, such as http://localhost:8080.`);
  }
  const { origin, pathname } = new URL(url);
  const folder = pathname.replace(/\/$/, "");
  const server = origin.replace(/^ws/, "http") + folder;
  const game = await findGame(server, id);
  // Socket.IO reads an address's path as the namespace, so a sub-path goes in `path`.
  const socket = io(origin + game.namespace, {
    path: `${folder}/socket.io/`,
    forceNew: true,
    ...options,
    auth: handshake(options),
    autoConnect: false,
  });
  followChanges(socket);
  const client = new Client(socket, server, game, options);
  return new Promise((resolve, reject) => {
    /** @param {Error} error */
    const fail = (error) => {
      socket.close();
      const what = game.isListed ? "Cannot connect to" : `No game "${id}" answers at`;
      reject(new GameError("disconnected", `${what} ${url}: ${error.message}`));
    };
    socket.once("connect_error", fail).once("connect", () => {
      socket.off("connect_error", fail);
      resolve(client);
    });
    socket.connect();
  });
}

/**
 * @param {string | URL} url
 * @param {string} game
 * @param {ConnectOptions} options
 */
export async function connect(url, game, options = {}) {
  const opening = open(url, game, options);
  connecting.add(opening);
  return opening.finally(() => connecting.delete(opening));
}
