import { useEffect, useState } from "preact/hooks";
import { knownGame, loadGame } from "../../catalog";
import { allActAtOnce, type Game, type LoadedGame } from "../../games/game";
import { listed } from "../../language/formats";
import { t } from "../../language/messages";
import { request } from "../../net/api";
import { serverUrl } from "../../net/http";
import type { Ack, Match, Party, RoomView } from "../../net/protocol";
import { href } from "../../route";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { onlyToWatch, prepared } from "../playing/pacer";
import { seatedName, seatsOf } from "./bots";
import { CROWD, type RoomProps } from "./people";
import { Scoreboard } from "./Scoreboard";

type Past = Party["matches"][number];

const LEADING_ROWS = 5;

export function ReplayLink({ match }: { match: string }) {
  return (
    <a class="button" href={href({ match })} target="_blank" rel="noopener">
      {t("room.replay")}
    </a>
  );
}

export function ScoresLink({ match, compact }: { match: string; compact?: boolean }) {
  const label = t("room.downloadScores");
  return (
    <a
      class={compact ? "button icon" : "button"}
      href={serverUrl(`/api/matches/${match}/scores.csv`)}
      title={compact ? label : undefined}
      download
    >
      <Icon name="download" /> {!compact && label}
    </a>
  );
}

/** A past match's summary, as its result showed it. */
function Keepsake({ past, room }: { past: Past; room: RoomView }) {
  const [loaded, setLoaded] = useState<Ack<{ game: LoadedGame; match: Match }>>();
  useEffect(() => {
    Promise.all([loadGame(past.game), request<Match>(`/api/matches/${past.match}`)]).then(
      ([found, match]) => setLoaded(!found.ok ? found : match.ok ? { ...found, match } : match),
    );
  }, [past.match]);
  if (!loaded?.ok) return <p class="muted">{loaded?.message ?? t("room.loading")}</p>;
  const { game, match } = loaded;
  const { Summary } = game.ui;
  if (!Summary) return null;
  const seats = seatsOf(match);
  const end = { ...match.steps.at(-1), result: match.result, seats, you: null, legal: [] };
  const view = prepared(game.ui, { ...room, ...end, phase: "over" }, undefined);
  return <Summary {...onlyToWatch({ view, cue: undefined, beat: 0 })} />;
}

function outcome({ names, winners, reason, built_in }: Past, game: Game | undefined): string {
  if (reason === "ended") return t("room.ended");
  const won = listed(
    winners.map((seat) => seatedName(names[seat - 1] ?? "", built_in?.[seat - 1])),
  );
  const left = reason === "left";
  if (!won && game && allActAtOnce(game)) return t("lobby.players", { count: names.length });
  if (!won) return t(left ? "room.pastDrawLeft" : "room.pastDraw");
  return t(left ? "room.pastWonLeft" : "room.pastWon", { names: won, count: winners.length });
}

function PastMatch({ past, view }: { past: Past; view: RoomView }) {
  const game = knownGame(past.game);
  const keepsake = game?.ui.keepsake;
  const [open, setOpen] = useState(false);
  return (
    <li class="row party-match">
      <p>
        <b>{game?.title ?? past.game}</b> <small>{outcome(past, game)}</small>
      </p>
      {keepsake && (
        <button type="button" class="button" onClick={() => setOpen(true)}>
          {keepsake}
        </button>
      )}
      <ReplayLink match={past.match} />
      {open && keepsake && (
        <Dialog title={keepsake} wide onClose={() => setOpen(false)}>
          <Keepsake past={past} room={view} />
        </Dialog>
      )}
    </li>
  );
}

/** The scores, and the matches that they came from. */
export function Evening({ view, party }: RoomProps) {
  const [whole, showWhole] = useState(false);
  const count = view.people.length + party.gone.length;
  const shortened = count > CROWD && !whole;
  return (
    <>
      <Scoreboard view={view} party={party} most={shortened ? LEADING_ROWS : count} />
      {shortened && (
        <button type="button" class="button" onClick={() => showWhole(true)}>
          {t("room.showAll", { count })}
        </button>
      )}
      <section aria-label={t("room.matches")}>
        <h3>{t("room.matchesHeading")}</h3>
        {party.matches.length === 0 && <p class="muted">{t("room.noMatches")}</p>}
        <ul class="plain-list">
          {[...party.matches].reverse().map((past) => (
            <PastMatch key={past.match} past={past} view={view} />
          ))}
        </ul>
      </section>
    </>
  );
}
