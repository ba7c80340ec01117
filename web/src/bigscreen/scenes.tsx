// What the big screen shows in each phase of a room.

import type { ComponentChildren } from "preact";
import type { LoadedGame } from "../games/game";
import { t } from "../language/messages";
import type { Party } from "../net/protocol";
import { CROWD, leavings } from "../room/party/people";
import { Scoreboard } from "../room/party/Scoreboard";
import { onlyToWatch, type Scene } from "../room/playing/pacer";
import { hasNoResult, headline, wasEnded } from "../room/playing/Result";
import { statusOf } from "../room/playing/story";
import { TimeLeft } from "../room/playing/TimeLeft";
import { Icon } from "../ui/Icon";
import { Fit } from "./Fit";
import { Invitation } from "./Invitation";
import { Absent, Bench, Seated } from "./People";
import { Roll } from "./Roll";

export interface SceneProps {
  game: LoadedGame;
  scene: Scene;
  party: Party;
}

type Children = { children?: ComponentChildren };

/** More rows cannot be read across a room. */
const ALL_ROWS = 24;
const LEADING_ROWS = 5;

function yesVotes({ members }: Party): string {
  const yes = members.filter(({ vote }) => vote).length;
  return t("big.wantAgain", { yes, count: members.length });
}

function Heading(props: { title: string; note?: string } & Children) {
  return (
    <header class="big-heading">
      <div>
        <h1 class="clip">{props.title}</h1>
        <p class="muted">{props.note}</p>
      </div>
      {props.children}
    </header>
  );
}

function Everybody({ game, scene: { view }, party, children }: SceneProps & Children) {
  return (
    <div class="panel big-people">
      <Fit largest={34}>
        {children}
        <Seated view={view} party={party} game={game} />
        <Bench view={view} party={party} />
      </Fit>
    </div>
  );
}

function Scores({ scene: { view }, party, most = ALL_ROWS }: SceneProps & { most?: number }) {
  return (
    <div class="panel big-scores">
      <Fit largest={22}>
        <h2>{t("big.scoreboard")}</h2>
        <Scoreboard view={view} party={party} most={most} presentFirst />
      </Fit>
    </div>
  );
}

function outlook({ scene, party }: SceneProps): string {
  if (party.stalled) return t("big.stalled");
  if (party.options.start === "host" && party.host)
    return t("big.hostStarts", { name: party.host });
  const free = scene.view.seats.filter((seat) => !seat.name).length;
  return free ? t("big.waitingForMore", { free }) : t("big.waitingForAll");
}

export function Waiting(props: SceneProps) {
  const { game, scene, party } = props;
  const { Art } = game.ui;
  const scored = party.matches.length > 0;
  const count = party.members.length;
  const note = [
    outlook(props),
    count > CROWD && t("room.peopleHere", { count }),
    game.ui.terms?.(party, scene.view),
  ]
    .filter(Boolean)
    .join(" · ");
  // Everybody looks for their own name, so a crowd's names get the scoreboard's room too.
  const packed = count > ALL_ROWS;
  return (
    <main class="big-waiting" data-scored={scored} data-packed={packed}>
      <Invitation room={scene.view.room} locked={party.locked} roomy={!(scored && packed)} />
      <Heading title={t("big.next", { game: game.title })} note={note}>
        <div class="art" aria-hidden="true">
          <Art />
        </div>
      </Heading>
      <Everybody {...props} />
      {scored && <Scores {...props} most={packed ? LEADING_ROWS : ALL_ROWS} />}
    </main>
  );
}

export function Playing({ game, scene, party, news }: SceneProps & { news: string | undefined }) {
  const { Table, ownClock } = game.ui;
  const table = onlyToWatch(scene);
  const { view } = table;
  const over = view.phase === "over" && scene.settled;
  const company = {
    view,
    party,
    most: party.members.length > ALL_ROWS ? 2 * LEADING_ROWS : ALL_ROWS,
  };
  const scored = party.matches.length > 0;
  const wide = game.ui.fillsScreen?.(view.state) ?? false;
  return (
    <main class="big-playing" data-wide={wide}>
      <Heading
        title={over ? headline(game, view) : statusOf(game.ui, view, scene.cue)}
        note={
          over && hasNoResult(game, view)
            ? `${t("big.again")} ${yesVotes(party)}`
            : (!wide && news) || game.title
        }
      >
        {!ownClock && <TimeLeft calm={game.ui.pause?.(view.state) !== undefined} />}
      </Heading>
      <div class="big-table" data-paused={view.paused} inert>
        <Table {...table} />
      </div>
      <Invitation room={view.room} locked={party.locked} />
      {!wide && (
        <div class="panel big-people">
          <Fit largest={22}>
            {scored ? <Absent {...company} /> : <Seated {...company} game={game} />}
            <Bench {...company} />
            {scored && <h2>{t("big.scoreboard")}</h2>}
            {scored && <Scoreboard {...company} most={LEADING_ROWS} presentFirst />}
          </Fit>
        </div>
      )}
    </main>
  );
}

export function Over(props: SceneProps) {
  const { game, scene, party } = props;
  const { Summary } = game.ui;
  const left = leavings({ view: scene.view, party });
  // A game that draws itself sums up its points in less room.
  const ranked = Boolean(scene.view.result?.scores && scene.view.table);
  const question = <p class="big-question">{t("big.again")}</p>;
  const onlyCounted = ranked || party.members.length > ALL_ROWS;
  return (
    <main class="big-over" data-counted={onlyCounted}>
      <section class="panel big-result" aria-label={t("room.result")}>
        <div class="room-winner">
          {!wasEnded(scene.view) && <Icon name="cup" size={56} />}
          <p>{game.title}</p>
          <h1>{headline(game, scene.view)}</h1>
          {left && <p>{left}</p>}
        </div>
        <Roll>{Summary && <Summary {...onlyToWatch(scene)} />}</Roll>
      </section>
      <Invitation room={scene.view.room} locked={party.locked} />
      {onlyCounted ? (
        <div class="panel big-people big-tally">
          {question}
          <p>{yesVotes(party)}</p>
        </div>
      ) : (
        <Everybody {...props}>{question}</Everybody>
      )}
      <Scores {...props} most={onlyCounted ? 2 * LEADING_ROWS : ALL_ROWS} />
    </main>
  );
}
