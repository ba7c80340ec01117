import type { Party, RoomView } from "../net/protocol";
import { PersonAvatar } from "../ui/Avatar";
import "./scoreboard.css";

interface ScoreboardProps {
  view: RoomView;
  party: Party;
  /** Show only so many rows. */
  most?: number;
}

/** Most wins first; equal wins share a place. Those who have gone keep theirs. */
function standings({ view, party }: ScoreboardProps) {
  const rows = [
    ...view.people.map((each) => ({ ...each, gone: false })),
    ...party.gone.map((each) => ({ ...each, gone: true })),
  ].sort((a, b) => b.wins - a.wins || Number(!a.played) - Number(!b.played) || a.played - b.played);
  return rows.map((row) => ({
    ...row,
    place: row.played ? rows.findIndex(({ wins }) => wins === row.wins) + 1 : undefined,
  }));
}

/** Matches played and won by each person, over all the room's games. It is sized in `em`. */
export function Scoreboard(props: ScoreboardProps) {
  return (
    <table class="scores" aria-label="Scoreboard">
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">Place</span>
          </th>
          <th scope="col">Name</th>
          <th scope="col">Played</th>
          <th scope="col">Won</th>
        </tr>
      </thead>
      <tbody>
        {standings(props)
          .slice(0, props.most)
          .map(({ name, place, played, wins, gone }, index) => (
            <tr key={index} data-leading={place === 1 && wins > 0}>
              <td>{place ?? "–"}</td>
              <th scope="row">
                <span class="row">
                  <PersonAvatar name={name} />
                  <bdi class="clip">{name}</bdi>
                  {gone && <span class="ui-tag">left</span>}
                  {!gone && name === props.party.you && <span class="ui-tag">you</span>}
                </span>
              </th>
              <td>{played}</td>
              <td>{wins}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
