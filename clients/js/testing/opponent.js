// Plays a seat from a script.
import { isDeepStrictEqual } from "node:util";
import { GameError } from "../client.js";

/** @import { Client, OwnGame, RoomView } from "../index.js" */
/** @import { Script, Step } from "./index.js" */
/** @typedef {Extract<RoomView<any>, {phase: "playing"}>} View */

const OVERTAKEN = ["not_your_turn", "illegal_move"];

/**
 * Call it before the client sits down.
 * @param {Client<OwnGame>} client
 * @param {Script<OwnGame>} script
 * @returns {Promise<never>} rejects if the script fails
 */
export async function follow(client, script) {
  /** @type {RoomView | undefined} */
  let latest;
  let wake = () => {};
  client.socket.on("room:view", (view) => {
    latest = /** @type {RoomView} */ (view);
    wake();
  });
  for (let steps = 0, seen; ; ) {
    while (latest === seen) await new Promise((resolve) => (wake = () => resolve(undefined)));
    /** @type {RoomView | undefined} */
    const view = latest;
    seen = view;
    if (view?.phase !== "playing" || view.paused || !view.legal.length) continue;
    const step = Array.isArray(script) ? script[steps] : await script(view, client);
    if (!step) continue;
    try {
      await client.play(moveFor(step, view));
      steps++;
    } catch (error) {
      // Where several seats move at once, another's move may land first.
      const refused = error instanceof GameError && OVERTAKEN.includes(error.code);
      if (!refused || latest?.seq === view.seq) throw error;
    }
  }
}

/**
 * @param {Step<OwnGame>} step
 * @param {View} view
 */
function moveFor(step, view) {
  if (Array.isArray(step)) return /** @type {View["legal"][number]} */ (step);
  /** @type {Record<string, unknown>[]} */
  const legal = view.state.legal;
  /** @type {Record<string, unknown>} */
  const wanted = step;
  for (const [index, move] of legal.entries()) {
    const ask = view.table?.areas.find((area) => area.ask?.move === index)?.ask;
    const blanks = ask?.blanks.map(({ name }) => name) ?? [];
    const fits = Object.entries(wanted).every(
      ([key, value]) => blanks.includes(key) || isDeepStrictEqual(move[key], value),
    );
    if (fits && blanks.every((name) => name in wanted)) {
      const filled = [...view.legal[index], ...blanks.map((name) => wanted[name])];
      return /** @type {View["legal"][number]} */ (filled);
    }
  }
  throw new Error(`${JSON.stringify(step)} matches none of its moves: ${JSON.stringify(legal)}`);
}
