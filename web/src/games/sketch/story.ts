import { t } from "../../language/messages";
import type { Beat, Cast } from "../game";
import {
  followedTeams,
  isOneTeam,
  nearMiss,
  type Relay,
  type State,
  type Team,
  type TeamName,
} from "./state";
import { answerOf, topic, wordOf } from "./words";

type News = Pick<Beat<State, never>, "says" | "later" | "actor" | "toYou">;

export const announcement = (state: State): string =>
  t("sketch.category", { category: topic(state) });

function activity({ holder, task, pictures }: Team, cast: Cast): string {
  if (holder === null) return t("sketch.waitingForMate");
  const name = cast.name(holder);
  if (task === "guess") return t("sketch.isGuessing", { name });
  return t(pictures > 0 ? "sketch.isRedrawing" : "sketch.isDrawing", { name });
}

export function status(state: State, cast: Cast): string {
  if (state.stage === "countdown") return t("sketch.getReady");
  if (state.stage === "over") return t(state.stopped ? "sketch.stopped" : "sketch.timeIsUp");
  if (state.task === "guess") return t("sketch.yourTurnToGuess");
  if (state.task === "draw") return t("sketch.yourTurnToDraw");
  const team = state.team ?? (isOneTeam(state) ? "A" : null);
  return team ? activity(state.teams[team], cast) : t("sketch.bothPlaying");
}

function resultAgainstBest(score: number, best: number): string {
  if (score > best) return t(best ? "sketch.newBest" : "sketch.firstBest", { score, best });
  if (best === 0) return t("sketch.noPoints");
  return t(score === best ? "sketch.levelWithBest" : "sketch.bestStays", { score, best });
}

export function headline(state: State): string {
  if (state.stopped) return t("sketch.stopped");
  const [a, b] = [state.teams.A.score, state.teams.B.score];
  if (isOneTeam(state)) return resultAgainstBest(a, state.best ?? 0);
  if (a === b) return t("sketch.tie", { score: a });
  const [high, low] = [Math.max(a, b), Math.min(a, b)];
  return t("sketch.teamWins", { team: a > b ? "A" : "B", high, low });
}

/** When the relay comes to a player who is waiting. */
export function outlook({ next_turn: turn, stage, out, seat }: State, team: Team): string {
  if (out.includes(seat)) return t("sketch.goesRoundYou");
  if (!turn) return t("sketch.takesTwo");
  const { words, role } = turn;
  if (words > 1) return t("sketch.wordsToGo", { count: words, role });
  if (words === 1) {
    const next = team.task === "guess" && role === "draw";
    return t(next ? "sketch.youAreNext" : "sketch.yourRoleNextWord", { role });
  }
  const coming = stage === "relay" && team.relay[team.pictures + 1];
  const next = coming === seat || role === "draw";
  return t(next ? "sketch.youAreNext" : "sketch.yourRoleThisWord", { role });
}

function wordlessVerdict({ guesser, correct }: Relay, cast: Cast): string {
  const [you, name] = [guesser === cast.you, cast.name(guesser)];
  return t(correct ? "sketch.guessedRight" : "sketch.guessedWrong", { you, name });
}

function verdict(relay: Relay, state: State, cast: Cast): string {
  const { team, guesser, correct } = relay;
  const [word, answer] = [wordOf(relay), answerOf(relay)];
  const [you, name] = [guesser === cast.you, cast.name(guesser)];
  if (state.repeating) return wordlessVerdict(relay, cast);
  if (correct && isOneTeam(state)) return t("sketch.gotPoint", { you, name, word });
  if (correct) return t("sketch.gotTeamPoint", { you, name, word, team });
  if (you && state.close === relay.answer) return t("sketch.youCameClose", { answer, word });
  return t(answer ? "sketch.guessedOther" : "sketch.hadNoIdea", { you, name, word, answer });
}

/** How the relay came to its holder. */
function handOver({ holder: to, relay, pictures }: Team, cast: Cast): string {
  if (to === null) return t("sketch.waitsForSecond");
  const from = relay[pictures - 1];
  const holder = cast.name(to);
  if (!from) return t(to === cast.you ? "sketch.youGetWord" : "sketch.getsWord", { name: holder });
  if (from === cast.you) return t("sketch.yourPictureGoes", { holder });
  const drawer = cast.name(from);
  return t(to === cast.you ? "sketch.pictureComes" : "sketch.pictureGoes", { drawer, holder });
}

function* opening(state: State): Generator<News> {
  // With a `later`, so that the log drops the last match's word.
  yield { says: announcement(state), later: announcement(state) };
  if (state.best) yield { says: t("sketch.scoreToBeat", { best: state.best }) };
}

function* absences(before: State | undefined, after: State, cast: Cast): Generator<News> {
  const [were, are] = [before?.out ?? [], after.out];
  for (const seat of are.filter((seat) => !were.includes(seat))) {
    const name = cast.name(seat);
    yield { says: t(seat === cast.you ? "sketch.goesRoundYou" : "sketch.hasGone", { name }) };
  }
  for (const seat of were.filter((seat) => !are.includes(seat) && seat !== cast.you)) {
    yield { says: t("sketch.isBack", { name: cast.name(seat) }) };
  }
  if (after.was_out && !before?.was_out) {
    yield { says: t(after.kept ? "sketch.workIsKept" : "sketch.youAreBack"), toYou: true };
  }
}

/** Answers and hand-overs. The last sentence of a team that is followed names who acts now. */
function* play(before: State | undefined, after: State, cast: Cast): Generator<News> {
  const count = after.answered - (before?.answered ?? 0);
  const answers = count > 0 ? after.gallery.slice(-count) : [];
  const untold = count - answers.length;
  if (untold > 0) yield { says: t("sketch.earlierWords", { count: untold }) };
  const hasMoved = (name: TeamName) => {
    const [from, to] = [before?.teams[name], after.teams[name]];
    const same = from?.holder === to.holder && from.pictures === to.pictures;
    return !same || from.paused !== to.paused || answers.some(({ team }) => team === name);
  };
  const moved = after.stage === "relay" ? followedTeams(after).filter(hasMoved) : [];
  const told: News[] = answers.map((relay) => ({
    says: verdict(relay, after, cast),
    // A word is dealt again when the list is used up, though never the last to be answered.
    later: wordlessVerdict(relay, cast),
    actor: relay.guesser,
  }));
  for (const name of moved) {
    const team = after.teams[name];
    // Only the last sentence stays under the table, and the verdict must not be lost to it.
    const answer = answers.at(-1)?.team === name && moved.length === 1 ? told.pop() : undefined;
    const next = handOver(team, cast);
    const says = answer ? `${answer.says} ${next}` : next;
    told.push({
      says,
      later: answer && `${answer.later} ${next}`,
      actor: team.holder ?? undefined,
    });
  }
  yield* told;
}

function* news(before: State | undefined, after: State, cast: Cast): Generator<News> {
  if (!before) yield* opening(after);
  if (
    (before?.stage ?? "countdown") === "countdown" &&
    after.stage !== "countdown" &&
    !after.stopped
  ) {
    yield { says: t("sketch.fuseLit") };
  }
  if (after.repeating && before && !before.repeating) {
    // Its `later` takes the last answered word out of the log.
    yield { says: t("sketch.picturesHidden"), later: "" };
  }
  yield* absences(before, after, cast);
  yield* play(before, after, cast);
  const answer = nearMiss(after);
  if (answer && !(before && nearMiss(before))) {
    yield { says: t("sketch.wasClose", { answer }), later: "", actor: after.seat };
  }
}

/** The clock runs for everybody at once, so only the final bang may hold up the view. */
export function beats(before: State | undefined, after: State, cast: Cast): Beat<State, never>[] {
  const told = [...news(before, after, cast)].map((each) => ({ ...each, state: after, ms: 0 }));
  if (before?.stage === "over" || after.stage !== "over") return told;
  const [ms, says] = after.stopped ? [0, t("sketch.stopped")] : [1200, t("sketch.boom")];
  return [...told, { state: after, ms, says }];
}
