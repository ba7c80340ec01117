// Sends again what the server could not take just then, unless that would be stale or doubled.
import { GameError, isTemporary } from "./errors.js";

/** @import { RoomView, SeatAck } from "./index.js" */
/** @import { Accepted, Line } from "./line.js" */
/** @typedef {{sent: [string, ...unknown[]], outcome?: Promise<Accepted>}} Attempt */

const ACK = 3;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 2000;
// With several servers, the answer may have been lost on its way from another, or from Redis.
const MAYBE_MADE = ["between_servers", "cannot_save"];

/**
 * Growing, and scattered so that many clients do not all return at once.
 * @param {number} patience
 */
function* pauses(patience) {
  const deadline = Date.now() + patience;
  for (let most = FIRST_PAUSE_MS; Date.now() < deadline; ) {
    yield (most * (1 + Math.random())) / 2;
    most = Math.min(2 * most, LONGEST_PAUSE_MS);
  }
}

/**
 * What a move answers. Unlike `seq`, it stays while others move in the same phase.
 * @param {RoomView | undefined} view
 */
function question(view) {
  const madeForYou = view?.made_for?.find(({ seat }) => seat === view.you);
  return JSON.stringify([view?.match, view?.table?.phase?.number, view?.legal, madeForYou]);
}

export class Retries {
  /** @type {RoomView | undefined} */
  #view;
  /** Rises whenever the game asks something else of this seat. */
  #questions = 0;
  #lastMove = 0;
  /** @type {Attempt | undefined} */
  #latestMove;
  /** @type {Map<string, unknown[]>} */
  #latestRequests = new Map();
  #line;
  #patience;

  /**
   * @param {Line} line
   * @param {number} patience in milliseconds
   */
  constructor(line, patience) {
    this.#line = line;
    this.#patience = patience;
    // What comes between an ERROR and its ack, such as UNO's IN, belongs to the refusal.
    let inRefusal = false;
    line.socket.io.on("packet", ({ type }) => {
      if (type === ACK) inRefusal = false;
    });
    line.onAny((event, view) => {
      if (event === "ERROR") inRefusal = true;
      else if (event === "room:view") this.#see(view);
      else if (event === "room:seat" && view.room !== this.#view?.room) this.#see(undefined);
      // A published client gets no views, so any event of its game may have changed the question.
      else if (!(this.#view || inRefusal || event.startsWith("room:"))) this.#questions++;
    });
  }

  /**
   * One of the room's events. Its other limits last too long to wait for.
   * @param {string} event
   * @param {unknown[]} args
   */
  async request(event, args) {
    this.#latestRequests.set(event, args);
    for (const waits = pauses(this.#patience); ; ) {
      try {
        return await this.#line.ask(event, ...args);
      } catch (error) {
        // An aim that came later would be taken for another event's.
        const tooFast = error instanceof GameError && error.reason === "too_fast";
        if (!(tooFast && event !== "room:aim" && (await this.#wait(waits)))) throw error;
        if (this.#latestRequests.get(event) !== args) throw error;
      }
    }
  }

  /**
   * @param {Attempt["sent"]} sent
   * @param {string | undefined} token
   */
  move(sent, token) {
    /** @type {Attempt} */
    const move = { sent };
    this.#latestMove = move;
    move.outcome = this.#deliver(move, token);
    return move.outcome;
  }

  /**
   * @param {Attempt} move
   * @param {string | undefined} token
   * @returns {Promise<Accepted>}
   */
  async #deliver(move, token) {
    const [questions, seq] = [this.#questions, this.#view?.seq ?? 0];
    for (const waits = pauses(this.#patience); ; ) {
      try {
        const ack = await this.#line.ask(...move.sent);
        this.#lastMove = ack.seq ?? this.#lastMove;
        return ack;
      } catch (error) {
        // Without a seat it is no move, and what keeps a client out lasts too long to wait for.
        const mayPass = error instanceof GameError && isTemporary(error);
        if (!(mayPass && (token || error.reason === "too_fast"))) throw error;
        if (!(await this.#wait(waits))) throw error;
        if (MAYBE_MADE.includes(error.reason ?? "") && move === this.#latestMove) {
          const lastMove = await this.#askForLastMove(token, waits);
          if (lastMove === undefined) throw error;
          if (lastMove > Math.max(seq, this.#lastMove)) return { ok: true, seq: lastMove };
        }
        const latest = this.#latestMove;
        if (latest?.outcome && latest !== move) {
          if (JSON.stringify(latest.sent) === JSON.stringify(move.sent)) return latest.outcome;
          throw error;
        }
        if (questions !== this.#questions) throw error;
      }
    }
  }

  /**
   * Resuming also brings the present view. Undefined if there is no telling, as for a published
   * client.
   * @param {string | undefined} token
   * @param {Iterator<number>} waits
   */
  async #askForLastMove(token, waits) {
    while (this.#view) {
      try {
        const ack = await this.#line.ask("room:resume", { token });
        return /** @type {Extract<SeatAck, {ok: true}>} */ (ack).last_move ?? 0;
      } catch (error) {
        if (!(error instanceof GameError && isTemporary(error) && (await this.#wait(waits)))) break;
      }
    }
  }

  /**
   * Whether it is worth trying again afterwards.
   * @param {Iterator<number>} waits
   */
  async #wait(waits) {
    const { done, value } = waits.next();
    return !done && this.#line.lasts(value);
  }

  /** @param {RoomView | undefined} view */
  #see(view) {
    if (question(view) !== question(this.#view)) this.#questions++;
    if (view?.match !== this.#view?.match) this.#lastMove = 0;
    this.#view = view;
  }
}
