import type { Beat, Cast } from "../game";
import { type Relay, type State, TEAMS, type Team } from "./state";

export function topic({ category }: State): string {
  return category === "custom" ? "your own words" : category;
}

export function activity(team: Team, cast: Cast): string {
  if (team.holder === null) return "Waiting for a team-mate to come back";
  return `${cast.name(team.holder)} is ${team.task === "guess" ? "guessing" : "drawing"}`;
}

export function status(state: State, cast: Cast): string {
  if (state.stage === "countdown") return "Get ready";
  if (state.stage === "over") return "Time is up";
  if (state.task) return `Your turn to ${state.task}`;
  return state.team ? activity(state.teams[state.team], cast) : "Both teams are playing";
}

export function headline(state: State): string {
  const [a, b] = [state.teams.A.score, state.teams.B.score];
  if (a === b) return `A draw, ${a}–${b}`;
  return a > b ? `Team A wins ${a}–${b}` : `Team B wins ${b}–${a}`;
}

function verdict({ team, guesser, word, answer, correct }: Relay, cast: Cast): string {
  const name = cast.name(guesser);
  if (correct) return `${name} got “${word}”: a point for team ${team}.`;
  return `${name} ${answer ? `guessed “${answer}”` : "had no idea"}. It was “${word}”.`;
}

function* news(before: State | undefined, after: State, cast: Cast): Generator<string> {
  if (!before) {
    yield `The category is ${topic(after)}.`;
    return;
  }
  if (before.stage === "countdown" && after.stage === "relay") yield "The fuse is lit. Draw!";
  for (const seat of after.out) {
    if (!before.out.includes(seat)) yield `The relay goes round ${cast.name(seat)}.`;
  }
  for (const seat of before.out) {
    if (!after.out.includes(seat)) yield `${cast.name(seat)} is back in the relay.`;
  }
  for (const name of TEAMS) {
    const [from, { holder: to, order }] = [before.teams[name].holder, after.teams[name]];
    if (from && to && order.indexOf(to) > order.indexOf(from) && !after.out.includes(from)) {
      yield `${cast.name(from)} hands a picture to ${cast.name(to)}.`;
    }
  }
  const fresh = after.answered - before.answered;
  if (fresh > 0) yield* after.gallery.slice(-fresh).map((relay) => verdict(relay, cast));
  if (before.stage !== "over" && after.stage === "over") yield "Boom! Time is up.";
}

/** The clock runs for both teams at once, so only the final bang may hold up the view. */
export function beats(before: State | undefined, after: State, cast: Cast): Beat<State, never>[] {
  const ms = after.stage === "over" ? 1200 : 0;
  return [...news(before, after, cast)].map((says) => ({ state: after, ms, says }));
}
