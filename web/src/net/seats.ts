import { load, save } from "../ui/storage";
import type { GameId } from "./protocol";

/** The seats that this browser holds, so that a reload returns to them. */
export interface SavedSeat {
  room: string;
  game: GameId;
  token: string;
}

const KEY = "gamenight.seats";
const MOST = 8;

export const savedSeats = (): SavedSeat[] => load(KEY, []);

const others = (room: string) => savedSeats().filter((seat) => seat.room !== room);

export function saveSeat(seat: SavedSeat): void {
  save(KEY, [seat, ...others(seat.room)].slice(0, MOST));
}

export function forgetSeat(room: string): void {
  save(KEY, others(room));
}
