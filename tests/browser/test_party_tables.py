"""Party games on the generic table: phases, secrets, rankings, teams and the big screen."""

import pytest
from playwright.async_api import expect

from tests.browser.parties import FILES, SMALL_PHONE, Party, crowd
from tests.browser.phones import assert_accessible, result
from tests.browser.posters import NOTE_WRITING, assert_written, saved
from tests.browser.sketching import button
from tests.rooms.helpers import arrive, png

# As it is on the wall, where the stage is enlarged.
FONT_SIZE = """(element) => parseFloat(getComputedStyle(element).fontSize)
    * element.getBoundingClientRect().width / element.offsetWidth"""
FITS = "(felt) => felt.scrollHeight <= felt.clientHeight + 1"


@pytest.fixture
async def night(serve):
    return await serve(games=FILES)


def heading(page):
    return page.locator(".generic-heading")


def ranking(within):
    return within.get_by_role("list", name="Ranking").get_by_role("listitem")


async def test_nothing_tells_who_is_awake_at_night(phones):
    party = await Party(phones, "werewolf").start(crowd(12))
    page, screen = party.page, await party.big_screen()
    await expect(page.get_by_text("Your role: seer")).to_be_visible()
    await expect(page.get_by_text("Look at somebody")).to_be_visible()
    for each in (page, screen):
        await expect(each.locator("[aria-current=true], .yours, [data-yours=true]")).to_have_count(
            0
        )
    await expect(page).to_have_title("Werewolf · Game Night")  # it changes with the chime
    await assert_accessible(page)

    before = [await each.locator(".generic").inner_html() for each in (page, screen)]
    await party.others_move()
    await party.caught_up(screen)
    assert [await each.locator(".generic").inner_html() for each in (page, screen)] == before
    await button(page, "Chat and log").click()
    await expect(page.get_by_role("dialog").get_by_label("Message")).to_be_disabled()
    await page.keyboard.press("Escape")

    await page.locator("button.generic-choice").first.click()
    await expect(page.locator(".generic-told")).to_contain_text("You see Bartholomew")
    await expect(screen.locator(".generic-told")).to_contain_text("was bitten")
    await expect(screen.get_by_text("You see")).to_have_count(0)
    await page.reload()
    await button(page, "Chat and log").click()
    await expect(page.get_by_role("log").locator("p")).to_contain_text(["You see", "was bitten"])
    await expect(page.get_by_role("dialog").get_by_label("Message")).to_be_enabled()


async def test_when_14_answer_at_once_the_next_question_shows_at_once(phones):
    party = await Party(phones, "trivia").start(crowd(14), pace="normal", reveal_seconds=0)
    page = party.page
    # With the page's timers stopped, whatever waits behind a beat never shows.
    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))
    await button(page, "The harp").click()
    await party.others_move(12)
    await expect(page.locator(".generic-answered")).to_contain_text("Done: 13 of 14")
    await party.others_move()
    await expect(heading(page)).to_have_text("And which has the fewest?")
    await expect(button(page, "The harp")).to_be_enabled()


async def test_a_question_for_a_crowd_is_readable_on_a_720p_television(phones):
    party = await Party(phones, "trivia").start(crowd(30))
    screen = await party.big_screen()
    felt = screen.locator(".generic-felt")
    assert await heading(screen).evaluate(FONT_SIZE) >= 40
    assert await screen.locator(".generic-choice").first.evaluate(FONT_SIZE) >= 28
    box = await felt.bounding_box()
    assert box["width"] * box["height"] > 0.6 * 1280 * 720
    await expect(party.page.locator(".generic-players")).to_have_count(0)
    await expect(party.page.locator(".generic-choices")).to_be_in_viewport(ratio=1)

    await party.others_move()
    await party.run_out()
    await expect(screen.get_by_role("list", name="Standings")).to_be_visible()
    assert await screen.locator(".generic-bars li").first.evaluate(FONT_SIZE) >= 24
    assert await felt.evaluate(FITS)
    await expect(party.page.locator(".generic-company")).to_contain_text("Team Owls")
    await assert_accessible(party.page)


async def test_the_host_goes_on_and_points_end_in_a_ranking_and_a_replay(phones):
    party = await Party(phones, "trivia").start(["Ann", "Bo", "Cy", "Di"])
    page, screen = party.page, await party.big_screen()
    await expect(button(page, "Go on")).to_have_count(0)
    for answers in ([1, 2, 2], [1, 2, 1]):
        await button(page, "The harp").click()
        for each, number in zip(party.others, answers, strict=True):
            await each.ok("answer", number)
        await expect(screen.get_by_role("img", name="marked")).to_have_count(1)
        await page.reload()  # or so quick a second tap would be half of a double tap
        await button(page, "Go on").click()
    rows = ["1Cy2,006", "2Di1,004", "3Ann0", "3Bo0"]
    await expect(ranking(result(page))).to_have_text(rows)
    await expect(result(page)).to_contain_text("Your place: 3rd, with 0 points")
    await expect(ranking(screen.locator(".big-result"))).to_have_text(rows)
    await assert_accessible(page)

    await page.goto(await page.get_by_role("link", name="Replay").evaluate("link => link.href"))
    await expect(heading(page)).to_contain_text("most strings")
    await page.get_by_role("slider").press("End")
    await expect(page.get_by_role("list", name="Standings").locator("li")).to_have_text(rows)


async def test_play_now_has_the_usual_size_and_a_cover_is_the_authors(night, phones):
    page = await phones.open(viewport=SMALL_PHONE)
    card = page.get_by_role("region", name="Werewolf")
    await expect(card.locator(".art")).to_have_text("🐺")
    await expect(page.get_by_role("region", name="Liar's Trivia").locator(".art")).to_have_text("L")
    await card.get_by_role("button", name="Play now against bots").click()
    await expect(page.locator(".generic-company")).to_contain_text("8 players")


async def test_lobby_teams_and_big_screen_are_in_the_pages_language(night, phones):
    phones.language, text = "de", phones.text
    page = await phones.open()
    card = page.get_by_role("region", name="Die Show")
    await card.get_by_role("button", name=text("lobby.newRoom")).click()
    await expect(page.get_by_label("Sekunden zum Antworten")).to_have_value("20")

    room = await night.create("trivia", seats=4, options={"start": "host"})
    page = await phones.join(room, "Ann", "Eulen")
    await button(page, text("room.changeTeam", team="Füchse")).click()
    await expect(page.get_by_role("region", name="Team Füchse")).to_contain_text("Ann")

    screen = await (await Party(phones, "show").start(["Ann", "Bo"])).big_screen()
    await expect(screen.get_by_text("Antwortet auf euren Handys.")).to_be_visible()


async def test_the_door_says_that_a_latecomer_can_join_in(night, phones):
    room = await night.create("show", seats=2, options={"seconds": 600, "reveal_seconds": 0})
    for name in ("Ann", "Bo"):
        await arrive(night, "show", room, name)
    page = await phones.open(f"/?room={room}")
    await expect(page.get_by_text("you can still join in")).to_be_visible()
    await button(page, "Join").click()
    await expect(page.locator(".generic-told")).to_have_text("You join.")
    await night.advance(600)
    await expect(page.locator(".drawing-paper")).to_be_visible()


async def telephone_reveal(phones):
    """Chains of a sentence, a red drawing and a sentence. Ann, at the page, adds nothing."""
    party = await Party(phones, "telephone").start(["Ann", "Bo", "Cy", "Di", "Ed"], rounds=3)
    for words in ("<i>Opening</i>", "", "Guess"):
        await party.others_move(write=lambda n, words=words: f"{words} {n}", draw=lambda n: png())
        await party.run_out()
    return party


def dialog(page, name):
    return page.get_by_role("dialog", name=name, exact=True)


async def test_a_confirmation_stays_about_what_was_tapped_while_the_reveal_goes_on(night, phones):
    party = await telephone_reveal(phones)
    page, screen = party.page, await party.big_screen()
    await party.run_out()
    await expect(screen.locator(".generic-step")).to_have_count(2)
    await expect(screen.locator(".generic-step").first).to_have_text("<i>Opening</i> 01Bo")
    await button(page, "Hide a text or drawing").click()
    await assert_accessible(page)
    await button(page, "<i>Opening</i> 0").click()
    for _ in range(2):
        await party.run_out()
    await expect(screen.get_by_text("Chain 2 of")).to_be_visible()
    await expect(dialog(page, "Hide this?")).to_contain_text("<i>Opening</i> 0")
    await button(dialog(page, "Hide this?"), "Hide").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await party.skip_to(None)
    await party.close_result()
    await expect(page.locator(".generic-step").first).to_have_text("Hidden by the host1Bo")
    await button(page, "Next").click()
    await expect(page.locator(".generic-step").first).to_have_text("<i>Opening</i> 11Cy")


async def test_a_strip_is_saved_with_its_authors_and_without_what_is_hidden(phones):
    party = await telephone_reveal(phones)
    page = party.page
    await party.skip_to(None)
    await party.close_result()
    steps, *others = party.others[0].view["state"]["chains"]
    count = len(others) + 1
    names = [party.others[0].view["seats"][step["seat"] - 1]["name"] for step in steps]
    await page.evaluate(NOTE_WRITING)
    poster = await saved(page, button(page, "Save as a picture"))
    assert (255, 0, 0) in [colour for area, colour in poster.getcolors(2**16) if area > 300 * 300]
    await assert_written(page, "Telephone", f"Chain 1 of {count}", "<i>Opening</i> 0", *names)

    await button(page, "Hide a text or drawing").click()
    await button(page, "A drawing").click()
    await button(dialog(page, "Hide this?"), "Hide").click()
    await expect(page.get_by_text("Hidden by the host")).to_be_visible()
    await page.goto(f"{phones.night.url}/?match={party.others[0].view['match']}")
    await page.get_by_role("slider").press("End")
    await button(page, "Previous").click()
    await expect(page.get_by_role("heading", name=f"Chain {count} of {count}")).to_be_visible()
    await button(page, "Next").click()
    await expect(button(page, "Hide a text or drawing")).to_have_count(0)
    await page.evaluate(NOTE_WRITING)
    poster = await saved(page, button(page, "Save as a picture"))
    assert (255, 0, 0) not in [colour for _, colour in poster.getcolors(2**16)]
    await assert_written(page, "Hidden by the host", *names)


async def test_hiding_is_no_vote_and_an_author_moves_no_bar(phones):
    party = await Party(phones, "quips").start(["Ann", "Bo", "Cy", "Di"], rounds=1)
    page = party.page
    await party.others_move(write=lambda number: f"Joke {number}")
    await party.run_out()
    await button(page, "Hide a text or drawing").click()
    await button(page.get_by_role("dialog"), "Joke 0").click()
    await button(page, "Cancel").click()
    await button(page, "Hide a text or drawing").click()
    await button(page.get_by_role("dialog"), "Joke 1").click()
    await button(page, "Hide").click()
    await expect(button(page, "Hidden by the host")).to_be_visible()
    await button(page, "Joke 0").click()
    pick = page.locator(".generic-choice", has=page.get_by_role("img", name="Your choice"))
    await expect(pick).to_have_text("Joke 0")

    await party.run_out()
    bars = page.locator(".generic-bars li")
    boxes = "(bars) => bars.map((bar) => bar.getBoundingClientRect().toJSON())"
    await expect(bars.filter(has_text="Joke 0")).to_have_text("Joke 01")
    before = await bars.evaluate_all(boxes)
    for _ in range(3):
        await party.run_out()
        assert await bars.evaluate_all(boxes) == before
    await expect(bars.filter(has_text="Joke 0")).to_have_text("Joke 0Bo1")
    await expect(bars.filter(has_text="Hidden")).to_have_text("Hidden by the hostCy0")
    await assert_accessible(page)

    await button(page, "Hide a text or drawing").click()
    await button(page, "Joke 2").click()
    await party.run_out()
    await expect(page.locator(".room-winner")).to_have_count(1)
    await button(page, "Hide").click()  # the result has not covered it
    await expect(dialog(page, "Hide this?")).to_have_count(0)
    _, replay = await phones.night.get(f"/api/matches/{party.others[0].view['match']}")
    assert [f"Joke {number}" in str(replay) for number in range(3)] == [True, False, False]


async def test_a_long_word_is_set_smaller_rather_than_broken(phones):
    word = "Donaudampfschifffahrtskapitän"
    questions = [{"question": word, "answers": [word, "No"], "correct": [1]}]
    party = await Party(phones, "quiz").start(["Ann", "Bo"], questions=questions)
    lines = """(text) => {
        const range = new Range();
        range.selectNode(text.firstChild);
        return range.getClientRects().length;
    }"""
    assert [await each.evaluate(lines) for each in await party.page.get_by_text(word).all()] == [
        1,
        1,
    ]


async def test_an_arrow_shows_for_as_long_as_answers_lie_below_the_edge(phones):
    answers = [f"{number} {'long answer ' * 9}" for number in range(6)]
    questions = [{"question": "Which one? " * 25, "answers": answers, "correct": [6]}]
    party = await Party(phones, "quiz").start(["Ann", "Bo"], questions=questions)
    page, table = party.page, party.page.locator(".generic")
    assert await table.evaluate("(table) => getComputedStyle(table, '::before').content") == '"↓"'
    await page.locator(".generic-felt").evaluate("(felt) => felt.scrollBy(0, 1000)")
    await expect(page.locator("[data-more]")).to_have_count(0)
