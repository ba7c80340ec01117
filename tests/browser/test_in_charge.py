"""The host is in charge of the evening, and the door says what holds."""

from playwright.async_api import expect

from gamenight.settings import Limits
from tests.browser.parties import TELEVISION
from tests.browser.phones import assert_accessible, result
from tests.browser.roaming import inside, notices, people, quick_match, returns, room_of, title
from tests.browser.test_party import (
    SMALL_PHONE,
    button,
    hosted,
    let_time_pass,
    manage,
    pass_over,
    region,
    start,
    votes,
)
from tests.browser.waiting import shows_a_match
from tests.rooms.helpers import arrive, follow, names, party, play_a_match, resume, sync

COLOURS = "all => all.map((each) => getComputedStyle(each).backgroundColor)"
KEEPS_AWAKE = """() => {
  const { paused, readyState, muted, srcObject } = document.querySelector("video") ?? {};
  return !paused && readyState >= 2 && muted && srcObject.getAudioTracks().length === 0;
}"""


def sheet(page):
    return page.get_by_role("dialog").last


def told(page, text):
    return page.get_by_role("alert").filter(has_text=text)


async def rename(page, to):
    await sheet(page).get_by_role("textbox").fill(to)
    await page.keyboard.press("Enter")


async def test_the_host_renames_pauses_removes_a_bot_and_ends_the_match(night, phones):
    room, ann, (bo,) = await hosted(night, phones, "uno", 1, seats=4, turn_seconds=0)
    screen = await phones.open(f"/?screen={room}", viewport=TELEVISION)
    await button(ann, "Add a bot").click()
    await button(ann, "Change name").click()
    await rename(ann, "p1")
    await expect(told(ann, "already called p1")).to_be_visible()
    await rename(ann, "Anna")
    await expect(ann.get_by_role("dialog")).to_have_count(0)

    # The back arrow keeps the place and the role, also in a locked room.
    await button(ann, "People and scores").click()
    await button(ann, "Lock room").click()
    await button(ann, "Leave the room").click()
    await expect(sheet(ann)).to_contain_text("locked, so you cannot come back")
    await button(ann, "Stay").click()
    await button(ann, "Close").click()
    await button(ann, "Back to the lobby").click()
    await bo.sees(lambda view: people(view) == {"Anna": False, "P1": True})
    await expect(ann.get_by_label("Your name")).to_have_value("Anna")
    await ann.get_by_role("button", name="Return: UNO").click()
    await start(ann, [bo])

    await button(ann, "Settings").click()
    await button(ann, "Pause").click()
    await bo.sees(lambda view: view["paused"])
    await button(ann, "People and scores").click()
    await manage(ann, "P1")
    await button(sheet(ann), "Change name").click()
    await rename(ann, "Bo")
    await button(ann, "Remove Smart bot 1").click()
    await button(ann, "Remove").click()
    await expect(region(ann, "At the table")).to_contain_text("Smart bot 1 left")
    await assert_accessible(ann)
    await button(ann, "Play on").click()
    view = await bo.sees(lambda view: not view["paused"])
    assert list(people(view)) == ["Anna", "Bo"]

    await button(ann, "People and scores").click()
    await button(ann, "End match…").click()
    await expect(sheet(ann)).to_contain_text("nobody wins")
    assert (await sync(bo))["phase"] == "playing"
    await button(ann, "End match").click()
    for ended in (result(ann), region(screen, "Result")):
        await expect(ended).to_contain_text("Ended by the host")
    await expect(result(ann).locator(".ui-avatar.offline")).to_have_count(0)
    await button(ann, "Scoreboard").click()
    await expect(region(ann, "Matches")).to_contain_text("UNO Ended by the host")
    await ann.goto(f"{night.url}/?match={bo.view['match']}")
    await ann.get_by_role("slider").press("End")
    await expect(ann.locator(".room-status b")).to_have_text("Ended by the host")


async def test_a_place_moves_to_another_device(night, phones, roaming, signal):
    room, ann, _ = await hosted(night, phones, "tictactoe", 0)
    old = await phones.join(room, "Bo")
    new = await roaming(name="bo")
    await new.goto(f"{signal.url}/?room={room}")
    await button(new, "Join").click()
    await expect(new.get_by_text("Your name shows up once that is offline")).to_be_visible()
    await old.goto("about:blank")
    await button(new, "That's me").click()
    question = region(ann, "Request for a place")
    await expect(question).to_contain_text("Bo Let in on a new device?")
    await assert_accessible(ann)
    await button(question, "No").click()
    await expect(told(new, "You were not given that place.")).to_be_visible()
    await button(new, "That's me").click()
    await expect(question).to_be_visible()
    await night.advance(300)
    await expect(told(new, "Nobody has answered in time.")).to_be_visible()

    # The door of a locked room. The claim outlasts a drop and a change of game.
    await button(ann, "People and scores").click()
    await button(ann, "Lock room").click()
    await button(ann, "Close").click()
    await expect(new.get_by_text("The room is locked")).to_be_visible()
    await expect(button(new, "Join")).to_have_count(0)
    await assert_accessible(new)
    await button(new, "That's me").click()
    await expect(question).to_be_visible()
    signal.go_silent()
    await notices(new)
    idle = [each for each in signal.connections if not each.websocket]
    await returns(new, signal)
    signal.cut(idle)  # or UNO's table would first be asked for on each of them, for 6 s
    await button(ann, "Change game").click()
    await sheet(ann).get_by_role("button", name="UNO").click()
    await expect(title(ann)).to_have_text("UNO")
    await expect(question).to_be_visible()
    await button(ann, "Later").click()
    await button(ann, "People and scores").click()
    await expect(sheet(ann)).to_contain_text("Let in on a new device?")
    await button(ann, "Close").click()
    await ann.reload()
    await button(ann, "Start now").click()
    await button(ann, "Start anyway").click()
    await shows_a_match(ann)
    asked, table = [await each.bounding_box() for each in (question, ann.locator(".room-top"))]
    assert asked["y"] + asked["height"] <= table["y"]

    await button(question, "Yes").click()
    await shows_a_match(new)
    await expect(new.locator(".uno-hand button")).to_have_count(7)
    await expect(told(ann, "Bo’s place has moved to another device.")).to_be_visible()
    await old.goto(f"{night.url}/?room={room}")
    await expect(title(old)).to_have_text("Your place has moved to another device.")


async def test_guests_are_told_of_an_absent_host_and_asked_from_the_bench(night, phones):
    room, (host, other) = await party(night, "tictactoe", 2)
    page = await phones.join(room, "Cy", viewport=SMALL_PHONE)
    await night.advance(30)
    await let_time_pass(page, 30)
    await night.drop(host)
    await expect(region(page, "Next step")).to_contain_text("P1, the host, is not here")
    await expect(pass_over(page)).to_have_count(0)
    await night.advance(45)
    await expect(region(page, "Next step")).to_contain_text("P2 stands in as host until P1 is back")
    host = await resume(night, "tictactoe", host.token)
    await expect(told(page, "P1 is back, and is host again.")).to_be_visible()

    await play_a_match([host, other])
    await expect(result(page)).to_contain_text("Say yes to get your seat.")
    # Anybody may give the host's place, from behind a dialog too.
    await night.drop(host)
    host = await night.connect("tictactoe")
    await host.ok("room:claim", {"room": room, "name": "P1"})
    await button(region(result(page), "Request for a place"), "Yes").click()
    await host.sees(lambda view: view["you"] == 1)
    await button(page, "Close").click()
    for each in (host, other):
        await each.ok("room:rematch")
    await expect(votes(page)).to_contain_text("Waiting for Cy. It soon starts without them.")
    await button(page, "Yes").click()
    assert "Cy" in names(await other.sees(lambda view: view["phase"] == "playing"))


async def test_two_waiting_strangers_meet_in_the_room_with_an_invitation_out(
    night, phones, roaming
):
    async def wait_in_a_room(name):
        page = await roaming(name=name)
        await quick_match(page, "Tic-tac-toe").click()
        await expect(inside(page)).to_be_visible()
        return page

    async def fall_asleep(page):
        room = night.server.hub.rooms[room_of(page)]
        await page.goto("about:blank")
        await night.eventually(lambda: not room.presence.online)
        await night.advance(30)

    ann = await wait_in_a_room("Ann")
    first = ann.url
    await fall_asleep(ann)
    bo = await wait_in_a_room("Bo")
    second = room_of(bo)
    await button(bo, "Invite your friends").click()
    await expect(bo.get_by_role("img", name="QR code")).to_be_visible()
    await ann.goto(first)
    await expect(inside(ann)).to_be_visible()
    # Bo's room is the newer, so it is he who would go over if he had invited nobody.
    await bo.clock.run_for(3000)
    while room_of(ann) != second:
        await ann.clock.run_for(1000)
    for page in (ann, bo):
        await shows_a_match(page)
        assert room_of(page) == second


async def test_a_spectator_joins_and_somebody_removed_while_offline_is_told(night, phones):
    room, (host, _) = await party(night, "uno", 2)
    await host.ok("room:start")
    page = await phones.open(f"/?room={room}")
    await button(page, "Watch").click()
    await shows_a_match(page)
    await button(page, "Join").click()
    await page.get_by_label("Your name").fill("Cy")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("You are on the bench")).to_be_visible()
    await page.goto("about:blank")
    await host.sees(lambda view: people(view).get("Cy") is False)
    await host.ok("room:kick", {"name": "Cy"})
    await page.goto(f"{night.url}/?room={room}")
    await expect(title(page)).to_have_text("The host has removed you from this room.")


async def test_a_remote_gets_from_a_full_rooms_code_to_its_big_screen(serve, phones):
    night = phones.night = await serve(limits=Limits(people=3))
    room, (winner, loser) = await party(night, "tictactoe", 2)
    await play_a_match([winner, loser])
    await winner.ok("room:leave")
    others = [await arrive(night, "tictactoe", room, name) for name in ("Cy", "Di")]
    await loser.ok("room:switch", {"game": "uno"})
    await (await follow(night, [loser, *others]))[0].ok("room:start")

    screen = await phones.open(viewport=TELEVISION)
    await expect(screen.get_by_label("Room code")).to_be_visible()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", *room, "ArrowDown", "Enter"):
        await screen.keyboard.press(key)
    await expect(screen.get_by_text("The room is full, and so is its bench.")).to_be_visible()
    await expect(button(screen, "Join")).to_have_count(0)
    for key in ("ArrowDown", "ArrowRight", "ArrowDown", "ArrowUp"):
        await screen.keyboard.press(key)
    await expect(button(screen, "This is the big screen")).to_be_focused()
    await screen.keyboard.press("Enter")

    scores = screen.get_by_role("table", name="Scoreboard")
    await expect(scores.locator("bdi")).to_have_text(["P2", "Cy", "Di", "P1"])
    seats = screen.locator(".uno-seat")
    await expect(seats).to_contain_text(["P2", "Cy", "Di"])
    at_table = await seats.locator(".ui-avatar").evaluate_all(COLOURS)
    assert (await scores.locator(".ui-avatar").evaluate_all(COLOURS))[:3] == at_table


async def test_bots_are_told_apart_in_german_and_a_lan_address_keeps_the_screen_on(serve, phones):
    night = phones.night = await serve(public_url="http://lan.test")
    phones.language = "de"
    bots, options = ["random"] * 2 + ["smart"] * 6, {"seed": 1, "turn_seconds": 0}
    room = await night.create("uno", seats=9, bots=bots, options=options)
    lan = night.url.replace("127.0.0.1", "lan.test")
    page = await phones.join(room, "Smart bot 9", base=lan, viewport=SMALL_PHONE)
    shown = ["1 · Zufall", "2 · Zufall", "1 · Schlau", "2 · Schlau"]
    shown += [f"Bot {number}" for number in range(3, 7)]
    await expect(page.locator(".uno-seat b")).to_contain_text(shown)
    assert not await page.evaluate("isSecureContext")
    await page.wait_for_function(KEEPS_AWAKE)

    for tap in ("room.openParty", "room.endFirst", "room.end"):
        await button(page, phones.text(tap)).click()
    await expect(result(page)).to_contain_text("Schlaubot 6")
    await expect(page.locator("video")).to_have_count(0)
    await page.goto(lan + await result(page).get_by_role("link").first.get_attribute("href"))
    seen_by = ["Smart bot 9", "Zufallsbot 1", "Zufallsbot 2", "Schlaubot 1"]
    await expect(page.get_by_role("option")).to_contain_text(seen_by)
