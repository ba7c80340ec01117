"""Telephone, Quips and the Quiz with every seat taken, on a small phone and the big screen."""

from collections import Counter
from functools import cache
from random import Random

from playwright.async_api import expect

from gamenight.kit import doodles
from tests.browser.layout import SCREENS
from tests.browser.parties import SMALL_PHONE, TELEVISION, Party, crowd

PHONE, WALL = ([tuple(size.values())] for size in (SMALL_PHONE, TELEVISION))
PROSE = {
    "en": "Which extraordinarily well-travelled hippopotamus asked the dentist for the way home? ",
    "de": "Welcher Donaudampfschifffahrtskapitän fragte beim Zahnarzt nach dem Weg zum Freibad? ",
    "ko": "치과에 찾아와서 수영장으로 가는 가장 빠른 길을 물어본 바다코끼리는 누구였을까요? ",
}
RIGHT = "li:has(.generic-tick)"
INPUTS = ".generic-ask :is(input, button, .drawing-paper):visible, .generic-felt .ui-picture"


def prose(phones, length, skip=0):
    words = (PROSE[phones.language] * 9).split()[skip % 9 :]
    return " ".join(words)[: length - 1] + "?"


@cache
def picture(number):
    return doodles.draw(("bus", "car", "anchor")[number], Random(number))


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
        await self.caught_up(self.screen)
        yield f"{self.game}-{name}", self.page, self.page.locator(in_sight), screens
        yield f"{self.game}-{name}", self.screen, None, WALL


async def telephone(phones):
    party = await Crowd(phones, "telephone").gather(32, rounds=3)
    page = party.page
    for step in ("open", "draw", "describe"):
        if step == "draw":
            await expect(page.locator(".drawing-paper")).to_be_visible()
        async for moment in party.seen(step, INPUTS, PHONE if step == "open" else SCREENS):
            yield moment
        await party.some_move(31)
        await party.run_out()
    for step in ("first", "drawing", "sentence"):
        async for moment in party.seen(step, ".generic-step, .generic-strip button"):
            yield moment
        await party.run_out()


async def telephone_end(phones):
    """More players would make more chains, but no longer ones."""
    party = await Crowd(phones, "telephone").gather(6, reveal_seconds=0, hurry=False)
    while party.phase:
        await party.some_move(5)
        await party.run_out()
    await party.close_result()
    yield "telephone-end", party.page, party.page.locator(".generic-strip button"), PHONE
    yield "telephone-end", party.screen, None, WALL


async def quips(phones):
    prompts = [prose(phones, 200, number) for number in range(7)]
    party = await Crowd(phones, "quips").gather(32, rounds=2, prompts=prompts)
    async for moment in party.seen("write", INPUTS):
        yield moment
    # One full group writes, so there is one vote.
    [(prompt, _)] = Counter(each.view["state"]["prompt"] for each in party.others).most_common(1)
    for number, each in enumerate(party.others):
        if each.view["state"]["prompt"] == prompt:
            await each.ok("write", prose(phones, 80, number))
    await party.run_out()
    await party.some_move(12)
    async for moment in party.seen("vote", ".generic-choices li:nth-child(-n + 3)"):
        yield moment
    for _ in range(4):
        await party.run_out()
    async for moment in party.seen("authors", f".generic-bars {RIGHT} >> nth=0"):
        yield moment
    await party.page.locator(".generic-hide").click()
    yield "quips-hide", party.page, None, PHONE
    await party.page.keyboard.press("Escape")
    await party.skip_to("standings")
    async for moment in party.seen("standings", ".generic-bars li"):
        yield moment


async def quiz(phones):
    def question(length, answer_length):
        answers = [prose(phones, answer_length, n + 2) for n in range(6)]
        return {"question": prose(phones, length), "answers": answers, "correct": [2]}

    ordinary = question(50, 14) if phones.language == "ko" else question(90, 24)
    # Only the best six are named, so bots that never answer fill the other seats.
    others = {"bots": ["random"] * 89, "bot_delay": 60, "hurry": False, "seconds": 200}
    party = await Crowd(phones, "quiz").gather(
        11, questions=[ordinary, question(300, 120)], **others
    )
    for size, which, bars in (("ordinary", "", "li"), ("longest", " >> nth=0", RIGHT)):
        for each in party.others:
            await each.ok("answer", 2 if each.view["you"] > 5 else each.view["you"] + 1)
        async for moment in party.seen(size, f".generic-choice{which}"):
            yield moment
        await party.page.locator(".generic-choice").first.click()
        await expect(party.page.locator(".generic-tick")).to_be_visible()
        if size == "ordinary":
            yield "quiz-picked", party.page, party.page.locator(".generic-choice"), PHONE
        await party.run_out()
        async for moment in party.seen(f"{size}-reveal", f".generic-bars {bars}"):
            yield moment
        await party.run_out()


async def moments(serve, phones):
    for game in (telephone, telephone_end, quips, quiz):
        async for moment in game(phones):
            yield moment
