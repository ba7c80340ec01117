"""Party games of the kit, with one page among scripted players."""

from pathlib import Path

from playwright.async_api import expect

from tests.browser.layout import LONG_NAMES, MORE_NAMES
from tests.rooms.helpers import arrive, png, sync
from tests.support.own_games import SHOW, WEREWOLF

FILES = (WEREWOLF, SHOW, Path(__file__).parent / "game_files/trivia.py")
SMALL_PHONE = {"width": 360, "height": 560}
TELEVISION = {"width": 1280, "height": 720}
# A page counts down in real time, and sends its draft when that runs out.
UNHURRIED = {
    "show": {"seconds": 600, "reveal_seconds": 600},
    **{game: {"seconds": 600, "reveal_seconds": 600} for game in ("telephone", "quips", "quiz")},
    "werewolf": {"seconds": 600, "talk_seconds": 600},
}
LINE = "A walrus at the dentist, who has only come in to ask the way to the nearest pool"


class Party:
    """The page has seat 1 and is host. The others follow in the order of their seats."""

    def __init__(self, phones, game):
        self.phones, self.night, self.game = phones, phones.night, game

    async def start(self, names, pace="instant", bots=(), **options):
        night, game = self.night, self.game
        options = {"seed": 1, "start": "host", **UNHURRIED.get(game, {}), **options}
        self.room = await night.create(
            game, seats=len(names) + len(bots), bots=bots, options=options
        )
        team = "Eulen" if self.phones.language == "de" else "Owls"
        self.page = await self.phones.join(
            self.room, names[0], team if game == "trivia" else None, viewport=SMALL_PHONE, pace=pace
        )
        self.others = [await arrive(night, game, self.room, name) for name in names[1:]]
        await self.page.get_by_role("button", name=self.phones.text("room.startNow")).click()
        await self.others[-1].sees(lambda view: view["phase"] == "playing")
        await self.caught_up()
        return self

    async def big_screen(self):
        screen = await self.phones.open(f"/?screen={self.room}", viewport=TELEVISION)
        await expect(screen.locator(".generic")).to_be_visible()
        return screen

    async def caught_up(self, *pages):
        seq = (await sync(*self.others))["seq"]
        for page in (self.page, *pages):
            # It may be further on, by a draft that it has sent by itself.
            shown = "(seq) => document.querySelector('[data-seq]')?.dataset.seq >= seq"
            await page.wait_for_function(shown, arg=seq)

    @property
    def phase(self):
        return self.others[0].view["table"].get("phase", {}).get("name")

    async def others_move(self, count=None, write=lambda number: LINE, draw=lambda number: png()):
        for number, each in enumerate(self.others[:count]):
            if legal := each.view["legal"]:
                move = legal[number % len(legal)]
                fill = {"write": write, "draw": draw}.get(move[0])
                blanks = [fill(number)] if fill else [6, 6] if move[0] == "guess" else []
                await each.ok(*move, *blanks)
        if len(self.others) >= 15:
            await self.night.advance(0.5)  # a crowd sees the others' moves this much later
        await self.caught_up()

    async def run_out(self):
        await self.night.advance(self.others[0].view["seconds_left"])
        await self.caught_up()

    async def close_result(self):
        await expect(self.page.locator("[data-phase=over] .room-status button")).to_have_count(1)
        await self.page.keyboard.press("Escape")

    async def skip_to(self, phase):
        while self.phase != phase:
            await self.run_out()


def crowd(count):
    return [*LONG_NAMES, *MORE_NAMES][:count]
