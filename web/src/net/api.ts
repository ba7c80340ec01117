import { io, type Socket } from "socket.io-client";
import { followChanges } from "../../../clients/js/changes.js";
import { t } from "../language/messages";
import type { Ack } from "./protocol";
import { gameNamedIn, refusal, worded } from "./refusals";
import { serverUrl } from "./urls";

export const UNREACHABLE = refusal("unavailable", t("net.unreachable"));

/** A network that swallows packets reports no error, so waiting has to end by itself. */
const ANSWER_MS = 6000;
const BODY_MS = 60_000;
const UPLOAD_LENGTH = 20_000;
const CONNECT_MS = 10_000;

export async function request<T extends object>(path: string, body?: object): Promise<Ack<T>> {
  const waiting = new AbortController();
  const json = body && JSON.stringify(body);
  const isUpload = json && json.length > UPLOAD_LENGTH;
  let timer = setTimeout(() => waiting.abort(), isUpload ? BODY_MS : ANSWER_MS);
  try {
    const post = body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: json,
    };
    const response = await fetch(serverUrl(path), { ...post, signal: waiting.signal });
    clearTimeout(timer);
    timer = setTimeout(() => waiting.abort(), BODY_MS);
    const answer = { ok: response.ok, ...(await response.json()) };
    return answer.ok ? answer : worded(answer, gameNamedIn(body));
  } catch {
    return UNREACHABLE;
  } finally {
    clearTimeout(timer);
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
