"""Relay Sketch at tables of every size, and what is said before and around a match."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.fullest.sketch_waiting import play_word
from tests.browser.layout import LONG_NAMES
from tests.browser.phones import DESKTOP, assert_accessible, result
from tests.browser.sketching import LONGEST_WORDS, button, draw, paper
from tests.browser.test_big_screen import HIDDEN, switched_on
from tests.browser.waiting import shows_a_match
from tests.rooms.helpers import arrive, hand_on, png, sync, watch

AS_IN_THE_APP = {"start": "host", "rotate": True, "take_turns": "except_4_and_6", "countdown": 0}
WORDS = [f"word {letter}" for letter in "abcdefghijklmnopqrst"]


class Table:
    """Ann, the host, has a page and seat 1. Socket clients have the other seats."""

    @classmethod
    async def open(cls, phones, seats, viewport=None, **options):
        self, night = cls(), phones.night
        options = {"words": WORDS, "seed": 1, **AS_IN_THE_APP, **options}
        self.room = await night.create("sketch", seats=seats, options=options)
        size = {"viewport": viewport} if viewport else {}
        self.page = await phones.join(self.room, "Ann", "A" if seats > 3 else None, **size)
        self.clients = {
            seat: await arrive(night, "sketch", self.room, f"P{seat}")
            for seat in range(2, seats + 1)
        }
        self.spectator = await watch(night, "sketch", self.room)
        await button(self.page, "Start now").click()
        await self.spectator.sees(lambda view: view["phase"] == "playing")
        await shows_a_match(self.page)
        return self

    async def state(self):
        return (await sync(self.spectator))["state"]

    async def move(self, team):
        """Whoever holds this team's relay draws, or guesses right."""
        before = (await self.state())["teams"][team]
        client, drawing = self.clients.get(before["holder"]), before["task"] == "draw"
        if client:
            self.word = (await sync(client))["state"]["word"] or self.word
            await (hand_on(client, png()) if drawing else client.ok(f"{team}answer", self.word))
        elif drawing:
            await draw(self.page, (0.2, 0.2), (0.8, 0.8))
            if not before["pictures"]:
                self.word = await self.page.locator(".sk-word").inner_text()
            await button(self.page, "Hand on").click()
        else:
            await self.page.get_by_label("Your answer").fill(self.word)
            await button(self.page, "Answer").click()
        await self.spectator.sees(lambda view: view["state"]["teams"][team] != before)

    async def play_word(self, team):
        answered = (await self.state())["answered"]
        while (await self.state())["answered"] == answered:
            await self.move(team)
            if team == "A":
                await self.assert_all_name_the_holder()

    async def assert_all_name_the_holder(self):
        page, seat = self.page, (await self.state())["teams"]["A"]["holder"]
        banner, sentence = page.get_by_label("Status"), page.locator(".room-ticker")
        if seat == 1:
            await expect(banner).to_contain_text("Your turn")
            await expect(sentence).to_have_text(re.compile(r"(comes to you|You get a word)\.$"))
            return
        await expect(banner).to_contain_text(f"P{seat} is")
        await expect(sentence).to_have_text(
            re.compile(rf"(goes to P{seat}|P{seat} gets a word)\.$")
        )
        highlighted = page.locator("[data-seat][aria-current=true]")
        await expect(highlighted).to_have_attribute("data-seat", str(seat))


@pytest.mark.parametrize(
    ("seats", "headline"), [(2, "A first best: 2"), (5, "Team A wins 3–2"), (12, "A draw, 6–6")]
)
async def test_everybody_draws_and_guesses_in_a_whole_match(night, phones, seats, headline):
    table = await Table.open(phones, seats)
    for name, team in (await table.state())["teams"].items():
        for _ in team["order"]:
            await table.play_word(name)
    await night.advance(100)
    await expect(result(table.page)).to_contain_text(headline)
    gallery, everybody = (await table.state())["gallery"], list(range(1, seats + 1))
    assert sorted(relay["guesser"] for relay in gallery) == everybody
    assert sorted(relay["pictures"][0]["seat"] for relay in gallery) == everybody
    await expect(result(table.page).locator(".sk-relay")).to_have_count(seats)


async def test_two_see_the_score_to_beat_and_whether_they_beat_it(night, phones):
    table = await Table.open(phones, 2, take_turns="large_teams")
    page = table.page
    for points, headline in [(1, "A first best: 1"), (0, "The best stays 1"), (2, "2 beats 1")]:
        for _ in range(points):
            await table.play_word("A")
        if not points:
            # Only somebody who waits is shown the score to beat.
            await expect(page.get_by_label("Status")).to_contain_text("P2 is drawing")
            await expect(page.get_by_label("Best score")).to_contain_text("2 more to win")
            await assert_accessible(page)
            await table.move("A")
            # Without a tap in this match, the next "Yes" could count as half of a double tap.
            await button(page, "No idea").click()
            await table.spectator.sees(lambda view: view["state"]["answered"])
        await night.advance(100)
        await expect(result(page)).to_contain_text(headline)
        await table.clients[2].ok("YES")
        await button(page, "Yes").click()
        await table.spectator.sees(lambda view: view["phase"] == "playing")


async def test_who_waits_sees_their_turn_come_and_only_answered_words(phones):
    table = await Table.open(phones, 12, DESKTOP)
    page, felt = table.page, table.page.get_by_label("The relay", exact=True)
    await table.play_word("A")
    answered = table.word
    await expect(felt.get_by_role("heading", level=2)).to_contain_text("3 words to go")
    await table.move("A")
    await expect(page.get_by_label("Status")).to_contain_text("P5 is redrawing")
    await expect(felt.locator(".sk-relay img")).to_have_count(2)
    await assert_accessible(page)

    await page.reload()
    await expect(page.get_by_role("log").locator("p")).to_have_text(
        [
            "The category is your own words.",
            "The fuse is lit.",
            f"P5 got “{answered}”: a point for team A. P3’s picture goes to P5.",
        ]
    )
    content = await page.content()
    assert [word for word in WORDS if word in content] == [answered]


async def test_the_log_names_only_the_last_word_since_the_others_can_come_again(night, phones):
    table = await Table.open(phones, 4, words=WORDS)
    await table.move("A")
    for _ in range(3):
        await table.play_word("B")
    log = table.page.locator(".room-side .room-log").first
    last = (await table.state())["gallery"][-1]["word"]
    await expect(log).to_contain_text(last)
    text = await log.text_content()
    assert [word for word in WORDS if word in text] == [last]


async def test_an_answered_word_is_nowhere_once_a_pass_can_bring_it_back(night, phones):
    table = await Table.open(phones, 4, words=WORDS[:4])
    screen, page = await switched_on(phones, table.room), table.page
    await table.move("A")
    await table.play_word("B")
    answered = (await table.state())["gallery"][-1]["word"]
    for each in (page, screen):
        await expect(each.locator(".sk-relay")).to_contain_text(answered)
    await table.clients[(await table.state())["teams"]["B"]["holder"]].ok("PASS")
    for each in (page, screen):
        await expect(each.locator(".sk-no-stories")).to_contain_text("coming round again")
        await expect(each.locator("body")).not_to_contain_text(answered)
    await night.advance(100)
    await expect(result(page).locator(".sk-relay")).to_contain_text(answered)


async def test_the_big_screen_holds_twelve_with_the_longest_words_and_answers(night, phones):
    room = await night.create("sketch", seats=12, options={"countdown": 0, "words": LONGEST_WORDS})
    players = [await night.join("sketch", room, name) for name in LONG_NAMES]
    screen = await switched_on(phones, room)
    await play_word(players, "A", "no")
    await play_word(players, "B", ("a gigantic sandwich " * 5).strip())
    await expect(screen.locator(".sk-relay")).to_have_count(2)
    assert await screen.evaluate(HIDDEN) == []


def lobby_card(page):
    return page.get_by_role("region", name="Relay Sketch", exact=True)


async def leave(page):
    await button(page, "Settings").click()
    await button(page, "Leave the room").click()
    await button(page, "Leave").click()
    await expect(lobby_card(page)).to_be_visible()


async def test_a_leaver_is_back_in_by_the_link_but_not_once_removed(night, phones):
    table = await Table.open(phones, 5)
    page, link = table.page, f"{night.url}/?room={table.room}"
    await leave(page)
    await table.spectator.sees(lambda view: view["state"]["out"] == [1])
    await page.goto(link)
    await table.spectator.sees(lambda view: view["state"]["out"] == [])
    notice = page.get_by_label("Since your last move")
    await expect(notice).to_have_text("You were away, and are back in the relay.")
    await table.play_word("A")
    await table.play_word("A")
    assert (await table.state())["gallery"][-1]["guesser"] == 1
    await expect(notice).to_be_hidden()

    await table.clients[2].ok("room:kick", {"name": "Ann"})
    await page.goto(link)
    await button(page, "Join").click()
    await expect(page.get_by_text("The host has removed you")).to_be_visible()
    assert (await table.state())["out"] == [1]


async def test_a_leaver_of_a_game_that_takes_nobody_back_gets_the_door(night, phones):
    room = await night.create("uno", seats=3)
    page = await phones.join(room, "Ann")
    for name in ("Bo", "Cy"):
        await night.join("uno", room, name)
    await shows_a_match(page)
    await leave(page)
    await page.goto(f"{night.url}/?room={room}")
    await expect(page.get_by_text("A match is on")).to_be_visible()


async def test_the_host_is_told_that_bots_do_not_know_their_words_and_chooses(night, phones):
    page = await phones.open()
    await page.get_by_label("Your name").fill("Ann")
    await lobby_card(page).get_by_role("button", name="New room").click()
    await page.get_by_label("Seats").select_option("3")
    await page.get_by_label("Bots").select_option("2")
    await expect(page.get_by_label("A second try after a near miss")).to_be_checked()
    await page.get_by_label("your own words").fill("aardvark, zeppelin")
    await button(page, "Create room").click()
    warning = "Bots do not know your own words. With a bot, the words come from home, nature, or"
    await expect(page.get_by_text(warning)).to_be_visible()
    await assert_accessible(page)
    await button(page, "Remove bots").click()
    await expect(page.get_by_text(warning)).to_be_hidden()

    [room] = night.server.hub.rooms
    guest = await phones.join(room, "Bo")
    await button(page, "Add a bot").click()
    await expect(guest.get_by_text("With a bot, the words come from home")).to_be_visible()
    assert "aardvark" not in await guest.content()
    await button(page, "Use bot words").click()
    await button(page, "Start now").click()
    await expect(
        page.get_by_role("heading", name=re.compile("is (home|nature|travel)"))
    ).to_be_visible()

    await night.advance(3)
    await night.advance(100)
    await expect(result(page).get_by_text(warning)).to_be_visible()
    await button(page, "Remove the bot").click()
    await expect(result(page).get_by_text(warning)).to_be_hidden()
    for each in (page, guest):
        await button(each, "Yes").click()
    await expect(page.get_by_role("heading", name="is your own words")).to_be_visible()


async def test_a_room_that_starts_when_full_warns_before_a_bot_is_added(night, phones):
    room = await night.create("sketch", seats=2, options={"category": "animals"})
    page = await phones.join(room, "Ann")
    await expect(page.get_by_text("Bots do not know the category animals.")).to_be_visible()


async def test_alone_against_bots_you_draw_and_guess_at_a_persons_pace(night, phones):
    page = await phones.open()
    await page.get_by_label("Your name").fill("Ann")
    await lobby_card(page).get_by_role("button", name="bots").click()
    await expect(page.locator(".sk-count")).to_be_visible()
    await night.advance(3)
    await expect(paper(page)).to_be_visible()
    await night.advance(10)
    await draw(page, (0.2, 0.2), (0.8, 0.8))
    await button(page, "Hand on").click()
    await expect(page.get_by_label("Status")).to_contain_text("is redrawing")
    await night.advance(10)
    await expect(page.get_by_label("Your answer")).to_be_visible()
    await expect(page.get_by_text("and the other has 0")).to_be_attached()
    await button(page, "Rules").click()
    await expect(page.get_by_role("dialog")).to_contain_text("and has a second try")


async def test_a_host_who_has_added_bots_is_offered_to_take_turns(night, phones):
    room = await night.create("sketch", seats=4, bots=["smart"] * 3, options=AS_IN_THE_APP)
    page = await phones.join(room, "Ann", "A")
    await button(page, "Take turns").click()
    await expect(button(page, "Take turns")).to_be_hidden()
    await button(page, "Rules").click()
    await expect(page.get_by_role("dialog")).to_contain_text("so everybody draws and guesses")


async def test_the_rules_are_those_of_this_table(night, phones):
    page = await phones.open()
    for seats, phrases in {
        2: ["The 2 of you play together", "The second sees only that picture, and has one guess"],
        5: ["A team of 3 and a team of 2", "In the team of 3, the relay moves on"],
        6: ["Two teams of 3", "draws it again", "You keep your place", "after 45 seconds"],
        8: ["Two teams of 4", "so everybody draws and guesses"],
    }.items():
        room = await night.create("sketch", seats=seats, options={"seconds": 45})
        await page.goto(f"{night.url}/?room={room}")
        await button(page, "Watch").click()
        await button(page, "Rules").click()
        for phrase in phrases:
            await expect(page.get_by_role("dialog")).to_contain_text(phrase)
