"""Every table at its fullest, on every screen.

A module in `fullest/` plays one game, and its `moments` yields `(name, page, next actions)`,
and after those the screens, if it is not for all.
It runs in several languages, so it finds things by class or with `phones.text`.
EVERY_LAYOUT=1 measures every combination of table, language, font and screen.
"""

import os
from importlib import import_module
from pathlib import Path

import pytest

from tests.browser.fonts import FONTS, use_font
from tests.browser.layout import LONG_NAMES, TWO_FRAMES, layout_faults
from tests.browser.messages import PSEUDO, untranslated
from tests.support.programs import ROOT

TABLES = sorted(path.stem for path in Path(__file__).with_name("fullest").glob("*.py"))
EVERY_LAYOUT = bool(os.environ.get("EVERY_LAYOUT"))
# English and German share the screens in opposite order, so each font meets each screen and each
# language, and the longest words meet the wider font on the smallest screens.
# Korean letters are the same in both fonts.
FONTS_OF = {"en": FONTS, "de": FONTS[::-1], "ko": FONTS[:1]}


def is_generic(table):
    """A game on the generic table brings its own text."""
    return table.endswith("_games")


def moments(table, serve, phones, language):
    phones.language = language
    return import_module(f"tests.browser.fullest.{table}").moments(serve, phones)


@pytest.mark.parametrize(
    ("table", "language"),
    [
        (table, language)
        for table in TABLES
        for language in FONTS_OF
        # There German has the same text, or longer words.
        if EVERY_LAYOUT or not (is_generic(table) and language == "en")
    ],
)
async def test_a_full_table_fits_every_screen(table, language, serve, phones):
    faults, seen = [], 0
    async for name, page, *where in moments(table, serve, phones, language):
        # Apple makes no television with a browser.
        fonts = FONTS[:1] if "?screen=" in page.url else FONTS_OF[language]
        moment = f"{table}-{language}-{name}"
        faults += await layout_faults(page, moment, *where, fonts=fonts, share=not EVERY_LAYOUT)
        seen += 1
    assert seen
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("table", [table for table in TABLES if not is_generic(table)])
async def test_all_text_at_a_table_is_from_the_catalogue(table, serve, phones):
    found = {}
    async for name, page, *_ in moments(table, serve, phones, PSEUDO):
        found[name] = await untranslated(page, LONG_NAMES)
    assert found
    assert {name: texts for name, texts in found.items() if texts} == {}


@pytest.mark.parametrize("language", ["de", "ko"])
async def test_no_letter_is_measured_in_a_font_of_this_machine(language, phones):
    phones.language = language
    page = await phones.open()
    await page.locator("h1").wait_for()
    catalogue = "".join(file.read_text() for file in (ROOT / "web/locales" / language).iterdir())
    # Players' words have letters that no message has.
    letters = "".join(set(catalogue + "★–−뷁쀍똠"))
    await page.evaluate("(letters) => (document.body.textContent = letters)", letters)
    tools = await page.context.new_cdp_session(page)
    root = (await tools.send("DOM.getDocument"))["root"]["nodeId"]
    body = await tools.send("DOM.querySelector", {"nodeId": root, "selector": "body"})
    await tools.send("CSS.enable")
    for font in FONTS:
        await use_font(page, font)
        await page.evaluate(TWO_FRAMES)
        used = (await tools.send("CSS.getPlatformFontsForNode", body))["fonts"]
        assert any(font in each["familyName"].lower() for each in used)
        assert [each for each in used if not each["isCustomFont"]] == []


async def test_each_kind_of_fault_is_found(phones):
    page = await phones.browser.new_page()
    await page.set_content("""<!doctype html><body style="font-family: var(--font)">
        <p style="font-size: 11px">small</p>
        <svg viewBox="0 0 200 40" width="100"><text y="20" font-size="20">scaled</text></svg>
        <div style="scale: 0.5"><p style="font-size: 18px">shrunk</p></div>
        <p style="display: flex; font-size: 12px"><span style="width: 6.5px">0</span></p>
        <p style="width: 40px; overflow: hidden; white-space: nowrap">a long sentence</p>
        <p style="margin: 0">under</p><p style="margin: -16px 0 0">over</p>
        <button style="width: 60px; height: 30px">low</button>
        <div style="height: 10px; overflow: auto"><button style="height: 50px">go on</button></div>
        <div inert style="height: 5px; overflow: auto">on a wall</div>
        <div style="height: 1000px"></div>""")
    faults = await layout_faults(page, "page", page.get_by_text("go on"))
    assert {fault.partition(": ")[2] for fault in faults} == {
        '"small" is 11.0 px',
        '"scaled" is 10.0 px',
        '"shrunk" is 9.0 px',
        '"a long sentence" is cut',
        '"on a wall" is cut',
        '"over" overlaps "under"',
        '"low" is 60 by 30 px',
        '"go on" is a next action, and out of sight',
        "the page scrolls",
    }
