"""The UNO table says who acts and what was done to you, and why a card cannot be played."""

import re

from playwright.async_api import expect

from tests.browser.beats import assert_beats_agree, record_beats
from tests.browser.roaming import stop_clock
from tests.browser.uno import (
    banner,
    card,
    catch_button,
    deal,
    dealing,
    hand,
    log,
    new_cards,
    notices,
    pile,
    play_first_card,
    playable,
    plays,
    sit,
)
from tests.browser.waiting import shows

THREE = ["Ann", "Bo", "Cy"]
FIRST_SEAT_IS_STUCK = 13  # a seed

RECORD_HANDS = """() => {
  window.handsSeen = [];
  const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
  new MutationObserver(() => {
    const counts = texts(".uno-count").map((text) => parseInt(text));
    const seen = [texts(".room-status b")[0], counts, texts(".uno-hand .unseen")];
    if (JSON.stringify(seen) !== JSON.stringify(handsSeen.at(-1))) handsSeen.push(seen);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


async def hold_beats(page):
    """From here on, a beat lasts until the page has a move, or its clock is run."""
    await page.clock.install()
    await stop_clock(page)


async def test_every_beat_names_who_acts(night, phones):
    hands = deal("R-T R-1 B-9", "G-1 G-2 G-3", "Y-1 Y-2 Y-3", pile="B-1 B-2 B-3")
    with dealing(hands):
        page, ann, _ = await sit(night, phones, THREE, you=2, pace="quick")
    await expect(banner(page)).to_have_text("Ann's turn")
    await record_beats(page)
    await plays(ann, "R-T")
    await shows(page, ann.view)
    await expect(banner(page)).to_have_text("Ann's turn")
    beats = await assert_beats_agree(page, THREE, you=2)
    assert [beat["banner"] for beat in beats] == ["Ann plays", "You draw", "Cy cannot play"]


async def test_the_opening_and_what_followed_are_told_also_after_a_reload(night, phones):
    page, bo, _ = await sit(night, phones, THREE, seed=FIRST_SEAT_IS_STUCK)
    await expect(notices(page)).to_contain_text(re.compile("You could not play, drew .* passed"))
    told, [drawn] = await log(page), await new_cards(page)
    assert told[0].startswith("The cards are dealt. The first card is ")
    assert told[1] == f"You could not play, drew {drawn} and passed."

    await bo.ok(*(await bo.sees(lambda view: view["legal"]))["legal"][0])
    await shows(page, bo.view)
    told = await log(page)
    assert any(line.startswith("Bo played") for line in told)
    await page.reload()
    await expect(notices(page)).to_contain_text("You could not play")
    assert await log(page) == told


async def test_a_draw_two_and_its_cards_stay_in_sight_until_you_act(night, phones):
    with dealing(deal("R-T R-1 B-9", "R-2 G-2 G-3", "R-3 Y-2 Y-3", pile="G-2 B-4")):
        page, ann, cy = await sit(night, phones, THREE, you=2)
    await plays(ann, "R-T")
    await plays(cy, "R-3")
    await plays(ann, "R-1", uno=True)
    for _ in ("before a reload", "after it"):
        await expect(banner(page)).to_have_text("Your turn")
        await expect(notices(page)).to_have_text(
            "Ann's Draw Two cost you a turn. You drew blue 4 and green 2."
        )
        assert await new_cards(page) == ["green 2", "blue 4"]
        await page.reload()
    await card(page, "red 2").click()
    await expect(notices(page)).to_be_hidden()
    assert await new_cards(page) == []


async def test_it_says_that_time_ran_out(night, phones):
    with dealing(deal("W-C B-1 B-2", "B-3 B-4 W-C")):
        page, _ = await sit(night, phones, THREE[:2])
    await night.advance(60)
    await expect(notices(page)).to_have_text(
        re.compile(r"^Time ran out, so a bot moved for you\. You played Wild as")
    )


async def test_no_beat_shows_a_false_hand_or_count_as_hands_move_and_are_dealt(night, phones):
    first = deal("R-0 R-2 R-3 R-6", "G-4 G-8", "R-7 R-9 Y-1", pile="B-1 Y-2")
    second = deal(7, 7, "G-1 G-1 G-2 G-2 G-3 G-3 G-5")
    with dealing(first, second):
        page, ann, bo = await sit(
            night, phones, THREE, you=3, pace="quick", seven_zero=True, target=500
        )
        await expect(banner(page)).to_have_text("Ann's turn")
        await page.evaluate(RECORD_HANDS)
        await record_beats(page)
        await plays(ann, "R-0")
        await plays(bo, "R-2")
        await plays(ann, "R-7")
        await ann.ok("SWAP", 3)
        await shows(page, ann.view)
        await expect(banner(page)).to_have_text("Bo's turn")
        await plays(bo, "R-3", uno=True)
        await play_first_card(page)
        await plays(bo, "R-6")
        await expect(hand(page).get_by_role("button")).to_have_count(7)
        await expect(banner(page)).to_have_text("Bo's turn")

    own, bos, anns = ["red 7", "red 9", "yellow 1"], ["green 4", "green 8"], ["red 9", "yellow 1"]
    dealt = [f"green {number}" for number in "1122335"]
    seen = await page.evaluate("handsSeen")
    assert [each for each in seen if not re.search("turn|is swapping", each[0])] == [
        ["Ann plays", [3, 2, 3], own],
        ["Ann passes the hands on", [3, 3, 2], bos],
        ["Bo plays", [3, 2, 2], bos],
        ["You cannot play", [3, 2, 3], [*bos, "blue 1"]],
        ["Ann plays", [2, 2, 3], [*bos, "blue 1"]],
        ["Ann swaps hands", [3, 2, 2], anns],
        ["You play", [3, 1, 1], ["yellow 1"]],
        ["Ann cannot play", [4, 1, 1], ["yellow 1"]],
        ["Bo plays", [4, 0, 1], ["yellow 1"]],
        ["Bo wins the hand", [4, 0, 1], ["yellow 1"]],
        ["Bo starts", [7, 7, 7], dealt],
    ]
    await assert_beats_agree(page, THREE, you=3)


async def test_a_chance_to_catch_is_shown_at_once_though_it_is_no_turn(night, phones):
    with dealing(deal("R-1 R-6", "R-2 G-2 G-3", "R-3 R-4 Y-1", pile="B-7 B-8 B-9")):
        page, ann, bo = await sit(night, phones, THREE, you=3, pace="normal", catch=True)
    await expect(banner(page)).to_have_text("Ann's turn")
    await hold_beats(page)
    await plays(ann, "R-1")
    await expect(catch_button(page)).to_be_enabled()
    await expect(banner(page)).to_have_text("Bo's turn")
    await catch_button(page).click()
    await expect(banner(page)).to_have_text("You make a catch")
    await bo.sees(lambda view: view["state"]["counts"] == [3, 3, 3])


async def test_a_card_that_was_drawn_for_you_is_played_or_kept(night, phones):
    with dealing(deal("R-1 B-1 B-2", "G-2 G-3 B-4", pile="R-9")):
        page, ann = await sit(night, phones, THREE[:2], you=2, pace="normal")
    await plays(ann, "R-1")
    await expect(page.locator(".uno-hint")).to_have_text("Play it or pass")
    await expect(notices(page)).to_have_text("Ann played red 1. You could not play and drew red 9.")
    await card(page, "green 2").click(force=True)
    await expect(page.get_by_role("alert")).to_have_text("Play the card that you drew, or pass.")
    await expect(pile(page)).to_contain_text("Pass")
    await pile(page).click()
    view = await ann.sees(lambda view: view["state"]["events"][-1]["type"] == "passed")
    assert view["state"]["counts"] == [2, 4]


async def test_a_misfit_says_why_and_a_challenge_names_its_colour(night, phones):
    with dealing(deal("R-1 B-1 B-2", "W-F G-3 B-4")):
        page, bo = await sit(night, phones, THREE[:2], challenge=True)
    await card(page, "blue 2").click(force=True)
    await expect(page.get_by_role("alert")).to_have_text("That card does not go on the top one.")
    await card(page, "red 1").click()
    await plays(bo, "B-F")
    for _ in ("before a reload", "after it"):
        await expect(notices(page)).to_have_text("A challenge wins if they held red.")
        await page.reload()
    for each in ("blue 1", "blue 2"):
        picture = card(page, each).locator(".uno-card")
        await expect(picture).to_have_css("filter", "brightness(0.68)")
    await card(page, "blue 2").click(force=True)
    await expect(page.get_by_role("alert")).to_contain_text("You owe 4 cards")


async def test_the_card_that_was_pressed_is_played_though_the_table_has_shifted(night, phones):
    with dealing(deal("R-1 R-2 R-3", 7)):
        page, bo = await sit(night, phones, THREE[:2])
    await expect(playable(page)).to_have_count(3)
    await card(page, "red 1").dispatch_event("pointerdown")
    await card(page, "red 2").dispatch_event("click", {"detail": 1})
    view = await bo.sees(lambda view: view["state"]["counts"][0] == 2)
    assert view["state"]["top"] == "R-1"


async def test_your_turn_skips_nine_moves_and_leaves_them_in_the_notices(night, phones):
    players = [f"P{seat}" for seat in range(1, 11)]
    with dealing(
        deal(*(f"R-{number} B-{number} G-{number}" for number in range(1, 10)), "R-0 Y-1")
    ):
        page, *others = await sit(night, phones, players, you=10, pace="normal")
    await expect(banner(page)).to_have_text("P1's turn")
    await hold_beats(page)
    for number, other in enumerate(others, 1):
        await plays(other, f"R-{number}")
    await expect(playable(page)).to_have_count(1)
    assert await banner(page).text_content() == "Your turn"
    await expect(notices(page)).to_have_text("P8 played red 8. P9 played red 9.+6")
    assert (await log(page))[1:] == [f"P{number} played red {number}." for number in range(1, 10)]
