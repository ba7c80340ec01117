// Categories and words, as this page's reader is to see them.
import { language, locale } from "../../language/choice";
import { t, translated } from "../../language/messages";
import type { Party, RoomView } from "../../net/protocol";
import type { Relay, State } from "./state";

const spelling = new Intl.Collator(locale, { sensitivity: "base", ignorePunctuation: true });

/** A category from the host's word files keeps its file's name. */
export const categoryName = (id: string): string => translated(`choice.category.${id}`, id);

export function topic({ category }: State): string {
  return category === "custom" ? t("sketch.ownCategory") : categoryName(category);
}

/** For everybody in the waiting room, so it names no word. */
export function wordsToDeal({ options, content }: Party, { seats }: RoomView): string {
  if (seats.some(({ bot }) => bot)) return t("sketch.dealsBotWords");
  if (content?.words) return t("sketch.dealsOwnWords", { count: content.words });
  if (typeof options.category !== "string") return t("sketch.dealsAnyCategory");
  return t("sketch.dealsCategory", { category: categoryName(options.category) });
}

export const wordOf = <Word>(of: { word: Word } & Pick<Relay, "translations">): Word | string =>
  of.translations?.[language] ?? of.word;

/** A person's answer stays as they typed it. */
export const answerOf = ({ answer, answer_translations }: Relay): string =>
  answer_translations?.[language] ?? answer;

/** Whether the answer was right in another language, or by another name for the word. */
export function isOtherName(relay: Relay): boolean {
  const differs = spelling.compare(answerOf(relay), wordOf(relay)) !== 0;
  return relay.correct && Boolean(relay.translations) && differs;
}
