// Reads the messages: a folder a language, and in it a JSON file for each part of the app.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { printAST } from "@formatjs/icu-messageformat-parser/printer.js";

export const SOURCE = "en";
/** English with no plain letter left, so that text from outside the catalogue stands out. */
export const PSEUDO = "en-XA";

export function languagesIn(folder) {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
}

export function filesOf(folder, language) {
  const names = readdirSync(join(folder, language)).filter((name) => name.endsWith(".json"));
  return names.map((name) => join(folder, language, name));
}

export function messagesIn(file) {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new Error(`${file}: ${error.message}`);
  }
}

/** Every element of a parsed message, those inside plurals, selects and tags too. */
export function* elementsOf(elements) {
  for (const element of elements) {
    yield element;
    yield* elementsOf(element.children ?? []);
    for (const option of Object.values(element.options ?? {})) yield* elementsOf(option.value);
  }
}

const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ACCENTED = "áƀçďéƒğĥíĵķĺɱñóþɋŕšťúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŤÚṼŴẊÝŽ";

function accented(message) {
  const elements = parse(message);
  for (const element of elementsOf(elements)) {
    if (element.type !== TYPE.literal) continue;
    element.value = element.value.replace(/[a-z]/gi, (letter) => ACCENTED[PLAIN.indexOf(letter)]);
  }
  return printAST(elements);
}

/** Parsed here, so that no page needs the parser. Plain text stays a string, which is shorter. */
export function compiled(catalogue) {
  const entries = Object.entries(catalogue).map(([id, message]) => {
    const elements = parse(message);
    const isPlain = elements.every(({ type }) => type === TYPE.literal);
    return [id, isPlain ? elements.map(({ value }) => value).join("") : elements];
  });
  return Object.fromEntries(entries);
}

/** What the app loads, by language. English stands in for a message that is not translated yet. */
export function catalogues(folder) {
  const read = (language) => Object.assign({}, ...filesOf(folder, language).map(messagesIn));
  const source = read(SOURCE);
  const pseudo = Object.entries(source).map(([id, message]) => [id, accented(message)]);
  return [
    ...languagesIn(folder).map((language) => [language, { ...source, ...read(language) }]),
    [PSEUDO, Object.fromEntries(pseudo)],
  ];
}
