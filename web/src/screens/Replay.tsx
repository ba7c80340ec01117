import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { loadGame } from "../catalog";
import type { Cast, LoadedGame } from "../games/game";
import { language } from "../language/choice";
import { t } from "../language/messages";
import { request } from "../net/api";
import type { Ack, Match, RoomView } from "../net/protocol";
import { seatsOf } from "../room/party/bots";
import { ScoresLink } from "../room/party/Evening";
import { Log } from "../room/party/Log";
import { useAttention } from "../room/playing/attention";
import { onlyToWatch, Pacer, prepared } from "../room/playing/pacer";
import { headline } from "../room/playing/Result";
import { beatsBetween, castOf } from "../room/playing/story";
import { showPending, tapped } from "../room/tapped";
import type { LogLine } from "../room/visit";
import { go, useRoute } from "../route";
import { IconButton } from "../ui/Icon";
import { useStore } from "../ui/store";
import { Notice } from "./Notice";

const PAUSE_MS = 600;

type Loaded = Ack<{ game: LoadedGame; match: Match; seat: number }>;

async function loadMatch(id: string, seat: number): Promise<Loaded> {
  const match = await request<Match>(
    `/api/matches/${encodeURIComponent(id)}?seat=${seat}&language=${language}`,
  );
  if (!match.ok) return match;
  const found = await loadGame(match.game);
  return found.ok ? { ...found, match, seat } : found;
}

export function Replay({ id }: { id: string }) {
  const [loaded, setLoaded] = useState<Loaded>();
  const wanted = useRef(Number(useRoute().seat) || 0);
  async function load(seat: number) {
    wanted.current = seat;
    const answer = await loadMatch(id, seat);
    if (wanted.current === seat) setLoaded(answer);
  }
  useEffect(() => void load(wanted.current), []);
  if (!loaded) return <Notice title={t("replay.loading")} />;
  if (loaded.ok) return <Steps {...loaded} viewAs={load} />;
  const retry = () => showPending(tapped(), load(wanted.current));
  return (
    <Notice title={loaded.message}>
      <button type="button" class="button primary" onClick={retry}>
        {t("tryAgain")}
      </button>
    </Notice>
  );
}

/** Leaving is no step of its own, so it is told with the first step that follows. */
function leavings({ left, steps }: Match, step: number, cast: Cast): string[] {
  const stepOf = (seq: number) => steps.find((each) => each.seq >= seq) ?? steps.at(-1);
  return left
    .filter(({ seq }) => stepOf(seq) === steps[step])
    .map(({ seat, bot }) => t(bot ? "replay.leftToBot" : "replay.left", { name: cast.name(seat) }));
}

function ending(game: LoadedGame, match: Match, view: RoomView): string {
  const leaver = match.result.reason === "left" && match.left.at(-1);
  if (!leaver) return headline(game, view);
  return t("replay.endedByLeaving", {
    headline: headline(game, view).replace(/^¡|\s*!$/g, ""),
    name: castOf(view).name(leaver.seat),
  });
}

function viewsOf(game: LoadedGame, match: Match, seat: number): RoomView[] {
  const views: RoomView[] = [];
  for (const [index, { seq, state, table, made_for }] of match.steps.entries()) {
    const last = index === match.steps.length - 1;
    const view: RoomView = {
      room: match.room ?? "",
      game: match.game,
      match: match.match,
      seq,
      phase: last ? "over" : "playing",
      you: seat || null,
      host: null,
      seats: seatsOf(match),
      people: [],
      seconds_left: null,
      paused: false,
      state,
      table,
      made_for,
      legal: [],
      result: last ? match.result : null,
    };
    views.push(prepared(game.ui, view, views.at(-1)));
  }
  return views;
}

/** What a step adds to the log: what the bots printed, what happened, and at the end the faults. */
function logOf(match: Match, step: number, told: string[]): Omit<LogLine, "id">[] {
  const printed = (match.steps[step]?.printed ?? []).map(({ bot, text }) => ({
    text,
    from: { seat: null, name: bot, text },
  }));
  const faults = step === match.steps.length - 1 ? (match.faults ?? []) : [];
  return [...printed, ...[...told, ...faults].map((text) => ({ text }))];
}

interface StepsProps {
  game: LoadedGame;
  match: Match;
  seat: number;
  viewAs(seat: number): void;
}

function Steps({ game, match, seat, viewAs }: StepsProps) {
  const { title, ui } = game;
  const { Table, status } = ui;
  const views = useMemo(() => viewsOf(game, match, seat), [match, seat]);
  const story = useMemo(
    () =>
      views.map((view, index) => [
        ...leavings(match, index, castOf(view)),
        ...beatsBetween(ui, views[index - 1], view).flatMap(({ says }) => says ?? []),
      ]),
    [views],
  );
  const [pacer] = useState(() => new Pacer(ui, () => {}));
  const scene = useStore(pacer.scene);
  const [step, setStep] = useState(0);
  const [running, run] = useState(false);
  const last = views.length - 1;
  useAttention(t("replay.title", { game: title }));

  function show(next: number) {
    const [before, view] = [views[next - 1], views[next]];
    if (!view) return;
    const animated = before && next === step + 1;
    pacer.jump(animated ? before : view);
    if (animated) pacer.push(view);
    setStep(next);
  }
  function playOrPause() {
    if (!running && step === last) show(0);
    run(!running);
  }
  useLayoutEffect(() => show(step), [views]);
  useEffect(() => {
    if (step === last) run(false);
    if (!running || !scene?.settled) return;
    const timer = setTimeout(() => show(step + 1), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [running, scene, step]);

  if (!scene) return null;
  const table = onlyToWatch(scene);
  const { view } = table;
  const told = story.slice(0, step + 1).flatMap((lines, index) => logOf(match, index, lines));
  return (
    <div class="room room-match" data-phase={view.phase} data-seq={view.seq}>
      <header class="row room-bar">
        {!match.from_file && (
          <IconButton icon="back" label={t("backToLobby")} onClick={() => go({})} />
        )}
        <h1>{title}</h1>
        <span class="ui-tag">{t("replay.step", { step, last })}</span>
        {match.result.scores && <ScoresLink match={match.match} compact />}
      </header>
      <div class="room-top room-status">
        <b>
          {view.result && scene.settled
            ? ending(game, match, view)
            : status(view.state, table.cast, table.cue)}
        </b>
        <select
          aria-label={t("replay.seenBy")}
          value={seat}
          onChange={(e) => viewAs(+e.currentTarget.value)}
        >
          {[t("replay.spectator"), ...view.seats.map((each) => each.name)].map((name, index) => (
            <option key={index} value={index}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <main class="room-table">
        <Table {...table} />
      </main>
      <footer class="room-footer">
        <p class="room-ticker" aria-live="polite">
          {story[step]?.join(" ")}
        </p>
        <div class="row room-steps">
          <IconButton
            icon="back"
            label={t("replay.previous")}
            data-repeats
            onClick={() => show(step - 1)}
          />
          <IconButton
            icon={running ? "pause" : "play"}
            label={t(running ? "replay.pause" : "replay.play")}
            onClick={playOrPause}
          />
          <IconButton
            icon="next"
            label={t("replay.next")}
            data-repeats
            onClick={() => show(step + 1)}
          />
          <input
            type="range"
            aria-label={t("replay.move")}
            max={last}
            value={step}
            onInput={(event) => show(event.currentTarget.valueAsNumber)}
          />
        </div>
      </footer>
      <aside class="panel room-talk room-side room-story">
        <h2>{t("replay.soFar")}</h2>
        <Log lines={told.map((line, id) => ({ id, ...line }))} empty={t("replay.nothing")} />
      </aside>
    </div>
  );
}
