import { serverUrl } from "../net/http";

/** Each attempt has its own address, because a browser may remember that one has failed. */
export function addressOf(url: string, attempt: number): string {
  return serverUrl(attempt ? `${url}?attempt=${attempt}` : url);
}

/** In milliseconds. The fuse burns meanwhile, so it stays short. */
export function pauseAfter(attempt: number): number {
  return Math.min(200 * 2 ** attempt, 3000);
}

const ATTEMPTS = 4;

/** For painting onto a canvas. Rejects if the picture fails several times. */
export async function loadPicture(url: string, attempt = 0): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: addressOf(url, attempt) });
  const loaded = await new Promise((done) => {
    image.onload = () => done(true);
    image.onerror = () => done(false);
  });
  if (loaded) return image;
  if (attempt + 1 === ATTEMPTS) throw new Error(`${url} did not load.`);
  await new Promise((done) => setTimeout(done, pauseAfter(attempt)));
  return loadPicture(url, attempt + 1);
}
