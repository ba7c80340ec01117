import { useState } from "preact/hooks";
import { t } from "../../language/messages";
import { Dialog } from "../../ui/Dialog";
import { Drawing, Mark } from "./Board";
import { outcome } from "./beats";
import { type CalledOff, useCallOff } from "./restart";
import { markOf, PLACES, type Props, type RoundEnded, type State } from "./state";

/** The server clears a finished board at once; we keep it for its beat, and when the game ends. */
function finishedRound({ view, cue }: Props): RoundEnded | undefined {
  const latest = cue ?? (view.phase === "over" ? view.state.events.at(-1) : undefined);
  return latest?.type === "match_ended" ? latest : undefined;
}

/** The round that has ended since your last mark. Your turn on the next board cuts its beat. */
function lastRound({ events, seat, turn, wants_restart }: State): RoundEnded | undefined {
  const last = events.filter(({ type }) => type !== "marked").pop();
  const stands = seat === turn && wants_restart.length === 0;
  return stands && last?.type === "match_ended" ? last : undefined;
}

export function Table(props: Props) {
  const { view, cast, seated, send } = props;
  const { state } = view;
  const finished = finishedRound(props);
  const [calledOff, callOff] = useCallOff(props);
  const cells = finished?.cells ?? state.cells;
  const last = finished || calledOff ? undefined : lastRound(state);
  const told = finished ?? last;

  return (
    <div class="ttt">
      <Tally {...props} />
      <div class="ttt-board">
        <svg viewBox="0 0 300 300" aria-hidden="true">
          <Drawing cells={cells} line={finished?.line ?? null} />
        </svg>
        {PLACES.map((place, cell) => {
          const move = view.legal[state.legal.findIndex((one) => one.cell === cell)];
          const mark = cells[cell]?.toUpperCase() ?? "";
          return (
            // Not `disabled`, which would drop the focus after every move.
            <button
              key={place}
              type="button"
              aria-label={t(mark ? "tictactoe.markedCell" : "tictactoe.emptyCell", { place, mark })}
              aria-disabled={!move}
              data-why={mark && view.legal.length > 0 ? t("refusal.cell_taken") : undefined}
              onClick={() => move && send(move)}
              onKeyDown={(event) => followArrow(event, cell)}
            >
              {seated && !mark && <Mark mark={markOf(state, state.seat)} />}
            </button>
          );
        })}
      </div>
      <p
        class="ttt-note"
        data-loud={Boolean(told || calledOff) || (!view.result && state.wants_restart.length > 0)}
      >
        {last && (
          <svg class="ttt-last" viewBox="0 0 300 300" aria-hidden="true">
            <Drawing cells={last.cells} line={last.line} />
          </svg>
        )}
        {told ? outcome(told, cast) : note(props, calledOff)}
      </p>
      {seated && <Controls {...props} callOff={callOff} />}
    </div>
  );
}

function followArrow(event: KeyboardEvent, cell: number) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const board = (event.currentTarget as HTMLElement).parentElement;
  board?.querySelectorAll("button")[cell + step]?.focus();
}

function note({ view: { state, phase }, cast }: Props, calledOff: CalledOff | undefined): string {
  const [asker] = phase === "playing" ? state.wants_restart : [];
  if (asker === cast.you) return t("tictactoe.restart.waiting", { name: cast.name(3 - asker) });
  if (asker) return t("tictactoe.restart.wanted", { name: cast.name(asker) });
  if (calledOff) {
    const name = cast.name(3 - state.seat);
    const declined = calledOff === "declined";
    return t(declined ? "tictactoe.restart.declined" : "tictactoe.restart.withdrawn", { name });
  }
  const round = state.wins.reduce((sum, won) => sum + won, state.ties + 1);
  return t("tictactoe.round", { round, wins: state.wins_needed });
}

export function Tally({ view, cast, cue }: Props) {
  const { state } = view;
  const playing = view.phase === "playing" || cue;
  const acting = cue?.type === "match_ended" ? cue.winner : playing && state.turn;
  const side = (seat: number) => (
    <div class="ttt-side" data-seat={seat} aria-current={seat === acting}>
      <Mark mark={markOf(state, seat)} />
      <b class="clip">{cast.name(seat)}</b>
      <small class={seat === cast.you ? undefined : "unseen"}>
        {t(seat === cast.you ? "tictactoe.youAre" : "tictactoe.plays", {
          mark: markOf(state, seat).toUpperCase(),
        })}
      </small>
      {view.seats[seat - 1]?.online === false &&
        !view.seats[seat - 1]?.bot &&
        view.phase === "playing" && <small>{t("tictactoe.offline")}</small>}
    </div>
  );
  return (
    <div class="ttt-tally">
      {side(1)}
      <p class="ttt-score">
        <b>{state.wins.join(" : ")}</b> <small>{t("tictactoe.ties", { count: state.ties })}</small>
      </p>
      {side(2)}
    </div>
  );
}

function Controls({ view, cast, send, callOff }: Props & { callOff(): void }) {
  const [quitting, setQuitting] = useState(false);
  const { seat, wants_restart } = view.state;
  const playing = view.phase === "playing";
  const mayAsk = playing && !wants_restart.includes(seat);
  const asked = playing && wants_restart.length > 0;
  const second = () => (asked ? callOff() : playing ? setQuitting(true) : send(["QUIT"]));
  return (
    <div class="row ttt-controls">
      <button
        type="button"
        class={mayAsk && asked ? "button primary" : "button"}
        aria-disabled={!mayAsk}
        data-why={
          playing ? t("tictactoe.restart.waiting", { name: cast.name(3 - seat) }) : undefined
        }
        onClick={() => mayAsk && send(["RESTART"])}
      >
        {t("tictactoe.restart")}
      </button>
      {/* One button, so that nothing moves under the finger. */}
      <button
        type="button"
        class="button"
        data-any-time={asked ? undefined : true}
        onClick={second}
      >
        {asked ? t(mayAsk ? "tictactoe.decline" : "tictactoe.withdraw") : t("tictactoe.quit")}
      </button>
      {quitting && playing && (
        <Dialog title={t("tictactoe.quit.title")} onClose={() => setQuitting(false)}>
          <p>{t("tictactoe.quit.cost")}</p>
          <div class="row ttt-controls">
            <button type="button" class="button" onClick={() => setQuitting(false)}>
              {t("tictactoe.quit.stay")}
            </button>
            <button type="button" class="button primary" onClick={() => send(["QUIT"])}>
              {t("tictactoe.quit")}
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
