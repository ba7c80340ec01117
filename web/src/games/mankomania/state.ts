export type Dice = [number, number];
export type Stage = "stocks" | "duel" | "tiebreak" | "roll" | "path" | "lot";
export type Stock = "HardSteel_PLC" | "ShortCircuit_PLC" | "DryOil_PLC";
export type Cause = "double_six" | "collision" | "field" | "stock" | "auction" | "race";

export interface Player {
  position: number;
  money: number;
  stocks: Record<Stock, number>;
  dice: Dice;
}

export type Happening =
  | { type: "duel_called"; seats: number[]; tie: boolean }
  | { type: "duel_rolled"; seat: number; dice: Dice }
  | { type: "rolled"; seat: number; dice: Dice }
  | { type: "turn"; seat: number; first: boolean }
  | { type: "walked"; seat: number; fields: number[] }
  | { type: "asked"; seat: number; stage: "path" | "lot"; offer: number[] }
  | { type: "chose"; seat: number; choice: number }
  | { type: "collided"; seat: number; others: number[] }
  | { type: "stock_moved"; seat: number; stock: Stock; rose: boolean }
  | { type: "lot_sold"; seat: number; price: number; multiplier: number; difference: number }
  | { type: "raced"; seat: number; strides: number[] }
  | { type: "money"; seat: number; amount: number; cause: Cause }
  | { type: "won"; seat: number };

export type Happened<Type> = Extract<Happening, { type: Type }>;

export interface State {
  stage: Stage;
  turn: number;
  waiting_for: number[];
  duellists: number[];
  players: Player[];
  steps_left: number;
  events: Happening[];
  first_event: number;
  legal: { stocks?: Record<Stock, number>; field?: number; price?: number }[];
}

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
