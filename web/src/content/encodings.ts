import { language, locale } from "../language/choice";

/** Windows' encodings, each with the languages that it is best known for. */
const WRITTEN_IN = {
  cp1252: ["en", "de", "es", "fr", "pt"],
  cp1250: ["pl", "cs", "hu"],
  cp1251: ["ru", "uk", "bg"],
  cp1253: ["el"],
  cp1254: ["tr"],
  cp1255: ["he"],
  cp1256: ["ar", "fa"],
  cp1257: ["lt", "lv", "et"],
  cp1258: ["vi"],
  cp874: ["th"],
  cp932: ["ja"],
  cp949: ["ko"],
  gbk: ["zh-Hans"],
  cp950: ["zh-Hant"],
};

export const LIKELY_ENCODING = language === "ko" ? "cp949" : "cp1252";

export function encodings(): [encoding: string, languages: string][] {
  const names = new Intl.DisplayNames(locale, { type: "language" });
  return Object.entries(WRITTEN_IN).map(([encoding, tags]) => [
    encoding,
    tags.map((tag) => names.of(tag)).join(", "),
  ]);
}
