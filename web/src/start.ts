// The page's first script. It fetches what the app's modules need before they run.
import { loadMessages } from "./language/catalogue";
import { meta } from "./net/meta";
import { renewSoon, watchForUpgrades } from "./net/renewal";

const RETRY_MS = 5000;

/** theme.css hides the sentence where styles will do. Some of those browsers still lack these. */
function isTooOld(sentence: HTMLElement): boolean {
  const needed = [window.HTMLDialogElement, window.ResizeObserver, Intl.DisplayNames];
  if (!needed.every(Boolean)) sentence.style.display = "block";
  return getComputedStyle(sentence).display !== "none";
}

async function addBuiltins(): Promise<void> {
  // The newest of them.
  if (!("toSorted" in Array.prototype)) await import("./old/builtins");
}

async function lowerStyles(): Promise<(() => void) | undefined> {
  const lowered = meta("lowered");
  const newest = ["selector(:has(a))", "width: 1cqw", "height: 1dvh"];
  if (!lowered || newest.every((feature) => CSS.supports(feature))) return;
  const { applyLoweredStyles } = await import("./old/styles");
  return applyLoweredStyles(new URL(lowered, location.href).href);
}

async function start(): Promise<void> {
  watchForUpgrades();
  const [restyle] = await Promise.all([lowerStyles(), addBuiltins(), loadMessages()]);
  (await import("./main")).show(restyle);
}

if (!isTooOld(document.getElementById("too-old") as HTMLElement)) {
  start().catch((error) => {
    // A browser remembers a failed import until the page is loaded again.
    renewSoon();
    setTimeout(() => renewSoon({ evenIfSame: true }), RETRY_MS);
    throw error;
  });
}
