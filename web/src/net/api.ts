import { io, type Socket } from "socket.io-client";
import { followChanges } from "../../../clients/js/changes.js";
import { t } from "../language/messages";
import { ask, serverUrl } from "./http";
import type { Ack } from "./protocol";
import { gameNamedIn, refusal, worded } from "./refusals";

export const UNREACHABLE = refusal("unavailable", t("net.unreachable"));

const CONNECT_MS = 10_000;

export async function request<T extends object>(path: string, body?: object): Promise<Ack<T>> {
  try {
    const answer = await ask(path, body);
    return answer.ok ? answer : worded(answer, gameNamedIn(body));
  } catch {
    return UNREACHABLE;
  }
}

/** Moves come from `legal` as plain arrays, so their names are not known here. */
export type Moves = Record<string, (...args: unknown[]) => void>;

export function connect<Heard extends object>(
  namespace: string,
  reconnection = true,
  auth: { password?: string } = {},
): Socket<Heard, Moves> {
  const socket = io(location.origin + namespace, {
    path: new URL(serverUrl("/socket.io/")).pathname,
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    forceNew: true,
    autoConnect: false,
    auth: { ...auth, changes: true },
    timeout: CONNECT_MS,
    reconnection,
    reconnectionDelay: 400,
    reconnectionDelayMax: 2500,
  });
  // The library leaves an unanswered handshake open, and browsers queue the next ones behind it.
  function abandon() {
    const { engine } = socket.io;
    if (!engine.id) engine.transport?.close();
  }
  socket.io.on("close", abandon).on("error", abandon);
  followChanges(socket);
  return socket.connect();
}
