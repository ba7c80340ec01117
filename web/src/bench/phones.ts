// The bench's people. It gets each into a room itself, in order, and hands the place to the frame.
import { language } from "../language/choice";
import { t } from "../language/messages";
import { connect, UNREACHABLE } from "../net/api";
import { quitting, resuming } from "../net/entries";
import type { Ack, GameInfo, Move, Party, Refusal, RoomEvents } from "../net/protocol";
import { worded } from "../net/refusals";
import type { SavedSeat } from "../net/seats";
import { pace, sound } from "../preferences";

const ANSWER_MS = 10_000;

export interface Phone {
  /** Its frame's name, and the device that the room knows it by. */
  id: string;
  name: string;
  language: string;
}

// See ui/storage.ts for where a frame looks.
const slot = (frame: string, key: string) => `${frame}/gamenight.${key}`;
const put = (frame: string, key: string, value: unknown) =>
  sessionStorage.setItem(slot(frame, key), JSON.stringify(value));

/** A frame starts with this browser's settings, but one that is heard is enough. */
export function passOnSettings(frame: string, heard = false): void {
  put(frame, "pace", pace.value);
  put(frame, "sound", heard && sound.value);
}

function tokenIn(room: string, phone: Phone): string | undefined {
  const seats: SavedSeat[] = JSON.parse(sessionStorage.getItem(slot(phone.id, "seats")) ?? "[]");
  return seats.find((seat) => seat.room === room)?.token;
}

/** With a name that none of `others` has. */
export function withNewPhone(others: Phone[]): Phone[] {
  const animals = t("name.animals").split(" ");
  const numbered = animals.flatMap((name) => others.map((_, index) => `${name} ${index + 2}`));
  const free = [...animals, ...numbered].find((name) => others.every((it) => it.name !== name));
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const phone = { id, name: free ?? id, language };
  put(id, "name", phone.name);
  put(id, "device", id);
  passOnSettings(id, others.length === 0);
  return [...others, phone];
}

type Answer = Ack<{ token: string; party?: Party }>;

/** Sends one event on a connection of its own. */
async function send(game: GameInfo, [event, request]: Move): Promise<Answer> {
  const socket = connect<RoomEvents>(game.namespace, false);
  let party: Party | undefined;
  socket.on("room:party", (heard) => {
    party = heard;
  });
  const answer = await new Promise<Answer>((resolve) => {
    setTimeout(resolve, ANSWER_MS, UNREACHABLE);
    socket.on("connect_error", () => resolve(UNREACHABLE));
    socket.emit(event, request, resolve);
  });
  socket.close();
  return answer.ok ? { ...answer, party } : worded(answer, game.id);
}

export async function seat(
  phone: Phone,
  game: GameInfo,
  room: string,
): Promise<Refusal | undefined> {
  const { id: device, name, language } = phone;
  const answer = await send(game, ["room:join", { room, name, device, language, bench: true }]);
  if (!answer.ok) return answer;
  put(device, "seats", [{ room, game: game.id, token: answer.token } satisfies SavedSeat]);
}

export async function unseat(phone: Phone, game: GameInfo, room: string): Promise<void> {
  const token = tokenIn(room, phone);
  if (token) await send(game, quitting(token));
}

/** It takes the phone's place, so the frame has to be gone. */
export async function partyOf(phone: Phone, game: GameInfo, room: string) {
  const token = tokenIn(room, phone);
  const answer = token ? await send(game, resuming(token)) : undefined;
  return answer?.ok ? answer.party : undefined;
}
