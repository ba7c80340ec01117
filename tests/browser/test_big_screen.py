"""The page for a television: what it shows, what it must not, and that it needs nobody."""

import json

import msgspec
import pytest
from playwright.async_api import expect

from gamenight.rooms.tell.crowd import CROWD_SECONDS
from gamenight_client.changes import Changes
from tests.browser.phones import assert_accessible
from tests.browser.waiting import catches_up, shows_a_match
from tests.rooms.helpers import (
    arrive,
    finish,
    follow,
    hand_on,
    party,
    play_a_match,
    png,
    sync,
    watch,
)
from tests.support.own_games import CONNECT_FOUR, SEALED_CARDS

TELEVISION = {"width": 1280, "height": 720}
WORDS = ["aardvark", "bagpipes", "catapult", "dirigible"]
# What lies outside the window, or is cut off or scrolls in a box that should show it all.
HIDDEN = """() => [...document.querySelectorAll(".big *")].filter(element => {
    const { top, right, bottom, left } = element.getBoundingClientRect();
    const outside = Math.min(top, left, innerWidth - right, innerHeight - bottom) < -1;
    const cut = element.matches(".big-fit, .big-table, .sk-felt, .generic-felt")
        && element.scrollHeight > element.clientHeight + 1;
    return cut || (outside && !element.closest("svg, .big-roll"));
}).map(element => element.className)"""


@pytest.fixture
async def night(serve):
    return await serve(games=(CONNECT_FOUR, SEALED_CARDS))


async def switched_on(phones, room):
    screen = await phones.open(f"/?screen={room}", viewport=TELEVISION)
    await expect(screen.locator("[data-phase]")).to_be_visible()
    return screen


def region(screen, name):
    return screen.get_by_role("region", name=name, exact=True)


def line(screen, name):
    return screen.locator(".big-group li", has=screen.get_by_text(name, exact=True))


def heading(screen):
    return screen.get_by_role("heading", level=1)


def overhear(page):
    """A list that fills with the page's requests and with all that the server tells it."""
    heard = []
    page.on("request", lambda request: heard.append(request.url))

    def listen(socket):
        changes = Changes()

        def note(frame):
            if '["room:change"' in frame:
                whole = changes.whole(*json.loads(frame[frame.index("[") :])[1:])
                frame = json.dumps(whole, ensure_ascii=False)
            heard.append(frame)

        socket.on("framereceived", note)

    page.on("websocket", listen)
    return heard


async def test_it_shows_the_invitation_the_bench_the_turn_the_votes_and_the_scores(night, phones):
    room, people = await party(night, "tictactoe", 4, 2)
    screen = await switched_on(phones, room)
    await expect(region(screen, "Invitation")).to_contain_text(f"{room[:4]} {room[4:]}")
    await expect(screen.get_by_role("img", name="QR code")).to_be_visible()
    await expect(region(screen, "On the bench").locator("bdi")).to_have_text(["P3", "P4"])
    await people[2].ok("room:sit_out", {})
    await expect(region(screen, "On the bench").locator("bdi")).to_have_text(["P4", "P3"])
    await assert_accessible(screen)

    await people[0].ok("room:start")
    await expect(heading(screen)).to_have_text("P1's turn")
    await expect(screen.get_by_role("timer")).to_be_visible()
    await people[0].ok("room:pass_over", {"name": "P4"})
    await expect(line(screen, "P4")).to_contain_text("away")
    await sync(*people)
    await finish(people)
    await expect(region(screen, "Result")).to_contain_text("P1 wins")
    await expect(screen.get_by_role("row").nth(1).locator("bdi, td")).to_have_text(
        ["1", "P1", "1", "1"]
    )
    await people[0].ok("room:rematch")
    await people[3].ok("room:decline")
    await expect(line(screen, "P1")).to_contain_text("yes")
    await expect(line(screen, "P4")).to_contain_text("no")
    await assert_accessible(screen)
    assert len(people[0].view["people"]) == 4


async def test_it_follows_switches_and_a_restart_and_says_when_the_room_has_closed(night, phones):
    room, (ann,) = await party(night, "uno", 1)
    screen = await switched_on(phones, room)
    await ann.ok("room:switch", {"game": "connect4"})
    await expect(heading(screen)).to_have_text("Next: Connect Four")
    (ann,) = await follow(night, [ann])

    await screen.context.set_offline(True)
    port = int(night.url.rsplit(":", 1)[1])
    night.settings = msgspec.structs.replace(night.settings, port=port)
    await night.restart()
    await expect(screen.get_by_role("alert")).to_have_text("Reconnecting…")
    back = await night.connect("connect4")
    await back.ok("room:resume", {"token": ann.token})
    await back.ok("room:switch", {"game": "mankomania"})
    await screen.context.set_offline(False)
    await expect(heading(screen)).to_have_text("Next: Mankomania")

    (ann,) = await follow(night, [back])
    await ann.ok("room:leave")
    await night.advance(30 * 60)
    await expect(heading(screen)).to_have_text("This room has closed")
    await screen.reload()
    await expect(heading(screen)).to_have_text("This room has closed, or the code is wrong")


async def full_party(night, game, **options):
    room = await night.create(game, options={"start": "host", **options})
    return room, [await arrive(night, game, room, f"{n:W<24}") for n in range(24)]


@pytest.mark.parametrize("game", ["uno", "mankomania", "sketch", "tictactoe", "connect4"])
async def test_24_people_with_long_names_fit_before_and_during_a_match(night, phones, game):
    room, (host, *_) = await full_party(night, game)
    screen = await switched_on(phones, room)
    await expect(screen.locator(".big-group li")).to_have_count(24)
    assert await screen.evaluate(HIDDEN) == []

    await host.ok("room:start")
    await night.advance(3)  # Relay Sketch counts down.
    await night.advance(CROWD_SECONDS)
    await catches_up(screen, host)
    assert await screen.evaluate(HIDDEN) == []


async def test_24_people_and_their_scores_fit_after_a_match(night, phones):
    room, people = await full_party(night, "tictactoe", wins=1)
    await play_a_match(people)
    screen = await switched_on(phones, room)
    await expect(screen.locator(".scores tbody tr")).to_have_count(24)
    assert await screen.evaluate(HIDDEN) == []

    await people[0].ok("room:switch", {"game": "sketch"})
    await expect(heading(screen)).to_have_text("Next: Relay Sketch")
    await expect(screen.locator(".scores tbody tr")).to_have_count(24)
    assert await screen.evaluate(HIDDEN) == []


@pytest.mark.parametrize("game", ["uno", "sealed_cards"])
async def test_it_is_sent_no_hand_even_in_the_browser_of_a_player(night, phones, game):
    room = await night.create(game, seats=2, options={"start": "host"})
    phone = await phones.join(room, "Ann")
    bo = await arrive(night, game, room, "Bo")
    screen = await phone.context.new_page()
    heard = overhear(screen)
    await screen.goto(f"{night.url}/?screen={room}")
    await expect(line(screen, "Bo")).to_be_visible()
    spectator = await watch(night, game, room)
    await phone.get_by_role("button", name="Start now").click()
    public = await spectator.sees(lambda view: view["phase"] == "playing")
    await catches_up(screen, bo)

    views = [json.loads(each[each.index("[") :])[1] for each in heard if '"room:view"' in each]
    assert views[-1]["state"] == public["state"] != bo.view["state"]
    assert {view["you"] for view in views} == {None}
    assert not any("room:seat" in each for each in heard)
    await expect(screen.locator(".uno-hand, .generic-dock")).to_have_count(0)
    # Ann's own page was not replaced by it.
    await shows_a_match(phone)


async def test_a_word_and_its_pictures_stay_off_it_until_they_are_answered(night, phones):
    room, people = await party(night, "sketch", 6, 6, words=WORDS)
    screen = await phones.open(viewport=TELEVISION)
    heard = overhear(screen)
    await screen.goto(f"{night.url}/?screen={room}")
    await expect(screen.locator("[data-phase]")).to_be_visible()
    await people[0].ok("room:chat", {"text": "psst"})
    await people[0].ok("room:start")
    order = (await sync(*people))["state"]["teams"]["A"]["order"]
    first, second, last = (people[seat - 1] for seat in order)
    word = (await first.sees(lambda view: view["state"].get("word")))["state"]["word"]

    async def secrets_out():
        await catches_up(screen, first)
        everything = " ".join([await screen.content(), *heard])
        return [secret for secret in (*WORDS, "/api/pictures") if secret in everything]

    for drawer in (first, second):
        assert await secrets_out() == []
        await hand_on(drawer, png())
    assert await secrets_out() == []
    assert "psst" not in await screen.content()

    await last.ok("Aanswer", "no idea")
    assert await secrets_out() == [word, "/api/pictures"]
    await expect(screen.locator(".sk-relay img")).to_have_count(2)
    assert await screen.evaluate(HIDDEN) == []


async def test_it_keeps_the_screen_awake_from_the_waiting_room_on(night, phones):
    room, _ = await party(night, "uno", 1)
    screen = await phones.open()
    await screen.add_init_script(
        "navigator.wakeLock.request = async (kind) => { window.locked = kind }"
    )
    await screen.goto(f"{night.url}/?screen={room}")
    await screen.wait_for_function("() => window.locked === 'screen'")
