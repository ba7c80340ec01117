// A server sends `room:change` to a client that connects with `auth: {changes: true}`.
import { inflateSync } from "fflate";

/** @import { Socket } from "socket.io-client" */

const decoder = new TextDecoder();

/**
 * @param {string} change
 * @param {Uint8Array | undefined} before
 */
function inflate(change, before) {
  const bytes = Uint8Array.from(atob(change), (char) => char.charCodeAt(0));
  return inflateSync(bytes, { dictionary: before });
}

/**
 * Has the socket's listeners hear whole views and parties in place of changes. Call it before the
 * socket connects, so that it sees each packet first.
 * @param {Socket<any, any>} socket
 */
export function followChanges(socket) {
  /** @type {Record<string, Uint8Array[]>} */
  let shown = {};
  let expected = 0;
  socket.io.on("packet", (packet) => {
    // Sockets on other namespaces may share the connection.
    if (packet.data?.[0] !== "room:change" || packet.nsp !== Reflect.get(socket, "nsp")) return;
    /** @type {[string, string, number, (string | null)[], boolean]} */
    const [, subject, number, changes, fresh] = packet.data;
    if (fresh) shown = {};
    // One has been missed. The next connection starts from the whole.
    else if (number !== expected) return void socket.io.engine.close();
    const before = shown[subject] ?? [];
    const pieces = changes.map((change, at) =>
      change === null ? (before[at] ?? new Uint8Array()) : inflate(change, before[at]),
    );
    shown[subject] = pieces;
    expected = number + 1;
    const whole = pieces.map((piece) => decoder.decode(piece)).join("");
    packet.data = [`room:${subject}`, JSON.parse(whole)];
  });
}
