"""The lobby and a match of each game in Safari's engine. Chromium has the other files."""

import asyncio

import pytest

from tests.browser.controls import CONTROLS
from tests.browser.sketching import BLACK, BLUE, at, opened
from tests.browser.webkit import launched
from tests.support.player import PATIENCE

QUICK = {"bot_delay": 0, "turn_seconds": 0}
OPTIONS = {
    "uno": {**QUICK, "seed": 274},
    "mankomania": {**QUICK, "seed": 801},
    "tictactoe": {**QUICK, "wins": 1, "seed": 1},
    "sketch": {"bot_delay": 30, "countdown": 0, "seed": 1},
}
FITS = "return document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture
async def night(serve):
    return await serve(options=OPTIONS)


async def against_bots(night, webkit, title):
    await webkit.open(night.url)
    await webkit.type(".lobby input", "Ann")
    assert await webkit.run(FITS)
    async with asyncio.timeout(PATIENCE):
        while not await webkit.has("[data-phase=playing]"):
            await webkit.click_if_there(
                f'section[aria-label="{title}"] button', text="against bots"
            )
    assert await webkit.run(FITS)
    return await webkit.run("return new URLSearchParams(location.search).get('room')")


@pytest.mark.parametrize("title", ["UNO", "Mankomania", "Tic-tac-toe"])
async def test_from_the_lobby_to_a_result(night, webkit, title):
    await against_bots(night, webkit, title)
    async with asyncio.timeout(120):
        while not await webkit.has("[data-phase=over]"):
            await webkit.click_if_there(*CONTROLS)
            # The lobby may give bots a delay of its own.
            await night.advance(30)
    await webkit.find("dialog[open] .room-winner")


async def test_a_line_and_a_fill_made_with_the_pointer_reach_the_gallery(night, webkit):
    room = await against_bots(night, webkit, "Relay Sketch")
    watcher = await night.connect("sketch")
    await watcher.ok("room:watch", {"room": room})
    await webkit.drag(".drawing-paper", (-80, 0), (-30, 0), (30, 0), (80, 0))
    await webkit.click_if_there("[aria-label=Fill]")
    await webkit.run("document.querySelector('[aria-label=Blue]').click()")
    await webkit.drag(".drawing-paper", (0, -60))
    await webkit.click_if_there("button", text="Hand on")
    await watcher.sees(lambda view: view["state"]["teams"]["A"]["holder"] != 1)
    await night.advance(100)

    await webkit.find("dialog[open] .sk-gallery img")
    view = await watcher.sees(lambda view: view["result"])
    ours = next(relay for relay in view["state"]["gallery"] if relay["team"] == "A")
    async with night.http.get(ours["pictures"][0]["url"]) as response:
        picture = opened(await response.read())
    assert [at(picture, 0.5, y) for y in (0.4, 0.5, 0.6)] == [BLUE, BLACK, BLUE]


@pytest.mark.browser
async def test_a_script_error_fails_the_test(night, tmp_path):
    with pytest.raises(AssertionError, match=r"error|misspelt"), launched(tmp_path) as webkit:
        await webkit.open(night.url)
        await webkit.run("return new Promise((done) => setTimeout(() => (done(), misspelt)))")
