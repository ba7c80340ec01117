"""An evening in one room: the waiting room, the bench, votes, scores and keeping order."""

import re

from playwright.async_api import expect

from tests.browser.phones import assert_accessible, result
from tests.browser.waiting import shows_a_match
from tests.rooms.helpers import arrive, finish, follow, members, move, names, party, png, sync

SMALL_PHONE = {"width": 360, "height": 560}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def votes(page):
    return page.get_by_role("status", name="Votes")


def pass_over(page):
    return page.get_by_role("button", name="Pass over")


async def hosted(night, phones, game, extras, seats=None, **options):
    """Ann's page is host, and `extras` plain clients have come after her."""
    own = {"sketch": {"countdown": 0}, "tictactoe": {"wins": 1}}.get(game, {})
    options = {"seed": 1, "start": "host", **own, **options}
    room = await night.create(game, seats=seats, options=options)
    ann = await phones.join(room, "Ann", "A" if game == "sketch" else None, viewport=SMALL_PHONE)
    others = [await arrive(night, game, room, f"P{n + 1}") for n in range(extras)]
    return room, ann, others


async def start(page, others):
    await button(page, "Start now").click()
    for each in others:
        await each.sees(lambda view: view["phase"] == "playing")
    await shows_a_match(page)


async def change_game(page, title):
    await button(page, "Change game").click()
    await page.get_by_role("dialog").get_by_role("button", name=title).click()
    await expect(page.get_by_role("heading", level=1)).to_have_text(title)


async def manage(page, name, *taps):
    for tap in (f"Manage {name}", *taps):
        await page.get_by_role("dialog").get_by_role("button", name=tap, exact=True).click()


async def let_time_pass(page, seconds):
    """On the page's stopwatch only: its timers, and so its connection, go on as they were."""
    await page.evaluate(
        """ms => {
            const now = performance.now.bind(performance);
            performance.now = () => now() + ms;
        }""",
        seconds * 1000,
    )


async def test_a_game_night_keeps_its_link_through_a_change_of_game(night, phones):
    ann = await phones.open(viewport=SMALL_PHONE)
    await ann.get_by_label("Your name").fill("Ann")
    await ann.get_by_role("button", name="Start a game night").click()
    await expect(ann.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    await expect(button(ann, "Start now")).to_be_in_viewport(ratio=1)
    link = await ann.get_by_label("Invite link", exact=True).input_value()
    room = link.split("=")[1]
    await expect(ann.get_by_role("link", name="Big screen")).to_have_attribute(
        "href", link.replace("room=", "screen=")
    )
    assert (await night.get("/api/rooms"))[1]["rooms"] == []

    others = [await arrive(night, "uno", room, "Bo")]
    await change_game(ann, "Tic-tac-toe")
    (bo,) = await follow(night, others)
    await night.advance(20)
    assert (await sync(bo))["phase"] == "waiting"

    cy = await phones.open(f"/?room={room}", viewport=SMALL_PHONE)
    await expect(cy.get_by_text("you wait on the bench")).to_be_visible()
    await assert_accessible(cy)
    await cy.get_by_label("Your name").fill("Cy")
    await button(cy, "Join").click()
    await expect(region(cy, "Next step")).to_contain_text("Waiting for Ann to start")
    await expect(region(cy, "Next step")).to_contain_text("on the bench, 1st in line")
    await assert_accessible(cy)

    await button(ann, "Change game").click()
    await expect(ann.locator(".party-games button")).to_contain_text(
        ["Everyone plays"] * 6 + ["2 play, 1 waits"]
    )
    await assert_accessible(ann)
    await button(ann, "Close").click()
    await start(ann, [bo])
    await expect(cy.get_by_text("You are on the bench, and play next.")).to_be_visible()
    await cy.get_by_role("button", name="Chat and log").click()
    await cy.get_by_role("dialog").get_by_label("Message").fill("Go, Bo")
    await cy.keyboard.press("Enter")
    assert (await bo.next("room:chat"))[0]["text"] == "Go, Bo"


async def test_the_host_is_still_host_after_65_seconds_in_another_app(night, phones):
    _, ann, (other,) = await hosted(night, phones, "uno", 1)
    link = ann.url
    await ann.goto("about:blank")
    await other.sees(lambda view: not view["people"][0]["online"])
    await night.advance(65)
    await ann.goto(link)
    await expect(ann.get_by_role("list", name="Seats")).to_contain_text("Ann you · host")
    await expect(button(ann, "Start now")).to_be_enabled()


async def test_no_clock_carries_over_and_can_be_changed(night, phones):
    _, ann, _ = await hosted(night, phones, "tictactoe", 0, turn_seconds=0)
    await change_game(ann, "UNO")
    await expect(ann.get_by_text("Classic · 10 seats · no turn clock")).to_be_visible()
    await button(ann, "Options").click()
    await expect(ann.get_by_label("Seconds a turn")).to_have_value("0")
    await ann.get_by_label("Seconds a turn").fill("20")
    await ann.get_by_role("combobox", name="Seats").select_option("3")
    await assert_accessible(ann)
    await button(ann, "Save").click()
    await expect(ann.get_by_text("3 seats · 20 s a turn")).to_be_visible()
    await expect(ann.get_by_role("dialog")).to_have_count(0)


async def test_a_newcomer_in_the_winners_seat_has_won_nothing(night, phones):
    room, (winner, loser) = await party(night, "tictactoe", 2)
    await winner.ok("room:chat", {"text": "Good luck"})
    await winner.ok("room:start")
    await sync(winner, loser)
    await finish([winner, loser])
    await winner.ok("room:leave")
    page = await phones.join(room, "Newcomer")
    await loser.sees(lambda view: view["seats"][0]["name"] == "Newcomer")

    await expect(result(page).locator(".room-winner h3")).to_have_text("P1 wins")
    await expect(result(page).locator(".ttt-side b")).to_have_text(["P1", "P2"])
    await expect(page.locator(".room-said .ui-avatar")).to_have_text("P")
    await button(page, "Scoreboard").click()
    await expect(page.get_by_role("table", name="Scoreboard").locator("tbody tr")).to_have_text(
        [re.compile(row) for row in ("P1left11$", "P210$", "Newcomeryou00$")]
    )
    await expect(region(page, "Matches")).to_contain_text("Tic-tac-toe P1 won")
    await expect(region(page, "Matches").get_by_role("link")).to_have_attribute(
        "href", f"/?match={loser.view['match']}"
    )
    await assert_accessible(page)


async def test_a_gallery_keeps_the_name_of_a_drawer_who_has_left(night, phones):
    room, people = await party(night, "sketch", 4, seats=4)
    await people[0].ok("room:start")
    await sync(*people)
    drawer = next(each for each in people if each.view["legal"])
    team, name, picture = drawer.view["state"]["team"], drawer.party["you"], png()
    await drawer.ok("send")
    await drawer.ok(f"{team}CANVAS", len(picture), picture)
    await sync(*people)
    guesser = next(each for each in people if each.view["state"].get("task") == "guess")
    await guesser.ok(f"{team}answer", "moon")
    await night.advance(100)
    await drawer.ok("room:leave")

    page = await phones.join(room, "Newcomer")
    await expect(result(page).get_by_role("img", name=f"drawn by {name}")).to_be_visible()
    await expect(page.get_by_role("img", name="drawn by Newcomer")).to_have_count(0)


async def test_everyone_sees_each_vote_and_the_willing_play_on(night, phones):
    _, ann, others = await hosted(night, phones, "sketch", 5)
    await start(ann, others)
    await night.advance(100)
    await button(ann, "Yes").click()
    await expect(votes(ann)).to_contain_text("Yes: Ann")
    await others[0].ok("room:rematch")
    await expect(votes(ann)).to_contain_text("Yes: Ann, P1")
    await button(ann, "Close").click()
    await others[1].ok("room:decline")
    await expect(votes(ann)).to_contain_text("No: P2")
    await expect(votes(ann)).to_be_in_viewport()
    await assert_accessible(ann)

    await ann.reload()
    await expect(button(ann, "Yes")).to_have_attribute("aria-pressed", "true")
    await expect(votes(ann)).to_contain_text("No: P2")
    await expect(votes(ann)).to_contain_text("Waiting for P3, P4, and P5.")
    await expect(result(ann)).to_contain_text("Playing next: Ann, P1, P3, P4, and P5.")
    await assert_accessible(ann)
    for each in others[2:]:
        await each.ok("room:rematch")
    await shows_a_match(ann)
    assert (await sync(others[1]))["you"] is None


async def test_a_reload_is_no_vote_and_the_host_can_start_without_waiting(night, phones):
    _, ann, (other, waiting) = await hosted(night, phones, "tictactoe", 2)
    await start(ann, [other, waiting])
    await other.ok("room:leave")
    await expect(button(ann, "Start now")).to_be_disabled()
    await waiting.ok("room:rematch")
    await ann.reload()
    await expect(votes(ann)).to_contain_text("Waiting for Ann.")
    assert (await sync(waiting))["phase"] == "over"
    await start(ann, [waiting])


async def test_the_host_starts_with_the_willing(night, phones):
    room, ann, (willing, silent) = await hosted(night, phones, "uno", 2)
    await start(ann, [willing, silent])
    while (await sync(willing))["phase"] == "playing":
        await night.advance(300)
    await button(ann, "I'm back").click()
    # Whoever is back first is host.
    await expect(button(ann, "I'm back")).to_have_count(0)
    await silent.ok("room:back")
    assert (await arrive(night, "uno", room, "Cy")).view["you"] is None
    await willing.ok("room:rematch")
    await expect(votes(ann)).to_contain_text("Yes: P1")
    await button(ann, "Start now").click()
    await expect(ann.get_by_role("dialog").last).to_contain_text("P2 and Cy have not said yes")
    await button(ann, "Play without them").click()
    view = await willing.sees(lambda view: view["phase"] == "playing")
    assert names(view) == ["Ann", "P1"]
    assert members(willing, "sitting_out") == []


async def test_a_no_stays_a_no_after_a_reload(night, phones):
    _, ann, (other,) = await hosted(night, phones, "tictactoe", 1, turn_seconds=1)
    await start(ann, [other])
    await night.advance(200)
    await button(ann, "No").click()
    await expect(votes(ann)).to_contain_text("No: Ann")
    await ann.reload()
    await expect(button(ann, "No")).to_have_attribute("aria-pressed", "true")
    await other.ok("room:rematch")
    await expect(region(ann, "Next step")).to_contain_text("on the bench, sitting out")
    await button(ann, "Count me in").click()
    await expect(region(ann, "Next step")).to_contain_text("Ready when you are")


async def test_an_empty_name_makes_no_room(night, phones):
    page = await phones.open()
    await page.get_by_label("Your name").fill("")
    await region(page, "UNO").get_by_role("button", name="New room").click()
    await button(page, "Create room").click()
    await expect(page.get_by_role("alert")).to_contain_text("name")
    assert not night.server.hub.rooms


async def test_starting_with_somebody_absent_is_the_hosts_choice(night, phones):
    room, ann, (absent,) = await hosted(night, phones, "uno", 1, seats=3)
    await night.drop(absent)
    friend = await arrive(night, "uno", room, "Cy")
    await expect(region(ann, "Next step")).to_contain_text("P1 is offline")
    await button(ann, "Start now").click()
    await expect(ann.get_by_role("dialog")).to_contain_text("P1 is not here")
    await assert_accessible(ann)
    assert (await sync(friend))["phase"] == "waiting"
    await button(ann, "Start anyway").click()
    await friend.sees(lambda view: view["phase"] == "playing")


async def test_the_host_can_sit_the_absent_out(night, phones):
    _, ann, (absent, waiting) = await hosted(night, phones, "tictactoe", 2)
    await night.drop(absent)
    await expect(region(ann, "Next step")).to_contain_text("P1 is offline")
    await button(ann, "Start now").click()
    await button(ann, "Sit them out").click()
    await expect(region(ann, "Bench")).to_contain_text("P1 offline · sitting out")
    await start(ann, [waiting])
    assert waiting.view["you"]


async def test_an_idle_player_is_away_until_they_say_that_they_are_back(night, phones):
    _, ann, (other,) = await hosted(night, phones, "tictactoe", 1, wins=3)
    await start(ann, [other])
    await night.advance(60)
    await sync(other)
    await move([other])
    await night.advance(60)
    await expect(ann.get_by_text("Moves are being made for you")).to_be_in_viewport()
    await assert_accessible(ann)
    await button(ann, "I'm back").click()
    await expect(region(ann, "Status")).to_be_visible()
    await sync(other)
    assert members(other, "away") == []


async def test_a_team_mate_passes_over_an_idle_drawer(night, phones):
    room, people = await party(night, "sketch", 5)
    page = await phones.join(room, "Flo", "B", viewport=SMALL_PHONE)
    await people[0].ok("room:start")
    await expect(region(page, "Status")).to_contain_text("P2 is drawing")
    await expect(pass_over(page)).to_have_count(0)
    await let_time_pass(page, 15)
    await expect(button(page, "Pass over P2")).to_be_in_viewport(ratio=0.9)
    await assert_accessible(page)
    await button(page, "Pass over P2").click()
    await expect(region(page, "Status")).to_contain_text("P4 is drawing")


async def test_anybody_passes_over_a_missing_vote(night, phones):
    room, (host, other) = await party(night, "tictactoe", 2)
    page = await phones.join(room, "Cy")
    await host.ok("room:start")
    await sync(host, other)
    await finish([host, other])
    await host.ok("room:rematch")
    await button(page, "Yes").click()
    await expect(votes(page)).to_contain_text("Waiting for P2.")
    await night.advance(30)
    await let_time_pass(page, 30)
    await button(page, "Pass over P2").click()
    await shows_a_match(page)


async def test_a_removed_player_stays_out_until_the_host_allows_them_back(night, phones):
    room, ann, (other,) = await hosted(night, phones, "uno", 1)
    bo = await phones.join(room, "Bo")
    await start(ann, [other])
    await button(ann, "People and scores").click()
    await assert_accessible(ann)
    await manage(ann, "Bo", "Remove…", "Remove")
    await expect(bo.get_by_role("heading", name="removed you")).to_be_visible()

    await bo.goto(f"{night.url}/?room={room}")
    await bo.get_by_label("Your name").fill("Not Bo")
    await button(bo, "Join").click()
    await expect(bo.get_by_role("alert")).to_contain_text("removed you")
    await button(ann, "Allow back").click()
    await expect(region(ann, "Removed")).to_have_count(0)
    await button(bo, "Join").click()
    await expect(bo.get_by_text("You are on the bench")).to_be_visible()


async def test_the_host_mutes_locks_sits_out_and_hands_over(night, phones):
    room, ann, (other, last) = await hosted(night, phones, "tictactoe", 2)
    await button(ann, "People and scores").click()
    await button(ann, "Lock room").click()
    await expect(ann.get_by_role("dialog")).to_contain_text("The room is locked")
    late = await night.connect("tictactoe")
    assert (
        await late.refused("room:join", {"room": room, "name": "Di", "bench": True}) == "room_full"
    )
    await manage(ann, "P1", "Mute")
    await expect(region(ann, "At the table")).to_contain_text("P1 muted")
    assert await other.refused("room:chat", {"text": "hi"}) == "chat_blocked"
    await manage(ann, "P1", "Sit them out")
    await expect(region(ann, "At the table")).to_contain_text("P2")
    await manage(ann, "P2", "Make them host")
    await expect(ann.get_by_role("button", name="Manage")).to_have_count(0)
    await last.ok("room:mute", {"name": "Ann"})
    await expect(ann.get_by_placeholder("The host has muted you")).to_be_disabled()


async def test_leaving_is_said_and_so_is_its_cost(night, phones):
    _, ann, (other,) = await hosted(night, phones, "tictactoe", 1, wins=3)
    await start(ann, [other])
    await button(ann, "Settings").click()
    await button(ann, "Leave the room").click()
    await expect(ann.get_by_role("dialog").last).to_contain_text("Your opponent wins at once")
    await button(ann, "Stay").click()
    await button(ann, "Close").click()
    for mine, theirs in ((0, 3), (1, 4), (8, 5)):
        await ann.locator(".ttt-board button").nth(mine).click()
        view = await other.sees(lambda view: view["legal"])
        cells = [each["cell"] for each in view["state"]["legal"]]
        await other.ok(*view["legal"][cells.index(theirs)])
    await other.ok("room:leave")
    await expect(result(ann)).to_contain_text("0 : 1")
    await expect(result(ann)).to_contain_text("P1 left, which ended the match.")


async def test_a_bot_that_plays_on_for_a_leaver_is_announced(night, phones):
    _, ann, (other,) = await hosted(night, phones, "mankomania", 1)
    await start(ann, [other])
    await other.ok("room:leave")
    await expect(ann.get_by_text("P1 left, and a bot plays on for them.")).to_be_in_viewport()


async def test_a_chat_line_out_of_sight_gets_a_toast_and_a_badge(night, phones):
    _, ann, (other,) = await hosted(night, phones, "uno", 1)
    await expect(ann.get_by_role("log")).not_to_be_in_viewport()
    await other.ok("room:chat", {"text": "<b>Two minutes</b>"})
    await expect(ann.get_by_role("alert")).to_have_text("P1: <b>Two minutes</b>")
    await button(ann, "Chat and log: unread").click()
    await expect(ann.get_by_role("dialog").get_by_role("log")).to_contain_text("Two minutes")
    await expect(button(ann, "Chat and log")).to_be_attached()
