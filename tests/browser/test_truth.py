"""What every table shares: who is acting, what was done for you, and why a tap does nothing."""

from playwright.async_api import expect

from tests.browser.beats import assert_beats_agree, record_beats
from tests.browser.phones import DESKTOP
from tests.browser.roaming import centre, stop_clock
from tests.browser.waiting import is_answered, shows, shows_a_match
from tests.rooms.helpers import move
from tests.support.programs import ROOT

CONNECT_FOUR = ROOT / "server/examples/connect_four.py"


def notices(page):
    return page.get_by_role("region", name="Since your last move")


def free_cells(page):
    return page.get_by_role("button", name=": empty", disabled=False)


async def against_bob(night, phones, game="tictactoe", pace="instant", **options):
    room = await night.create(game, options=options)
    ann = await phones.join(room, "Ann", pace=pace, viewport=DESKTOP)
    bob = await night.join(game, room, "Bob")
    await expect(ann.get_by_label("Status")).to_contain_text("Your turn")
    return ann, bob


async def reply(bob):
    await bob.sees(lambda view: view["legal"])
    await move([bob])


async def test_a_move_by_the_clock_stays_in_sight_through_a_reload_until_you_move(night, phones):
    ann, bob = await against_bob(night, phones, turn_seconds=10)
    await night.advance(10)
    await reply(bob)
    await expect(free_cells(ann)).to_have_count(7)
    await expect(notices(ann)).to_contain_text("Time ran out, so a bot moved for you. You took the")
    log = ann.get_by_role("log").locator("p")
    told = await log.all_inner_texts()
    assert told == [await notices(ann).inner_text(), told[1]]
    assert told[1].startswith("Bob took the")

    await ann.reload()
    await expect(log).to_have_text(told)
    await expect(notices(ann)).to_have_text(told[0])
    await free_cells(ann).first.click()
    await expect(notices(ann)).to_have_count(0)

    await night.advance(10)
    await expect(log.last).to_contain_text("Time ran out. Bob took the")
    await expect(notices(ann)).to_have_count(0)


async def test_banner_highlight_and_sentence_agree_through_a_round_of_tictactoe(night, phones):
    ann, bob = await against_bob(night, phones, pace="quick")
    await record_beats(ann)
    for place in ("middle left", "centre", "middle right"):
        await ann.get_by_role("button", name=f"{place}: empty", exact=True).click()
        await expect(ann.get_by_label("Status")).to_contain_text("Bob's turn")
        await reply(bob)
    await expect(ann.locator(".ttt .ttt-score")).to_contain_text("1 : 0")
    await expect(free_cells(ann)).to_have_count(8)
    beats = await assert_beats_agree(ann, ["Ann", "Bob"], you=1)
    assert [beat["actor"] for beat in beats] == [1]  # A mark is no beat for either player.


async def test_a_round_that_ends_on_your_turn_stays_in_sight_beside_the_new_board(night, phones):
    room = await night.create("tictactoe", bots=["smart"], options={"bot_delay": 0, "seed": 1})
    ann = await phones.join(room, "Ann", pace="normal")
    for free in (9, 7, 5):
        await expect(free_cells(ann)).to_have_count(free)
        await free_cells(ann).first.click()
    await expect(free_cells(ann)).to_have_count(9)
    await expect(ann.locator(".ttt-last .ttt-line")).to_be_attached()
    await expect(ann.locator(".ttt-note")).to_contain_text("Smart bot")
    await free_cells(ann).first.click()
    await expect(ann.locator(".ttt-last")).to_have_count(0)


async def test_a_tap_on_a_taken_cell_or_out_of_turn_says_so_while_that_is_true(night, phones):
    ann, bob = await against_bob(night, phones)
    await centre(ann).click()
    await is_answered(ann)
    await ann.get_by_role("button", name="bottom right").click(force=True)
    await expect(ann.get_by_role("alert")).to_have_text("It is not your turn.")
    await reply(bob)
    await expect(free_cells(ann)).to_have_count(7)
    assert await ann.get_by_role("alert").count() == 0
    await centre(ann).click(force=True)
    await expect(ann.get_by_role("alert")).to_have_text("That cell is not free.")


async def test_an_added_games_beat_belongs_to_its_player_and_delays_no_turn(serve, phones):
    night = phones.night = await serve(games=(CONNECT_FOUR,))
    ann, bob = await against_bob(night, phones, "connect4", pace="normal")
    watcher = await phones.open(f"/?room={bob.view['room']}", pace="normal")
    await watcher.get_by_role("button", name="Watch").click()
    await shows_a_match(watcher)
    await record_beats(watcher)
    await ann.clock.install()
    await stop_clock(ann)
    await ann.get_by_role("button", name="Drop 4").click()
    await expect(ann.get_by_label("Status")).to_contain_text("Bob's turn")
    await is_answered(ann)
    await ann.get_by_role("cell").nth(20).click()
    await expect(ann.get_by_role("alert")).to_have_text("It is not your turn.")
    await reply(bob)
    await shows(watcher, bob.view)
    beats = await assert_beats_agree(watcher, ["Ann", "Bob"], you=None)
    assert [beat["actor"] for beat in beats] == [1, 2]
    await ann.get_by_role("button", name="Drop 7").click()
    await bob.sees(lambda view: view["table"]["news"] == "Ann drops in column 7.")
