"""Taps at chosen times. A press carries its own time stamp, so no test has to wait for one."""

import time
from itertools import cycle

from playwright.async_api import expect

# A test taps faster than a person, and would make double taps. So each press comes a second late.
UNHURRIED = """
Object.defineProperty(PointerEvent.prototype, "timeStamp", {
  get() {
    const late = this.type === "pointerdown" && !window.hasty ? 1000 : 0;
    return Reflect.get(Event.prototype, "timeStamp", this) + late;
  },
});
addEventListener("click", () => (window.clicks = (window.clicks ?? 0) + 1), true);
"""
NOTE_EVENTS = r"""() => {
  Object.assign(window, { hasty: true, sent: [] });
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    const [, event] = /\["([^"]+)"/.exec(frame) ?? [];
    if (event && !["room:ping", "room:aim"].includes(event)) sent.push(event);
    send.call(this, frame);
  };
}"""
# All that a tap can change: what was sent, opened, chosen, typed or drawn, and what was refused.
DONE = """async () => {
  await new Promise(requestAnimationFrame);
  const all = (selector, tell) => [...document.querySelectorAll(selector)].map(tell);
  return {
    sent,
    open: all("dialog", (each) => each.ariaLabel),
    chosen: all("[aria-pressed=true], [aria-expanded=true], :checked", (each) => each.ariaLabel),
    typed: all("input", (each) => each.value),
    drawn: all(".drawing-paper path", () => 1),
    looking: all("[data-whole]", (each) => each.dataset.whole),
    refused: all(".ui-toast", (each) => each.textContent),
  };
}"""


class Finger:
    @classmethod
    async def on(cls, page):
        self = cls()
        self.page, self.now, self.gaps = page, time.time(), cycle((0.3, 0.45, 0.1))
        self.device = await page.context.new_cdp_session(page)
        await self.device.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
        await page.evaluate(NOTE_EVENTS)
        return self

    async def tap(self, control=None, after=2.0):
        """So many seconds after the last tap. With no `control`, on the same spot."""
        if control:
            await control.scroll_into_view_if_needed()
            box = await control.bounding_box()
            self.spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.now += after
        clicks = await self.page.evaluate("window.clicks ?? 0")
        for kind, points in (("touchStart", [self.spot]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": self.now}
            await self.device.send("Input.dispatchTouchEvent", touch)
        # The paper takes a touch without a click.
        await self.page.wait_for_function(
            """([clicks, {x, y}]) => window.clicks > clicks
                || document.elementFromPoint(x, y).closest(".drawing-paper")""",
            arg=[clicks, self.spot],
        )

    async def done(self):
        await expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        return await self.page.evaluate(DONE)

    async def twice(self, control, meanwhile=None):
        """The first tap does something. The second does nothing, whatever has come of the first."""
        await expect(control).to_be_enabled()
        before = await self.done()
        await self.tap(control)
        assert await self.done() != before
        if meanwhile:
            await meanwhile()
        once = await self.done()
        assert once["refused"] == []
        await self.tap(after=next(self.gaps))
        assert await self.done() == once
