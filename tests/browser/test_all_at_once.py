"""Each game for everybody at once, on a real server, with people as they are.

A phase has ten minutes, so a test ends only if nobody has to wait out a clock.
"""

import asyncio
from contextlib import ExitStack
from urllib.parse import urlsplit

import aiohttp
import pytest
from playwright.async_api import expect

from tests.browser.parties import SMALL_PHONE, TELEVISION
from tests.browser.phones import result
from tests.browser.roaming import SET_HIDDEN, reconnecting, returns
from tests.browser.sketching import button, draw
from tests.browser.waiting import shows_a_match
from tests.rooms.helpers import names, png, sync
from tests.support.player import Player
from tests.support.process import serving
from tests.support.proxy import proxy_to

CHOICE = 'button.generic-choice[aria-disabled="false"]'


def phase_of(view):
    return view["table"].get("phase", {})


def task(page):
    return page.locator(f".generic-ask, {CHOICE}")


async def act(page, name):
    await expect(task(page).first).to_be_visible()
    if await page.locator(CHOICE).count():
        await page.locator(CHOICE).first.click()
    else:
        if await page.locator("[data-draws=true]").count():
            await draw(page, (0.2, 0.2), (0.8, 0.7))
        else:
            await page.locator(".generic-ask").get_by_role("textbox").fill(f"Words of {name}")
        await button(page.locator(".generic-ask"), "Send").click()
    await expect(task(page)).to_have_count(0)


async def move(script):
    """Makes the last legal move, so a phone, which takes the first, stands out."""
    if legal := script.view["legal"]:
        blanks = {"write": [f"Words of {script.party['you']}"], "draw": [png()]}
        await script.ok(*legal[-1], *blanks.get(legal[-1][0], []))


class Evening:
    """Scripts, of which the first is host. Ann has a phone, and Zoe comes late with another."""

    def __init__(self, phones, data, servers):
        self.phones, self.data, self.servers = phones, data, servers
        self.scripts = []

    def serve(self, port=0):
        flags = ("--testing", "--port", port, "--data", self.data, "--limit", "live_away_seconds=1")
        self.served = self.servers.enter_context(serving(*flags))
        self.port = urlsplit(self.served.url).port

    async def script(self, event, **request):
        script = await Player(self.game).connect(self.served.url)
        self.scripts.append(script)
        await script.ok(event, {"bench": True, **request})
        return script

    @property
    def host(self):
        return self.scripts[0]

    async def start(self, game, scripts, **options):
        self.game = game
        self.serve()
        options = {"seed": 1, "start": "host", "seconds": 600, "host_paced": True, **options}
        plan = {"game": game, "options": options}
        async with aiohttp.request("POST", f"{self.served.url}/api/rooms", json=plan) as response:
            self.room = (await response.json())["room"]
        for number in range(1, scripts + 1):
            await self.script("room:join", room=self.room, name=f"P{number}")
        url = self.served.url
        self.ann = await self.phones.join(self.room, "Ann", base=url, viewport=SMALL_PHONE)
        self.screen = await self.phones.open(f"/?screen={self.room}", base=url, viewport=TELEVISION)
        await self.host.ok("room:start")
        await shows_a_match(self.screen)

    async def finish_phase(self, **pages):
        number = phase_of(self.host.view)["number"]
        for name, page in pages.items():
            await act(page, name)
        for script in self.scripts:
            await script.sees(lambda view: phase_of(view).get("number") == number)
        await asyncio.gather(*map(move, self.scripts))
        await self.host.sees(lambda view: phase_of(view).get("number") != number)
        while (phase := phase_of(self.host.view)).get("pause"):
            await self.host.ok("room:next")
            await self.host.sees(lambda view: phase_of(view) != phase)

    async def kill_and_restart(self):
        self.served.process.kill()
        self.served.process.wait()
        pages = (self.ann, self.zoe, self.screen)
        for page in pages:
            await expect(reconnecting(page)).to_be_visible()
        self.serve(self.port)
        for page in pages:
            await page.evaluate("dispatchEvent(new Event('online'))")
            await expect(reconnecting(page)).to_have_count(0)
        lost, self.scripts = self.scripts, []
        for each in lost:
            await self.script("room:resume", token=each.token)

    async def play(self, game, scripts, **options):
        await self.start(game, scripts, **options)
        ann = self.ann
        async with proxy_to(self.port) as signal:
            # In the first phase one comes late, and one leaves for good.
            zoe = self.zoe = await self.phones.join(self.room, "Zoe", base=signal.url)
            await shows_a_match(zoe)
            leaver = self.scripts.pop()
            await leaver.ok("room:leave")
            await leaver.drop()
            await self.finish_phase(Ann=ann)

            # In the second the server is killed, and Zoe leaves by mistake.
            await move(self.host)
            before = await self.host.sees(lambda view: not view["legal"])
            await self.kill_and_restart()
            after = await sync(self.host)
            assert (after["state"], phase_of(after)) == (before["state"], phase_of(before))
            link = zoe.url
            for tap in ("Settings", "Leave the room", "Leave"):
                await button(zoe, tap).click()
            await self.host.until(lambda: len(self.host.party["left"]) == 2)
            await zoe.goto(link)
            await self.finish_phase(Ann=ann, Zoe=zoe)

            # Her phone sleeps through the third.
            await expect(task(zoe).first).to_be_visible()
            await zoe.evaluate(SET_HIDDEN, True)
            signal.go_silent()
            signal.cut()
            await self.finish_phase(Ann=ann)
            await zoe.evaluate(SET_HIDDEN, False)
            await returns(zoe, signal)
            while self.host.view["phase"] == "playing":
                await self.finish_phase(Ann=ann, Zoe=zoe)
            await expect(zoe.locator("[data-phase=over]")).to_be_visible()
            await zoe.context.close()
        assert names(self.host.view)[scripts:] == ["Ann", "Zoe"]
        return self.host.view


@pytest.fixture
async def evening(phones, tmp_path):
    with ExitStack() as servers:
        yield (evening := Evening(phones, tmp_path / "evening", servers))
        await asyncio.gather(*(script.drop() for script in evening.scripts))


async def test_telephone(evening):
    view = await evening.play("telephone", 5, rounds=4)
    chains, ann, zoe = view["state"]["chains"], 6, 7
    for chain in chains:
        drawn = ["picture" in step for step in chain]
        assert drawn == [bool(place % 2) for place in range(len(chain))]
    seats = [step.get("seat") for chain in chains for step in chain]
    assert (seats.count(ann), seats.count(zoe)) == (4, 2)
    for page in (evening.ann, evening.screen):
        await expect(page.locator(".generic")).to_contain_text("Words of")
        await expect(page.locator(".generic img").first).to_have_js_property("complete", True)
        await expect(page.get_by_text("Game over").first).to_be_visible()


async def test_quips(evening):
    view = await evening.play("quips", 5, rounds=2)
    # Six vote on each of two prompts in two rounds, but Zoe sleeps through one.
    assert sum(view["result"]["scores"]) == 6 * 4 - 1
    winner = names(view)[view["result"]["winners"][0] - 1]
    await expect(evening.screen.locator(".big-result h1")).to_contain_text(winner)
    points = view["result"]["scores"][5]
    await expect(result(evening.ann)).to_contain_text(f"with {points} point")


async def test_a_quiz_of_100(evening):
    question = {"answers": ["Right", "Wrong"], "correct": [1]}
    questions = [{"question": f"Question {number}?", **question} for number in range(1, 5)]
    view = await evening.play("quiz", 98, questions=questions)
    *scripts, ann, zoe = view["result"]["scores"]
    assert scripts == [0] * 98
    assert 3000 < ann <= 4000
    assert 1000 < zoe <= 2000
    await expect(result(evening.ann)).to_contain_text("You win!")
    await expect(evening.screen.locator(".big-result h1")).to_have_text("Ann wins")
