"""Which language a page gets, and the screens around the tables in other languages."""

import re

import pytest
from playwright.async_api import expect

from gamenight.games.registry import built_in_games
from gamenight.rooms.tell import bot_names
from tests.browser.layout import LONG_NAMES, layout_faults
from tests.browser.messages import PSEUDO, catalogue, message, untranslated
from tests.browser.tour import tour
from tests.support.programs import ROOT

LOADED = "performance.getEntries().filter((e) => e.encodedBodySize)"
# These sheets lie over a table, and are held to its rules. The other screens are long pages.
IN_SIGHT = {"result": ".party-vote > .row > button", "openParty": ".party-tabs button"}
TOO_WIDE = """[...document.querySelectorAll("html, dialog[open], .panel, .button, .party-tabs > *")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => element.textContent.slice(0, 50))"""


def has_its_own_table(game):
    return (ROOT / "web/src/games" / game).is_dir()


async def speaks(page, language):
    await expect(page.get_by_label(message(language, "name.label"))).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", language)


@pytest.mark.parametrize(
    ("browser", "language"), [("de-CH", "de"), ("pt-PT", "pt"), ("ko", "ko"), ("pl", "en")]
)
async def test_a_page_loads_its_browsers_language_alone(phones, browser, language):
    page = await phones.open(locale=browser)
    await speaks(page, language)
    loaded = dict(await page.evaluate(f"{LOADED}.map((e) => [e.name, e.encodedBodySize])"))
    assert re.findall(r"assets/(\w+)-\S+\.json", " ".join(loaded)) == [language]
    assert sum(loaded.values()) < 150_000


async def test_a_change_of_language_lasts_and_keeps_the_seat(night, phones):
    room = await night.create("tictactoe")
    page = await phones.join(room, "Ann")
    await night.join("tictactoe", room, "Bo")
    await page.get_by_role("button", name="Settings").click()
    await page.get_by_label("Language").select_option(label="Français")
    await expect(page.get_by_role("button", name=message("fr", "room.settings"))).to_be_visible()
    await expect(page.locator(".room-status.yours")).to_be_visible()
    assert page.url == f"{night.url}/?room={room}"
    await page.goto(night.url)
    await speaks(page, "fr")


async def test_an_address_names_a_language_even_if_nothing_can_be_stored(night, phones):
    page = await phones.open("/healthz")
    await page.add_init_script("Storage.prototype.setItem = () => { throw new Error(); };")
    for tag, language in (("es", "es"), ("constructor", "en")):
        await page.goto(f"{night.url}/?lang={tag}")
        await speaks(page, language)


async def test_messages_that_do_not_arrive_are_asked_for_again(night, phones):
    page = await phones.open("/healthz")
    await page.clock.install()
    await page.route("**/assets/*.json", lambda route: route.abort(), times=1)
    async with page.expect_event("requestfailed"):
        await page.goto(night.url)
    await page.clock.run_for(2000)
    await speaks(page, "en")


async def test_all_text_around_the_tables_is_from_the_catalogue(phones):
    phones.language = PSEUDO
    # A game on the generic table is worded by the server, which has no pseudo-language.
    known = [*LONG_NAMES]
    for game in (await phones.night.get("/api/games"))[1]["games"]:
        if not has_its_own_table(game["id"]):
            known += [game["title"], game["about"], *game["labels"].values()]
            known += [name for each in game["content"].values() for name in each["columns"] or ()]
    found = {name: await untranslated(page, known) async for name, page in tour(phones)}
    assert len(found) > 20
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_the_catalogue_names_just_the_built_in_bots():
    bots = {bot for game in built_in_games().values() for bot in game.bots}
    for family in ("room.bot.", "room.seatedBot."):
        named = {id.removeprefix(family) for id in catalogue("en") if id.startswith(family)}
        assert named == bots


def test_the_server_names_bots_in_a_table_as_the_app_does():
    kinds = {bot for game in built_in_games().values() for bot in game.bots}
    languages = {each.parent.name for each in ROOT.glob("web/locales/*/room.json")} - {"en"}
    assert {
        language: {kind: f"{stem} 2" for kind, stem in stems.items()}
        for language, stems in bot_names.NAMES.items()
    } == {
        language: {kind: message(language, f"room.seatedBot.{kind}", number=2) for kind in kinds}
        for language in languages
    }


def test_english_describes_each_game_as_the_server_does():
    games = [game for game in built_in_games().values() if has_its_own_table(game.id)]
    assert games
    for game in games:
        described = [message("en", f"{game.id}.{part}") for part in ("title", "about")]
        assert described == [game.title, game.about]


async def test_text_from_elsewhere_is_found(phones):
    page = await phones.browser.new_page()
    await page.set_content("""<p title="Hand">Ďŕáŵ 2 cards</p><p>Ann þĺáýš</p>
        <code translate="no">room:view</code>""")
    assert await untranslated(page, ["Ann"]) == ["Ďŕáŵ 2 cards", "Hand"]


async def test_german_fits_the_screens_around_the_tables_on_a_small_phone(phones):
    phones.language, found = "de", {}
    async for name, page in tour(phones):
        found[name] = await page.evaluate(TOO_WIDE)
        if name in IN_SIGHT:
            actions = page.locator(IN_SIGHT[name])
            found[name] += await layout_faults(page, f"de-{name}", actions)
    assert {name: texts for name, texts in found.items() if texts} == {}
