// The server reads every word list, so that a preview cannot differ from the deal.
import { useEffect, useState } from "preact/hooks";
import { language, locale } from "../language/choice";
import { request } from "../net/api";
import type { Ack } from "../net/protocol";

export interface Preview {
  words: string[];
  /** For a file: the option that gives these words. */
  text?: string;
  /** For a file that is not Unicode: the one that was assumed. */
  encoding?: string;
}

const PATH = "/api/games/sketch/words";
const TYPING_MS = 250;
/** More than the server takes. A video that is picked by mistake is not read to its end. */
const MOST_BYTES = 200_000;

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

/** Rejects if the file cannot be opened. */
export async function previewFile(file: File, encoding: string): Promise<Ack<Preview>> {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return request<Preview>(PATH, { file: base64, encoding });
}

/** Of the option `words`. While the host types, the last answer stays. */
export function usePreview(words: unknown): Ack<Preview> | undefined {
  const [answer, setAnswer] = useState<Ack<Preview>>();
  useEffect(() => {
    if (!words) return setAnswer(undefined);
    let wanted = true;
    const timer = setTimeout(async () => {
      const read = await request<Preview>(PATH, { words });
      if (wanted) setAnswer(read);
    }, TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [words]);
  return answer;
}
