"""What the app shows of a party's accidents, and of who is looking on."""

from msgspec.structs import replace
from playwright.async_api import expect

from tests.browser.test_party import SMALL_PHONE, button, change_game, hosted, start
from tests.rooms.helpers import finish, sync, watch
from tests.rooms.test_accidents import EDITS, in_the_second_match, version
from tests.rooms.test_game_bugs import SMART, faulty


async def test_own_words_and_a_short_game_outlast_a_change_of_game(night, phones):
    room, ann, _ = await hosted(night, phones, "sketch", 0, words=["volcano", "glacier"])
    await change_game(ann, "Mankomania")
    await button(ann, "Options").click()
    await ann.get_by_role("radio", name="Short").check()
    await button(ann, "Save").click()
    rooms = night.server.hub.rooms
    await night.eventually(lambda: rooms[room].state.options.money < 1_000_000)
    await expect(ann.get_by_role("dialog")).to_have_count(0)
    await change_game(ann, "Relay Sketch")
    await expect(ann.locator(".party-next")).to_contain_text("2 own words")
    await change_game(ann, "Mankomania")
    assert rooms[room].state.options.money < 1_000_000


async def test_members_see_a_watcher_and_the_chat_outlasts_a_restart(night, phones):
    room, ann, (other,) = await hosted(night, phones, "tictactoe", 1)
    await watch(night, "tictactoe", room)
    await expect(ann.get_by_role("img", name="1 spectator or big screen")).to_be_in_viewport()
    await other.ok("room:chat", {"text": "Back in five"})
    await start(ann, [other])
    night.settings = replace(night.settings, port=night.server.port)
    await night.restart()
    await ann.reload()
    await ann.get_by_role("button", name="Chat and log").click()
    await expect(ann.get_by_role("dialog")).to_contain_text("Back in five")


async def test_the_replay_of_a_private_room_names_no_code(night, phones):
    room, players = await night.table("tictactoe", 2, private=True, options={"wins": 1})
    await sync(*players)
    await finish(players)
    page = await phones.open(f"/?match={players[0].view['match']}")
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".room-status b")).to_contain_text("wins")
    assert room not in await page.content()


async def test_a_stalled_room_says_why(serve, phones, tmp_path, caplog):
    store = {"data": tmp_path / "stalled"}
    room, _ = await in_the_second_match(serve, store, tmp_path)
    night = await serve(games=(version(tmp_path, EDITS["a renamed field"]),), **store)
    caplog.clear()
    page = await phones.join(room, "Di", base=night.url, viewport=SMALL_PHONE)
    await expect(page.get_by_text("It returns if the game’s file is mended")).to_be_visible()


async def test_the_table_is_told_of_a_bot_that_has_failed(serve, phones, tmp_path, caplog):
    file, _ = faulty(tmp_path, SMART, "True", "raise KeyError(7)")
    night = await serve(games=(file,))
    room = await night.create("connect4", bots=["smart"], options={"bot_delay": 0})
    page = await phones.join(room, "Ann", base=night.url, viewport=SMALL_PHONE)
    await page.get_by_role("button", name="Drop 1").first.click()
    await night.eventually(lambda: any(each.exc_info for each in caplog.records))
    await night.advance(1)
    await expect(page.get_by_text("so a stand-in moved for it")).to_be_in_viewport()
    caplog.clear()
