// Types only, so the app builds without the folder that they come from.
import type * as Wire from "../../../clients/js/events";

export type * from "../../../clients/js/events";

/** What the server sends in every game. */
export type RoomEvents = Pick<Wire.UnoServerEvents, keyof Wire.Games[Wire.GameId]["server"]>;
type Payload<Event extends keyof RoomEvents> = Parameters<RoomEvents[Event]>[0];

/** Tables are given a state of their own choosing: a beat's, or a replay's. */
export type RoomView<State = unknown> = Omit<Wire.RoomView, "state"> & { state: State };
export type SeatView = RoomView["seats"][number];
export type ChatLine = Payload<"room:chat">;
export type Destination = Payload<"room:moved">;
export type Listing = Parameters<Wire.LobbyServerEvents["rooms"]>[0]["rooms"][number];

export interface GameInfo {
  id: Wire.GameId;
  title: string;
  namespace: string;
  seats: number[];
  default_seats: number;
  options: Record<string, unknown>;
  choices: Record<string, string[]>;
  bots: string[];
}

export interface Match {
  match: string;
  game: Wire.GameId;
  room: string;
  seats: { name: string; bot: boolean }[];
  result: { winners: number[] };
  steps: { seq: number; state: unknown }[];
}
