import { type Beat, type Cast, newEvents } from "../game";
import {
  asHeld,
  type Card,
  type Cue,
  cardCount,
  cardName,
  type Event,
  faceOf,
  type State,
} from "./state";

const MS = {
  turned: 700,
  played: 650,
  drew: 750,
  passed: 500,
  skipped: 650,
  refilled: 600,
  left: 700,
};

/** Works backwards from `after`, which stays right even if some events were never seen. */
export function beats(before: State | undefined, after: State, cast: Cast): Beat<State, Cue>[] {
  // Of the cards turned at the start, only the one that stays on top matters.
  const events = newEvents(before, after).filter(
    (event, index, all) => event.type !== "turned" || all[index + 1]?.type !== "turned",
  );
  let top = before?.top ?? after.top;
  let turn = before?.turn ?? after.turn;
  const moments = events.map((event) => {
    const under = top;
    top = event.card ?? top;
    if (event.type === "played") turn = event.seat;
    return { event, under, top, turn };
  });

  const told: Beat<State, Cue>[] = [];
  let state = after;
  for (const { event, under, top, turn } of moments.reverse()) {
    state = { ...state, top, turn };
    const says = sentence(event, state, cast);
    told.unshift({ state, ms: MS[event.type], says, cue: { event, under } });
    state = undo(event, state, before);
  }
  return told;
}

function undo(event: Event, state: State, before: State | undefined): State {
  const holding = (seat: number, more: number, hand: Card[]): State => ({
    ...state,
    counts: state.counts.map((count, index) => (index + 1 === seat ? count + more : count)),
    hand: seat === state.seat ? hand : state.hand,
  });
  switch (event.type) {
    case "played":
      return {
        ...holding(event.seat, 1, [asHeld(event.card), ...state.hand]),
        direction: faceOf(event.card) === "R" ? -state.direction : state.direction,
      };
    case "drew": {
      const count = event.count ?? 0;
      return { ...holding(event.seat, -count, state.hand.slice(count)), pile: state.pile + count };
    }
    case "refilled":
      return { ...state, pile: state.pile - (event.count ?? 0) };
    case "left":
      return holding(event.seat, before?.counts[event.seat - 1] ?? 0, state.hand);
    default:
      return state;
  }
}

function sentence(event: Event, state: State, cast: Cast): string {
  if (event.type === "turned") return `The first card is ${cardName(event.card)}.`;
  if (event.type === "refilled") return "The discards were shuffled into the draw pile.";
  const yours = event.seat === cast.you;
  const who = yours ? "You" : cast.name(event.seat);
  switch (event.type) {
    case "played":
      return `${who} played ${cardName(event.card)}.`;
    case "drew": {
      const why = {
        stuck: " could not play and",
        no_uno: " did not call UNO and",
        choice: "",
        card: "",
      };
      const count = event.count ?? 0;
      if (count === 0) return `${who} found nothing to draw.`;
      const seen = event.seat === state.seat ? state.hand.slice(0, count).map(cardName) : [];
      return `${who}${why[event.reason]} drew ${seen.join(", ") || cardCount(count)}.`;
    }
    case "skipped":
      return `${who} missed a turn.`;
    case "passed":
      return `${who} passed.`;
    case "left":
      return `${who} left the table.`;
  }
}
