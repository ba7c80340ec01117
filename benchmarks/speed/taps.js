// Counts and stamps what reaches a phone at its TCP socket, whichever library reads it.
// Phones decode in parallel and the driver cannot, so bytes are held back until all have come.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const ANSWER_SECONDS = 30;

class Tap {
  bytes = 0;
  heardAt = 0;
  holding = false;
  held = [];

  constructor(socket) {
    this.pass = socket.push.bind(socket);
    socket.push = (chunk) => {
      if (!chunk) return this.pass(chunk);
      this.heardAt = performance.now();
      this.bytes += chunk.length;
      if (!this.holding) return this.pass(chunk);
      this.held.push({ chunk, at: this.heardAt });
      return true;
    };
  }
}

/** Runs `connect`, one at a time, and taps the last socket that it opens. */
export async function tapped(connect) {
  let last;
  const note = ({ socket }) => {
    last = socket;
  };
  subscribe("net.client.socket", note);
  const client = await connect();
  unsubscribe("net.client.socket", note);
  return { client, tap: new Tap(last) };
}

export async function silence(phones, ms) {
  do await sleep(ms / 2);
  while (phones.some(({ tap }) => performance.now() - tap.heardAt < ms));
}

/**
 * Runs `act`, and returns each phone's bytes, and the time from the moment that `act` gives until the last
 * phone got the bytes that make `has` true of it. Decoding waits for a silence of `quietMs`.
 */
export async function deliver(phones, { act, has, quietMs }) {
  const before = phones.map(({ tap }) => tap.bytes);
  for (const { tap } of phones) tap.holding = true;
  const sentAt = await act();
  const arrivals = new Map();
  while (arrivals.size < phones.length) {
    if (performance.now() - sentAt > ANSWER_SECONDS * 1000) {
      const lacking = phones.length - arrivals.size;
      throw new Error(`${lacking} phones had no result in ${ANSWER_SECONDS} s.`);
    }
    await sleep(quietMs / 2);
    await silence(phones, quietMs);
    while (phones.some(({ tap }) => tap.held.length)) {
      for (const phone of phones.filter(({ tap }) => tap.held.length)) {
        const { chunk, at } = phone.tap.held.shift();
        phone.tap.pass(chunk);
        // Lets the library decode, and what arrives meanwhile be stamped.
        await nextTurn();
        if (!arrivals.has(phone) && has(phone)) arrivals.set(phone, at);
      }
    }
  }
  for (const { tap } of phones) tap.holding = false;
  return {
    bytes: phones.map(({ tap }, index) => tap.bytes - before[index]),
    ms: Math.max(...arrivals.values()) - sentAt,
  };
}
