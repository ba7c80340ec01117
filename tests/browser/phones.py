import json
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.browser.fingers import UNHURRIED
from tests.browser.messages import message
from tests.support.player import PATIENCE
from tests.support.programs import ROOT

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1440, "height": 900}

# The rules that can only find lesser faults are not run. Returns the elements that break each rule.
SERIOUS_FAULTS = """async (only) => {
  const lesser = axe._audit.rules.filter(({impact}) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(lesser.map(({id}) => [id, {enabled: false}]));
  const options = {resultTypes: ["violations"], preload: false, selectors: false};
  const {violations} = await axe.run({...options, ...(only ? {runOnly: [only]} : {rules})});
  return violations.map(({id, nodes}) => [id, nodes.slice(0, 3).map(({html}) => html)]);
}"""
STILL = "matchMedia('(prefers-reduced-motion: reduce)').matches"

expect.set_options(timeout=PATIENCE * 1000)


class Phones:
    def __init__(self, browser, night):
        self.browser, self.night = browser, night
        self.faults = []
        self.language = "en"

    def text(self, id, **values):
        """A message in the language of the pages that are opened next."""
        return message(self.language, id, **values)

    async def open(self, path="/", pace="instant", base=None, sound=False, **context_options):
        """A page in a context of its own. `pace` is the app's setting: normal, quick or instant.

        Sound and animations keep a core busy. A test asks for them: `sound`, or a slower pace.
        """
        base = base or self.night.url
        motion = "reduce" if pace == "instant" else "no-preference"
        defaults = {"viewport": PHONE, "reduced_motion": motion, "locale": self.language}
        context = await self.browser.new_context(**defaults | context_options)
        settings = f"localStorage['gamenight.pace'] ??= {json.dumps(json.dumps(pace))};"
        if not sound:
            settings += "localStorage['gamenight.sound'] ??= 'false';"
        await context.add_init_script(f"try {{ {settings} }} catch {{}}")
        await context.add_init_script(UNHURRIED)
        page = await context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self.note_policy_breach)
        page.on("request", lambda request: self.note_outside_request(request.url, base))
        await page.goto(base + path)
        return page

    def note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def note_outside_request(self, url, base):
        if url.startswith("http") and urlsplit(url).netloc != urlsplit(base).netloc:
            self.faults.append(f"A request left the server: {url}")

    async def join(self, room, name, team=None, **options):
        """Follow the invite link and sit down."""
        page = await self.open(f"/?room={room}", **options)
        await page.get_by_label(self.text("name.label")).fill(name)
        join = self.text("door.joinTeam", team=team) if team else self.text("door.join")
        await page.get_by_role("button", name=join).click()
        await expect(page.locator("[data-phase]")).to_be_visible()
        return page


def result(page):
    return page.get_by_role("dialog").filter(has=page.locator(".room-winner"))


async def assert_accessible(page):
    """axe-core finds nothing serious, in light and in dark, and nothing overflows sideways."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    motion = "reduce" if await page.evaluate(STILL) else "no-preference"
    # Only the colours differ in the dark.
    for scheme, only in (("dark", "color-contrast"), ("light", None)):
        await page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        faults = await page.evaluate(SERIOUS_FAULTS, only)
        assert faults == [], (scheme, faults)
    await page.emulate_media(reduced_motion=motion)
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
