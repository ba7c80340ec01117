import { ContentField } from "../../content/lazy";
import { t } from "../../language/messages";
import type { GameInfo, Party, Schema } from "../../net/protocol";
import {
  allActAtOnce,
  type Choice,
  type OptionField,
  type OwnInputProps,
  TURN_SECONDS,
} from "../game";

/** Every game has these. The clock has a field ready made; the others are not for players. */
const COMMON = [TURN_SECONDS.name, "seed", "bot_delay", "start"];

const PACE_LABELS = new Map([
  ["seconds", t("options.seconds")],
  ["reveal_seconds", t("options.revealSeconds")],
  ["host_paced", t("options.hostPaced")],
  ["hurry", t("options.hurry")],
]);

/** The form for a game's options. Those that no field suits keep their defaults. */
export function fieldsOf(game: GameInfo): OptionField[] {
  const own = Object.entries(game.option_schema).flatMap(([name, schema]) => {
    const kinds = schema.anyOf ?? [schema];
    const input = game.content?.[name]
      ? CONTENT
      : inputFor(kinds.map((kind) => resolved(kind, schema)));
    const label = labelOf(game, name);
    return input && !COMMON.includes(name) ? [{ name, label, input }] : [];
  });
  if (!allActAtOnce(game)) return [...own, TURN_SECONDS];
  // What is played matters more than how fast.
  const isPace = ({ name }: OptionField) => Number(PACE_LABELS.has(name));
  return own.sort((a, b) => isPace(a) - isPace(b));
}

function labelOf(game: GameInfo, name: string): string {
  const { labels, option_schema: schemas } = game;
  const kinds = [schemas[name], ...(schemas[name]?.anyOf ?? [])];
  const usual = (allActAtOnce(game) && PACE_LABELS.get(name)) || inWords(name);
  return labels[`option.${name}`] ?? kinds.find((kind) => kind?.title)?.title ?? usual;
}

function OwnContent({ values, onChange, ...field }: OwnInputProps) {
  const { name } = field;
  const change = (value: unknown) => onChange({ [name]: value });
  return <ContentField {...field} value={values[name]} onChange={change} />;
}

const CONTENT: OptionField["input"] = { kind: "own", Input: OwnContent };

/** How much of the host's own content there is, for everybody in the waiting room. */
export function contentTerms(game: GameInfo, counts: Party["content"]): string {
  return Object.entries(counts ?? {})
    .filter(([, count]) => count)
    .map(([name, count]) => t("generic.content", { label: labelOf(game, name), count }))
    .join(" · ");
}

/** An `Enum` comes as a reference. */
function resolved(kind: Schema, root: Schema): Schema {
  return root.$defs?.[kind.$ref?.split("/").at(-1) ?? ""] ?? kind;
}

function inputFor(kinds: Schema[]): OptionField["input"] | undefined {
  const [kind, ...more] = kinds.filter(({ type }) => type !== "null");
  if (!kind || more.length > 0) return undefined;
  const optional = kinds.length > 1;
  if (kind.enum) {
    const values = optional ? [null, ...kind.enum] : kind.enum;
    const choices = values.map(
      (value): Choice => [value, value === null ? t("generic.noChoice") : inWords(String(value))],
    );
    return { kind: "choice", choices };
  }
  if (kind.type === "boolean") return { kind: "switch" };
  if (kind.type !== "integer" && kind.type !== "number") return undefined;
  const fractions = kind.type === "number";
  // A form has no open bounds. With fractions the server refuses the bound itself.
  const step = fractions ? 0 : 1;
  const { exclusiveMinimum: above, exclusiveMaximum: below } = kind;
  const min = above === undefined ? kind.minimum : above + step;
  const max = below === undefined ? kind.maximum : below - step;
  return { kind: "number", min, max, fractions, optional };
}

export function inWords(name: string): string {
  return name.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());
}
