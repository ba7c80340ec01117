// The server reads all content, so that a preview cannot differ from what is played.
import { useEffect, useState } from "preact/hooks";
import { t } from "../language/messages";
import { request } from "../net/api";
import type { Ack, GameId } from "../net/protocol";

/** A text, or a row of a table. */
export type Item = string | Record<string, unknown>;

export interface Picked {
  file: File;
  encoding: string;
}

/** What was typed or pasted, or a file. */
export type Source = string | Picked;

export interface Reading {
  of: Source;
  items?: Item[];
  /** For a file: a text that gives the same items, if the server has one. */
  text?: string;
  problem?: string;
  /** The file is not Unicode, so only the host can tell whether its letters are right. */
  assumed?: boolean;
}

type Preview = Record<string, Item[]> & { text?: string; encoding?: string };

const TYPING_MS = 250;
/** More than a request holds. A video that is picked by mistake is not read at all. */
const MOST_BYTES = 3_700_000;

async function base64Of(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function read(game: GameId, option: string, of: Source): Promise<Reading> {
  const path = `/api/games/${game}/${option}`;
  function reading(answer: Ack<Preview>): Reading {
    if (!answer.ok)
      return { of, problem: answer.message, assumed: Boolean(answer.values?.encoding) };
    return { of, items: answer[option], text: answer.text, assumed: Boolean(answer.encoding) };
  }
  if (typeof of === "string") return reading(await request<Preview>(path, { [option]: of }));

  const tooLarge = { of, problem: t("refusal.words_file_too_large") };
  if (of.file.size > MOST_BYTES) return tooLarge;
  const file = await base64Of(of.file).catch(() => undefined);
  if (file === undefined) return { of, problem: t("words.cannotOpen") };
  const answer = await request<Preview>(path, { file, encoding: of.encoding });
  return !answer.ok && answer.reason === "request_too_large" ? tooLarge : reading(answer);
}

/** While the host types, the last reading stays. */
export function useReading(game: GameId, option: string, source: Source): Reading | undefined {
  const [reading, setReading] = useState<Reading>();
  useEffect(() => {
    if (!source) return setReading(undefined);
    let wanted = true;
    const timer = setTimeout(
      () => read(game, option, source).then((done) => wanted && setReading(done)),
      typeof source === "string" ? TYPING_MS : 0,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [game, option, source]);
  return source ? reading : undefined;
}
