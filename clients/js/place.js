// Keeps a client in its room, as a player, spectator or claimant: through drops, restarts and
// changes of game.
import { findGame } from "./api.js";
import { GameError, isTemporary } from "./errors.js";
import { connected, followers, HEAD_START_MS } from "./handover.js";
import { notSent } from "./line.js";

/** @import { Game } from "./api.js" */
/** @import { ConnectOptions, Entered, Ticket } from "./index.js" */
/** @import { Line } from "./line.js" */
/** @typedef {Pick<ConnectOptions, "follow" | "onResumed" | "onSeatLost">} Wishes */

const LEAVING = ["room:leave", "room:watch"];
const RETRY_MS = 1000;

/**
 * @param {object} ack
 * @returns {Entered}
 */
export function entered(ack) {
  const { ok: _, ...fields } = /** @type {Entered & {ok: true}} */ (ack);
  return fields;
}

export class Place {
  /** @type {Ticket | undefined} */
  seat;
  /** @type {Promise<void> | undefined} while it follows the room to another game */
  arrival;
  #arrive = () => {};
  /** @type {string | undefined} it outlasts a change of game, as `seat` does not */
  #token;
  /** @type {object | undefined} */
  #watching;
  /** @type {WeakSet<object>} the requests to watch that are to be kept up */
  #lasting = new WeakSet();
  /** @type {{entry: object, resolve(seat: Ticket): void, reject(error: GameError): void} | undefined} */
  #claim;
  /** Rises whenever what was under way is no longer wanted. */
  #plan = 0;
  #isSettingOut = false;
  #line;
  #server;
  #wishes;
  #onLeft;

  /**
   * @param {Line} line
   * @param {string} server
   * @param {Game} game
   * @param {Wishes} wishes
   * @param {() => void} onLeft
   */
  constructor(line, server, game, wishes, onLeft) {
    this.game = game;
    this.#line = line;
    this.#server = server;
    this.#wishes = wishes;
    this.#onLeft = onLeft;
    const { socket } = line;
    line.onAccepted = (event, [request]) => {
      if (!(LEAVING.includes(event) || this.game.leaving.includes(event))) return;
      this.#forget();
      if (event !== "room:watch") onLeft();
      if (request instanceof Object && this.#lasting.has(request)) this.#watching = request;
    };
    line.on("room:seat", (/** @type {Ticket} */ seat) => {
      this.stay();
      if (seat.token !== this.#token) this.#withdrawOffer();
      [this.seat, this.#token, this.#watching] = [seat, seat.token, undefined];
      this.#claim?.resolve(seat);
      this.#claim = undefined;
    });
    line.on("room:moved", ({ game, token }) => this.#moved(game, token ?? undefined));
    line.on("ERROR", (message, code) => this.#warned(new GameError(code, message)));
    socket.on("connect", () => this.#isSettingOut || this.#comeBack());
    socket.on("connect_error", () => this.#arrive());
    socket.on("disconnect", (reason) => {
      if (socket.io.reconnection() && !reason.startsWith("io ")) return;
      this.#giveUpClaim(new GameError("disconnected", `No answer came before the ${reason}.`));
    });
    socket.io.on("close", () => this.#arrive());
    socket.io.on("reconnect_failed", () => {
      this.#giveUpClaim(new GameError("disconnected", "The server has not come back."));
    });
  }

  /**
   * Once the server accepts this request, it is made again after each drop and change of game.
   * @param {object} request
   */
  keepWatching(request) {
    this.#lasting.add(request);
  }

  /**
   * @param {object} entry
   * @returns {Promise<Ticket>}
   */
  claim(entry) {
    this.stay();
    this.#giveUpClaim(new GameError("not_seated", "Another claim has replaced this one."));
    return new Promise((resolve, reject) => {
      if (!this.#line.socket.connected) throw notSent("room:claim");
      this.#claim = { entry, resolve, reject };
      this.#comeBack({ mayFollow: false });
    });
  }

  /** The program is entering a room by itself, so this does not set out for another game. */
  stay() {
    if (this.#isSettingOut) this.#forget();
  }

  /** Lets the place go without a word, to another client of this program. */
  async giveWay() {
    this.#forget();
    // A resume that is on its way would bring the seat back.
    await this.#line.answered();
    this.#forget();
    this.#onLeft();
  }

  close() {
    this.#callOff();
    this.#giveUpClaim(new GameError("disconnected", "The client was closed."));
  }

  /** @returns {[string, object] | undefined} */
  get #wayIn() {
    if (this.#claim) return ["room:claim", this.#claim.entry];
    if (this.#token) return ["room:resume", { token: this.#token }];
    return this.#watching && ["room:watch", this.#watching];
  }

  async #comeBack({ mayFollow = true } = {}) {
    const [plan, wayIn] = [++this.#plan, this.#wayIn];
    if (!wayIn) return this.#arrive();
    const answer = await this.#line.ask(...wayIn).catch((/** @type {GameError} */ error) => error);
    if (!(answer instanceof GameError)) {
      if (plan === this.#plan) this.#arrive();
      if (wayIn[0] === "room:resume") this.#wishes.onResumed?.(entered(answer));
      return;
    }
    // After a drop, the next connection tries again.
    if (plan !== this.#plan || answer.code === "disconnected") return;
    if (answer.reason === "other_game" && mayFollow) this.#moved(`${answer.values.game}`);
    else if (isTemporary(answer)) {
      if ((await this.#line.lasts(RETRY_MS)) && plan === this.#plan) this.#comeBack({ mayFollow });
    } else {
      if (this.#claim) this.#giveUpClaim(answer);
      else if (answer.code !== "already_seated") this.#lose(answer);
      this.#arrive();
    }
  }

  /** @param {GameError} error */
  #warned(error) {
    if (this.#token && ["replaced", "kicked"].includes(error.code)) this.#lose(error);
    // Otherwise it may be the answer to another event.
    if (this.#line.isAsking) return;
    if (this.#claim) this.#giveUpClaim(error);
    // The room has closed, unless this answers the program's own `socket.emit`. Entering tells.
    else if (error.code === "no_such_room" && !this.#isSettingOut) this.#comeBack();
  }

  /**
   * @param {string} id
   * @param {string} [token]
   */
  async #moved(id, token) {
    this.#withdrawOffer();
    [this.seat, this.#token] = [undefined, token];
    this.#onLeft();
    if (this.#wishes.follow === false || !this.#wayIn) {
      const message = `The room has moved on to ${id}: connect there, and claim again.`;
      this.#giveUpClaim(new GameError("no_such_room", message, "other_game", { game: id }));
      return this.#forget();
    }
    const plan = ++this.#plan;
    this.#isSettingOut = true;
    this.arrival ??= new Promise((resolve) => {
      this.#arrive = () => {
        this.arrival = undefined;
        resolve();
      };
    });
    const [game] = await Promise.all([
      findGame(this.#server, id).catch((/** @type {Error} */ error) => error),
      token && this.#offer(token),
    ]);
    // The ack of this client's own room:switch comes after the event.
    await this.#line.answered();
    if (plan !== this.#plan) return;
    this.#isSettingOut = false;
    if (game instanceof Error) {
      const error = new GameError("no_such_room", game.message, "other_game", { game: id });
      this.#giveUpClaim(error);
      return this.#lose(error);
    }
    const isSame = game.id === this.game.id;
    this.game = game;
    if (isSame) this.#comeBack();
    else this.#line.moveTo(game.namespace);
  }

  /**
   * Leaves the place to a program that may be about to resume it with another client.
   * @param {string} token
   */
  async #offer(token) {
    const { socket } = this.#line;
    if (!(socket.hasListeners("room:moved") || socket.listenersAny().length)) return;
    followers.set(token, this);
    await this.#line.lasts(HEAD_START_MS);
    await connected();
  }

  #forget() {
    this.#callOff();
    this.seat = this.#token = this.#watching = undefined;
  }

  #callOff() {
    this.#plan++;
    this.#isSettingOut = false;
    this.#withdrawOffer();
    this.#arrive();
  }

  #withdrawOffer() {
    if (this.#token && followers.get(this.#token) === this) followers.delete(this.#token);
  }

  /** @param {GameError} error */
  #giveUpClaim(error) {
    this.#claim?.reject(error);
    this.#claim = undefined;
  }

  /** @param {GameError} error */
  #lose(error) {
    const hadPlace = this.#token || this.#watching;
    this.#forget();
    this.#onLeft();
    if (hadPlace) this.#wishes.onSeatLost?.(error);
  }
}
