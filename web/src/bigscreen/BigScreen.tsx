import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { t } from "../language/messages";
import logo from "../logo.svg";
import type { Refusal } from "../net/protocol";
import { PACES, pace } from "../preferences";
import { Spectator } from "../room/entering/spectating";
import { useAttention } from "../room/playing/attention";
import { useAwake } from "../room/playing/awake";
import { hasNoResult } from "../room/playing/Result";
import type { Visit } from "../room/visit";
import { useStore } from "../ui/store";
import { Stage } from "./Stage";
import { Over, Playing, Waiting } from "./scenes";

/** How long the table stays after the last move, before the result takes its place. */
const LAST_LOOK_MS = 4000;

/** It only ever watches, so the server sends it no secret, even in a player's own browser. */
export function BigScreen({ code }: { code: string }) {
  const spectator = useMemo(() => new Spectator(code), [code]);
  useLayoutEffect(() => () => spectator.close(), [spectator]);
  const visit = useStore(spectator.visit);
  const refusal = useStore(spectator.refusal);
  const closed = refusal?.error === "no_such_room";
  useAwake(!closed);
  useAttention(t("big.title"));
  return (
    <Stage>
      {visit && (!refusal || refusal.error === "unavailable") ? (
        <Watching key={visit.game.id} visit={visit} />
      ) : (
        <Notice {...explained(refusal, visit !== undefined)} />
      )}
    </Stage>
  );
}

function explained(refusal: Refusal | undefined, wasIn: boolean): { title: string; next: string } {
  if (!refusal) return { title: t("door.finding"), next: "" };
  if (refusal.error !== "no_such_room") return { title: refusal.message, next: t("tryingAgain") };
  return {
    title: t(wasIn ? "big.closed" : "big.closedOrWrong"),
    next: t("big.howToStart"),
  };
}

function Notice({ title, next }: { title: string; next: string }) {
  return (
    <main class="big-notice" aria-live="polite">
      <img src={logo} alt="" />
      <h1>{title}</h1>
      <p class="muted">{next}</p>
    </main>
  );
}

/** Whether `ended`, a match's id, has been over for a last look at its table. */
function useLookedAt(ended: string | null | undefined): boolean {
  const [seen, see] = useState<string>();
  const wait = LAST_LOOK_MS * PACES[pace.value];
  useEffect(() => {
    if (!ended) return;
    const timer = setTimeout(() => see(ended), wait);
    return () => clearTimeout(timer);
  }, [ended]);
  return Boolean(ended) && seen === ended;
}

function Watching({ visit }: { visit: Visit }) {
  const scene = useStore(visit.pacer.scene);
  const party = useStore(visit.party);
  const online = useStore(visit.session.online);
  const match = scene?.view.match;
  const log = useStore(visit.log);
  const showResult = useLookedAt(scene?.settled && scene.view.phase === "over" ? match : null);
  if (!scene || !party) return null;

  const { view } = scene;
  const props = { game: visit.game, scene, party };
  // Chat stays off the wall: it is too small to read there, and anybody could put a word in it.
  const news = log.findLast((line) => !line.from)?.text;
  return (
    <div data-phase={view.phase} data-seq={view.seq}>
      {view.phase === "waiting" ? (
        <Waiting {...props} />
      ) : showResult && !hasNoResult(visit.game, view) ? (
        <Over {...props} />
      ) : (
        <Playing key={match} {...props} news={news} />
      )}
      {!online && (
        <p class="room-offline" role="alert">
          {t("big.reconnecting")}
        </p>
      )}
    </div>
  );
}
