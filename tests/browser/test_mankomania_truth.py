"""What the table says, and that its beats make way for your turn."""

import re

from playwright.async_api import expect

from tests.browser.beats import assert_beats_agree, record_beats
from tests.browser.mankomania import NAMES, OUTCOME, Table, button
from tests.browser.phones import DESKTOP

FIRST, SECOND, THIRD, FOURTH = NAMES
PAWNS = """(rows) => rows.map((row) => [
  row.querySelector(".manko-name").textContent,
  ...new Set([...row.querySelectorAll("[data-pawn]")].map((pawn) => pawn.outerHTML)),
])"""


def log(page):
    return page.get_by_role("log").locator("p")


async def test_anothers_field_is_told_about_them_and_a_fork_tells_what_happened(night, phones):
    table = await Table.open(night, phones, 2, viewport=DESKTOP)
    page, story = table.page, table.page.locator(".manko-story")
    await record_beats(page)
    await table.begin()
    await table.turns(3)
    await table.settled()
    await expect(story).to_have_text(f"{FIRST} orders snow for a summer party. That costs 100,000.")
    await expect(table.notices).to_have_attribute("data-yours", "false")

    await table.turns(11)
    await table.settled()
    await expect(story).to_have_text("You are at a fork.")
    await table.hold_at("[data-actor]")
    await table.press("Shortcut")
    await table.held()
    await expect(story).to_have_text("You take the shortcut.")
    await table.resume()
    await table.settled()
    await expect(story).to_have_text(
        "You buy a castle's ghost, but not the castle. You lose 80,000."
    )

    await table.turns(2, 3)
    await table.settled()
    await expect(log(page).filter(has_text="opens")).to_have_text(
        f"{FOURTH} opens the stock exchange."
    )
    beats = await assert_beats_agree(page, NAMES, you=2)
    assert {beat["actor"] for beat in beats} == {1, 2, 3, 4}


async def test_pawns_match_their_cards_in_a_race_whose_cost_stays_in_sight(night, phones):
    table = await Table.open(night, phones, 1, viewport=DESKTOP)
    page = table.page
    await table.begin(first=2)
    await record_beats(page)
    await table.hold_at(OUTCOME)
    await table.turns(10)
    await table.held()

    cards = await page.locator(".manko-players li").evaluate_all(PAWNS)
    assert [name for name, _ in cards] == ["You", SECOND, THIRD, FOURTH]
    assert len({pawn for _, pawn in cards}) == 4
    assert await page.locator(".manko-lane").evaluate_all(PAWNS) == cards
    on_the_board = page.locator(".manko-hop > [data-pawn]")
    assert await on_the_board.evaluate_all("(all) => all.map((pawn) => pawn.outerHTML)") == [
        pawn for _, pawn in cards
    ]
    winner = next(event for event in table.state.log if hasattr(event, "strides")).strides[-1]
    assert winner not in (1, 2)
    await expect(page.locator(".manko-lane[data-won=true]")).to_have_text(NAMES[winner - 1])

    outcome = f"{NAMES[winner - 1]} wins {SECOND}'s race. You lose 50,000."
    await expect(page.locator(".manko-story")).to_have_text(outcome)

    await table.resume()
    await table.turns(2, 2)
    await table.settled()
    await expect(table.notices).to_contain_text(outcome)
    await assert_beats_agree(page, NAMES, you=1)
    await table.turns(3)
    await expect(table.notices).to_have_count(0)


async def test_after_a_reload_the_log_tells_the_opening_and_what_happened_since(night, phones):
    table = await Table.open(night, phones, 4, {"money": 900_000}, viewport=DESKTOP)
    await table.begin(first=3)
    await table.turns(11, 2, 2, 2, 7)  # Seat 3 follows the page to field 56.
    await table.settled()
    await table.page.reload()
    await expect(log(table.page)).to_have_text(
        [
            "Everyone starts with 900,000. The first to lose it all wins.",
            "Some earlier moves are left out here.",
            "You roll 1 and 1.",
            re.compile(r"^You.*\. You gain 70,000\.$"),
            f"{FIRST} rolls 1 and 1.",
            re.compile(rf"^{FIRST}.*\. That brings in 10,000\.$"),
            f"{SECOND} rolls 1 and 1.",
            re.compile(rf"^{SECOND}.*\. That brings in 10,000\.$"),
            f"{THIRD} rolls 3 and 4.",
            f"{THIRD} bumps into you. You gain 10,000.",
            re.compile(rf"^{THIRD}.*\. That brings in 70,000\.$"),
        ]
    )
    await expect(table.notices).to_have_text(f"{THIRD} bumps into you. You gain 10,000.")


async def test_your_turn_cuts_anothers_walk_short_and_tells_it_in_the_notices(night, phones):
    table = await Table.open(night, phones, 2)
    await table.begin()
    await table.hold_at("[data-actor]")
    await table.turns(3)
    await expect(button(table.page, "Roll the dice")).to_be_enabled()
    await expect(table.page.locator("[data-actor]")).to_have_count(0)
    await expect(table.notices).to_contain_text(f"{FIRST} rolls 1 and 2. {FIRST} orders snow")
