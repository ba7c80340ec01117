"""A double tap on any control of any table is one action, and no other tap is lost in silence."""

import pytest
from playwright.async_api import expect

from tests.browser import uno
from tests.browser.fingers import Finger
from tests.browser.mankomania import Table, button, pair
from tests.browser.parties import SMALL_PHONE, Party
from tests.browser.phones import result
from tests.browser.roaming import HOSTED, centre
from tests.browser.sketching import Page, draw, guess, hand_on, marks, two_teams
from tests.browser.uno import card, deal, dealing, pile, plays, sit
from tests.browser.waiting import catches_up, shows_a_match
from tests.rooms.helpers import PARTY_GAMES, move, sync


def dialog(page):
    return page.get_by_role("dialog")


async def test_uno(night, phones):
    own = "R-S G-S W-F G-7 G-1 G-2"
    with dealing(deal(own, "B-1 B-2", top="R-5", pile="R-1 B-3 B-4 B-5 B-6 G-3")):
        page, bo = await sit(night, phones, ["Ann", "Bo"])
    await page.set_viewport_size(SMALL_PHONE)  # The colours open over the hand.
    finger = await Finger.on(page)
    await finger.twice(card(page, "red Skip"))
    await finger.twice(pile(page))
    await finger.twice(card(page, "red 1"), lambda: bo.sees(lambda view: view["legal"]))
    await plays(bo, "B-1", uno=True)
    await catches_up(page, bo)
    await finger.twice(card(page, "Wild Draw Four"))
    await finger.twice(button(dialog(page), "green"))
    assert (await finger.done())["sent"] == ["SC", "DC", "SC", "SC"]


async def test_unos_house_rules(night, phones):
    rules = {"catch": True, "challenge": True, "seven_zero": True, "auto_draw": False}
    with dealing(deal("W-F R-1", "G-7 G-2", "G-3 G-4 G-5", pile="B-1 B-2 B-3 B-4 B-5 B-6")):
        page, ann, _ = await sit(night, phones, ["Ann", "Bo", "Cy"], you=2, **rules)
    finger = await Finger.on(page)
    await plays(ann, "G-F")
    await finger.twice(uno.catch_button(page))
    await finger.twice(uno.challenge_button(page))
    await finger.twice(uno.call_button(page))
    await finger.twice(card(page, "green 7"))
    await finger.twice(button(dialog(page), "Close"))
    await finger.twice(button(page, "Swap"))
    await finger.twice(button(dialog(page), "Cy"))
    assert (await finger.done())["sent"] == ["CATCH", "CHALLENGE", "SC", "SWAP"]


async def test_tictactoe_from_the_waiting_room_to_the_result(night, phones):
    room = await night.create("tictactoe", options={"wins": 1, **HOSTED})
    page = await phones.join(room, "Ann")
    bo = await night.join("tictactoe", room, "Bo")
    finger = await Finger.on(page)

    async def bo_moves():
        await bo.sees(lambda view: view["legal"])
        await move([bo])
        await catches_up(page, bo)

    await finger.twice(button(page, "Start now"), lambda: shows_a_match(page))
    for name in ("Restart", "Withdraw", "Quit"):
        await finger.twice(button(page, name))
    await finger.twice(dialog(page).locator(".ttt-controls button").first)
    await finger.twice(centre(page), bo_moves)
    await finger.twice(button(page, "middle left"), bo_moves)
    await finger.twice(button(page, "middle right"), expect(result(page)).to_be_visible)
    assert (await finger.done())["sent"] == ["room:start", "RESTART", "NO_RESTART", *["BOARD"] * 3]


async def test_mankomania(night, phones):
    table = await Table.open(night, phones, 2)
    page = table.page
    await table.skip_beats()
    finger = await Finger.on(page)
    await table.others_take_shares()
    await finger.tap(button(page, "Dry Oil"))
    await finger.tap(after=0.1)
    await expect(button(page, "Dry Oil")).to_contain_text("2 shares")
    await finger.twice(button(page, "Take these shares"))
    for seat in (1, 3, 4):
        await table.roll(seat, 3)
    for total in (11, 12):
        await page.evaluate("(dice) => (window.loaded = dice)", pair(total))
        await finger.twice(button(page, "Roll the dice"))
    await finger.twice(button(page, "Shortcut"))
    await finger.twice(button(page, "Bid 60,000"))
    await finger.twice(page.locator(".manko-tool-whole"))
    assert len((await finger.done())["sent"]) == 5


async def test_relay_sketch_for_the_drawer(night, phones):
    page, bo, _ = await two_teams(night, phones, Page("Ann"), "Bo")
    for y in (0.2, 0.4, 0.6):
        await draw(page, (0.2, y), (0.8, y), steps=1)
    finger = await Finger.on(page)
    await finger.tap(button(page, "Undo"))
    await finger.tap(after=0.1)
    await expect(marks(page)).to_have_count(1)
    await finger.tap(page.locator(".drawing-paper"))
    await finger.tap(after=0.1)
    await expect(marks(page)).to_have_count(3)
    for name in ("Fill", "Eraser", "Clear", "Hand on", "Keep drawing"):
        await finger.twice(button(page, name))
    await finger.tap(button(page, "Undo"))
    await finger.twice(button(page, "Hand on"), lambda: guess(bo, "no"))
    assert (await finger.done())["sent"] == ["send", "ACANVAS"]


async def test_relay_sketch_for_the_guesser(night, phones):
    ann, page, _ = await two_teams(night, phones, "Ann", Page("Bo"))
    finger = await Finger.on(page)
    await hand_on(ann)
    await finger.twice(button(page, "No idea"), lambda: hand_on(ann))
    await page.get_by_label("Your answer").fill("no")
    await finger.twice(page.locator(".sk-reply button"), lambda: hand_on(ann))
    assert (await sync(ann))["state"]["answered"] == 2


@pytest.mark.parametrize("game", PARTY_GAMES)
async def test_a_party_game(phones, game):
    """The others are quick, so that the next question or reveal comes under the finger."""
    party = await Party(phones, game).start(["Ann", "Bo", "Cy"], host_paced=True)
    page, tapped = party.page, []
    finger = await Finger.on(page)
    usable = page.locator(".room-status button, .generic-send button, button.generic-choice")
    while tapped.count("Go on") < 2:
        await party.others_move(write=lambda number: f"Line {number} of {len(tapped)}")
        if await page.locator("[data-draws=true]").count():
            await draw(page, (0.2, 0.2), (0.8, 0.7), steps=1)
        elif await page.locator(".generic-text").count() and await usable.count() == 1:
            await page.locator(".generic-text input").fill(f"Words {len(tapped)}")
        if await usable.count():
            tapped.append(await usable.first.inner_text())
            await finger.twice(usable.first, party.caught_up)


async def test_the_second_tap_does_not_answer_the_next_question(phones):
    party = await Party(phones, "quiz").start(["Ann", "Bo"], reveal_seconds=0)
    finger = await Finger.on(party.page)
    answer = party.page.locator("button.generic-choice").first
    await finger.twice(answer, party.others_move)
    await expect(answer).to_be_enabled()


async def test_a_double_tap_adds_one_bot_and_a_later_tap_another(night, phones):
    room = await night.create("uno", options=HOSTED)
    page, bo = await phones.join(room, "Ann"), await night.join("uno", room, "Bo")
    await catches_up(page, bo)
    finger = await Finger.on(page)
    await finger.twice(button(page, "Add a bot"))
    await finger.tap(after=0.3)  # A third tap is no more meant than the second.
    assert (await finger.done())["sent"] == ["room:add_bot"]
    await finger.tap(button(page, "Add a bot"), after=0.55)
    await bo.sees(lambda view: sum(seat["bot"] for seat in view["seats"]) == 2)


async def test_a_quick_tap_on_another_card_counts_or_says_why_not(night, phones, signal):
    with dealing(deal("R-S R-1 R-2 R-3 R-4 R-9", "R-6 B-1 B-2")):
        room = await night.create("uno", seats=2)
        page = await phones.join(room, "Ann", pace="normal", base=signal.url)
        bo = await night.join("uno", room, "Bo")
    await expect(card(page, "red Skip")).to_be_enabled()
    finger = await Finger.on(page)
    await finger.tap(card(page, "red Skip"))
    await finger.done()
    await finger.tap(card(page, "red 1"), after=0.25)
    await plays(bo, "R-6")

    await expect(card(page, "red 9")).to_be_enabled()
    signal.go_silent()
    await finger.tap(card(page, "red 9"))
    await finger.tap(card(page, "red 2"), after=0.25)
    await expect(page.locator(".ui-toast")).to_contain_text("before your last move had arrived")
