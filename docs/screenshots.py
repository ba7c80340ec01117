"""Takes the README's pictures of an evening: `make screenshots`."""

import asyncio
import io
import random
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import Page, async_playwright, expect

from gamenight.kit import doodles
from tests.browser.conftest import FLAGS
from tests.browser.messages import message
from tests.browser.phones import PHONE, Phones
from tests.rooms.helpers import arrive, move, sync
from tests.support.night import Night
from tests.support.player import Player
from tests.support.programs import require

PICTURES = Path(__file__).parent / "pictures"
GAP = 24
TELEVISION = {"width": 1440, "height": 810}
CHAIN = [("A lighthouse by the sea", "lighthouse"), ("A rocket, ready for take-off", "rocket")]
PROMPT = "A bad name for a cruise ship"
QUIPS = ["Titanic II", "The Unsinkable-ish", "Mostly Watertight", "Seasick Sally", "Iceberg Magnet"]


def suggested_names(count: int) -> list[str]:
    """Those that the app offers somebody who has not typed one."""
    moods, animals = (message("en", f"name.{part}").split() for part in ("moods", "animals"))
    return random.Random(1).sample([f"{a} {b}" for a in moods for b in animals], count)


async def picture(page: Page) -> Image.Image:
    await page.wait_for_timeout(500)
    return Image.open(io.BytesIO(await page.screenshot()))


async def phone_of(phones: Phones, player: Player, **options: str) -> Page:
    """A page that takes over a script's place."""
    view = player.view
    seat = {"room": view["room"], "game": view["game"], "token": player.token}
    page: Page = await phones.open(reduced_motion="reduce", **options)
    await page.evaluate("seat => localStorage['gamenight.seats'] = JSON.stringify([seat])", seat)
    await page.goto(f"{phones.night.url}/?room={view['room']}")
    await expect(page.locator("[data-phase]")).to_be_visible()
    return page


async def started(night: Night, game: str, count: int, **options: object) -> list[Player]:
    room = await night.create(game, seats=count, options={"start": "host", "seed": 18, **options})
    people = [await arrive(night, game, room, name) for name in suggested_names(count)]
    await people[0].ok("room:start")
    await sync(*people)
    return people


async def telephone(night: Night, phones: Phones) -> Image.Image:
    people = await started(night, "telephone", 14, rounds=4, host_paced=True)
    chance = random.Random(1)
    for sentence, thing in CHAIN:
        for each in people:
            await each.ok("write", sentence)
        for each in people:
            await each.ok("draw", doodles.draw(thing, chance))
    for _ in range(2):
        await people[0].ok("room:next")
    return await picture(await phone_of(phones, people[0]))


async def quips(night: Night, phones: Phones) -> Image.Image:
    people = await started(night, "quips", 5, prompts=[PROMPT])
    voter = await arrive(night, "quips", people[0].view["room"], "Ann")
    for each, answer in zip(people, QUIPS, strict=True):
        await each.ok("write", answer)
    await people[0].ok(*(await sync(*people))["legal"][0])
    return await picture(await phone_of(phones, voter))


async def quiz(night: Night, phones: Phones) -> tuple[Image.Image, Image.Image]:
    """The fourth question on a phone, and its reveal on the big screen."""
    people = await started(night, "quiz", 100, host_paced=True, hurry=False)
    chance = random.Random(1)

    async def answer(players: list[Player]) -> None:
        """Most know it. The script has to ask the server, since no view tells."""
        match = night.server.hub.rooms[people[0].view["room"]].state.match
        (right,), count = match.state.asked.correct, len(match.state.asked.answers)
        for each in chance.sample(players, len(players)):
            await night.advance(0.1)
            await each.ok("answer", right if chance.random() < 0.5 else chance.randint(1, count))

    for _ in range(3):
        await answer(people)
        await people[0].ok("room:next")
    await answer(people[:62])
    await night.advance(1)
    page = await phone_of(phones, people.pop(), color_scheme="dark", locale="de")
    question = await picture(page)
    await page.locator("button.generic-choice").first.click()
    await answer(people[62:])
    screen = await phones.open(f"/?screen={people[0].view['room']}", viewport=TELEVISION)
    await expect(screen.locator(".generic-bars").first).to_be_visible()
    return question, await picture(screen)


async def uno(night: Night, phones: Phones) -> Image.Image:
    people = await started(night, "uno", 7)
    for _ in range(6):
        await move(people)
    return await picture(await phone_of(phones, next(one for one in people if one.view["legal"])))


async def evening(night: Night, phones: Phones) -> tuple[list[Image.Image], Image.Image]:
    """Four phones, and the big screen."""
    chain, vote = await telephone(night, phones), await quips(night, phones)
    hand = await uno(night, phones)
    question, big = await quiz(night, phones)
    return [chain, vote, question, hand], big


async def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        night = await Night(Path(data), public_url="http://192.168.1.20:8080").start()
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=require("chromium"), args=FLAGS
            )
            shots, big = await evening(night, Phones(browser, night))
        await night.stop()
    step = PHONE["width"] + GAP
    row = Image.new("RGBA", (step * len(shots) - GAP, PHONE["height"]))
    for place, shot in enumerate(shots):
        row.paste(shot, (step * place, 0))
    row.save(PICTURES / "phones.webp", quality=80, method=6)
    big.save(PICTURES / "big-screen.webp", quality=80, method=6)


asyncio.run(main())
