import { IntlMessageFormat } from "intl-messageformat";
import { type ComponentChildren, Fragment, h } from "preact";
import { messages } from "./catalogue";
import { locale } from "./choice";

/** The same in every language. */
export const APP_NAME = "Game Night";

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\u200f\u202b\u202e\u2067]/u;

/** Keeps a right-to-left name or word from reordering the text around it. Messages do it for you. */
export const isolated = (text: string): string =>
  RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;

export type Values = Record<string, string | number | boolean | Date>;
type Tag = (children: ComponentChildren[]) => ComponentChildren;

const formats = new Map<string, IntlMessageFormat>();

function format(id: string, values: Record<string, unknown>): unknown {
  const parsed = messages[id] ?? id;
  if (typeof parsed === "string") return parsed;
  const message = formats.get(id) ?? new IntlMessageFormat(parsed, locale);
  formats.set(id, message);
  const safe = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "string" ? isolated(value) : typeof value === "boolean" ? `${value}` : value,
  ]);
  return message.format(Object.fromEntries(safe));
}

/** A message in this page's language. A boolean selects `true` or `other`. */
export const t = (id: string, values: Values = {}): string => String(format(id, values));

const TAGS: Record<string, Tag> = {
  b: (children) => <b>{children}</b>,
  small: (children) => <small>{children}</small>,
};

/** A message with `<b>`, `<small>`, tags of the caller's own, or elements among its values. */
export function rich(id: string, values: Record<string, ComponentChildren | Tag> = {}) {
  return h(Fragment, null, format(id, { ...TAGS, ...values }) as ComponentChildren);
}

/** For an id that the server names. It may know more than the catalogue does: a game of one's own. */
export function translated(id: string, fallback: string, values: Values = {}): string {
  return Object.hasOwn(messages, id) ? String(format(id, values)) : fallback;
}
