import { io, type Socket } from "socket.io-client";
import type { Ack, Refusal } from "./protocol";
import { serverUrl } from "./urls";

export const UNREACHABLE: Refusal = {
  ok: false,
  error: "unavailable",
  message: "The server cannot be reached.",
};

export async function request<T extends object>(path: string, body?: object): Promise<Ack<T>> {
  try {
    const post = body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    const response = await fetch(serverUrl(path), post);
    return { ok: response.ok, ...(await response.json()) };
  } catch {
    return UNREACHABLE;
  }
}

/** Moves come from `legal` as plain arrays, so their names are not known here. */
export type Moves = Record<string, (...args: unknown[]) => void>;

export function connect<Heard extends object>(namespace: string): Socket<Heard, Moves> {
  return io(location.origin + namespace, {
    path: new URL(serverUrl("/socket.io/")).pathname,
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    forceNew: true,
    reconnectionDelay: 400,
    reconnectionDelayMax: 2500,
  });
}
