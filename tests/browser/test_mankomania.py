import re

from playwright.async_api import expect

from gamenight.games.mankomania.state import shown_ms
from tests.browser.beats import assert_beats_agree, record_beats
from tests.browser.mankomania import HURRY_BEATS, OUTCOME, balance, button, settled
from tests.browser.phones import DESKTOP, assert_accessible, result

# A short match with a tie, a fork, the exchange, the auction and a race.
SEED = 801
SCENES = {"stock_moved": "Stock exchange", "lot_sold": "Auction", "raced": "Horse race"}
OUTCOME_WORDS = re.compile("rise|fall|sells for|wins? .*race")


async def make_move(page, stage):
    if stage == "stocks":
        await expect(button(page, "Take these shares")).to_be_disabled()
        for stock in ("Dry Oil", "Hard Steel", "Short Circuit"):  # The third replaces the first.
            await button(page, stock).click()
        await button(page, "Take these shares").click()
    elif stage == "path":
        await button(page, "Shortcut").click()
    elif stage == "lot":
        await button(page, "Bid 100,000").click()
    else:
        roll = button(page, "Roll again" if stage == "tiebreak" else "Roll the dice")
        await expect(roll).to_be_enabled()
        await expect(roll).to_be_focused()
        await page.keyboard.press("Enter")


async def test_two_people_play_to_the_result(night, phones):
    room = await night.create("mankomania", seats=2, options={"seed": SEED, "turn_seconds": 0})
    # A player's own turn cuts the beats before it. A spectator sees them all.
    watcher = await phones.open(f"/?room={room}", pace="normal", reduced_motion="reduce")
    await button(watcher, "Watch").click()
    await expect(watcher.locator("[data-phase]")).to_be_visible()
    ann = await phones.join(room, "Ann")
    bob = await phones.join(room, "W" * 24, viewport=DESKTOP)
    await expect(watcher.locator(".manko-tile")).to_have_count(69)
    await watcher.evaluate(HURRY_BEATS)
    await watcher.evaluate("(selector) => (holdAt = selector)", OUTCOME)
    await record_beats(watcher)
    table = night.server.hub.rooms[room].state.match.state
    seen = set()

    while not table.winners:
        stage, seat, told = table.stage, table.waiting_for[0], len(table.log)
        page, before = (ann, bob)[seat - 1], (table.turns, list(table.waiting_for))
        if stage not in seen:
            await expect(page.locator(".manko-dock button").first).to_be_visible()
            await assert_accessible(page)
            seen.add(stage)
        if table.turn:
            other = (bob, ann)[seat - 1]
            await expect(other.locator(".manko-dock button[aria-disabled=false]")).to_have_count(0)
        await make_move(page, stage)
        await night.eventually(lambda before=before: before != (table.turns, table.waiting_for))
        for event in table.log[told:]:
            if title := SCENES.get(event.__struct_config__.tag):
                scene = watcher.get_by_role("region", name=title)
                await expect(scene).to_have_attribute("data-settled", "true")
                await expect(watcher.locator(".room-ticker")).to_contain_text(OUTCOME_WORDS)
                if title not in seen:
                    await assert_accessible(watcher)
                    seen.add(title)
                await watcher.wait_for_function("() => held")
                await watcher.evaluate("resume()")
        await settled(watcher, night, room)

    assert seen == {"stocks", "duel", "tiebreak", "roll", "path", "lot", *SCENES.values()}
    for page in (ann, bob):
        await expect(result(page)).to_be_visible()
        await expect(page.locator(".manko-balance")).to_have_text(
            [balance(player.money) for player in table.players.values()]
        )
        await expect(page.locator("[aria-label='Hard Steel share']")).to_have_count(2)
    await expect(result(bob).get_by_role("listitem").first).to_contain_text(
        ("Ann", "W" * 24)[table.winners[0] - 1]
    )
    await assert_accessible(ann)
    walks = [event.fields for event in table.log if hasattr(event, "fields") and event.seat == 1]
    assert await watcher.evaluate("visited") == [1, *(field for walk in walks for field in walk)]
    await assert_beats_agree(watcher, ["Ann", "W" * 24], you=None)
    # The bots' waits and the estimates of a game's length rest on these times.
    assert await watcher.evaluate("shownMs") == sum(map(shown_ms, table.log))


async def test_the_host_picks_a_short_game_and_all_are_told_its_length_and_balance(night, phones):
    ann = await phones.open()
    await button(ann.get_by_role("region", name="Mankomania"), "New room").click()
    await expect(ann.get_by_label("Full 1,000,000 each. About 11 minutes for 4")).to_be_checked()
    await ann.get_by_label("Seats").select_option("3")
    await ann.get_by_label("Short 400,000 each. About 3 minutes for 3 players.").check()
    await button(ann, "Create room").click()
    await expect(ann.locator("[data-phase=waiting]")).to_contain_text("About 3 minutes for 3")

    (room,) = night.server.hub.rooms
    bob = await phones.join(room, "Bob")
    await expect(bob.get_by_text("400,000 each. About 3 minutes for 2 players.")).to_be_visible()
    await button(bob, "Rules").click()
    await expect(bob.get_by_role("dialog")).to_contain_text("You start with 400,000.")
    await button(ann, "Start now").click()
    await expect(ann.locator(".manko-balance")).to_have_text(["400,000"] * 2)
    await expect(ann.locator(".room-ticker")).to_contain_text("Everyone starts with 400,000.")
