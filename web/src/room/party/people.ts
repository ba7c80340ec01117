import { listed } from "../../language/formats";
import { t } from "../../language/messages";
import type { Party, RoomView } from "../../net/protocol";
import { castOf } from "../playing/story";
import type { Visit } from "../visit";

export interface RoomProps<State = unknown> {
  visit: Visit;
  view: RoomView<State>;
  party: Party;
}

type Company = Pick<RoomProps, "view" | "party">;

export type Person = Party["members"][number] & { seat: number | null; online: boolean };

/** A list of more people than this is shortened, or can be searched. */
export const CROWD = 12;

/** The first `most` rows, and your own wherever it is. */
export const firstAndYours = <Row>(rows: Row[], most: number, isYours: (row: Row) => boolean) =>
  rows.filter((row, index) => index < most || isYours(row));

/** Matched by name, since a view that is being played out is older than the party. */
export function peopleOf({ view, party }: Company): Person[] {
  const byName = new Map(view.people.map((each) => [each.name, each]));
  const names = new Set(namesOf(party.members));
  return party.members.map((member, index) => {
    const earlier = view.people[index];
    const renamed = view.people.length === names.size && !names.has(earlier?.name ?? "");
    const seen = byName.get(member.name) ?? (renamed ? earlier : undefined);
    return { ...member, seat: seen?.seat ?? null, online: seen?.online ?? true };
  });
}

export const yourself = (company: Company): Person | undefined =>
  peopleOf(company).find(({ name }) => name === company.party.you);

export const isHost = (party: Party): boolean => party.you !== null && party.you === party.host;

export const namesOf = (people: { name: string }[]): string[] => people.map(({ name }) => name);

export const takenSeats = ({ seats }: RoomView): number[] =>
  seats.flatMap(({ name }, index) => (name ? [index + 1] : []));

/** Those without a seat in the order in which they will play, and then those who sit out. */
export function benchOf(company: Company): Person[] {
  const { queue } = company.party;
  const place = ({ name }: Person) => (queue.includes(name) ? queue.indexOf(name) : queue.length);
  return peopleOf(company)
    .filter(({ seat }) => seat === null)
    .sort((a, b) => place(a) - place(b));
}

/** Those whom a rematch waits for: all in a seat, and those on the bench who would get one. */
export const undecided = (company: Company): Person[] =>
  peopleOf(company).filter(
    (each) =>
      (each.seat || each.plays_next) && each.vote === null && !each.away && !each.sitting_out,
  );

/** When you will play, if you have no seat. */
export function benchOutlook(company: Company): string | undefined {
  const you = yourself(company);
  if (!you || you.seat) return undefined;
  if (you.sitting_out) return t("room.benchSittingOut");
  if (you.plays_next) return t("room.benchNext");
  const place = company.party.queue.indexOf(you.name) + 1;
  return place ? t("room.benchInLine", { place }) : t("room.benchWaiting");
}

/** Who has left the present match, and what came of it. */
export function leavings({ view, party }: Company): string {
  const leavers = (bot: boolean) => {
    const seats = party.left.filter((each) => each.bot === bot).map(({ seat }) => seat);
    return { names: listed(seats.map(castOf(view).name)), count: seats.length };
  };
  const [gone, replaced] = [leavers(false), leavers(true)];
  const ended = view.result?.reason === "left";
  return [
    gone.count && t(ended ? "room.leftEnded" : "room.left", gone),
    replaced.count && t(view.result ? "room.leftBotPlayed" : "room.leftBotPlays", replaced),
  ]
    .filter(Boolean)
    .join(" ");
}
