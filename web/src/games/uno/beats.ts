import { t } from "../../language/messages";
import { type Beat, type Cast, newEvents } from "../game";
import MS from "./beat-times.json";
import { handsAfter, tablesAfter } from "./moments";
import { concernsYou, sentence } from "./sentences";
import { COLOURS, type Cue, type Event, type State } from "./state";

/** From this many players on, a round is long enough without lingering on each of them. */
const CROWD = 6;

/** One beat tells of a draw and the lost turn, and one of a deal and the card that stays on top. */
function toldWithLast(event: Event | undefined, last: Event | undefined): boolean {
  if (event?.type === "turned") return last?.type === "turned" || last?.type === "dealt";
  if (last?.type !== "drew" || last.seat !== event?.seat) return false;
  if (event.type === "passed") return last.reason === "stuck" || last.reason === "choice";
  return event.type === "skipped" && (last.reason === "card" || last.reason === "challenge");
}

export function beats(before: State | undefined, after: State, cast: Cast): Beat<State, Cue>[] {
  const shown = beatsOfEvents(before, after, cast);
  const colour = after.challenge_colour;
  const isNew = newEvents(before, after).some(({ type }) => type === "played");
  if (!colour || after.turn !== cast.you || !isNew) return shown;
  const says = t("uno.challengeColour", { colour: COLOURS[colour] ?? "" });
  return [...shown, { state: after, ms: 0, says, toYou: true }];
}

/** A beat whose table or hand cannot be known is told but not shown. */
function beatsOfEvents(before: State | undefined, after: State, cast: Cast): Beat<State, Cue>[] {
  const events = newEvents(before, after);
  const tables = tablesAfter(events, before, after);
  const hands = handsAfter(events, tables && before?.hand, after);
  const haste = after.counts.length >= CROWD ? 0.8 : 1;
  const fresh = after.new_cards ?? 0;

  return events.flatMap((event, index) => {
    if (toldWithLast(event, events[index - 1])) return [];
    let end = index;
    while (toldWithLast(events[end + 1], events[end])) end += 1;
    const [table, hand, later] = [tables?.[end], hands[end], events.slice(end + 1)];

    const under = tables && (tables[index - 1] ?? before)?.top;
    const top = events.slice(0, end + 1).findLast(({ card }) => card)?.card ?? under;
    const drawn = event.seat === after.seat ? hand?.slice(0, event.count ?? 0) : undefined;
    const says = sentence({ event, top, drawn, passed: events[end]?.type === "passed" }, cast);
    const told = { says, actor: event.seat, toYou: concernsYou(event, cast) };
    if (!table || !hand) return { ...told, state: after, ms: 0 };

    const penalty = later.find(({ reason }) => reason === "no_uno" || reason === "caught");
    const yetToCome = after.hand.length - hand.length;
    const lastHand = hand.join() === after.hand.slice(yetToCome).join();
    const state: State = {
      ...table,
      hand,
      legal: [],
      drawn: null,
      swapping: false,
      new_cards: lastHand ? Math.max(0, fresh - yetToCome) : 0,
      owed: later.length ? 0 : after.owed,
      catchable: penalty?.seat ?? after.catchable,
    };
    const ms = MS[event.type] * haste;
    return { ...told, state, ms, cue: { event, under: under ?? table.top } };
  });
}
