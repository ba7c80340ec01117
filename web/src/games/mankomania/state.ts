import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import type { MankomaniaState } from "../../net/protocol";
import type { TableProps } from "../game";

export type State = MankomaniaState;
export type Stage = State["stage"];
export type Player = State["players"][number];
export type Dice = Player["dice"];
export type Stock = keyof Player["stocks"];
export type Happening = State["events"][number];
export type Happened<Type> = Extract<Happening, { type: Type }>;

export interface Cue {
  /** Who acts in this beat. */
  actor?: number;
  /** The sentence that stands, from this beat or the last that had one. */
  says?: string;
  /** Played out over the board. */
  scene?: Happened<"stock_moved" | "lot_sold" | "raced">;
  /** How many of a race's strides have been run. */
  strides?: number;
  /** The scene has reached its outcome. */
  settled?: boolean;
  /** The actor's dice have just been thrown. */
  thrown?: boolean;
  /** The actor has just won the dice duel. */
  starts?: boolean;
  changes?: Happened<"money">[];
}

export type Props = TableProps<State, Cue>;

export const STOCKS: Record<Stock, string> = {
  HardSteel_PLC: t("mankomania.hardSteel"),
  ShortCircuit_PLC: t("mankomania.shortCircuit"),
  DryOil_PLC: t("mankomania.dryOil"),
};
export const STOCK_IDS = Object.keys(STOCKS) as Stock[];

export const cash = (amount: number) => numeral(amount).replace("-", "−");
export const signed = (amount: number) => (amount > 0 ? "+" : "") + cash(amount);
/** Small enough for a field: "50k". */
export const shortCash = (amount: number) =>
  amount < 1000 ? cash(amount) : t("mankomania.thousands", { amount });

export const isDuel = ({ stage }: State) => stage === "duel" || stage === "tiebreak";

export function lastEvent<Type extends Happening["type"]>(state: State, type: Type) {
  return state.events.filter((event): event is Happened<Type> => event.type === type).at(-1);
}

/** The two or five choices that the mover has, or none. */
export function offer(state: State, stage: "path" | "lot"): number[] {
  return state.stage === stage && state.waiting_for.length > 0
    ? (lastEvent(state, "asked")?.offer ?? [])
    : [];
}

/** Sends the first of the legal moves that `wanted` accepts. Undefined if there is none. */
export function sender({ view, send }: Props, wanted: (move: State["legal"][number]) => boolean) {
  const move = view.legal[view.state.legal.findIndex(wanted)];
  return move && (() => void send(move));
}
