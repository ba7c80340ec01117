import { useEffect, useState } from "preact/hooks";
import { t, translated } from "../../language/messages";
import { serverUrl } from "../../net/http";
import { signed } from "./state";

export interface Field {
  number: number;
  kind: "money" | "exchange" | "race" | "auction";
  money: number;
  leads_to: number[];
}

export const PLACES = {
  exchange: t("mankomania.exchange"),
  race: t("mankomania.race"),
  auction: t("mankomania.auction"),
};

const RETRY_MS = 2000;
const fields = new Map<number, Field>();
let loading: Promise<void> | undefined;

async function load(): Promise<void> {
  try {
    const response = await fetch(serverUrl("/api/games/mankomania/board"));
    const board: { fields: Field[] } = await response.json();
    for (const field of board.fields) fields.set(field.number, field);
  } catch {
    // The server may be restarting, and the table is no use without its board.
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    return load();
  }
}

/** Undefined until `useFields` has fetched the board. */
export const fieldAt = (number: number | undefined) => fields.get(number ?? 0);

export function useFields(): Field[] {
  const [all, setAll] = useState(() => [...fields.values()]);
  useEffect(() => {
    loading ??= load();
    loading.then(() => setAll([...fields.values()]));
  }, []);
  return all;
}

/** The fields from `first` on, for `steps` steps or as far as the next fork. */
export function route(first: number, steps: number): Field[] {
  const field = fieldAt(first);
  if (!field) return [];
  const [next, other] = field.leads_to;
  return steps > 1 && next && !other ? [field, ...route(next, steps - 1)] : [field];
}

/** "−50,000", or what kind of field it is. */
export const effect = (field: Field) =>
  field.kind === "money" ? signed(field.money) : PLACES[field.kind];

export const fieldName = (field: Field) =>
  t("mankomania.fieldName", { number: field.number, effect: effect(field) });

/** What a field says to whoever lands on it. */
export const yourLine = (number: number) => translated(`mankomania.field.${number}.you`, "");

/** What a money field tells the others. The other kinds have a scene instead. */
export const theirLine = (number: number, name: string) =>
  translated(`mankomania.field.${number}.other`, "", { name });

export function tone({ kind, money }: Field): string {
  if (kind !== "money") return kind;
  if (money > 0) return "gain";
  return money <= -100_000 ? "splurge" : "spend";
}
