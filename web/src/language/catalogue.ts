import catalogues from "virtual:catalogues";
import type { MessageFormatElement } from "@formatjs/icu-messageformat-parser";
import { givingUpAfter } from "../net/patience";
import { renewSoon } from "../net/renewal";
import { language } from "./choice";

const RETRY_MS = 2000;
const PATIENCE_MS = 20_000;

/** Filled before the app's modules run, so their constants can be messages too. */
export const messages: Record<string, string | MessageFormatElement[]> = {};

export async function loadMessages(): Promise<void> {
  for (;;) {
    try {
      const signal = givingUpAfter(PATIENCE_MS);
      const response = await fetch(catalogues[language] as string, { signal });
      if (!response.ok) throw new Error(response.statusText);
      Object.assign(messages, await response.json());
      document.documentElement.lang = language;
      return;
    } catch {
      renewSoon();
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
}
