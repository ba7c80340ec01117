import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import type { Party, RoomView } from "../../net/protocol";
import { PersonAvatar } from "../../ui/Avatar";
import { firstAndYours } from "./people";
import "./scoreboard.css";

interface ScoreboardProps {
  view: RoomView;
  party: Party;
  /** Show only so many rows, and your own. */
  most?: number;
  /** For a screen on which nobody can scroll past those who have gone. */
  presentFirst?: boolean;
}

/** Most wins first; equal wins share a place. Those who have gone keep theirs. */
function standings({ view, party, presentFirst }: ScoreboardProps) {
  const rows = [
    ...view.people.map((each) => ({ ...each, gone: false })),
    ...party.gone.map((each) => ({ ...each, gone: true, online: true })),
  ].sort((a, b) => b.wins - a.wins || Number(!a.played) - Number(!b.played) || a.played - b.played);
  const placed = rows.map((row) => ({
    ...row,
    place: row.played ? rows.findIndex(({ wins }) => wins === row.wins) + 1 : undefined,
  }));
  return presentFirst ? placed.sort((a, b) => Number(a.gone) - Number(b.gone)) : placed;
}

/** Matches played and won by each person, over all the room's games. It is sized in `em`. */
export function Scoreboard(props: ScoreboardProps) {
  const rows = standings(props);
  const isYours = ({ name, gone }: (typeof rows)[number]) => !gone && name === props.party.you;
  return (
    <table class="scores" aria-label={t("room.scoreboard")}>
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">{t("room.scoresPlace")}</span>
          </th>
          <th scope="col">{t("room.scoresName")}</th>
          <th scope="col">{t("room.scoresPlayed")}</th>
          <th scope="col">{t("room.scoresWon")}</th>
        </tr>
      </thead>
      <tbody>
        {firstAndYours(rows, props.most ?? rows.length, isYours).map(
          ({ name, place, played, wins, gone, online }, index) => (
            <tr key={index} data-leading={place === 1 && wins > 0}>
              <td>{place ?? "–"}</td>
              <th scope="row">
                <span class="row">
                  <PersonAvatar name={name} online={online} />
                  <span class="row scores-name">
                    <bdi class="clip">{name}</bdi>
                    {gone && <span class="ui-tag">{t("room.tagLeft")}</span>}
                    {!gone && name === props.party.you && (
                      <span class="ui-tag">{t("room.tagYou")}</span>
                    )}
                  </span>
                </span>
              </th>
              <td>{numeral(played)}</td>
              <td>{numeral(wins)}</td>
            </tr>
          ),
        )}
      </tbody>
    </table>
  );
}
