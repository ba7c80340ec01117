import type { MankomaniaState } from "../../net/protocol";

export type State = MankomaniaState;
export type Stage = State["stage"];
export type Player = State["players"][number];
export type Dice = Player["dice"];
export type Stock = keyof Player["stocks"];
export type Happening = State["events"][number];
export type Happened<Type> = Extract<Happening, { type: Type }>;

export interface Cue {
  /** Played out over the board. */
  scene?: Happened<"stock_moved" | "lot_sold" | "raced">;
  /** How many of a race's strides have been run. */
  strides?: number;
  /** The scene has reached its outcome. */
  settled?: boolean;
  /** The seat whose dice have just been thrown. */
  thrower?: number;
  /** The seat that has just won the dice duel. */
  starter?: number;
  changes?: Happened<"money">[];
}

export const STOCKS: Record<Stock, string> = {
  HardSteel_PLC: "Hard Steel",
  ShortCircuit_PLC: "Short Circuit",
  DryOil_PLC: "Dry Oil",
};
export const STOCK_IDS = Object.keys(STOCKS) as Stock[];

export const cash = (amount: number) => amount.toLocaleString("en-US").replace("-", "−");
export const signed = (amount: number) => (amount > 0 ? "+" : "") + cash(amount);
export const seatColour = (seat: number) => `var(--seat-${seat})`;

export function latest<Type extends Happening["type"]>(state: State, type: Type) {
  return state.events.filter((event): event is Happened<Type> => event.type === type).at(-1);
}

/** The two or five choices that the mover has, or none. */
export function offer(state: State, stage: "path" | "lot"): number[] {
  return state.stage === stage && state.waiting_for.length > 0
    ? (latest(state, "asked")?.offer ?? [])
    : [];
}
