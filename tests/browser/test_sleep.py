"""Sleep, Back, reloads and second tabs all lead to your own place."""

import re

import msgspec
from playwright.async_api import expect

from tests.browser.roaming import (
    SET_HIDDEN,
    follow,
    hosted,
    inside,
    notices,
    people,
    quick_match,
    reconnecting,
    returns,
    room_of,
    stop_clock,
    title,
)
from tests.browser.sketching import button
from tests.rooms.helpers import sync

COUNT_LOCKS = """() => {
  window.locks = [];
  navigator.wakeLock.request = async () => {
    const lock = {held: true, release: async () => { lock.held = false; }};
    locks.push(lock);
    return lock;
  };
}"""


async def test_a_phone_that_slept_through_switches_finds_its_seat_and_chat(night, roaming, signal):
    room, host = await hosted(night)
    page = await roaming(room)
    said = page.get_by_role("log").locator("p", has_text="Host")
    await host.ok("room:chat", {"text": "one"})
    await host.ok("room:switch", {"game": "uno", "seats": 3})
    host = await follow(night, host)
    await expect(page.get_by_text("3 seats")).to_be_visible()
    await expect(said).to_have_text([re.compile("one")])

    signal.go_silent()
    await notices(page)
    for game in ("mankomania", "tictactoe"):
        await host.ok("room:switch", {"game": game})
        host = await follow(night, host)
    await host.ok("room:chat", {"text": "two"})
    await returns(page, signal)
    await expect(title(page)).to_have_text("Tic-tac-toe")
    await expect(said).to_have_text([re.compile("one"), re.compile("two")])
    await host.sees(lambda view: view["seats"][1] == {"name": "Ann", "bot": False, "online": True})
    assert room_of(page) == room


async def test_the_chat_and_a_spectator_outlast_a_restart(night, phones):
    room, host = await hosted(night)
    page, watcher = await phones.join(room, "Ann"), await phones.open(f"/?room={room}")
    await button(watcher, "Watch").click()
    await expect(inside(watcher)).to_be_visible()
    await host.ok("room:chat", {"text": "one"})
    for each in (page, watcher):
        await expect(each.get_by_role("log")).to_contain_text("one")
    night.settings = msgspec.structs.replace(night.settings, port=night.server.port)
    await night.restart()
    back = await night.connect("uno")
    await back.ok("room:resume", {"token": host.token})
    await back.ok("room:chat", {"text": "two"})
    await back.ok("room:switch", {"game": "tictactoe"})
    for each in (page, watcher):
        await expect(title(each)).to_have_text("Tic-tac-toe")
        await expect(each.get_by_role("log")).to_have_text(re.compile("one.*two"))


async def test_your_seats_leads_back_after_a_missed_switch(night, phones):
    room, host = await hosted(night)
    page = await phones.join(room, "Ann")
    await page.goto("about:blank")
    await host.sees(lambda view: not people(view)["Ann"])
    await host.ok("room:switch", {"game": "tictactoe"})
    host = await follow(night, host)
    await page.goto(night.url)
    await page.get_by_role("button", name="Return: Tic-tac-toe").click()
    await expect(title(page)).to_have_text("Tic-tac-toe")
    await host.sees(lambda view: view["seats"][1] == {"name": "Ann", "bot": False, "online": True})

    await page.go_back()
    await host.sees(lambda view: not people(view)["Ann"])
    await page.go_forward()
    await host.sees(lambda view: people(view) == {"Host": True, "Ann": True})


async def test_a_spectator_still_watches_after_a_missed_switch_or_a_reload(night, roaming, signal):
    room, host = await hosted(night)
    page = await roaming(room, press="Watch")
    signal.go_silent()
    await notices(page)
    await host.ok("room:switch", {"game": "tictactoe"})
    signal.deliver_late()
    await returns(page, signal)
    await expect(title(page)).to_have_text("Tic-tac-toe")
    await page.reload()
    await expect(page.get_by_text("You are watching")).to_be_visible()
    await button(page, "Back to the lobby").click()
    await page.go_back()
    await expect(button(page, "Join")).to_be_visible()


async def test_a_second_tab_at_the_door_gets_the_same_seat(night, phones):
    room, host = await hosted(night)
    first = await phones.open(f"/?room={room}")
    second = await first.context.new_page()
    await second.goto(first.url)
    await expect(button(second, "Join")).to_be_visible()
    for page in (first, second):
        await button(page, "Join").click()
        await expect(inside(page)).to_be_visible()
    await expect(button(first, "Play here instead")).to_be_visible()
    await sync(host)
    assert len(host.view["people"]) == 2


async def test_a_hidden_tab_does_not_take_the_seat_back(night, roaming, signal):
    room, _ = await hosted(night)
    first = await roaming(room)
    await first.evaluate(SET_HIDDEN, True)
    asleep = [each for each in signal.connections if each.websocket]
    for connection in asleep:
        connection.down.clear()
    second = await first.context.new_page()
    await second.goto(first.url)
    await expect(inside(second)).to_be_visible()

    before = await first.evaluate("sockets")
    signal.cut(asleep)
    await expect(reconnecting(first)).to_be_visible()
    await first.clock.run_for(2000)
    assert await first.evaluate("sockets") == before
    await first.evaluate(SET_HIDDEN, False)
    await expect(reconnecting(first)).to_have_count(0)


async def test_quick_match_after_back_is_your_own_seat_and_leaves_no_ghost(night, phones):
    page = await phones.open()
    await quick_match(page, "UNO").click()
    await expect(inside(page)).to_be_visible()
    room = room_of(page)
    bo = await night.join("uno", None, "Bo")
    await page.go_back()
    await bo.sees(lambda view: list(people(view).values()) == [False, True])
    await quick_match(page, "UNO").click()
    await bo.sees(lambda view: list(people(view).values()) == [True, True])
    await expect(inside(page)).to_be_visible()
    assert room_of(page) == room

    await page.go_back()
    await quick_match(page, "Tic-tac-toe").click()
    await expect(title(page)).to_have_text("Tic-tac-toe")
    await bo.sees(lambda view: people(view) == {"Bo": True})


async def test_back_before_the_room_is_painted_still_goes_out_of_it(night, roaming):
    page = await roaming()
    await stop_clock(page)  # and with it the effects that wait for a frame
    await quick_match(page, "UNO").click()
    await expect(inside(page)).to_be_visible()
    bo = await night.join("uno", None, "Bo")
    await page.go_back()
    await bo.sees(lambda view: people(view) == {"Ann": False, "Bo": True})


async def test_the_screen_stays_awake_during_a_match(night, phones):
    room = await night.create("tictactoe")
    page = await phones.join(room, "Ann")
    await page.evaluate(COUNT_LOCKS)
    bo = await night.join("tictactoe", room, "Bo")

    async def locks(held):
        await page.wait_for_function("(is) => locks.map((l) => +l.held).join('') === is", arg=held)

    await locks("1")
    for hidden in (True, False):
        await page.evaluate(SET_HIDDEN, hidden)
    await locks("01")
    await bo.ok("room:leave")
    await locks("00")
