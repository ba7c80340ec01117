import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { useStore } from "../ui/store";
import { Away, PassOver } from "./Absence";
import { Chat } from "./Chat";
import { useSecondsLeft } from "./clock";
import { useHoldUp } from "./holdUp";
import { castOf, type Scene } from "./pacer";
import { benchOutlook, leavings, type RoomProps, yourself } from "./people";
import { headline, Result } from "./Result";
import { Tally } from "./Votes";

export function TimeLeft() {
  const left = useSecondsLeft();
  if (left === null) return null;
  return (
    <span class={`room-time ${left < 10 ? "short" : ""}`} role="timer" aria-label="Time left">
      {Math.ceil(left)} s
    </span>
  );
}

interface PlayingProps extends RoomProps {
  scene: Scene;
  showScores(): void;
}

/** The frame around a game's table, during a match and after it. */
export function Playing({ scene, showScores, ...props }: PlayingProps) {
  const { visit, party } = props;
  const { Table, wideSummary, status, ownClock } = visit.game.ui;
  const online = useStore(visit.session.online);
  const moving = useStore(visit.moving);
  const latest = useStore(visit.log).at(-1);
  const [dismissed, dismiss] = useState(false);
  const holdUp = useHoldUp(props);

  const view = online && !moving ? scene.view : { ...scene.view, legal: [] };
  const cast = castOf(view);
  const { cue, beat } = scene;
  const table = { view, cue, beat, cast, seated: view.you !== null, send: visit.move };
  const over = view.phase === "over" && scene.settled;
  const away = yourself(props)?.away && !over;
  const note = [benchOutlook(props), leavings(props)].filter(Boolean).join(" ");
  return (
    <>
      <div class="room-top">
        {away ? (
          <Away {...props} />
        ) : (
          <section
            class={`room-status ${scene.view.legal.length ? "yours" : ""}`}
            aria-label="Status"
          >
            {party.you === null && <span class="ui-tag">watching</span>}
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
        )}
        {!over && note && (
          <p class="party-note party-strip" role="status">
            {note}
          </p>
        )}
        {over && dismissed && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
          <div class="party-note party-strip" tabIndex={0}>
            <Tally {...props} />
          </div>
        )}
      </div>
      <main class="room-table">
        <Table {...table} />
      </main>
      <div class="row room-foot">
        <p class="room-ticker" aria-live="polite">
          {/* Keyed, so that the same sentence twice is read out twice. */}
          <span key={latest?.id}>
            {latest?.from ? `${latest.from.name}: ${latest.text}` : latest?.text}
          </span>
        </p>
        {(!over || dismissed) && <PassOver visit={visit} name={holdUp} />}
      </div>
      <aside class="panel room-talk room-side">
        <h2>Table talk</h2>
        <Chat {...props} />
      </aside>
      {over && !dismissed && (
        <Dialog title="Result" wide={wideSummary} onClose={() => dismiss(true)}>
          <Result {...props} {...{ table, holdUp, showScores }} />
        </Dialog>
      )}
    </>
  );
}
