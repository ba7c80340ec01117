import { useState } from "preact/hooks";
import {
  allActAtOnce,
  type Game,
  type LoadedGame,
  placeAmong,
  type TableProps,
} from "../../games/game";
import { listed, ordinal } from "../../language/formats";
import { t } from "../../language/messages";
import type { RoomView } from "../../net/protocol";
import { Avatar } from "../../ui/Avatar";
import { Icon } from "../../ui/Icon";
import { Away, HostAbsence, PassOver } from "../party/Absence";
import { ReplayLink, ScoresLink } from "../party/Evening";
import { JoinIn, Leave } from "../party/Place";
import { CROWD, isHost, leavings, type RoomProps } from "../party/people";
import { Vote } from "../party/Votes";
import { Caveat } from "../waiting/Caveat";
import { ChangeGame } from "../waiting/NextGame";
import { StartButton } from "../waiting/StartButton";
import { castOf } from "./story";

const MOST_FACES = 12;

/** Nobody could win, so the table is all that there is to see at the end. */
export const hasNoResult = (game: Game, { result }: RoomView): boolean =>
  allActAtOnce(game) && result?.winners.length === 0 && !result.scores;

export const wasEnded = ({ result }: RoomView): boolean => result?.reason === "ended";

export function headline(game: LoadedGame, view: RoomView): string {
  if (wasEnded(view)) return t("room.ended");
  const winners = view.result?.winners ?? [];
  const cast = castOf(view);
  const own = game.ui.headline?.(view.state, winners, cast);
  if (own) return own;
  if (winners.length === 0) return t(allActAtOnce(game) ? "generic.over" : "room.draw");
  if (view.you && winners.includes(view.you)) return t("room.youWin");
  return t("room.winners", { names: listed(winners.map(cast.name)), count: winners.length });
}

function HostButtons(props: RoomProps) {
  const { members } = props.party;
  const [choosing, choose] = useState(false);
  const wanted = members.some(({ vote }) => vote) && members.some((each) => each.plays_next);
  return (
    <div class="room-actions party-tight">
      <button type="button" class="button" onClick={() => choose(true)}>
        {t("room.changeGame")}
      </button>
      <StartButton {...props} disabled={!wanted} />
      {choosing && <ChangeGame {...props} onClose={() => choose(false)} />}
    </div>
  );
}

/** In an added game's long ranking, your own row may be far down. */
function OwnPlace({ view: { result, you, table } }: RoomProps) {
  const points = you ? result?.scores?.[you - 1] : undefined;
  if (points === undefined || !result?.scores || !table) return null;
  const place = ordinal(placeAmong(result.scores, points));
  return <p>{t("room.yourPlace", { place, points })}</p>;
}

interface ResultProps extends RoomProps {
  table: TableProps<unknown, unknown>;
  holdUp: string | undefined;
  showScores(): void;
}

export function Result({ table, holdUp, showScores, ...props }: ResultProps) {
  const { visit, view, party } = props;
  const { Summary } = visit.game.ui;
  const left = leavings(props);
  const match = view.match ?? "";
  const summary = Summary && <Summary {...table} />;
  // A crowd's ranking would push the buttons many screens down.
  const long = view.seats.length > CROWD;
  return (
    <div class="stack">
      <div class="room-winner">
        <div class="row">
          {!hasNoResult(visit.game, view) && !wasEnded(view) && <Icon name="cup" size={40} />}
          {view.result?.winners.slice(0, MOST_FACES).map((seat) => (
            <Avatar key={seat} seat={seat} player={view.seats[seat - 1]} size={38} />
          ))}
        </div>
        <h3>{headline(visit.game, view)}</h3>
        {wasEnded(view) ? <p>{t("room.endedCounts")}</p> : <OwnPlace {...props} />}
        {left && <p>{left}</p>}
      </div>
      <Away {...props} />
      <Caveat {...props} />
      <Vote {...props}>{isHost(party) && <HostButtons {...props} />}</Vote>
      <HostAbsence {...props} />
      <JoinIn {...props} />
      <PassOver visit={visit} name={holdUp} />
      {!long && summary}
      <div class="room-actions party-tight">
        <button type="button" class="button" onClick={showScores}>
          {t("room.scoreboard")}
        </button>
        <ReplayLink match={match} />
        {view.result?.scores && <ScoresLink match={match} />}
        <Leave {...props} label={t("room.leave")} />
      </div>
      {long && summary}
    </div>
  );
}
