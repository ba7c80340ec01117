import { t } from "../../language/messages";
import { type Beat, type Cast, newEvents, who } from "../game";
import { type Event, markOf, PLACES, type RoundEnded, type State } from "./state";

const EMPTY = PLACES.map(() => "" as const);

export function outcome({ winner }: RoundEnded, cast: Cast): string {
  return winner ? t("tictactoe.won", who(winner, cast)) : t("tictactoe.tie");
}

export function status({ turn }: State, cast: Cast, cue?: Event): string {
  if (cue?.type === "match_ended") return outcome(cue, cast);
  return t("tictactoe.turn", who(turn, cast));
}

export function beats(before: State | undefined, after: State, cast: Cast): Beat<State, Event>[] {
  const told: Beat<State, Event>[] = [];
  let state = before ?? after;
  for (const cue of newEvents(before, after)) {
    if (cue.type === "marked") {
      const cells = state.cells.with(cue.cell, markOf(after, cue.seat));
      state = { ...state, cells, turn: cue.seat };
      told.push({
        state,
        cue,
        actor: cue.seat,
        // The banner would go on saying that it is your turn.
        ms: cue.seat === cast.you ? 0 : 300,
        says: t("tictactoe.log.marked", { ...who(cue.seat, cast), place: PLACES[cue.cell] ?? "" }),
      });
    } else if (cue.type === "match_ended") {
      const wins = state.wins.map((won, index) => won + Number(index + 1 === cue.winner));
      state = { ...state, wins, ties: state.ties + Number(!cue.winner), cells: EMPTY };
      const actor = cue.winner ?? undefined;
      const says = actor ? t("tictactoe.log.won", who(actor, cast)) : t("tictactoe.log.tie");
      told.push({ state, cue, actor, ms: 1700, says });
    } else {
      state = { ...state, wins: [0, 0], ties: 0, cells: EMPTY, wants_restart: [] };
      told.push({ state, cue, ms: 300, says: t("tictactoe.log.restarted") });
    }
  }
  for (const seat of after.wants_restart) {
    if (before?.wants_restart.includes(seat)) continue;
    told.push({ state: after, ms: 100, says: t("tictactoe.log.asked", who(seat, cast)) });
  }
  if (before && state.wants_restart.length > 0 && after.wants_restart.length === 0) {
    told.push({ state: after, ms: 100, says: t("tictactoe.log.calledOff") });
  }
  return told;
}
