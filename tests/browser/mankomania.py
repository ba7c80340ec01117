"""A Mankomania table with loaded dice, and a page whose beats can be held."""

from playwright.async_api import expect

from tests.browser.layout import LONG_NAMES

NAMES = LONG_NAMES[:4]
SHARES = {"HardSteel_PLC": 1, "DryOil_PLC": 1}
OUTCOME = ".manko-scene[data-settled=true]"
ROLLS = {"duel": "ROLE_THE_HIGHEST_DICE", "roll": "ROLE_THE_DICE"}

# Beats run without their pauses, which add up in `shownMs`. One at which `holdAt` matches stays
# until `resume()`. `visited` has every field that the first token is drawn on.
HURRY_BEATS = """() => {
  const later = window.setTimeout.bind(window);
  Object.assign(window, { visited: [], shownMs: 0, holdAt: "none", held: null });
  window.resume = () => {
    const job = held;
    held = null;
    job();
  };
  const cancel = window.clearTimeout.bind(window);
  let beat;
  window.clearTimeout = (timer) => {
    if (timer === beat) Object.assign(window, { playing: false, held: null });
    cancel(timer);
  };
  window.setTimeout = (job, ms, ...rest) => {
    if (!String(job).includes("this.play()")) return later(job, ms, ...rest);
    shownMs += ms;
    if (window.skipping && holdAt === "none") return job();
    window.playing = true;
    const next = () => {
      window.playing = false;
      job();
    };
    beat = later(() => {
      const field = Number(document.querySelector(".manko-token").dataset.field);
      if (visited.at(-1) !== field) visited.push(field);
      if (document.querySelector(holdAt)) held = next;
      else next();
    });
    return beat;
  };
}"""

# The app leaves its dice to the server. This adds `loaded`, as a client with its own dice would.
LOAD_DICE = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    const rolls = window.loaded && String(frame).includes('"ROLE_THE_');
    send.call(this, rolls ? frame.replace(/]$/, `,[${loaded}]]`) : frame);
  };
}"""


def button(page, name):
    return page.get_by_role("button", name=name)


def pair(total):
    return [total // 2, total - total // 2]


def balance(money):
    return f"{money:,}".replace("-", "\N{MINUS SIGN}")


async def settled(page, night, room):
    """The page has shown all that has happened."""
    await night.settle()
    await page.wait_for_function(
        """(seq) => document.querySelector(`[data-seq="${seq}"]`) && !window.playing""",
        arg=night.server.hub.rooms[room].seq,
    )


class Table:
    """Four with long names. Seat `you` is a page, and the others are sockets."""

    @classmethod
    async def open(cls, night, phones, you, options=(), hurried=True, **page_options):
        self = cls()
        self.night, self.you, self.others = night, you, {}
        self.text = phones.text
        motion = "reduce" if hurried else "no-preference"
        options = {"dice": "client", "seed": 1, **dict(options)}
        self.room = await night.create("mankomania", options=options)
        for seat, name in enumerate(NAMES, 1):
            if seat == you:
                self.page = await phones.join(
                    self.room, name, pace="normal", reduced_motion=motion, **page_options
                )
            else:
                self.others[seat] = await night.join("mankomania", self.room, name)
        await expect(self.page.locator(".manko-tile")).to_have_count(69)
        if hurried:
            await self.page.evaluate(HURRY_BEATS)
        await self.page.evaluate(LOAD_DICE)
        return self

    @property
    def notices(self):
        return self.page.get_by_role("region", name=self.text("room.notices"))

    @property
    def state(self):
        return self.night.server.hub.rooms[self.room].state.match.state

    async def skip_beats(self):
        """Beats are then drawn only while `hold_at` looks for one. All are still told."""
        await self.page.evaluate("window.skipping = true")

    async def hold_at(self, selector):
        await self.page.evaluate("(selector) => (holdAt = selector)", selector)

    async def held(self):
        await self.page.wait_for_function("() => held")

    async def resume(self, until="none"):
        await self.hold_at(until)
        await self.page.evaluate("resume()")

    async def settled(self):
        await settled(self.page, self.night, self.room)

    async def press(self, name):
        await self.click(button(self.page, name))

    async def click(self, control):
        """Returns once the server has the move."""
        match = self.night.server.hub.rooms[self.room].state.match
        before = match.facts
        await control.click()
        await self.night.eventually(lambda: match.facts > before)
        await self.night.settle()

    async def others_take_shares(self):
        for other in self.others.values():
            await other.ok("CHOSE_STOCKS", self.room, SHARES)

    async def take_shares(self):
        await self.others_take_shares()
        for stock in ("Hard Steel", "Dry Oil"):
            await button(self.page, stock).click()
        await self.press("Take these shares")

    async def roll(self, seat, total):
        if seat == self.you:
            await self.page.evaluate("(dice) => (window.loaded = dice)", pair(total))
            await self.press(self.text("mankomania.roll"))
        else:
            await self.others[seat].ok(ROLLS[self.state.stage], self.room, pair(total))

    async def begin(self, first=1):
        await self.take_shares()
        for seat in range(1, 5):
            await self.roll(seat, 11 if seat == first else 3)
        await self.settled()

    async def turns(self, *totals):
        """One turn each, from whoever is next. The others take the long way at a fork."""
        for total in totals:
            seat = self.state.turn
            await self.roll(seat, total)
            if seat != self.you and self.state.stage == "path":
                await self.others[seat].ok("CHOOSE_PATH", self.room, self.state.offer[0])
