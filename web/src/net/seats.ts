import { load, save } from "../ui/storage";
import type { GameId } from "./protocol";

/** The seats that this browser holds, so that a reload returns to them. */
export interface SavedSeat {
  room: string;
  game: GameId;
  token: string;
  /** The page that asked for it last. */
  tab?: number;
  /** Quick match gave it, no match has begun there yet, and its invitation has not been shown. */
  quick?: boolean;
}

const KEY = "gamenight.seats";
const LEFT_KEY = "gamenight.left";
const MOST = 8;
const THIS_TAB = Math.random();

export const savedSeats = (): SavedSeat[] => load(KEY, []);
export const savedSeat = (room?: string) => savedSeats().find((seat) => seat.room === room);

const others = (room: string) => savedSeats().filter((seat) => seat.room !== room);

export function saveSeat(seat: SavedSeat): void {
  const known = savedSeats().find(({ token }) => token === seat.token);
  save(KEY, [{ ...known, ...seat, tab: THIS_TAB }, ...others(seat.room)].slice(0, MOST));
}

export function amendSeat(token: string | undefined, change: Partial<SavedSeat> = {}): void {
  const known = savedSeats().find((seat) => seat.token === token);
  if (known) saveSeat({ ...known, ...change });
}

export function inAnotherTab(token: string | undefined): boolean {
  return savedSeats().some((seat) => seat.token === token && seat.tab !== THIS_TAB);
}

export function forgetSeat(room: string): void {
  save(KEY, others(room));
}

const leftSeats = (): SavedSeat[] => load(LEFT_KEY, []);
const leftElsewhere = (room: string) => leftSeats().filter((seat) => seat.room !== room);

/** A seat that was given up. Some games let its player back in until the match ends. */
export const leftSeat = (room: string) => leftSeats().find((seat) => seat.room === room);

export function saveLeftSeat(seat: SavedSeat): void {
  save(LEFT_KEY, [seat, ...leftElsewhere(seat.room)].slice(0, MOST));
}

export function forgetLeftSeat(room: string): void {
  save(LEFT_KEY, leftElsewhere(room));
}
