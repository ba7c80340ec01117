import { useState } from "preact/hooks";
import { listed, ordinal } from "../../language/formats";
import { isolated, t } from "../../language/messages";
import { teamLabel } from "../../room/waiting/teams";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Bars } from "./Bars";
import { Piece } from "./Piece";
import { awaitedOf, type Props, rankingOf } from "./state";

/** With more seats than this, their names would crowd the table. A party game needs more room. */
const MOST_NAMES = { board: 12, party: 4 };

function teamOf({ view, game }: Props, seat: number): string {
  const team = view.seats[seat - 1]?.team;
  const several = view.seats.some((each) => each.team !== team);
  return team && several ? t("room.team", { team: teamLabel(game, team) }) : "";
}

/** A seat's team, and the game's few words on it. */
function noteOn(props: Props, seat: number): string {
  const note = isolated(props.view.state.table.notes[seat - 1] ?? "");
  return [teamOf(props, seat), note].filter(Boolean).join(" · ");
}

function Player({ seat, ...props }: Props & { seat: number }) {
  const { view, cast, seated } = props;
  const awaited = awaitedOf(view.state);
  const player = view.seats[seat - 1];
  const offline = !player?.online && !player?.bot && view.phase === "playing";
  const note = [offline && t("generic.offline"), noteOn(props, seat)].filter(Boolean).join(" · ");
  return (
    <li data-seat={seat} aria-current={awaited.includes(seat)} data-offline={offline}>
      <Piece seat={seat} />
      <p>
        <b class="clip">
          <bdi>{seated && seat === cast.you ? t("generic.you") : cast.shortName(seat)}</bdi>
        </b>
        {note && <small class="clip">{note}</small>}
      </p>
    </li>
  );
}

function Names(props: Props) {
  const count = props.view.seats.length;
  // Two even rows rather than a full one and a stray.
  const columns = count <= 3 ? count : Math.min(4, Math.ceil(count / 2));
  return (
    <ul
      class="generic-players plain-list"
      aria-label={t("generic.players")}
      data-crowded={columns > 2}
      style={{ "--columns": columns }}
    >
      {props.view.seats.map((_, index) => (
        <Player key={index} {...props} seat={index + 1} />
      ))}
    </ul>
  );
}

/** One line for a crowd: your own note and how many play, or on the big screen the teams. */
function Company(props: Props) {
  const { view, cast } = props;
  const seats = view.seats.map((_, index) => index + 1);
  const teams = [...new Set(seats.map((seat) => teamOf(props, seat)))].filter(Boolean);
  const members = (team: string) => seats.filter((seat) => teamOf(props, seat) === team);
  // Your own row of a ranking may have to be scrolled to.
  const place = view.state.table.areas
    .flatMap(({ bars = [] }) => bars)
    .find((bar) => bar.place && bar.marked)?.place;
  return (
    <>
      <div class="generic-company">
        {cast.you && (
          <p>
            <Piece seat={cast.you} />
            {noteOn(props, cast.you) || t("generic.you")}
            {place && ` · ${ordinal(place)}`}
          </p>
        )}
        <p>
          <Icon name="people" size={18} />
          {t("generic.playerCount", { count: seats.length })}
        </p>
      </div>
      {teams.length > 0 && (
        <div class="generic-teams">
          {teams.map((team) => (
            <p key={team}>
              <b>{team}</b> {listed(members(team).map(cast.name), 5)}
            </p>
          ))}
        </div>
      )}
    </>
  );
}

/** Names and notes are cut short or left out here, so a tap shows them in full. */
export function Players(props: Props) {
  const [open, setOpen] = useState(false);
  const { seats, state } = props.view;
  const crowd = seats.length > MOST_NAMES[state.party ? "party" : "board"];
  return (
    <div class="generic-seats">
      {crowd ? <Company {...props} /> : <Names {...props} />}
      <button type="button" aria-label={t("generic.showPlayers")} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t("generic.players")} onClose={() => setOpen(false)}>
          <Standings {...props} />
        </Dialog>
      )}
    </div>
  );
}

function Standings(props: Props) {
  const { view, cast } = props;
  return (
    <ul class="plain-list stack">
      {view.seats.map((_, index) => (
        <li key={index} class="row generic-standing">
          <Piece seat={index + 1} />
          <b>
            <bdi>{cast.name(index + 1)}</bdi>
          </b>
          <p class="muted">{noteOn(props, index + 1)}</p>
        </li>
      ))}
    </ul>
  );
}

/** The ranking, or else the notes, which are usually the score. */
export function Summary(props: Props) {
  const ranking = rankingOf(props.view);
  if (ranking.length > 0)
    return <Bars bars={ranking} label={t("generic.ranking")} cast={props.cast} />;
  const noted = props.view.seats.some((_, index) => noteOn(props, index + 1));
  return noted ? <Standings {...props} /> : null;
}
