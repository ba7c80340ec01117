"""Seven people and a big screen play three games on one link, against the real command."""

import asyncio
import re
from collections import Counter
from contextlib import ExitStack, asynccontextmanager, suppress

import pytest
from playwright.async_api import Error as PageError
from playwright.async_api import expect

from tests.browser.controls import CONTROLS
from tests.browser.phones import result
from tests.browser.sketching import button, draw, paper
from tests.support.process import serving

BOMB_SECONDS = 15
SHORT_GAMES = [
    "uno.seed=1339",  # Over in 23 moves.
    "uno.turn_seconds=0",
    "sketch.countdown=0",
    f"sketch.seconds={BOMB_SECONDS}",
    "tictactoe.wins=1",
    "tictactoe.turn_seconds=0",
]
TELEVISION = {"width": 1280, "height": 720}
NEXT_CONTROL = """selectors => document.querySelector("[data-phase=over]") ? "over"
    : selectors.map(selector => document.querySelector(selector)).find(Boolean)"""


class Host:
    """The `gamenight serve` process, which can be killed and started again where it was."""

    def __init__(self, data):
        settings = [part for each in SHORT_GAMES for part in ("--set", each)]
        self.arguments = ["--data", data, "--testing", *settings]
        self.runs = ExitStack()
        self.start(port=0)

    def start(self, port):
        self.served = self.runs.enter_context(serving(*self.arguments, "--port", port))
        self.url = self.served.url

    @asynccontextmanager
    async def killed(self):
        self.served.process.kill()
        self.served.process.wait()
        yield
        await asyncio.to_thread(self.start, self.url.rsplit(":", 1)[1])


@pytest.fixture
def night(tmp_path):
    host = Host(tmp_path)
    with host.runs:
        yield host


@asynccontextmanager
async def asleep(page):
    """A locked phone runs no script and hears nothing."""
    device = await page.context.new_cdp_session(page)
    await page.context.set_offline(True)
    await device.send("Page.setWebLifecycleState", {"state": "frozen"})
    yield
    await device.send("Page.setWebLifecycleState", {"state": "active"})
    await page.context.set_offline(False)


async def each(pages, step):
    await asyncio.gather(*map(step, pages))


async def in_phase(pages, phase):
    await each(pages, lambda page: expect(page.locator(f"[data-phase={phase}]")).to_be_visible())


async def play(page, presses=1000):
    """Presses whatever the table offers, until the match is over."""
    for _ in range(presses):
        found = await page.wait_for_function(NEXT_CONTROL, arg=CONTROLS, polling=100, timeout=0)
        if not (control := found.as_element()):
            return
        # The table may have been redrawn meanwhile. `force` saves waiting for two more frames.
        with suppress(PageError):
            await control.click(force=True)


async def sketch(page, words):
    """Draws a line whenever there is paper, and guesses the team's word, as if overheard."""
    answer = page.get_by_label("Your answer")
    await paper(page).or_(answer).wait_for(timeout=0)
    if await answer.is_visible():
        await answer.fill(words[-1])
        await answer.press("Enter")
    else:
        words.extend(await page.locator(".sk-word").all_inner_texts())
        await draw(page, (0.2, 0.2), (0.8, 0.8))
        await button(page, "Hand on").click()


async def change_game(host, title):
    await button(host, "Change game").click()
    await host.get_by_role("dialog").get_by_role("button", name=title).click()


async def shows_game(page, title):
    await expect(page.get_by_role("heading", level=1)).to_contain_text(title)


async def finished(page):
    """The server's record of the match whose result this page shows."""
    link = await result(page).get_by_role("link", name="Replay").get_attribute("href")
    response = await page.request.get(page.url.split("?")[0] + "api/matches/" + link.split("=")[1])
    return await response.json()


async def scores(page):
    rows = page.get_by_role("table", name="Scoreboard").locator("tbody tr")
    await expect(rows).to_have_count(7)
    cells = await rows.evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('bdi, td')].map(c => c.textContent))"
    )
    return {name: (int(played), int(won)) for _, name, played, won in cells}


@pytest.mark.timeout(420)
async def test_an_evening_of_three_games_on_one_link(night, phones):
    ann = await phones.open()
    await ann.get_by_label("Your name").fill("Ann")
    await ann.get_by_role("button", name="Start a game night").click()
    link = await ann.get_by_label("Invite link", exact=True).input_value()
    room = link.split("=")[1]
    screen_link = await ann.get_by_role("link", name="Big screen").get_attribute("href")
    screen = await phones.open(screen_link.removeprefix(night.url), viewport=TELEVISION)
    bench = screen.get_by_role("region", name="On the bench").locator("bdi")
    people = {"Ann": ann}
    for name in ("Bo", "Cy", "Di", "Ed", "Flo"):
        people[name] = await phones.join(room, name)
    await expect(ann.get_by_text("6 people here")).to_be_visible()

    # UNO, during which Gus arrives and the server is killed.
    await button(ann, "Start now").click()
    await in_phase([*people.values(), screen], "playing")
    dealt = await screen.locator("[data-seq]").get_attribute("data-seq")
    await play(ann, presses=1)
    await expect(screen.locator("[data-seq]")).not_to_have_attribute("data-seq", dealt)
    people["Gus"] = await phones.join(room, "Gus")
    await expect(bench).to_have_text(["Gus"])
    pages = [*people.values(), screen]
    async with night.killed():
        await each(pages, lambda page: expect(page.get_by_text("Reconnecting")).to_be_visible())
    await each(pages, lambda page: expect(page.get_by_text("Reconnecting")).to_be_hidden())
    await each(people.values(), play)
    matches = [await finished(ann)]
    [winner] = matches[0]["result"]["winners"]
    await expect(screen.get_by_role("region", name="Result")).to_contain_text(
        f"{matches[0]['seats'][winner - 1]['name']} wins"
    )

    # Relay Sketch. Flo sleeps through the change, and has a seat on waking.
    flo = people["Flo"]
    async with asleep(flo):
        await change_game(ann, "Relay Sketch")
        awake = [page for page in pages if page is not flo]
        await each(awake, lambda page: shows_game(page, "Relay Sketch"))
        await expect(screen.get_by_role("listitem").filter(has_text="Flo")).to_contain_text(
            "offline"
        )
    await shows_game(flo, "Relay Sketch")
    await expect(ann.get_by_text("Ready when you are")).to_be_visible()
    team = await screen.get_by_role("region", name="Team A").locator("bdi").all_inner_texts()
    await button(ann, "Start now").click()
    # On a busy machine the bomb may be the quicker, and the evening goes on after a draw.
    with suppress(TimeoutError):
        async with asyncio.timeout(BOMB_SECONDS - 4):
            words = []
            await each(team[:3], lambda name: sketch(people[name], words))
            await expect(screen.get_by_role("region", name="Team A")).to_contain_text("Got")
    await expect(result(ann)).to_be_visible(timeout=60_000)
    matches.append(await finished(ann))

    # The host leaves, and the next one picks tic-tac-toe.
    await button(people.pop("Ann"), "Leave").click()
    await button(ann.get_by_role("dialog", name="Leave the room?"), "Leave").click()
    await expect(ann.get_by_role("button", name="Start a game night")).to_be_visible()
    pages.remove(ann)
    bo = people["Bo"]
    await change_game(bo, "Tic-tac-toe")
    await each(pages, lambda page: shows_game(page, "Tic-tac-toe"))
    await expect(bo.get_by_text("Ready when you are")).to_be_visible()
    await button(bo, "Start now").click()
    await in_phase(pages, "playing")
    await each(people.values(), play)
    matches.append(await finished(bo))

    names = [[seat["name"] for seat in match["seats"]] for match in matches]
    assert [len(players) for players in names] == [6, 7, 2]
    assert "Gus" in names[2], "who has played least plays next"
    played = Counter(name for players in names for name in players)
    won = Counter(
        players[seat - 1]
        for players, match in zip(names, matches, strict=True)
        for seat in match["result"]["winners"]
    )
    expected = {name: (played[name], won[name]) for name in ["Ann", *people]}
    await expect(screen.get_by_role("region", name="Result")).to_be_visible()
    assert await scores(screen) == expected
    for name, page in people.items():
        await button(page, "Scoreboard").click()
        assert await scores(page) == expected
        await expect(page.get_by_role("row", name=re.compile(f"{name} you"))).to_be_visible()
        assert page.url == link
