// A server sends `room:change` to a client that connects with `auth: {changes: true}`.
import { inflateSync } from "fflate";

/** @import { Socket } from "socket.io-client" */
/** @typedef {{piece: string, dictionary: Uint8Array}} Place */
/** @typedef {{expected: number, kept: Record<string, Place[]>}} Followed */

const WINDOW_BYTES = 32_768;
/** @type {Place} */
const EMPTY = { piece: "", dictionary: new Uint8Array() };
const decoder = new TextDecoder();

/**
 * @param {Place} place
 * @param {string} change
 * @returns {Place}
 */
function changed({ dictionary }, change) {
  const deflated = Uint8Array.from(atob(change), (char) => char.charCodeAt(0));
  const piece = inflateSync(deflated, { dictionary });
  const all = new Uint8Array(dictionary.length + piece.length);
  all.set(dictionary);
  all.set(piece, dictionary.length);
  return { piece: decoder.decode(piece), dictionary: all.subarray(-WINDOW_BYTES) };
}

/**
 * Has the socket's listeners hear whole views and parties in place of changes. Call it before the
 * socket connects, so that it sees each packet first.
 * @param {Socket<any, any>} socket
 */
export function followChanges(socket) {
  /** @type {Map<string, Followed>} */
  const byNamespace = new Map();
  socket.io.on("packet", (packet) => {
    if (packet.data?.[0] !== "room:change") return;
    /** @type {[string, string, number, string[]]} */
    const [, subject, number, changes] = packet.data;
    /** @type {Followed | undefined} */
    const before = number < 0 ? { expected: number, kept: {} } : byNamespace.get(packet.nsp);
    // One has been missed. The next connection starts from the whole.
    if (number !== before?.expected) return void socket.io.engine.close();
    const places = changes.map((change, at) => {
      const place = before.kept[subject]?.[at] ?? EMPTY;
      return change ? changed(place, change) : place;
    });
    const kept = { ...before.kept, [subject]: places };
    byNamespace.set(packet.nsp, { expected: Math.abs(number) + 1, kept });
    packet.data = [`room:${subject}`, JSON.parse(places.map(({ piece }) => piece).join(""))];
  });
}
