// Loads the page again when the server has another build of it, at a moment when that costs nothing.
import { hasUnsentInput, isHeld, isTouched, watchUse } from "../ui/inUse";
import { meta } from "./meta";
import { givingUpAfter } from "./patience";

const OWN_BUILD = meta("build");
/** A cache has no page under an address that it has never seen. */
const FRESH = "fresh";
const LOOK_EVERY_MS = 60_000;
const PATIENCE_MS = 20_000;
const MOMENT_MS = 250;
/** Nodes of two versions take turns in answering. Then the page stays until they agree. */
const AGREEING_ANSWERS = 3;
/** How long after its last try a tab may go for the same build. It gives up at the end. */
const PAUSES_MS = [0, 60_000, 600_000, 3_600_000];

/** When this tab went for each build. The history keeps it through a reload, with no storage. */
const tries: Record<string, number[]> = history.state?.tries ?? {};
let looking = false;
/** Something has failed that a new page may mend, so a turn is not waited for. */
let isBroken = false;
/** Only loading the page again mends it, so the same build will do. */
let isStuck = false;

function mayGoFor(build: string): boolean {
  const times = tries[build] ?? [];
  return Date.now() - Math.max(0, ...times) >= (PAUSES_MS[times.length] ?? Infinity);
}

function uncached(address: string): URL {
  const url = new URL(address, location.href);
  url.searchParams.set(FRESH, Math.random().toString(36).slice(2));
  return url;
}

async function download(url: URL | string): Promise<string> {
  const response = await fetch(`${url}`, { signal: givingUpAfter(PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

/** The build that the server has, if it is one to go for. Its files are then in the cache. */
async function offeredBuild(): Promise<string | undefined> {
  const ask = async () =>
    new DOMParser().parseFromString(await download(uncached(location.pathname)), "text/html");
  const page = await ask();
  const build = meta("build", page);
  if (!build || (build === OWN_BUILD && !isStuck) || !mayGoFor(build)) return;
  for (let answers = 1; answers < AGREEING_ANSWERS; answers++) {
    if (meta("build", await ask()) !== build) return;
  }
  // A page that works is not given up for one that cannot start.
  const files = [...page.querySelectorAll("script[src], link[href]")];
  await Promise.all(
    files.map((file) => download(file.getAttribute("src") ?? file.getAttribute("href") ?? "")),
  );
  return build;
}

// A hidden tab would take the seat from the one that is being played in.
const mustWait = () =>
  document.hidden || isTouched() || hasUnsentInput() || (isHeld() && !isBroken);

async function renew(): Promise<void> {
  let build = await offeredBuild();
  while (build && mustWait()) {
    while (mustWait()) await new Promise((done) => setTimeout(done, MOMENT_MS));
    // The server may have gone meanwhile, and a browser's error page never comes back by itself.
    build = await offeredBuild();
  }
  if (!build) return;
  tries[build] = [...(tries[build] ?? []), Date.now()];
  history.replaceState({ tries }, "", `${uncached(location.href)}`);
  location.reload();
}

export function lookForUpgrade(): void {
  if (looking || !OWN_BUILD) return;
  looking = true;
  renew()
    .catch(() => {}) // the next look may get through
    .finally(() => {
      looking = isBroken = isStuck = false;
    });
}

/** For when the server no longer has a file, or an event, that this page needs. */
export function renewSoon({ evenIfSame = false } = {}): void {
  isBroken = true;
  isStuck ||= evenIfSame;
  lookForUpgrade();
}

export function watchForUpgrades(): void {
  const url = new URL(location.href);
  url.searchParams.delete(FRESH);
  if (url.href !== location.href) history.replaceState(history.state, "", url.href);
  watchUse();
  // A page in a room also looks when its connection is back, which is at once after an upgrade.
  const look = () => document.hidden || lookForUpgrade();
  setInterval(look, LOOK_EVERY_MS);
  document.addEventListener("visibilitychange", look);
  addEventListener("vite:preloadError", () => renewSoon());
}
