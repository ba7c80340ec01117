import { useState } from "preact/hooks";
import { t } from "../../language/messages";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import { Away, PassOver } from "../party/Absence";
import { standIns } from "../party/bots";
import { Chat } from "../party/Chat";
import { useHoldUp } from "../party/holdUp";
import { hostAbsence } from "../party/hostAbsence";
import { JoinIn } from "../party/Place";
import { benchOutlook, isHost, leavings, type RoomProps, yourself } from "../party/people";
import { Tally } from "../party/Votes";
import { GoOn } from "./GoOn";
import { Notices } from "./Notices";
import type { Scene } from "./pacer";
import { hasNoResult, headline, Result } from "./Result";
import { hindrance, useRefusing } from "./refusing";
import { castOf, isYourTurn, statusOf } from "./story";
import { TimeLeft } from "./TimeLeft";

interface PlayingProps extends RoomProps {
  scene: Scene;
  showScores(): void;
  showLog(): void;
}

/** The frame around a game's table, during a match and after it. */
export function Playing({ scene, showScores, showLog, ...props }: PlayingProps) {
  const { visit, party } = props;
  const { Table, wideSummary, ownClock } = visit.game.ui;
  const online = useStore(visit.session.online);
  const moving = useStore(visit.moving);
  const line = useStore(visit.log).at(-1);
  const [closed, dismiss] = useState<boolean>();
  const holdUp = useHoldUp(props);

  const hindered = hindrance(scene.view, online, moving);
  const view = hindered ? { ...scene.view, legal: [] } : scene.view;
  const refuse = useRefusing(scene.view, hindered);
  const cast = castOf(view);
  const { cue, beat } = scene;
  const askAsHost = isHost(party) ? visit.ask : undefined;
  const table = { view, cue, beat, cast, askAsHost, seated: view.you !== null, send: visit.move };
  const over = view.phase === "over" && scene.settled;
  const noResult = hasNoResult(visit.game, view);
  const dismissed = closed ?? noResult;
  const resultTitle = t(noResult ? "room.whatNow" : "room.result");
  const away = yourself(props)?.away && !over && !view.paused;
  const note = [
    view.paused && hostAbsence(props),
    benchOutlook(props),
    leavings(props),
    standIns(scene.view),
  ]
    .filter(Boolean)
    .join(" ");
  return (
    <>
      <div class="room-top">
        {away ? (
          <Away {...props} />
        ) : (
          <section
            class={`room-status ${isYourTurn(visit.game.ui, scene.view) ? "yours" : ""}`}
            aria-label={t("room.status")}
            data-paused={view.paused}
            data-actor={scene.actor}
          >
            {party.you === null && (
              <span class="room-watching">
                <Icon name="eye" size={18} />
                <span class="ui-tag">{t("room.tagWatching")}</span>
              </span>
            )}
            <b aria-live="polite">
              {over ? headline(visit.game, view) : statusOf(visit.game.ui, view, cue)}
            </b>
            {!ownClock && <TimeLeft calm={visit.game.ui.pause?.(view.state) !== undefined} />}
            <GoOn {...props} />
            {over && (
              <button type="button" class="button primary" onClick={() => dismiss(false)}>
                {resultTitle}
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
      {!over && <Notices visit={visit} showLog={showLog} />}
      <main class="room-table" data-paused={view.paused} onClickCapture={refuse}>
        <Table {...table} />
      </main>
      <div class="row room-foot">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a table may make it scroll */}
        <p class="room-ticker" aria-live="polite" tabIndex={0}>
          {/* Keyed, so that the same sentence twice is read out twice. */}
          <span key={line?.id} class={line?.from && "said"}>
            {line?.from ? t("room.said", { name: line.from.name, text: line.text }) : line?.text}
          </span>
        </p>
        {(!over || dismissed) && <PassOver visit={visit} name={holdUp} />}
        {(!over || dismissed) && <JoinIn {...props} />}
      </div>
      <aside class="panel room-talk room-side">
        <h2>{t("room.talk")}</h2>
        <Chat {...props} />
      </aside>
      {over && !dismissed && (
        <Dialog title={resultTitle} wide={wideSummary} onClose={() => dismiss(true)}>
          <Result {...props} {...{ table, holdUp, showScores }} />
        </Dialog>
      )}
    </>
  );
}
