"""Takes the README's pictures of an evening for seven: `make screenshots`."""

import asyncio
import io
import math
import random
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import Page, async_playwright, expect

from gamenight.kit import doodles
from tests.browser.conftest import FLAGS
from tests.browser.phones import PHONE, Phones
from tests.browser.sketching import button, draw
from tests.rooms.helpers import arrive, follow, hand_on, move, sync
from tests.support.night import Night
from tests.support.player import Player
from tests.support.programs import require

PICTURES = Path(__file__).parent / "pictures"
GAP = 24
TELEVISION = {"width": 1440, "height": 810}
NAMES = ["Ann", "Bo", "Cy", "Dee", "Ed", "Flo", "Gus"]
DRAWN = ("cactus", "snowman", "palm tree", "tulip")


async def draw_a_sun(page: Page) -> None:
    def around(radius: float, degrees: int) -> tuple[float, float]:
        angle = math.radians(degrees)
        return 0.5 + radius * math.cos(angle), 0.5 + radius * math.sin(angle)

    await draw(page, *(around(0.2, degrees) for degrees in range(0, 381, 20)))
    for degrees in range(10, 360, 40):
        await draw(page, around(0.27, degrees), around(0.4, degrees))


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


async def glance(phones: Phones, people: list[Player], who: Player, *taps: str) -> Image.Image:
    """A picture of somebody's phone. Their script then has its place back."""
    page = await phone_of(phones, who)
    for tap in taps:
        await button(page, tap).click()
    taken = await picture(page)
    await page.context.close()
    await who.ok("room:resume", {"token": who.token, "bench": True})
    await sync(*people)
    return taken


async def play(people: list[Player], moves: int = 10_000) -> None:
    await sync(*people)
    while moves and people[0].view["phase"] == "playing":
        await move(people)
        moves -= 1


async def play_again(people: list[Player]) -> None:
    await people[0].ok("room:rematch")
    await people[0].ok("room:start")
    await play(people)


async def relay(people: list[Player], team: str, chance: random.Random) -> None:
    """The team passes one word along, in the bots' handwriting."""
    order = people[0].view["state"]["teams"][team]["order"]
    *drawers, guesser = (next(one for one in people if one.view["you"] == at) for at in order)
    while (word := drawers[0].view["state"]["word"]) not in DRAWN:
        await drawers[0].ok("PASS")
    for drawer in drawers:
        await hand_on(drawer, doodles.draw(word, chance))
    await guesser.ok(f"{team}answer", word)
    await sync(*people)


async def evening(night: Night, phones: Phones) -> tuple[list[Image.Image], Image.Image]:
    """Four phones, and the big screen."""
    page = await phones.open()
    await page.get_by_label("Your name").fill("Ann")
    lobby = await picture(page)

    room = await night.create("uno", seats=7, options={"start": "host", "seed": 18})
    people = [await arrive(night, "uno", room, name) for name in NAMES]
    await people[0].ok("room:start")
    await play(people, moves=6)
    hand = await glance(phones, people, next(one for one in people if one.view["legal"]))
    await play(people)
    for _ in range(4):
        await play_again(people)
    scoreboard = await glance(phones, people, people[0], "Scoreboard")

    options = {"countdown": 0, "category": "nature", "seed": 2}
    await people[0].ok("room:switch", {"game": "sketch", "seats": 6, "options": options})
    people = await follow(night, people)
    await people[0].ok("room:start")
    await sync(*people)
    chance = random.Random(1)
    for team in "ABA":
        await relay(people, team, chance)
    await night.advance(38)
    screen = await phones.open(f"/?screen={room}", viewport=TELEVISION, reduced_motion="reduce")
    await expect(screen.locator(".sk-relay").first).to_be_visible()
    big = await picture(screen)

    drawers = {one.view["state"].get("word"): one for one in people}
    drawer = drawers.get("sun") or next(one for word, one in drawers.items() if word)
    while drawer.view["state"]["word"] != "sun":
        await drawer.ok("PASS")
    page = await phone_of(phones, drawer, color_scheme="dark", locale="de")
    await draw_a_sun(page)
    return [lobby, hand, await picture(page), scoreboard], big


async def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        night = await Night(Path(data)).start()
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
