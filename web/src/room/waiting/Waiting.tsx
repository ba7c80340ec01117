import { useState } from "preact/hooks";
import { TURN_SECONDS } from "../../games/game";
import { listed } from "../../language/formats";
import { t } from "../../language/messages";
import type { WaitingState } from "../../net/protocol";
import { savedSeat } from "../../net/seats";
import { Ask } from "../Ask";
import { useMeeting } from "../entering/meeting";
import { Away, HostAbsence } from "../party/Absence";
import { Chat } from "../party/Chat";
import { SitOut } from "../party/PartySheet";
import { Bench } from "../party/PersonRow";
import { JoinIn } from "../party/Place";
import {
  benchOf,
  benchOutlook,
  CROWD,
  firstAndYours,
  isHost,
  namesOf,
  peopleOf,
  type RoomProps,
  takenSeats,
  yourself,
} from "../party/people";
import { Caveat } from "./Caveat";
import { ChooseBot } from "./ChooseBot";
import { Invite } from "./Invite";
import { ChangeGame, ChangeOptions, LargerGames, MoreSeats, shortOf } from "./NextGame";
import { presetOf } from "./presets";
import { Seats } from "./Seats";
import { StartButton } from "./StartButton";
import { areUneven, teamsIn } from "./teams";

type Props = RoomProps<WaitingState>;
type WaitingProps = Props & { showPeople(): void };

/** So many of a crowd leave the host's buttons and the invitation within reach. */
const ROWS_OF_A_CROWD = 3;

const freeSeats = ({ view }: Props) => view.seats.filter((seat) => !seat.name).length;
const missing = (props: Props) =>
  shortOf(props.visit.game, props.view.seats.length - freeSeats(props));

const startsItself = ({ party }: Props) => party.options.start !== "host" && !party.stalled;

/** What the start depends on. */
function outlook(props: Props): string {
  const { party } = props;
  const people = peopleOf(props);
  const wanted = startsItself(props) ? freeSeats(props) : missing(props);
  const offline = namesOf(people.filter(({ seat, online }) => seat && !online));
  if (wanted) return t("room.waitingForMore", { count: wanted });
  if (areUneven(props.visit.game, props.view)) return t("room.uneven");
  // They can join in when they are back, and in a crowd somebody is always offline.
  if (offline.length && (startsItself(props) || !props.visit.game.late_joins))
    return t("room.offline", { names: listed(offline, 2), count: offline.length });
  if (isHost(party)) return t("room.ready");
  return t("room.waitingForHost", { name: party.host ?? "" });
}

function terms({ visit: { game }, view, party }: Props): string {
  const seconds = Number(party.options[TURN_SECONDS.name]);
  const timed = game.ui.fields.includes(TURN_SECONDS);
  const preset = presetOf(game, { ...game.options, ...party.options });
  return [
    game.ui.presets && (preset?.name ?? t("room.ownRules")),
    game.late_joins ? t("room.lateJoins") : t("room.seatCount", { count: view.seats.length }),
    game.ui.terms?.(party, view),
    timed && (seconds ? t("room.turnClock", { seconds }) : t("room.noTurnClock")),
  ]
    .filter(Boolean)
    .join(" · ");
}

function Lineup({ showPeople, ...props }: WaitingProps) {
  const { visit, view, party } = props;
  const { title, ui, best_bot: best } = visit.game;
  const [adjusting, adjust] = useState(false);
  const [choosingBot, chooseBot] = useState(false);
  const hosting = isHost(party);
  const botsAhead = party.queue.length > 0 && view.seats.some(({ bot }) => bot);
  const bench = benchOf(props);
  const count = takenSeats(view).length + bench.length;
  const most = count > CROWD ? ROWS_OF_A_CROWD : count;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="panel stack party-lineup" aria-label={t("room.lineup")} tabIndex={0}>
      <header class="row party-next">
        <span class="art" aria-hidden="true">
          <ui.Art />
        </span>
        <div>
          <h2>{t("room.nextGame", { game: title })}</h2>
          <p class="muted">{terms(props)}</p>
        </div>
      </header>
      {hosting && <LargerGames {...props} />}
      <Seats {...props} most={most} />
      {most < count && (
        <button type="button" class="button" onClick={showPeople}>
          {t("room.showAll", { count })}
        </button>
      )}
      {hosting && <MoreSeats {...props} />}
      {hosting && botsAhead && <p class="party-note">{t("room.botsAhead")}</p>}
      {hosting && (
        <div class="room-actions party-tight">
          <button type="button" class="button" onClick={() => adjust(true)}>
            {t("room.options")}
          </button>
          {teamsIn(visit.game, view).length > 0 && (
            <Ask visit={visit} event={["room:shuffle"]}>
              {t("room.shuffle")}
            </Ask>
          )}
          {best !== "random" && freeSeats(props) > 0 && (
            <Ask visit={visit} event={["room:add_bot", { bot: "random" }]}>
              {t("room.easyBot")}
            </Ask>
          )}
          {freeSeats(props) > 0 && (
            <button type="button" class="button" onClick={() => chooseBot(true)}>
              {t("room.otherBots")}
            </button>
          )}
          <SitOut {...props} />
        </div>
      )}
      {startsItself(props) && <p class="muted">{t("room.startsItself")}</p>}
      <Bench {...props} bench={firstAndYours(bench, most, ({ name }) => name === party.you)} />
      {adjusting && <ChangeOptions {...props} onClose={() => adjust(false)} />}
      {choosingBot && <ChooseBot visit={visit} onClose={() => chooseBot(false)} />}
    </section>
  );
}

/** It stays in sight however long the list of people gets. */
function Dock(props: Props) {
  const { visit, party } = props;
  const [choosing, choose] = useState(false);
  const you = yourself(props);
  const company = t("room.peopleHere", { count: party.members.length });
  return (
    <section class="panel party-dock" aria-label={t("room.nextStep")}>
      <div class="party-outlook" aria-live="polite">
        <h2>{outlook(props)}</h2>
        <p class="muted">{you ? (benchOutlook(props) ?? company) : t("room.youWatch")}</p>
      </div>
      {party.stalled && (
        <p class="party-note" role="status">
          {t("room.stalled")}
        </p>
      )}
      <HostAbsence {...props} />
      <Away {...props} />
      <Caveat {...props} />
      <div class="room-actions party-tight party-choices">
        {isHost(party) ? (
          <>
            <button type="button" class="button" onClick={() => choose(true)}>
              {t("room.changeGame")}
            </button>
            {freeSeats(props) > 0 && (
              <Ask visit={visit} event={["room:add_bot", { bot: visit.game.best_bot }]}>
                {t("room.addBot")}
              </Ask>
            )}
            <StartButton
              {...props}
              disabled={missing(props) > 0 || areUneven(visit.game, props.view)}
            />
          </>
        ) : (
          <SitOut {...props} />
        )}
        <JoinIn {...props} />
      </div>
      {choosing && <ChangeGame {...props} onClose={() => choose(false)} />}
    </section>
  );
}

export function Waiting({ showPeople, ...props }: WaitingProps) {
  const { visit, view, party } = props;
  useMeeting(visit);
  // Decided once, so that the QR code does not jump away while friends are scanning it.
  const [inviting] = useState(view.people.length === 1);
  // A quick match's room may be given up for another's, until its invitation has been shown.
  const [folded, fold] = useState(() => savedSeat(view.room)?.quick);
  const invite = folded ? (
    <button type="button" class="button party-invite" onClick={() => fold(false)}>
      {t("room.inviteFriends")}
    </button>
  ) : (
    <section class="panel stack party-invite">
      <h2>{t("room.inviteFriends")}</h2>
      <Invite room={view.room} locked={party.locked} />
    </section>
  );
  return (
    <main class="room-waiting">
      {inviting && invite}
      <Lineup {...props} showPeople={showPeople} />
      {!inviting && invite}
      <section class="panel room-talk">
        <h2>{t("room.chat")}</h2>
        <Chat {...props} />
      </section>
      <Dock {...props} />
    </main>
  );
}
