// Getting into a room with the official Socket.IO client.
import { randomUUID } from "node:crypto";
import { io } from "socket.io-client";
import { followChanges } from "../../clients/js/changes.js";

/**
 * `fail` hears why the connection ended. With `changes` it asks for them, as the app does, and
 * with `follow` it turns them into views.
 */
export function connect(url, fail, { changes = false, follow = changes } = {}) {
  const socket = io(url, {
    transports: ["websocket"],
    forceNew: true,
    reconnection: false,
    autoConnect: false,
    ...(changes && { auth: { changes } }),
  });
  if (follow) followChanges(socket);
  socket.on("disconnect", (reason) => fail(`disconnected: ${reason}`));
  return new Promise((resolve, reject) => {
    socket.once("connect", () => resolve(socket));
    socket.once("connect_error", (error) =>
      reject(new Error(`Cannot connect to ${url}: ${error.message}`)),
    );
    socket.connect();
  });
}

export async function ask(socket, event, ...values) {
  const answer = await socket.timeout(30_000).emitWithAck(event, ...values);
  if (!answer.ok) throw new Error(`${event} was refused: ${answer.message}`);
}

export async function postRoom(url, request) {
  const response = await fetch(`${url}/api/rooms`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(request),
  });
  if (!response.ok) throw new Error(`No room was opened: ${await response.text()}`);
  return (await response.json()).room;
}

/** The event with which the app gets in. */
export function joining(room, name) {
  return ["room:join", { room, name, bench: true, device: randomUUID(), language: "en" }];
}
