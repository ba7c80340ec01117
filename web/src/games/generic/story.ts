import type { Beat, Cast } from "../game";
import type { State } from "./state";

const MOVE_MS = 350;
/** The result covers the table, so the last move stays up for longer. */
const LAST_MOVE_MS = 1500;

export function beats(before: State | undefined, after: State): Beat<State, never>[] {
  if (before?.moves === after.moves) return [];
  const { news, awaited } = after.table;
  const ms = awaited.length > 0 ? MOVE_MS : LAST_MOVE_MS;
  return [{ state: after, ms: before ? ms : 0, says: news }];
}

export function status({ table: { awaited } }: State, cast: Cast): string {
  const [first, second] = awaited.map(cast.name);
  if (awaited.includes(cast.you ?? 0)) return "Your turn";
  if (awaited.length > 2) return `Waiting for ${awaited.length} players`;
  if (second) return `Waiting for ${first} and ${second}`;
  return first ? `${first}'s turn` : "";
}

/** Nobody draws against themselves. */
export function headline({ table }: State, winners: number[]): string {
  return table.notes.length === 1 && winners.length === 0 ? "Game over" : "";
}
