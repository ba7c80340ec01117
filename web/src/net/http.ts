// Requests, with nothing that needs the messages, so that `start.ts` can make some.

/** A network that swallows packets reports no error, so waiting has to end by itself. */
const ANSWER_MS = 6000;
const BODY_MS = 60_000;
const UPLOAD_LENGTH = 20_000;

/** A path of the server, which may sit under a sub-path. */
export function serverUrl(path: string): string {
  return new URL(`.${path}`, location.href).href;
}

/** Posts `json`, if there is any. Rejects if the answer, or what `read` makes of it, is late. */
export async function fetchWithin<T>(
  url: string,
  read: (response: Response) => Promise<T>,
  json?: string,
): Promise<T> {
  const waiting = new AbortController();
  const isUpload = json && json.length > UPLOAD_LENGTH;
  let timer = setTimeout(() => waiting.abort(), isUpload ? BODY_MS : ANSWER_MS);
  try {
    const post = json && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: json,
    };
    const response = await fetch(url, { ...post, signal: waiting.signal });
    clearTimeout(timer);
    timer = setTimeout(() => waiting.abort(), BODY_MS);
    return await read(response);
  } finally {
    clearTimeout(timer);
  }
}

const readAnswer = async (response: Response) => ({ ok: response.ok, ...(await response.json()) });
const askedAhead = new Map<string, ReturnType<typeof readAnswer>>();

/** Starts a request whose answer the next `ask` for this path gets. */
export function askAhead(path: string): void {
  const answer = ask(path);
  askedAhead.set(path, answer);
  answer.catch(() => askedAhead.delete(path));
}

export function ask(path: string, body?: object): ReturnType<typeof readAnswer> {
  const ahead = askedAhead.get(path);
  askedAhead.delete(path);
  return ahead ?? fetchWithin(serverUrl(path), readAnswer, body && JSON.stringify(body));
}
