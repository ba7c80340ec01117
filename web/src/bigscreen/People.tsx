import type { Game } from "../games/game";
import { t } from "../language/messages";
import type { Party, RoomView, WaitingState } from "../net/protocol";
import { benchOf, type Person, peopleOf } from "../room/party/people";
import { teamsIn } from "../room/waiting/teams";
import { PersonAvatar } from "../ui/Avatar";

interface Company {
  view: RoomView;
  party: Party;
  /** A longer list ends with how many more there are. */
  most?: number;
}

/** A person, or no more than the name of a bot. */
type Entry = Partial<Person> & { name: string; bot?: boolean };

/** With more people than this, names go into two columns. */
const ONE_COLUMN = 10;

function Line({ view, party, entry }: Company & { entry: Entry }) {
  const { name, bot, seat, online = true, away, sitting_out, vote } = entry;
  const absence = (away && t("room.tagAway")) || (!online && t("room.tagOffline"));
  const note =
    absence || (sitting_out && t("big.sitsOut")) || (name === party.host && t("room.tagHost"));
  return (
    <li data-absent={Boolean(absence)}>
      {seat === null && <span class="big-place">{party.queue.indexOf(name) + 1 || "–"}</span>}
      <PersonAvatar name={name} bot={bot} online={online} />
      <bdi class="clip">{name}</bdi>
      {note && <span class="ui-tag">{note}</span>}
      {view.phase === "over" && typeof vote === "boolean" && (
        <span class="ui-tag big-vote" data-yes={vote}>
          {t(vote ? "big.yes" : "big.no")}
        </span>
      )}
    </li>
  );
}

function Group({ title, entries, ...company }: Company & { title: string; entries: Entry[] }) {
  if (entries.length === 0) return null;
  const shown = entries.slice(0, company.most);
  const more = entries.length - shown.length;
  return (
    <section class="big-group" aria-label={title}>
      <h2>{title}</h2>
      <ol class="plain-list" data-crowded={company.party.members.length > ONE_COLUMN}>
        {shown.map((entry) => (
          <Line key={entry.name} {...company} entry={entry} />
        ))}
      </ol>
      {more > 0 && <p class="muted big-more">{t("list.more", { count: more })}</p>}
    </section>
  );
}

export function Bench(company: Company) {
  return <Group {...company} title={t("big.bench")} entries={benchOf(company)} />;
}

/** The table shows who sits at it, but not that they are away. */
export function Absent(company: Company) {
  const entries = peopleOf(company).filter(({ seat, online, away }) => seat && (away || !online));
  return <Group {...company} title={t("big.missing")} entries={entries} />;
}

export function Seated({ game, ...company }: Company & { game: Game }) {
  const { view } = company;
  const people = peopleOf(company);
  // Whoever has left keeps a name at a finished table, but is no longer one of the people.
  const seated = view.seats.flatMap(({ name, bot }, index): (Entry & { seat: number })[] => {
    const person = people.find(({ seat }) => seat === index + 1);
    return name && (person || bot) ? [{ ...person, name, bot, seat: index + 1 }] : [];
  });
  const teams = view.phase === "waiting" ? teamsIn(game, view as RoomView<WaitingState>) : [];
  if (teams.length === 0) return <Group {...company} title={t("big.table")} entries={seated} />;
  return (
    <>
      {teams.map(({ name, label, seats }) => {
        const entries = seated.filter(({ seat }) => seats.includes(seat));
        return (
          <Group
            key={name}
            {...company}
            title={t("room.team", { team: label })}
            entries={entries}
          />
        );
      })}
    </>
  );
}
