// The app's own files, for code that is fetched later.
import { fetchWithin } from "./http";
import { renewSoon } from "./renewal";

const downloads = new Map<string, Promise<unknown>>();

/** Puts a file into the browser's cache. One that has failed is asked for again. */
export function download(url: string): Promise<unknown> {
  const running =
    downloads.get(url) ??
    fetchWithin(url, (response) => {
      if (!response.ok) throw new Error(response.statusText);
      return response.arrayBuffer().then(() => {});
    }).catch((error) => {
      downloads.delete(url);
      throw error;
    });
  downloads.set(url, running);
  return running;
}

/** A browser remembers a failed import until the page is loaded again, so its files come first. */
export async function importAfter<Code>(files: string[], code: () => Promise<Code>): Promise<Code> {
  await Promise.all(files.map(download)).catch((error) => {
    renewSoon(); // the server may have another build
    throw error;
  });
  return code().catch((error) => {
    renewSoon({ evenIfSame: true }); // the cache did not keep them
    throw error;
  });
}
