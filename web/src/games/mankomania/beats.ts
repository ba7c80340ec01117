import { t } from "../../language/messages";
import { type Beat, type Cast, newEvents } from "../game";
import MS from "./beat-times.json";
import { announcement, opening, type Told, tell } from "./sentences";
import type { Cue, Happening, State } from "./state";

/** For a page that has missed the state before them, events are only told. */
function retold(state: State, cast: Cast, arriving: boolean): Beat<State, Cue>[] {
  const lines = state.events.flatMap((_, index) => tell(state.events, index, cast) ?? []);
  if (state.first_event > 0) lines.unshift({ says: t("mankomania.leftOut") });
  if (arriving) lines.unshift({ says: opening(state) });
  return lines.map((line) => ({ ...line, state, ms: 0 }));
}

/**
 * Plays the server's events one at a time, from the state before them.
 * The server's `shown_ms` counts the same times.
 */
export function beats(before: State | undefined, after: State, cast: Cast): Beat<State, Cue>[] {
  if (!before || before.first_event + before.events.length < after.first_event) {
    return retold(after, cast, !before);
  }
  const events = newEvents(before, after);
  const shown: Beat<State, Cue>[] = [];
  const now: State = {
    ...before,
    legal: [],
    events: [...before.events],
    players: before.players.map((player, i) => ({
      ...player,
      stocks: (after.players[i] ?? player).stocks,
    })),
  };

  function show(ms: number, told: Partial<Told> | undefined, cue: Cue = {}) {
    const { changes, ...line } = told ?? {};
    for (const { seat, amount } of changes ?? []) {
      const player = now.players[seat - 1];
      if (player) player.money += amount;
    }
    const state: typeof now = JSON.parse(JSON.stringify(now));
    const says = line.says ?? shown.at(-1)?.cue?.says;
    shown.push({ ...line, state, ms, cue: { ...cue, changes, says, actor: line.actor } });
  }

  /** The suspense before an outcome, which is not among the state's events yet. */
  function leadUpTo(scene: NonNullable<Cue["scene"]>) {
    const actor = scene.seat;
    const says = scene.type === "lot_sold" ? undefined : announcement(scene, cast);
    show(MS.suspense, { actor, says }, { scene, strides: 0 });
    if (scene.type !== "raced") return;
    for (let strides = 1; strides < scene.strides.length; strides++) {
      show(MS.stride, { actor }, { scene, strides });
    }
  }

  function play(event: Happening, told: Told | undefined) {
    if (event.type === "stock_moved" || event.type === "lot_sold" || event.type === "raced") {
      leadUpTo(event);
      now.events.push(event);
      return show(MS.outcome, told, { scene: event, settled: true });
    }
    now.events.push(event);
    if (event.type === "duel_called") {
      now.duellists = event.seats;
      // The tied dice stay in sight for a moment.
      if (event.tie) show(MS.read, told);
      Object.assign(now, { stage: event.tie ? "tiebreak" : "duel", waiting_for: event.seats });
      if (!event.tie) show(MS.step, told);
      return;
    }
    const player = now.players[event.seat - 1];
    if (!player) return;
    switch (event.type) {
      case "duel_rolled":
        player.dice = event.dice;
        now.waiting_for = now.waiting_for.filter((seat) => seat !== event.seat);
        return show(MS.dice, told, { thrown: true });
      case "turn":
        if (event.first) show(MS.read, told, { starts: true });
        Object.assign(now, { stage: "roll", turn: event.seat, waiting_for: [event.seat] });
        return;
      case "rolled":
        now.waiting_for = [];
        now.steps_left = event.dice[0] + event.dice[1];
        return show(MS.dice, told, { thrown: true });
      case "walked":
        for (const field of event.fields) {
          player.position = field;
          now.steps_left -= 1;
          show(MS.step, { actor: event.seat });
        }
        return;
      case "asked":
        Object.assign(now, { stage: event.stage, waiting_for: [event.seat] });
        return show(MS.step, told);
      case "chose":
        now.waiting_for = [];
        return show(MS.step, told);
      case "won":
        return show(MS.suspense, told);
      default:
        if (told) show(MS.read, told);
    }
  }

  for (const [index, event] of events.entries()) play(event, tell(events, index, cast));
  return shown;
}
