import { useMemo, useState } from "preact/hooks";
import { catalog } from "../../catalog";
import { allActAtOnce, type Game } from "../../games/game";
import { listed } from "../../language/formats";
import { t } from "../../language/messages";
import { Dialog } from "../../ui/Dialog";
import { useStore } from "../../ui/store";
import { Ask } from "../Ask";
import type { RoomProps } from "../party/people";
import { asChoices, OptionFields, Select } from "./OptionFields";

type Props = RoomProps & { onClose(): void };

export const mostSeats = (game: Game): number => Math.max(...game.seats);

/** How many more it takes before `count` can play. */
export const shortOf = (game: Game, count: number): number =>
  Math.min(...game.seats.filter((size) => size >= count)) - count;

function fit(game: Game, people: number): string {
  const most = mostSeats(game);
  if (people > most) return t("room.fitSome", { playing: most, waiting: people - most });
  const bots = shortOf(game, people);
  if (bots) return t("room.fitBots", { count: bots });
  return people > 1 ? t("room.fitAll") : t("room.fitOne");
}

const willing = ({ party }: RoomProps): number =>
  party.members.filter((each) => !each.sitting_out && !each.away).length;

/** First the games in which the fewest wait, be it on the bench or for their turn. */
function bestFirst(games: Game[], people: number): Game[] {
  const benched = (game: Game) => Math.max(0, people - mostSeats(game));
  const takesTurns = (game: Game) => Number(!allActAtOnce(game));
  const needsBots = (game: Game) => Number(!game.seats.includes(people));
  return [...games].sort(
    (a, b) =>
      benched(a) - benched(b) || takesTurns(a) - takesTurns(b) || needsBots(a) - needsBots(b),
  );
}

function optionsFor(next: Game, { visit, view, party }: RoomProps): Record<string, unknown> {
  // The room keeps what the host chose for a game.
  if (party.games?.includes(next.id)) return { start: "host" };
  // It carries the shared options over to a new one, but a bot's pace suits only its own game.
  const usual = Object.keys(visit.game.ui.botOptions ?? {}).map((key) => [key, next.options[key]]);
  const forBots = view.seats.some(({ bot }) => bot) ? next.ui.botOptions : {};
  return { ...Object.fromEntries(usual), ...next.ui.options, ...forBots, start: "host" };
}

/** The host's choice of game, each with how it fits the people who are there. */
export function ChangeGame(props: Props) {
  const { visit, view, onClose } = props;
  const known = useStore(catalog);
  const [adjusting, adjust] = useState(false);
  const people = willing(props);
  // Sorted once, so that somebody who arrives does not move a game from under a finger.
  const games = useMemo(() => bestFirst(known, people), [known]);
  if (adjusting) return <ChangeOptions {...props} />;

  async function choose(game: Game) {
    if (game.id === view.game) return adjust(true);
    const request = { game: game.id, seats: mostSeats(game), options: optionsFor(game, props) };
    if (await visit.ask(["room:switch", request])) onClose();
  }

  return (
    <Dialog title={t("room.whatNext")} onClose={onClose}>
      <div class="stack">
        <p class="muted">{t("room.whatNextFor", { count: people })}</p>
        <div class="party-games">
          {games.map((game) => (
            <button key={game.id} type="button" class="button" onClick={() => choose(game)}>
              <span class="art" aria-hidden="true">
                <game.ui.Art />
              </span>
              <span>
                {game.title}{" "}
                <small data-fits={game.seats.includes(people)}>{fit(game, people)}</small>{" "}
                {allActAtOnce(game) && <small>{t("room.atOnce")}</small>}{" "}
                {game.late_joins && <small>{t("room.lateJoins")}</small>}{" "}
                {game.id === view.game && <small>{t("room.currentGame")}</small>}
              </span>
            </button>
          ))}
        </div>
      </div>
    </Dialog>
  );
}

/** For a party that has outgrown its game. */
export function LargerGames(props: RoomProps) {
  const people = willing(props);
  const larger = useStore(catalog).filter((game) => mostSeats(game) >= people);
  if (people <= mostSeats(props.visit.game) || larger.length === 0) return null;
  const games = listed(
    bestFirst(larger, people)
      .map(({ title }) => title)
      .slice(0, 3),
  );
  return <p class="party-note">{t("room.largerGames", { games })}</p>;
}

/** One tap for a table that could be larger while people wait on the bench. */
export function MoreSeats({ visit, view, party }: RoomProps) {
  const { game } = visit;
  const waiting = party.queue.length;
  const wanted = view.seats.filter(({ name }) => name).length + waiting;
  const seats = game.seats.find((size) => size >= wanted) ?? mostSeats(game);
  if (waiting === 0 || seats <= view.seats.length) return null;
  return (
    <Ask
      visit={visit}
      event={["room:switch", { game: game.id, seats, options: { start: "host" } }]}
    >
      {seats >= wanted ? t("room.seatEveryone") : t("room.moreSeats", { count: seats })}
    </Ask>
  );
}

/** Other seats, options or clock for the same game. */
export function ChangeOptions({ visit, party, onClose }: Props) {
  const { game } = visit;
  const [seats, setSeats] = useState(game.late_joins ? mostSeats(game) : party.seats);
  const [changed, setChanged] = useState<Record<string, unknown>>({});

  async function submit(event: Event) {
    event.preventDefault();
    const options = { ...changed, start: "host" };
    if (await visit.ask(["room:switch", { game: game.id, seats, options }])) onClose();
  }

  return (
    <Dialog title={t("room.optionsOf", { game: game.title })} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {!game.late_joins && (
          <Select
            label={t("room.seats")}
            value={seats}
            choices={asChoices(game.seats)}
            onChange={(count) => setSeats(Number(count))}
          />
        )}
        <OptionFields
          game={game}
          seats={seats}
          values={{ ...game.options, ...party.options, ...changed }}
          kept={party.content}
          onChange={(change) => setChanged({ ...changed, ...change })}
        />
        <button type="submit" class="button primary ui-pinned">
          {t("room.save")}
        </button>
      </form>
    </Dialog>
  );
}
