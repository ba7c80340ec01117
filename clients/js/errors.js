/** @import { ErrorCode, Refusal } from "./index.js" */

export class GameError extends Error {
  name = "GameError";

  /**
   * @param {ErrorCode | "disconnected"} code
   * @param {string} message
   * @param {string} [reason]
   * @param {Refusal["values"]} [values]
   */
  constructor(code, message, reason, values = {}) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.values = values;
  }
}

/** @param {Refusal} refusal */
export function refused({ error, message, reason, values }) {
  return new GameError(error, message, reason, values);
}

/** @param {GameError} error */
export function isTemporary({ code }) {
  return code === "rate_limited" || code === "unavailable";
}
