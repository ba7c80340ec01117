import { type Beat, type Cast, newEvents } from "../game";
import { fieldAt } from "./fields";
import { isShortcut } from "./layout";
import {
  type Cue,
  cash,
  type Happened,
  type Happening,
  STOCKS,
  type State,
  type Stock,
} from "./state";

const MS = { dice: 700, step: 170, stride: 280, suspense: 1000, read: 1600, outcome: 2200 };

/** A usual turn: the dice, seven steps and the field's line. */
export const TURN_MS = MS.dice + 7 * MS.step + MS.read;

export const names = (seats: number[], cast: Cast) =>
  new Intl.ListFormat("en-GB").format(seats.map((seat) => cast.name(seat)));

/** What a landing, an exchange, a sale or a race came to. */
export function outcome(event: Happening, cast: Cast): string {
  switch (event.type) {
    case "collided":
      return `${cast.name(event.seat)} bumps into ${names(event.others, cast)}.`;
    case "stock_moved":
      return `${STOCKS[event.stock as Stock]} ${event.rose ? "rises" : "falls"}.`;
    case "lot_sold":
      return `${cast.name(event.seat)} buys for ${cash(event.price)} and sells for ${cash(event.price + event.difference)}.`;
    case "raced":
      return `${cast.name(event.strides.at(-1) ?? 0)}'s horse wins.`;
    default:
      return "";
  }
}

/** The changes of money that follow `events[from]` for one cause. */
function changesFrom(events: Happening[], from: number, cause: string): Happened<"money">[] {
  const event = events[from];
  return event?.type === "money" && event.cause === cause
    ? [event, ...changesFrom(events, from + 1, cause)]
    : [];
}

const CAUSES = { collided: "collision", stock_moved: "stock", lot_sold: "auction", raced: "race" };

/** Retells the server's events one at a time, from the state before them. */
export function beats(before: State | undefined, after: State, cast: Cast): Beat<State, Cue>[] {
  if (!before || before.first_event + before.events.length < after.first_event) return [];
  const events = newEvents(before, after);
  const told: Beat<State, Cue>[] = [];
  const now: State = {
    ...before,
    legal: [],
    events: [...before.events],
    players: before.players.map((player, i) => ({
      ...player,
      stocks: (after.players[i] ?? player).stocks,
    })),
  };
  const show = (ms: number, cue: Cue = {}, says?: string) => {
    told.push({ state: structuredClone(now), ms, cue, says });
  };
  const settle = (changes: Happened<"money">[], ms: number, cue: Cue, lead: string) => {
    const sentences = changes.map(({ seat, amount }) => {
      const player = now.players[seat - 1];
      if (player) player.money += amount;
      return `${cast.name(seat)} ${amount > 0 ? "gains" : "loses"} ${cash(Math.abs(amount))}.`;
    });
    show(ms, { ...cue, changes }, [lead, ...sentences].join(" ").trim());
  };

  const tell = (event: Happening, i: number) => {
    now.events.push(event);
    if (event.type === "duel_called") {
      now.duellists = event.seats;
      if (event.tie) show(MS.read, {}, `A tie: ${names(event.seats, cast)} roll again.`);
      now.stage = event.tie ? "tiebreak" : "duel";
      now.waiting_for = event.seats;
      if (!event.tie) show(MS.step, {}, "The shares are dealt. The highest roll starts.");
      return;
    }
    const name = cast.name(event.seat);
    const player = now.players[event.seat - 1];
    if (!player) return;
    const line = fieldAt(player.position)?.text ?? "";
    switch (event.type) {
      case "duel_rolled":
        player.dice = event.dice;
        now.waiting_for = now.waiting_for.filter((seat) => seat !== event.seat);
        return show(MS.dice, { thrower: event.seat }, `${name} rolls ${event.dice.join(" and ")}.`);
      case "turn":
        if (event.first) show(MS.read, { starter: event.seat }, `${name} starts.`);
        Object.assign(now, { stage: "roll", turn: event.seat, waiting_for: [event.seat] });
        return;
      case "rolled":
        now.waiting_for = [];
        now.steps_left = event.dice[0] + event.dice[1];
        return show(MS.dice, { thrower: event.seat }, `${name} rolls ${event.dice.join(" and ")}.`);
      case "walked":
        for (const field of event.fields) {
          player.position = field;
          now.steps_left -= 1;
          show(MS.step);
        }
        return;
      case "asked":
        Object.assign(now, { stage: event.stage, waiting_for: [event.seat] });
        return show(MS.step, {}, event.stage === "lot" ? line : `${name} is at a fork.`);
      case "chose": {
        now.waiting_for = [];
        const way = isShortcut(event.choice) ? "shortcut" : "long way";
        if (now.stage === "path") show(MS.step, {}, `${name} takes the ${way}.`);
        return;
      }
      case "money":
        if (event.cause === "field") settle([event], MS.read, {}, line && `“${line}”`);
        if (event.cause === "double_six") settle([event], MS.read, {}, "Double six!");
        return;
      case "won":
        return show(MS.suspense, {}, `${name} is broke, and wins.`);
    }
    const changes = changesFrom(events, i + 1, CAUSES[event.type]);
    if (event.type === "collided") return settle(changes, MS.read, {}, outcome(event, cast));
    show(MS.suspense, { scene: event, strides: 0 }, event.type === "lot_sold" ? undefined : line);
    if (event.type === "raced") {
      for (let strides = 1; strides < event.strides.length; strides++) {
        show(MS.stride, { scene: event, strides });
      }
    }
    return settle(changes, MS.outcome, { scene: event, settled: true }, outcome(event, cast));
  };

  events.forEach(tell);
  return told;
}
