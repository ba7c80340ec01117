"""Telephone, Quips and the Quiz with every seat taken, on a small phone and the big screen."""

from functools import cache
from random import Random

from playwright.async_api import expect

from gamenight.games.sketch.bots import drawing
from gamenight.games.sketch.sketches import SKETCHES
from tests.browser.layout import SCREENS
from tests.browser.parties import SMALL_PHONE, TELEVISION, Party, crowd
from tests.browser.phones import result

PHONE, WALL = ([tuple(size.values())] for size in (SMALL_PHONE, TELEVISION))
PROSE = {
    "en": "Which extraordinarily well-travelled hippopotamus asked the dentist for the way home? ",
    "de": "Welcher Donaudampfschifffahrtskapitän fragte beim Zahnarzt nach dem Weg zum Freibad? ",
    "ko": "치과에 찾아와서 수영장으로 가는 가장 빠른 길을 물어본 바다코끼리는 누구였을까요? ",
}
INPUTS = ".generic-ask :is(input, button, .drawing-paper):visible, .generic-felt .ui-picture"


def prose(phones, length, skip=0):
    return (PROSE[phones.language] * 9)[skip:].strip()[: length - 1] + "?"


@cache
def picture(number):
    return drawing.draw([*SKETCHES["travel"].values()][number], Random(number))


class Crowd(Party):
    async def gather(self, count, **options):
        names = crowd(count)
        await self.start(names, **options)
        self.screen = await self.big_screen()
        return self

    async def some_move(self, count):
        await self.others_move(count, lambda n: prose(self.phones, 80, n), lambda n: picture(n % 3))

    async def seen(self, name, in_sight, screens=PHONE):
        """`in_sight` is what the phone must show without a scroll."""
        await self.night.advance(0.5)  # a crowd sees the others' moves this much later
        await self.caught_up(self.screen)
        yield f"{self.game}-{name}", self.page, self.page.locator(in_sight), screens
        yield f"{self.game}-{name}", self.screen, None, WALL


async def telephone(phones):
    party = await Crowd(phones, "telephone").gather(32, rounds=3)
    page = party.page
    for step in ("open", "draw", "describe"):
        if step == "draw":
            await expect(page.locator(".drawing-paper")).to_be_visible()
        async for moment in party.seen(step, INPUTS, SCREENS):
            yield moment
        await party.some_move(31)
        await party.run_out()
    for step in ("first", "drawing", "sentence"):
        async for moment in party.seen(step, ".generic-step, .generic-strip button"):
            yield moment
        await party.run_out()
    await party.night.advance(600 * 96)
    await expect(result(page).locator(".generic-step").first).to_be_visible()
    yield "telephone-result", page, None, PHONE
    await page.keyboard.press("Escape")
    yield "telephone-end", page, page.locator(".generic-strip button"), PHONE


async def quips(phones):
    party = await Crowd(phones, "quips").gather(32, rounds=2, prompts=[prose(phones, 200)])
    async for moment in party.seen("write", INPUTS):
        yield moment
    await party.some_move(31)
    await party.run_out()
    await party.some_move(12)
    async for moment in party.seen("vote", ".generic-choice"):
        yield moment
    for _ in range(4):
        await party.run_out()
    async for moment in party.seen("authors", ".generic-bars li >> nth=0"):
        yield moment
    await party.page.locator(".generic-hide").click()
    yield "quips-hide", party.page, None, PHONE
    await party.page.keyboard.press("Escape")
    while party.phase != "standings":
        await party.night.advance(600)
        await party.others[0].refused("sync")
    async for moment in party.seen("standings", ".generic-bars li"):
        yield moment


async def quiz(phones):
    def question(length, answer_length):
        answers = [prose(phones, answer_length, 7 * n) for n in range(6)]
        return {"question": prose(phones, length), "answers": answers, "correct": [2]}

    ordinary = question(50, 14) if phones.language == "ko" else question(90, 24)
    party = await Crowd(phones, "quiz").gather(100, questions=[ordinary, question(300, 120)])
    for size, which in (("ordinary", ""), ("longest", " >> nth=0")):
        await party.some_move(40)
        async for moment in party.seen(size, f".generic-choice{which}"):
            yield moment
        await party.page.locator(".generic-choice").first.click()
        await expect(party.page.locator(".generic-tick")).to_be_visible()
        if size == "ordinary":
            yield "quiz-picked", party.page, party.page.locator(".generic-choice"), PHONE
        await party.run_out()
        async for moment in party.seen(f"{size}-reveal", f".generic-bars li{which}"):
            yield moment
        await party.run_out()


async def moments(serve, phones):
    for game in (telephone, quips, quiz):
        async for moment in game(phones):
            yield moment
