// The events that get a page into a room.
import { language } from "../language/choice";
import { load, save } from "../ui/storage";
import type { Move } from "./protocol";

const KEY = "gamenight.device";

/** What this browser calls itself, so that a room knows it again after it has left. */
const device: string = load(KEY, "") || newDevice();

function newDevice(): string {
  // Plain http on a LAN has no crypto.randomUUID.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  save(KEY, id);
  return id;
}

export function joining(request: { name: string; room?: string; team?: string }): Move {
  return ["room:join", { ...request, bench: true, device, language }];
}

export function claiming(room: string, name: string): Move {
  return ["room:claim", { room, name, bench: true, device, language }];
}

export const resuming = (token: string): Move => ["room:resume", { token, bench: true, language }];
export const quitting = (token: string): Move => ["room:resume", { token, leave: true }];

export function watching(room: string): Move {
  const big_screen = new URLSearchParams(location.search).has("screen");
  return ["room:watch", { room, device, language, big_screen }];
}

type Fields = { token?: string; room?: string };

export const tokenOf = ([, request]: Move) => (request as Fields).token;
export const isQuickMatch = ([event, request]: Move) =>
  event === "room:join" && !(request as Fields).room;
export const roomWatched = ([event, request]: Move) =>
  event === "room:watch" ? (request as Fields).room : undefined;
