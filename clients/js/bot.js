// Makes a function a `cmd:` bot. It needs nothing but Node.
import { createInterface } from "node:readline";
import { inspect } from "node:util";

// Stdout is for answers, so from this import on all other printing goes to stderr.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

const FRAMES_SHOWN = 3;

/**
 * @param {import("./bot.js").Bot} bot
 * @param {import("./bot.js").OnEnd} [onEnd]
 */
export async function runBot(bot, onEnd) {
  if (process.stdin.isTTY) {
    console.error('Name this bot to gamenight, as in: gamenight arena GAME "cmd:node FILE" random');
    process.exit(1);
  }
  // Even without `onEnd`: that is when the memory is emptied.
  write('{"want": "end"}\n');
  let memory = {};
  for await (const line of createInterface({ input: process.stdin })) {
    const sent = JSON.parse(line);
    const isView = "legal" in sent;
    let answer = "null";
    try {
      if (isView) answer = answerFor(await bot(sent, memory), sent.legal);
      else await onEnd?.(sent.end, memory);
    } catch (error) {
      answer = JSON.stringify({ error: `It threw ${described(error)}` });
    }
    if (!isView) memory = {};
    write(`${answer}\n`);
  }
}

/**
 * The move itself is sent, since the bot may have sorted `legal` or filled a move in.
 * @param {unknown} chosen
 * @param {unknown[]} legal
 */
function answerFor(chosen, legal) {
  const move = typeof chosen === "number" ? legal[chosen] : chosen;
  if (typeof move === "object" && !Array.isArray(move)) return JSON.stringify(move, withBase64);
  const shown = inspect(chosen).slice(0, 80);
  return JSON.stringify({ error: `It returned ${shown}, which is not one of view.legal.` });
}

/**
 * @this {Record<string, unknown>}
 * @param {string} key
 * @param {unknown} value After a Buffer's own `toJSON`.
 */
function withBase64(key, value) {
  const own = this[key];
  return own instanceof Uint8Array ? Buffer.from(own).toString("base64") : value;
}

/**
 * On one line, with the places in the bot's own code.
 * @param {unknown} error
 */
function described(error) {
  if (!(error instanceof Error)) return inspect(error);
  const frames = (error.stack ?? "").match(/(?<=^ +)at .*/gm) ?? [];
  const own = frames.filter((at) => !at.includes(import.meta.url) && !/[ (]node:/.test(at));
  return [String(error), ...own.slice(0, FRAMES_SHOWN)].join(", ");
}
