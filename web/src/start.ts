// The page's first script. It fetches what the app's modules need before they run.
// The sheets are here so that they come before every other.
import "./theme.css";
import "./ui/ui.css";
import "./drawing/sheet.css";
import "./screens/screens.css";
import "./room/room.css";
import "./room/playing/playing.css";
import "./room/party/party.css";
import { loadMessages } from "./language/catalogue";
import { language } from "./language/choice";
import { askAhead } from "./net/http";
import { meta } from "./net/meta";
import { renewSoon, watchForUpgrades } from "./net/renewal";
import { savedSeat } from "./net/seats";

const RETRY_MS = 5000;

/** The styles that theme.css asks for too, and what some browsers with those still lack. */
function isTooOld(): boolean {
  const styles = ["inset: 0", "selector(:focus-visible)"].map((each) => CSS.supports(each));
  const scripts = [window.HTMLDialogElement, window.ResizeObserver, Intl.DisplayNames];
  return ![...styles, ...scripts].every(Boolean);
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

/** What the first screen will ask can arrive beside the app's code, instead of after it. */
function askForFirstScreen(): void {
  askAhead(`/api/games?language=${language}`);
  const room = new URLSearchParams(location.search).get("room") ?? "";
  if (/^\d+$/.test(room) && !savedSeat(room)) askAhead(`/api/rooms/${room}`);
}

async function start(): Promise<void> {
  watchForUpgrades();
  askForFirstScreen();
  const [restyle] = await Promise.all([lowerStyles(), addBuiltins(), loadMessages()]);
  (await import("./main")).show(restyle);
}

const sentence = document.getElementById("too-old") as HTMLElement;
if (isTooOld()) {
  sentence.style.display = "block";
} else {
  sentence.remove();
  start().catch((error) => {
    // A browser remembers a failed import until the page is loaded again.
    setInterval(() => renewSoon({ evenIfSame: true }), RETRY_MS);
    throw error;
  });
}
