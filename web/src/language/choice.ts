import catalogues from "virtual:catalogues";
import { load, save } from "../ui/storage";

const KEY = "gamenight.language";
const PSEUDO = "en-XA";

const TAGS = Object.keys(catalogues);
export const LANGUAGES = TAGS.filter((tag) => tag !== PSEUDO);

/** `?lang=` is taken out of the address, so that a copied link imposes no language on a friend. */
function takeFromAddress(): void {
  const url = new URL(location.href);
  const tag = url.searchParams.get("lang");
  if (tag === null) return;
  if (TAGS.includes(tag)) save(KEY, tag);
  url.searchParams.delete("lang");
  history.replaceState(history.state, "", url.href);
}

function chosen(): string {
  takeFromAddress();
  const browser = navigator.languages.flatMap((tag) => [tag, tag.replace(/-.*/, "")]);
  return [load(KEY, ""), ...browser].find((tag) => TAGS.includes(tag)) ?? "en";
}

/** The language of this page, for as long as it is open. */
export const language = chosen();

/** For numbers, lists and dates: with the browser's region, as in de-CH. */
export const locale =
  language === PSEUDO
    ? "el" // has no Latin letters either
    : (navigator.languages.find((tag) => tag.replace(/-[A-Z]{2}$/, "") === language) ?? language);

/** Loads the page again, which also words its log anew. A seat is resumed as after any reload. */
export function changeLanguage(tag: string): void {
  const url = new URL(location.href);
  url.searchParams.set("lang", tag);
  location.replace(url.href);
}
