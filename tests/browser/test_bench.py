"""The author's page of `serve --dev`, with the real command and real saves."""

import shutil

import pytest
from playwright.async_api import expect

from tests.browser.phones import DESKTOP, assert_accessible
from tests.support.process import serving
from tests.support.programs import ROOT


@pytest.fixture
def game(tmp_path):
    return shutil.copy(ROOT / "server/examples/connect_four.py", tmp_path / "four.py")


@pytest.fixture
def served(game):
    with serving("--game", game, "--dev") as served:
        yield served


@pytest.fixture
async def bench(served, phones):
    return await phones.open("/?dev", base=served.url, viewport=DESKTOP)


def edit(file, old, new):
    source = file.read_text()
    assert old in source
    file.write_text(source.replace(old, new))


def device(bench, name):
    return bench.frame_locator(f"iframe[title='{name}']")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def discs(frame, name):
    return frame.get_by_role("table").get_by_role("cell").filter(has_text=name)


async def test_a_match_goes_on_through_edits_good_and_bad(bench, game, served):
    otter, fox, screen = (device(bench, name) for name in ("Otter", "Fox", "Big screen"))
    await button(otter, "Start now").click()
    await button(otter, "Drop 4").click()
    await expect(fox.get_by_text("Pick a column")).to_be_visible()
    await expect(discs(screen, "Otter")).to_have_count(1)

    edit(game, "Pick a column", "Take a column")
    await expect(fox.get_by_text("Take a column")).to_be_visible()

    edit(game, "class Board(State)", "class Board(Stat)")
    fault = f"{game}, line 11: NameError: name 'Stat' is not defined"
    await expect(bench.get_by_role("alert")).to_contain_text(fault)
    assert fault in served.stderr
    await bench.reload()
    await expect(bench.get_by_role("alert")).to_contain_text(fault)
    edit(game, "class Board(Stat)", "class Board(State)")
    await expect(discs(fox, "Otter")).to_have_count(1)
    await expect(bench.get_by_role("alert")).to_have_count(0)
    await button(fox, "Drop 4").click()
    await expect(discs(screen, "Fox")).to_have_count(1)
    assert await bench.evaluate("Object.keys(localStorage).some(key => /seats/.test(key))") is False


async def test_a_match_that_an_edit_cannot_read_returns_and_a_bug_is_shown(bench, game, served):
    otter, fox, screen = (device(bench, name) for name in ("Otter", "Fox", "Big screen"))
    await button(otter, "Start now").click()
    await button(otter, "Drop 4").click()
    await expect(discs(screen, "Otter")).to_have_count(1)
    source = game.read_text()
    unreadable = source.replace('tag="dropped"', 'tag="fell"')
    game.write_text(unreadable.replace("    state=Board,", "    state=Board, seats=(2, 3),"))
    await expect(screen.get_by_text("The match waits for its game")).to_be_visible()

    game.write_text(source.replace("yield Dropped(seat, move.column)", "yield {}['<b>']"))
    await expect(discs(fox, "Otter")).to_have_count(1)
    await button(fox, "Drop 4").click()
    fault = f"{game}, line 34: KeyError: '<b>'"
    await expect(bench.get_by_role("alert")).to_contain_text(fault)
    assert fault in served.stderr
    served.log.write_text("")  # or the stack in its log would fail the test


async def test_phones_bots_and_languages_are_changed(bench):
    otter, fox, panda = (device(bench, name) for name in ("Otter", "Fox", "Panda"))
    await button(otter, "Start now").click()
    await button(otter, "Drop 4").click()
    await button(bench, "Add a phone").click()
    await expect(discs(panda, "Otter")).to_have_count(1)
    await assert_accessible(bench)

    await bench.get_by_label("Language of Fox").select_option("de")
    await expect(fox.locator("html")).to_have_attribute("lang", "de")
    await expect(discs(fox, "Otter")).to_have_count(1)
    await expect(otter.locator("html")).to_have_attribute("lang", "en")

    await button(bench, "Remove Fox").click()
    await expect(otter.get_by_text("Fox left").first).to_be_visible()
    await button(bench, "Remove Panda").click()
    await button(bench, "Add a bot").click()
    await expect(otter.get_by_text("Smart bot").first).to_be_visible()
    await expect(bench.locator("iframe")).to_have_count(2)
    await button(otter, "Start now").click()
    await button(otter, "Drop 4").click()
    await expect(discs(otter, "Smart bot")).to_have_count(1)

    await button(bench, "Begin anew").click()
    await expect(button(otter, "Start now")).to_be_enabled()
    await button(bench, "Remove smart").click()
    await expect(button(otter, "Start now")).to_be_disabled()


async def test_without_the_flag_the_page_says_so(phones):
    page = await phones.open("/?dev")
    await expect(page.get_by_text("started with --dev")).to_be_visible()
