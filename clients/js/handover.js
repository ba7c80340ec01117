// A program that hears of a change of game may go there by itself, with a client of its own making.
// Two clients would then take the seat from each other, so the one that follows gives way.

/** How long a program's listener has to begin connecting. */
export const HEAD_START_MS = 500;

/** @type {Map<string, import("./place.js").Place>} by token, those that would give way */
export const followers = new Map();

/** @type {Set<Promise<unknown>>} the calls of `connect` that are under way */
export const connecting = new Set();

/** Resolves once each client that is connecting has had its chance to resume. */
export async function connected() {
  await Promise.allSettled(connecting);
  await new Promise((resolve) => setTimeout(resolve));
}
