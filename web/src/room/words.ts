const lists = new Intl.ListFormat("en");

/** "Ann and Bo", or "Ann, Bo, Cy, and 9 more" where a whole party would not fit. */
export function listed(names: string[], most = 4): string {
  if (names.length <= most) return lists.format(names);
  return lists.format([...names.slice(0, most - 1), `${names.length - most + 1} more`]);
}

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

export const ordinal = (place: number): string =>
  `${place}${SUFFIXES[ordinals.select(place)] ?? "th"}`;
