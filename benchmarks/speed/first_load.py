"""From opening an invite link to a seat, on a slow phone with an empty cache.

    python -m benchmarks.speed.first_load [--runs 5] [--game uno] [--language ko] [--waterfall]

It needs Chromium and the built app. Chromium slows its CPU four times and its link to 1.6 Mbit/s,
and adds 150 ms to each request. It charges nothing for opening a connection, and a WebSocket's
messages get no delay, so a real phone needs some round trips more.
"""

import argparse
import asyncio
import shutil
from statistics import median

from playwright.async_api import Browser, async_playwright

from benchmarks.harness import Json, open_room, print_heading, print_row, serving, session

CPU_SLOWDOWN = 4
# A new window of Chromium loads pages of its own first.
SETTLE_SECONDS = 1
LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
# It runs in the page, so that the times hold none of Playwright's. It joins as soon as it can,
# which leaves the table no time to arrive while a name is typed.
GUEST = """window.visited = (async () => {
  const frame = () => new Promise(requestAnimationFrame);
  async function painted(selector) {
    while (!document.querySelector(selector)) await frame();
    await frame();
    await new Promise((done) => setTimeout(done));
    return performance.now();
  }
  const door = await painted(".notice form [type=submit]");
  const name = document.querySelector(".notice form input");
  name.value = "Ann";
  name.dispatchEvent(new Event("input", { bubbles: true }));
  await frame();
  document.querySelector(".notice form [type=submit]").click();
  const seated = await painted(".room[data-phase]");
  // What came from the cache has no transfer size.
  const files = performance.getEntries().filter((each) => each.transferSize);
  return { door, seated, files: files.map((each) => each.toJSON()) };
})()"""


async def visit(browser: Browser, link: str, language: str) -> Json:
    context = await browser.new_context(viewport={"width": 360, "height": 740}, locale=language)
    page = await context.new_page()
    await asyncio.sleep(SETTLE_SECONDS)
    tools = await context.new_cdp_session(page)
    await tools.send("Network.enable")
    await tools.send("Network.emulateNetworkConditions", LINK)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    await page.add_init_script(GUEST)
    await page.goto(link, wait_until="commit")
    seen: Json = await asyncio.wait_for(page.evaluate("visited"), 30)
    await context.close()
    return seen


def kilobytes(seen: Json, moment: str) -> float:
    """The compressed bodies that had arrived by then."""
    arrived = [file for file in seen["files"] if file["responseEnd"] <= seen[moment]]
    return float(sum(file["encodedBodySize"] for file in arrived) / 1000)


def print_waterfall(seen: Json) -> None:
    print()
    print_heading("Request", "Asked, ms", "Arrived, ms", "Bytes")
    for file in seen["files"]:
        times = round(file["startTime"]), round(file["responseEnd"])
        print_row(file["name"].split("/", 3)[3], *times, file["encodedBodySize"])


async def measure(url: str, game: str, language: str, runs: int) -> list[Json]:
    async with session(url) as http, async_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = await playwright.chromium.launch(executable_path=chromium)
        rooms = [await open_room(http, game) for _ in range(runs)]
        return [await visit(browser, f"{url}/?room={room}", language) for room in rooms]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--game", default="uno")
    parser.add_argument("--language", default="ko")
    parser.add_argument("--waterfall", action="store_true", help="list the last run's requests")
    flags = parser.parse_args()
    with serving() as server:
        visits = asyncio.run(measure(server.url, flags.game, flags.language, flags.runs))
    print_heading("Until", "Median, ms", "Range, ms", "KB")
    for moment, label in {"door": "The door is usable", "seated": "The player is seated"}.items():
        times = [seen[moment] for seen in visits]
        size = median(kilobytes(seen, moment) for seen in visits)
        print_row(
            label, round(median(times)), f"{min(times):.0f} to {max(times):.0f}", f"{size:.1f}"
        )
    if flags.waterfall:
        print_waterfall(visits[-1])


if __name__ == "__main__":
    main()
