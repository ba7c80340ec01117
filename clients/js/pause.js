// To a client that moves whenever it can, the host's pause only looks slow.
import { GameError } from "./errors.js";

/** @import { Ack, RoomView } from "./index.js" */
/** @import { Line } from "./line.js" */
/** @typedef {() => Promise<Ack>} Attempt */

/** The latest move that a pause has held up. Any later move takes its place. */
export class HeldMove {
  /** @type {{attempt: Attempt, match: unknown, refusal: GameError, settle(outcome: Promise<Ack>): void} | undefined} */
  #held;
  /** @type {Promise<Ack> | undefined} */
  #latest;
  /** @type {RoomView | undefined} */
  #view;
  #isOwnPause = false;

  /** @param {Line} line */
  constructor(line) {
    line.socket.on("disconnect", (reason) => {
      this.drop(new GameError("disconnected", `The move was not made before the ${reason}.`));
    });
    line.on("ERROR", (message, code) => {
      if (code === "replaced" || code === "kicked") this.drop(new GameError(code, message));
    });
    line.on("room:party", ({ you, host, absent_host }) => {
      this.#isOwnPause = you === host && !absent_host;
    });
    line.on("room:view", (view) => {
      this.#view = view;
      // After the caller's listeners, which may answer this view with a move of their own.
      if (this.#held) setTimeout(() => this.#release());
    });
  }

  /** @param {Attempt} attempt */
  make(attempt) {
    const view = this.#view;
    /** @type {Promise<Ack>} */
    const outcome = attempt().catch((/** @type {GameError} */ refusal) => {
      if (refusal.reason !== "paused" || this.#isOwnPause) throw refusal;
      if (this.#latest && this.#latest !== outcome) return this.#latest;
      if (this.#view !== view) setTimeout(() => this.#release());
      return new Promise((settle) => {
        this.#held = { attempt, match: view?.match, refusal, settle };
      });
    });
    this.#latest = outcome;
    this.#take()?.settle(outcome);
    return outcome;
  }

  /** @param {GameError} error */
  drop(error) {
    this.#take()?.settle(Promise.reject(error));
  }

  #release() {
    const [held, view] = [this.#held, this.#view];
    if (!held || view?.paused) return;
    if (view?.phase === "playing" && view.match === held.match) this.make(held.attempt);
    else this.drop(held.refusal);
  }

  #take() {
    const held = this.#held;
    this.#held = undefined;
    return held;
  }
}
