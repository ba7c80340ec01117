import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { useStore } from "../ui/store";
import { Chat } from "./Chat";
import { useSecondsLeft } from "./clock";
import { castOf, type Scene } from "./pacer";
import { headline, Result } from "./Result";
import type { Visit } from "./visit";

function TimeLeft() {
  const left = useSecondsLeft();
  if (left === null) return null;
  return (
    <span class={`room-time ${left < 10 ? "short" : ""}`} role="timer" aria-label="Time left">
      {Math.ceil(left)} s
    </span>
  );
}

/** The frame around a game's table, during a match and after it. */
export function Playing({ visit, scene }: { visit: Visit; scene: Scene }) {
  const { Table, wideSummary, status, ownClock } = visit.game.ui;
  const online = useStore(visit.session.online);
  const moving = useStore(visit.moving);
  const latest = useStore(visit.log).at(-1);
  const [dismissed, dismiss] = useState(false);

  const view = online && !moving ? scene.view : { ...scene.view, legal: [] };
  const cast = castOf(view);
  const { cue, beat } = scene;
  const table = { view, cue, beat, cast, seated: view.you !== null, send: visit.move };
  const over = view.phase === "over" && scene.settled;
  return (
    <>
      <section class={`room-status ${scene.view.legal.length ? "yours" : ""}`} aria-label="Status">
        {!view.you && <span class="ui-tag">watching</span>}
        <b class="clip" aria-live="polite">
          {over ? headline(visit.game, view) : status(view.state, cast)}
        </b>
        {!ownClock && <TimeLeft />}
        {over && (
          <button type="button" class="button primary" onClick={() => dismiss(false)}>
            Result
          </button>
        )}
      </section>
      <main class="room-table">
        <Table {...table} />
      </main>
      <p class="room-ticker" aria-live="polite">
        {/* Keyed, so that the same sentence twice is read out twice. */}
        <span key={latest?.id}>
          {latest?.from ? `${latest.from.name}: ${latest.text}` : latest?.text}
        </span>
      </p>
      <aside class="panel room-talk room-side">
        <h2>Table talk</h2>
        <Chat visit={visit} view={view} />
      </aside>
      {over && !dismissed && (
        <Dialog title="Result" wide={wideSummary} onClose={() => dismiss(true)}>
          <Result visit={visit} table={table} />
        </Dialog>
      )}
    </>
  );
}
