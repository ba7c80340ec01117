import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { findGame } from "../catalog";
import type { Game } from "../games/game";
import { request } from "../net/api";
import type { Ack, Match, RoomView } from "../net/protocol";
import { useAttention } from "../room/attention";
import { Log } from "../room/Log";
import { castOf, Pacer, prepared } from "../room/pacer";
import { headline } from "../room/Result";
import { go } from "../route";
import { IconButton } from "../ui/Icon";
import { useStore } from "../ui/store";
import { Notice } from "./Notice";

const PAUSE_MS = 600;

type Loaded = Ack<{ game: Game; match: Match; seat: number }>;

async function loadMatch(id: string, seat: number): Promise<Loaded> {
  const match = await request<Match>(`/api/matches/${encodeURIComponent(id)}?seat=${seat}`);
  if (!match.ok) return match;
  const found = await findGame(match.game);
  return found.ok ? { ...found, match, seat } : found;
}

export function Replay({ id }: { id: string }) {
  const [loaded, setLoaded] = useState<Loaded>();
  const load = (seat: number) => loadMatch(id, seat).then(setLoaded);
  useEffect(() => void load(0), []);
  if (!loaded) return <Notice title="Loading the match…" />;
  return loaded.ok ? <Steps {...loaded} viewAs={load} /> : <Notice title={loaded.message} />;
}

function viewsOf(game: Game, match: Match, seat: number): RoomView[] {
  const views: RoomView[] = [];
  for (const [index, { seq, state, table }] of match.steps.entries()) {
    const last = index === match.steps.length - 1;
    const view: RoomView = {
      room: match.room,
      game: match.game,
      match: match.match,
      seq,
      phase: last ? "over" : "playing",
      you: seat || null,
      host: null,
      seats: match.seats.map((each) => ({ ...each, online: true })),
      people: [],
      seconds_left: null,
      state,
      table,
      legal: [],
      result: last ? match.result : null,
    };
    views.push(prepared(game.ui, view, views.at(-1)));
  }
  return views;
}

interface StepsProps {
  game: Game;
  match: Match;
  seat: number;
  viewAs(seat: number): void;
}

function Steps({ game, match, seat, viewAs }: StepsProps) {
  const { title, ui } = game;
  const { Table, status, beats } = ui;
  const views = useMemo(() => viewsOf(game, match, seat), [match, seat]);
  const story = useMemo(
    () =>
      views.map((view, index) =>
        beats(views[index - 1]?.state, view.state, castOf(view)).flatMap(({ says }) => says ?? []),
      ),
    [views],
  );
  const [pacer] = useState(() => new Pacer(ui, () => {}));
  const scene = useStore(pacer.scene);
  const [step, setStep] = useState(0);
  const [running, run] = useState(false);
  const last = views.length - 1;
  useAttention(`${title} replay`);

  function show(next: number) {
    const [before, view] = [views[next - 1], views[next]];
    if (!view) return;
    const animated = before && next === step + 1;
    pacer.jump(animated ? before : view);
    if (animated) pacer.push(view);
    setStep(next);
  }
  useLayoutEffect(() => show(step), [views]);
  useEffect(() => {
    if (step === last) run(false);
    if (!running || !scene?.settled) return;
    const timer = setTimeout(() => show(step + 1), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [running, scene, step]);

  if (!scene) return null;
  const { view, cue, beat } = scene;
  const table = { view, cue, beat, cast: castOf(view), seated: false, send: async () => false };
  const told = story.slice(0, step + 1).flat();
  return (
    <div class="room" data-phase={view.phase} data-seq={view.seq}>
      <header class="row room-bar">
        <IconButton icon="back" label="Back to the lobby" onClick={() => go({})} />
        <h1>{title}</h1>
        <span class="ui-tag">
          Move {step} of {last}
        </span>
      </header>
      <div class="room-status">
        <b class="clip">
          {view.result && scene.settled ? headline(game, view) : status(view.state, table.cast)}
        </b>
        <select aria-label="Seen by" value={seat} onChange={(e) => viewAs(+e.currentTarget.value)}>
          {["Spectator", ...match.seats.map((each) => each.name)].map((name, index) => (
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
          <IconButton icon="back" label="Previous move" onClick={() => show(step - 1)} />
          <IconButton
            icon={running ? "pause" : "play"}
            label={running ? "Pause" : "Play"}
            onClick={() => run(!running)}
          />
          <IconButton icon="next" label="Next move" onClick={() => show(step + 1)} />
          <input
            type="range"
            aria-label="Move"
            max={last}
            value={step}
            onInput={(event) => show(event.currentTarget.valueAsNumber)}
          />
        </div>
      </footer>
      <aside class="panel room-talk room-side">
        <h2>So far</h2>
        <Log lines={told.map((text, id) => ({ id, text }))} empty="Nothing yet." />
      </aside>
    </div>
  );
}
