"""Phones as they are: a signal that goes silent, sleep, Back, reloads and double taps."""

import re
from datetime import datetime, timedelta

import msgspec
import pytest
from playwright.async_api import expect

from tests.browser.phones import assert_accessible
from tests.browser.sketching import BLACK, at, button, draw, paper, seen
from tests.rooms.helpers import png, sync
from tests.support.programs import ROOT
from tests.support.proxy import proxy_to

NOT_MADE = "The connection dropped, and your move was not made."
UNREACHABLE = "The server cannot be reached."
DRAWS_A_FITTING_CARD = 1  # a seed
HOSTED = {"start": "host"}

# A headless page is never hidden, and has no screen to keep on.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_LOCKS = """() => {
  window.locks = [];
  navigator.wakeLock.request = async () => {
    const lock = {held: true, release: async () => { lock.held = false; }};
    locks.push(lock);
    return lock;
  };
}"""
COUNT_SOCKETS = """
  window.sockets = 0;
  window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); sockets++; }
  };
"""


@pytest.fixture
async def night(serve):
    return await serve(games=(ROOT / "server/examples/connect_four.py",))


@pytest.fixture
async def signal(night):
    async with proxy_to(night.server.port) as proxy:
        yield proxy


@pytest.fixture
async def roaming(phones, signal):
    """Opens a page behind the proxy, with a clock that runs and that a test can push on."""

    async def open_page(room=None, press="Join", name="Ann"):
        page = await phones.open("/healthz", base=signal.url)
        await page.clock.install()
        await page.add_init_script(COUNT_SOCKETS)
        await page.goto(f"{signal.url}/?room={room}" if room else signal.url)
        await page.get_by_label("Your name").fill(name)
        if room:
            await button(page, press).click()
            await expect(inside(page)).to_be_visible()
        return page

    return open_page


def inside(page):
    return page.locator("[data-phase]")


def title(page):
    return page.get_by_role("heading", level=1)


def reconnecting(page):
    return page.get_by_text("Reconnecting")


def pending(page):
    return page.locator("[aria-busy=true]")


def centre(page):
    return page.get_by_role("button", name=re.compile("^centre:"))


def quick_match(page, game):
    return page.get_by_role("region", name=game).get_by_role("button", name="Quick match")


def room_of(page):
    return page.url.partition("room=")[2]


def people(view):
    return {each["name"]: each["online"] for each in view["people"]}


async def notices(page, seconds=5):
    await page.clock.run_for(seconds * 1000)
    await expect(reconnecting(page)).to_be_visible()


async def returns(page, signal):
    signal.come_back()
    await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(reconnecting(page)).to_have_count(0)


async def stop_clock(page):
    now = datetime.fromtimestamp(await page.evaluate("Date.now()") / 1000)
    await page.clock.pause_at(now + timedelta(seconds=10))


async def against_bo(night, roaming, game, **options):
    """The page has seat 1."""
    room = await night.create(game, seats=2, options=options)
    return await roaming(room), await night.join(game, room, "Bo")


async def follow(night, player):
    (moved,) = await player.next("room:moved")
    there = await night.connect(moved["game"])
    await there.ok("room:resume", {"token": moved["token"]})
    return there


async def hosted(night):
    room = await night.create("uno", options=HOSTED)
    return room, await night.join("uno", room, "Host", bench=True)


async def test_a_move_into_silence_shows_at_once_and_is_plainly_not_made(night, roaming, signal):
    page, bo = await against_bo(night, roaming, "tictactoe")
    await expect(centre(page)).to_be_enabled()
    await stop_clock(page)
    signal.go_silent()
    await centre(page).click()
    await expect(centre(page)).to_have_attribute("aria-busy", "true")
    await expect(centre(page).locator("svg")).to_have_css("opacity", "0.6")
    await notices(page)

    await returns(page, signal)
    await expect(page.get_by_role("alert")).to_have_text(NOT_MADE)
    await expect(pending(page)).to_have_count(0)
    signal.deliver_late()
    await night.eventually(lambda: len(night.server.hub.clients) == 2)
    await sync(bo)
    assert not any(bo.view["state"]["cells"])
    await centre(page).click()
    await bo.sees(lambda view: view["state"]["cells"][4])


async def test_a_move_whose_answer_is_lost_is_made_once(night, roaming, signal):
    page, bo = await against_bo(night, roaming, "uno", seed=6)
    pile = page.get_by_role("button", name=re.compile("in the pile"))
    await expect(pile).to_be_enabled()
    before = bo.view
    signal.go_silent(up=False)
    await pile.click()
    await expect(pile).to_have_attribute("aria-busy", "true")
    drawn = await bo.sees(lambda view: view["seq"] > before["seq"])
    await notices(page)
    await returns(page, signal)
    await expect(pending(page)).to_have_count(0)
    assert await page.get_by_role("alert").count() == 0
    await expect(page.get_by_role("region", name="Your hand").get_by_role("button")).to_have_count(
        8
    )
    await sync(bo)
    assert bo.view["state"] == drawn["state"]


async def test_a_move_that_the_clock_made_is_not_taken_for_your_own(night, roaming, signal):
    page, bo = await against_bo(night, roaming, "tictactoe")
    await expect(centre(page)).to_be_enabled()
    signal.go_silent()
    await centre(page).click()
    await night.advance(60)
    await bo.sees(lambda view: view["legal"])
    await notices(page)
    await returns(page, signal)
    await expect(page.get_by_role("alert")).to_have_text(NOT_MADE)


@pytest.mark.parametrize(
    ("game", "taps", "shown"),
    [
        ("connect4", ["[data-playable=true]"], "td"),
        ("mankomania", [".manko-ticker", ".manko-ticker", "text=Take these shares"], ".primary"),
        ("uno", [".uno-hand button:has-text('Wild')", "dialog .uno-picker button"], ".uno-card"),
    ],
)
async def test_a_tap_shows_at_once_at_every_table(night, roaming, signal, game, taps, shown):
    page, _ = await against_bo(night, roaming, game, seed=6)
    await expect(page).to_have_title(re.compile("Your turn"))
    await stop_clock(page)
    signal.go_silent()
    for selector in taps:
        await page.locator(selector).first.click()
    ringed = page.locator("[aria-busy=true], [aria-busy=true] > *").and_(page.locator(shown))
    await expect(ringed).to_have_css("outline-style", "dashed")


async def test_the_others_see_a_silent_phone_within_ten_seconds(night, roaming, signal):
    page, bo = await against_bo(night, roaming, "tictactoe")
    signal.go_silent()
    for _ in range(10):
        until = night.silence_clock.now() + 1
        while night.silence_clock.fire_next(until):
            pass
        for _ in range(2):  # Bo answers the server's ping meanwhile
            await sync(bo)
    await bo.sees(lambda view: not people(view)["Ann"])
    await notices(page)
    await returns(page, signal)
    await bo.sees(lambda view: people(view)["Ann"])


async def test_attempts_that_vanish_are_given_up_for_new_ones(night, roaming, signal):
    page, _ = await against_bo(night, roaming, "tictactoe")
    await stop_clock(page)
    signal.go_silent()
    await notices(page)
    before = await page.evaluate("sockets")
    await page.clock.run_for(30_000)
    assert 3 <= await page.evaluate("sockets") - before <= 5
    signal.come_back()
    await page.clock.run_for(5000)
    await page.clock.resume()
    await expect(reconnecting(page)).to_have_count(0)


async def test_a_hidden_page_keeps_its_connection_and_checks_it_on_waking(night, roaming, signal):
    page, _ = await against_bo(night, roaming, "tictactoe")
    await stop_clock(page)
    await page.evaluate(SET_HIDDEN, True)
    signal.go_silent()
    before = await page.evaluate("sockets")
    await page.clock.run_for(20_000)
    assert await page.evaluate("sockets") == before
    assert await reconnecting(page).count() == 0
    await page.evaluate(SET_HIDDEN, False)
    await notices(page)
    await returns(page, signal)


async def test_a_resume_that_arrives_late_does_not_turn_the_page_out(night, roaming, signal):
    page, bo = await against_bo(night, roaming, "tictactoe")
    signal.go_silent_at(b"room:resume")
    signal.cut()
    await night.eventually(lambda: signal.silent)
    await notices(page, seconds=7)
    await returns(page, signal)
    await bo.sees(lambda view: people(view)["Ann"])

    before = await page.evaluate("sockets")
    signal.deliver_late()
    await page.wait_for_function("(before) => sockets > before", arg=before)
    await centre(page).click()
    await bo.sees(lambda view: view["state"]["cells"][4])


async def sketching(night, roaming):
    """The page draws for team A, and Bo guesses."""
    room = await night.create("sketch", seats=4, options={"countdown": 0, "words": ["cat", "sun"]})
    page = await roaming(room, press="Join team A")
    bo = await night.join("sketch", room, "Bo", team="A")
    for name in ("Cy", "Di"):
        await night.join("sketch", room, name, team="B")
    await draw(page, (0.2, 0.5), (0.8, 0.5))
    return page, bo


async def test_a_picture_gets_longer_and_survives_a_drop(night, roaming, signal):
    page, bo = await sketching(night, roaming)
    signal.go_silent_at(b"ACANVAS")
    await button(page, "Hand on").click()
    await expect(button(page, "Hand on")).to_have_attribute("aria-busy", "true")
    await night.eventually(lambda: signal.silent)
    await page.clock.run_for(6000)
    assert await reconnecting(page).count() == 0
    await notices(page, seconds=10)

    await returns(page, signal)
    await expect(page.get_by_role("alert")).to_have_text(NOT_MADE)
    assert at(await seen(paper(page)), 0.5, 0.5) == BLACK
    await button(page, "Hand on").click()
    await bo.sees(lambda view: view["state"]["task"] == "guess")


async def test_handing_on_goes_on_after_its_first_half_lost_its_answer(night, roaming, signal):
    page, bo = await sketching(night, roaming)
    seq = bo.view["seq"]
    signal.go_silent(up=False)
    await button(page, "Hand on").click()
    await bo.sees(lambda view: view["seq"] > seq)
    await notices(page)
    await returns(page, signal)
    await bo.sees(lambda view: view["state"]["task"] == "guess")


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
    await expect(page.get_by_role("log")).to_contain_text("one")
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
    await button(page, "Leave the room").click()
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


@pytest.mark.parametrize("reload", [False, True])
async def test_leaving_with_no_network_is_done_when_it_is_back(night, roaming, signal, reload):
    room, host = await hosted(night)
    page = await roaming(room)
    signal.go_silent()
    if reload:
        await notices(page)
    await button(page, "Leave the room").click()
    await expect(quick_match(page, "UNO")).to_be_visible()
    await host.ok("room:switch", {"game": "tictactoe"})
    host = await follow(night, host)
    assert "Ann" in people(host.view)
    if reload:
        await page.goto("about:blank")
    signal.come_back()
    signal.cut()
    if reload:
        await page.goto(signal.url)
    await host.sees(lambda view: "Ann" not in people(view))
    await page.wait_for_function("() => localStorage['gamenight.leaving'] === '[]'")
    assert await page.evaluate("localStorage['gamenight.seats']") == "[]"


@pytest.mark.parametrize("name", ["Quick match", "Play now against bots"])
async def test_a_lobby_button_with_no_network_says_so_and_does_no_more(
    night, roaming, signal, name
):
    page = await roaming()
    await expect(page.get_by_text("None yet")).to_be_visible()
    signal.go_silent()
    await page.get_by_role("region", name="UNO").get_by_role("button", name=name).click()
    await expect(pending(page)).to_contain_text(name)
    await page.clock.run_for(6000)
    await expect(page.get_by_role("alert")).to_have_text(UNREACHABLE)
    await expect(pending(page)).to_have_count(0)
    await assert_accessible(page)

    signal.come_back()
    signal.deliver_late()
    await page.clock.run_for(20_000)
    await quick_match(page, "Tic-tac-toe").click()
    await expect(title(page)).to_have_text("Tic-tac-toe")
    _, listed = await night.get("/api/rooms")
    assert [each["game"] for each in listed["rooms"]] == ["tictactoe"]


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


async def double_tap(page, control, answered):
    """Two taps while the event is under way, and one more just after its answer."""
    await expect(control).to_be_enabled()
    await stop_clock(page)
    await control.evaluate(
        "(control) => { window.control = control; control.click(); control.click(); }"
    )
    await answered()
    await expect(pending(page)).to_have_count(0)
    await page.clock.run_for(200)
    await page.evaluate("control.click()")
    await expect(pending(page)).to_have_count(0)
    assert await page.get_by_role("alert").count() == 0
    await page.clock.resume()


async def test_a_double_tap_adds_one_bot(night, roaming):
    room = await night.create("uno", options=HOSTED)
    page, bo = await roaming(room), await night.join("uno", room, "Bo")

    def bots(view):
        return sum(seat["bot"] for seat in view["seats"])

    await double_tap(page, button(page, "Add a bot"), lambda: bo.sees(bots))
    await sync(bo)
    assert bots(bo.view) == 1
    await page.clock.run_for(300)
    await button(page, "Add a bot").click()
    await bo.sees(lambda view: bots(view) == 2)


async def test_a_double_tap_on_draw_does_not_pass(night, roaming):
    page, bo = await against_bo(night, roaming, "uno", seed=DRAWS_A_FITTING_CARD)
    pile = page.get_by_role("button", name=re.compile("in the pile"))
    await double_tap(page, pile, lambda: expect(page.get_by_text("8 cards").first).to_be_visible())
    await expect(pile).to_contain_text("Pass")
    await sync(bo)
    assert not bo.view["legal"]
    await pile.click()
    await bo.sees(lambda view: view["state"]["turn"] == 2)


async def test_a_double_tap_on_no_idea_is_one_answer(night, roaming):
    room = await night.create("sketch", seats=4, options={"countdown": 0})
    bo = await night.join("sketch", room, "Bo", team="A")
    page = await roaming(room, press="Join team A")
    for name in ("Cy", "Di"):
        await night.join("sketch", room, name, team="B")
    await bo.ok("send")
    await bo.ok("ACANVAS", len(png()), png())
    await double_tap(
        page, button(page, "No idea"), lambda: bo.sees(lambda view: view["state"]["answered"])
    )
    assert bo.view["state"]["answered"] == 1
