import { t } from "../../language/messages";
import type { Beat, Cast } from "../game";
import { asksToDraw, awaitedOf, type State } from "./state";

const MOVE_MS = 350;
/** The result covers the table, so the last move stays up for longer. */
const LAST_MOVE_MS = 1500;

/** Several act on one clock, so nobody may see a move later than another does. */
export const isUrgent = ({ table }: State): boolean =>
  Boolean(table.phase) || table.awaited.length > 1;

export function beats(before: State | undefined, after: State, cast: Cast): Beat<State, never>[] {
  const lines = after.fresh.map((says) => ({ state: after, ms: 0, says }));
  if (!before || before.moves === after.moves) return lines;
  // Your own move is no news to you, and the banner must not go on saying that it is your turn.
  const yours = before.table.awaited.includes(cast.you ?? 0);
  if (!after.over && (yours || isUrgent(before) || isUrgent(after))) return lines;
  const move = { state: after, ...lines.pop(), ms: after.over ? LAST_MOVE_MS : MOVE_MS };
  const [actor] = before.table.awaited;
  if (!actor || yours || isUrgent(before)) return [...lines, move];
  // The new position shows at once, but the move is still its player's until the beat is over.
  const state = { ...after, table: { ...after.table, awaited: [actor] } };
  return [...lines, { ...move, state, actor }];
}

export function status(state: State, cast: Cast): string {
  const { phase } = state.table;
  if (phase?.secret) return t("generic.secret");
  if (phase?.pause) return t("generic.pause");
  const awaited = awaitedOf(state);
  const [first = "", second] = awaited.map(cast.name);
  const yours = awaited.includes(cast.you ?? 0);
  if (state.table.prompt && asksToDraw(state.table)) return state.table.prompt;
  if (phase && !yours && awaited.length === 1) return t("generic.waitingForOne", { name: first });
  if (yours || awaited.length === 1) return t("generic.turn", { yours, name: first });
  if (awaited.length > 2) return t("generic.waitingForMany", { count: awaited.length });
  if (second) return t("generic.waitingForTwo", { first, second });
  return state.over ? t("generic.over") : "";
}

/** Nobody draws against themselves, or in a party game that has no winners. */
export function headline({ table, party }: State, winners: number[]): string {
  return (party || table.notes.length === 1) && winners.length === 0 ? t("generic.over") : "";
}
