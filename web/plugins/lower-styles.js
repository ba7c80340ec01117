// Rewrites the app's style sheet for Chromium 87. What CSS there cannot find out, such as whether
// `:has()` matches or how large a container is, becomes an attribute or a custom property, and
// src/old/styles.ts keeps those true.
import { selectorSpecificity } from "@csstools/selector-specificity";
import { transform } from "lightningcss";
import postcss from "postcss";
import parser from "postcss-selector-parser";

/** Attributes add to a selector's specificity, so every selector gets this much more. */
const HEADROOM = 6;
const UNMOVED = { translate: "translate(0)", rotate: "rotate(0)", scale: "scale(1)" };
const UNITS = {
  cqw: "var(--cqw, 1vw)",
  cqh: "var(--cqh, 1vh)",
  cqmin: "min(var(--cqw, 1vw), var(--cqh, 1vh))",
  cqmax: "max(var(--cqw, 1vw), var(--cqh, 1vh))",
  dvh: "1vh",
};
/** Unlike custom properties, those that they stand for are not inherited. */
const RESET = `*, ::before, ::after {
  ${Object.entries(UNMOVED)
    .map(([name, value]) => `--${name}: ${value};`)
    .join("")}
  --container-type: normal;
  --container-name: none;
}`;

const cannotLower = (what) => new Error(`${what} cannot be rewritten for Chromium 87.`);

/** The attribute that says where `question` holds. Asked twice, it gets the same one. */
function attributeFor(question, questions) {
  const key = JSON.stringify(question);
  if (!questions.has(key)) questions.set(key, { ...question, mark: `data-if-${questions.size}` });
  return parser.attribute({ attribute: questions.get(key).mark });
}

/** Inner ones first, which is the order that they must be answered in. */
function lowerPseudoClasses(selector, questions) {
  for (const pseudo of selector.filter(({ value }) => /^:(is|where|has|not)$/.test(value))) {
    for (const inner of pseudo.nodes) lowerPseudoClasses(inner, questions);
    if (pseudo.value === ":not" && pseudo.length === 1 && pseudo.first.length === 1) continue;
    const inside = pseudo.nodes.map((inner) => `${inner}`.trim());
    // Nothing in the document changes with these, and `:has()` is answered for ancestors only.
    if (inside.some((each) => /:(hover|active|focus)|^[+~]/.test(each))) throw cannotLower(pseudo);
    const mark = attributeFor({ [pseudo.value === ":has" ? "has" : "is"]: inside }, questions);
    if (pseudo.value === ":not") pseudo.nodes = [mark];
    else pseudo.replaceWith(mark);
  }
}

/** `name (width >= 640px)`, as the minifier writes it, with the condition in JavaScript. */
function readQuery(query) {
  const [, name, condition] = /^([\w-]*)\s*(\(.*)$/.exec(query) ?? [];
  const holds = condition
    ?.replaceAll("aspect-ratio", "width / height")
    .replaceAll("px", "")
    .replace(/\band\b/g, "&&")
    .replace(/\bor\b/g, "||");
  if (!/^(width|height|[<>]=?|[\d\s.()/&|])+$/.test(holds)) throw cannotLower(query);
  return { name, holds, needsHeight: holds.includes("height") };
}

function lowerSelector(selector, query, questions) {
  const before = selectorSpecificity(selector);
  lowerPseudoClasses(selector, questions);
  const pseudoElement = selector.nodes.find(parser.isPseudoElement);
  const add = (node) =>
    pseudoElement ? selector.insertBefore(pseudoElement, node) : selector.append(node);
  if (query) {
    const last = selector.nodes.slice(selector.nodes.findLastIndex(parser.isCombinator) + 1);
    const subject = last.filter((node) => !parser.isPseudo(node)).join("") || "*";
    add(attributeFor({ ...readQuery(query), subject }, questions));
  }
  // These match everything, and keep each rule's rank in the cascade.
  const { a, b, c } = selectorSpecificity(parser().astSync(`${selector}`).first);
  const padding =
    ":not(#_)".repeat(before.a - a) +
    ":not(._)".repeat(before.b + HEADROOM - b) +
    ":not(_)".repeat(before.c - c);
  add(parser.string({ value: padding }));
}

/** `translate`, `rotate` and `scale` become parts of one `transform`. */
function lowerTransforms(rule, isKeyframe) {
  const own = rule.nodes.filter(({ prop }) => prop in UNMOVED);
  if (own.length === 0) return;
  const parts = { translate: "var(--translate)", rotate: "var(--rotate)", scale: "var(--scale)" };
  for (const declaration of own) {
    const { prop, value } = declaration;
    const part = value === "none" ? UNMOVED[prop] : `${prop}(${postcss.list.space(value)})`;
    // A custom property would jump from one keyframe to the next.
    if (isKeyframe) parts[prop] = part;
    else declaration.cloneBefore({ prop: `--${prop}`, value: part });
    declaration.remove();
  }
  rule.append({ prop: "transform", value: Object.values(parts).join(" ") });
}

function lowerDeclaration(declaration) {
  const { prop } = declaration;
  declaration.value = declaration.value.replace(
    /(-?[\d.]+)(cq[a-z]+|dvh)\b/g,
    (length, count, unit) => {
      if (!UNITS[unit]) throw cannotLower(length);
      return `calc(${count} * ${UNITS[unit]})`;
    },
  );
  if (prop.startsWith("overflow")) declaration.value = declaration.value.replace("clip", "hidden");
  if (/^(align-|justify-content)/.test(prop)) {
    declaration.value = declaration.value.replace(/^(start|end)$/, "flex-$1");
  }
  if (prop.startsWith("transition")) {
    declaration.value = declaration.value.replace(/\b(translate|rotate|scale)\b/g, "transform");
  }
}

/** Returns whether the rule has a say in what is a container. */
function lowerContainer(rule) {
  const own = rule.nodes.filter(({ prop }) => /^container(-type|-name)?$/.test(prop));
  for (const declaration of own) {
    const { prop, value } = declaration;
    const [name, type] = prop === "container-type" ? [undefined, value] : value.split("/");
    if (name) rule.append({ prop: "--container-name", value: name });
    if (type) rule.append({ prop: "--container-type", value: type });
    if (type) rule.append({ prop: "contain", value: type.trim() === "size" ? "size" : "none" });
    declaration.remove();
  }
  return own.length > 0;
}

/** The sheet, the questions that it leaves to a script, and a selector for its containers. */
export function lowerStyles(modern) {
  const sheet = postcss.parse(modern);
  const questions = new Map();
  const containers = [];
  sheet.walkDecls(lowerDeclaration);
  sheet.walkRules((rule) => {
    const { name = "", params } = rule.parent;
    const isKeyframe = name.endsWith("keyframes");
    lowerTransforms(rule, isKeyframe);
    if (isKeyframe) return;
    const query = name === "container" && params;
    const lower = (list) => list.each((selector) => lowerSelector(selector, query, questions));
    rule.selector = parser(lower).processSync(rule.selector);
    if (lowerContainer(rule)) containers.push(rule.selector.replaceAll(":not(._)", ""));
  });
  sheet.walkAtRules("container", (query) => {
    if (query.some(({ type }) => type === "atrule")) throw cannotLower(`A rule in ${query.params}`);
    query.replaceWith(query.nodes);
  });
  const { code } = transform({ code: Buffer.from(RESET + sheet), targets: { chrome: 87 << 16 } });
  return { css: `${code}`, questions: [...questions.values()], containers: containers.join() };
}
