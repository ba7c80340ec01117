"""Takes the README's pictures: `make screenshots`."""

import asyncio
import io
import math
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import Page, async_playwright, expect

from tests.browser.conftest import FLAGS
from tests.browser.phones import DESKTOP, PHONE, Phones
from tests.browser.sketching import draw, paper
from tests.support.night import Night
from tests.support.programs import require

PICTURES = Path(__file__).parent / "pictures"
GAP = 24


async def against_bots(phones: Phones, game: str, bots: int, seed: int) -> Page:
    options = {"seed": seed, "bot_delay": 0}
    room = await phones.night.create(game, seats=bots + 1, bots=["random"] * bots, options=options)
    page: Page = await phones.join(room, "Lucky Otter", reduced_motion="reduce")
    return page


async def click(page: Page, *names: str) -> None:
    for name in names:
        await page.get_by_role("button", name=name).first.click()


async def uno(phones: Phones) -> Page:
    page = await against_bots(phones, "uno", 3, seed=18)
    await click(page, "Wild")
    await page.get_by_role("dialog").get_by_role("button", name="green").click()
    return page


async def mankomania(phones: Phones) -> Page:
    page = await against_bots(phones, "mankomania", 3, seed=7)
    await click(page, "Hard Steel", "Short Circuit", "Take these shares", *["Roll the dice"] * 3)
    return page


async def sketch(phones: Phones) -> Page:
    room = await phones.night.create(
        "sketch", seats=4, options={"countdown": 0, "words": "sun, moon", "seed": 2}
    )
    page: Page = await phones.join(
        room, "Lucky Otter", "A", reduced_motion="reduce", color_scheme="dark"
    )
    for number, team in enumerate("ABB", 2):
        await phones.night.join("sketch", room, f"Player {number}", team=team)
    await expect(paper(page)).to_be_visible()

    def around(radius: float, degrees: int) -> tuple[float, float]:
        angle = math.radians(degrees)
        return 0.5 + radius * math.cos(angle), 0.5 + radius * math.sin(angle)

    await draw(page, *(around(0.2, degrees) for degrees in range(0, 381, 20)))
    for degrees in range(10, 360, 40):
        await draw(page, around(0.27, degrees), around(0.4, degrees))
    return page


async def picture(page: Page) -> Image.Image:
    await page.wait_for_timeout(500)
    return Image.open(io.BytesIO(await page.screenshot()))


async def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        night = await Night(Path(data)).start()
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=require("chromium"), args=FLAGS
            )
            phones = Phones(browser, night)
            pages = [
                await phones.open(),
                await uno(phones),
                await sketch(phones),
                await mankomania(phones),
            ]
            step = PHONE["width"] + GAP
            row = Image.new("RGBA", (step * len(pages) - GAP, PHONE["height"]))
            for place, page in enumerate(pages):
                row.paste(await picture(page), (step * place, 0))
            row.save(PICTURES / "phones.webp", quality=88)
            await pages[-1].set_viewport_size(DESKTOP)
            (await picture(pages[-1])).save(PICTURES / "desktop.webp", quality=88)
        await night.stop()


asyncio.run(main())
