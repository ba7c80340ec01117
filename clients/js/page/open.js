// Opens a page in a headless browser, so that `gamenight check` can run it like any program.
import { parseArgs, stripVTControlCharacters } from "node:util";
import { launchBrowser } from "./browser.js";
import { serveLocally } from "./files.js";

const USAGE = `Usage: gamenight check GAME -- gamenight-page [--root DIR] [--browser PATH] PAGE

Opens PAGE, which is a URL, an HTML file or a folder with an index.html, in headless Chromium.
GAMENIGHT_URL and GAMENIGHT_ROOM are passed on as query parameters of the same names.
The page's console is printed, and an uncaught error ends the command with the status 1.

  --root DIR      the folder to serve a file from (default: its own)
  --browser PATH  the browser (default: a Chromium on the PATH, or else Playwright's)`;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * A page may print what other players wrote, which must not steer the terminal.
 * @param {string} text
 */
function printable(text) {
  return text.replace(/[^\P{Cc}\n\t]/gu, (character) => encodeURIComponent(character));
}

/** @type {ReturnType<typeof launchBrowser> | undefined} */
let launched;
let isEnding = false;

/**
 * On exit Playwright would kill the browser, which then leaves a folder behind.
 * @param {number} status
 */
async function end(status) {
  if (isEnding) return;
  isEnding = true;
  await launched?.then((browser) => browser.close()).catch(() => {});
  process.exit(status);
}

/** @param {string} why */
function fail(why) {
  if (isEnding) return;
  console.error(`gamenight-page: ${printable(why)}`);
  process.send?.("failed", () => {});
  end(1);
}

/**
 * @param {string} page
 * @param {string | undefined} root
 */
async function addressOf(page, root) {
  // The server refuses a file: page, whose origin is "null".
  const url = /^https?:\/\//i.test(page) ? new URL(page) : await serveLocally(page, root);
  if (!LOOPBACK.includes(url.hostname)) {
    console.error(`gamenight-page: gamenight check lets in pages on localhost, not ${url.origin}.`);
  }
  for (const name of ["GAMENIGHT_URL", "GAMENIGHT_ROOM"]) {
    if (process.env[name]) url.searchParams.set(name, process.env[name]);
  }
  return url;
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { root: { type: "string" }, browser: { type: "string" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  if (positionals.length !== 1) return fail(`Name one page.\n\n${USAGE}`);

  const url = await addressOf(positionals[0], values.root);
  launched = launchBrowser(values.browser);
  const browser = await launched;
  browser.on("disconnected", () => fail("The browser has ended."));
  const page = await browser.newPage();
  page.on("console", (message) => {
    const failed = message.text().startsWith("Failed to load resource");
    console.log(printable(message.text() + (failed ? `: ${message.location().url}` : "")));
  });
  page.on("pageerror", (error) => fail(`Uncaught ${error.stack || error.message}`));
  page.on("crash", () => fail("The page has crashed."));
  const response = await page.goto(url.href, { waitUntil: "commit" });
  if (response && !response.ok()) fail(`${url} answers with HTTP ${response.status()}.`);
}

process.on("disconnect", () => end(0));
if (process.connected) main().catch((error) => fail(stripVTControlCharacters(error.message)));
