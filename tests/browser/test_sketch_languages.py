"""Relay Sketch at a table of several languages and writing directions."""

from playwright.async_api import expect

from tests.browser.messages import message
from tests.browser.phones import DESKTOP, result
from tests.browser.sketching import button, draw, guess, hand_on
from tests.browser.test_sketch_gallery import NOTE_WRITING, assert_written, saved
from tests.browser.waiting import is_answered
from tests.rooms.helpers import sync

# How far from the left the middle of each of these pieces of an element's text is.
PLACES = """(element, pieces) => pieces.map((piece) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes(piece));
    const [text, range] = [texts.currentNode, new Range()];
    range.setStart(text, text.data.indexOf(piece));
    range.setEnd(text, text.data.indexOf(piece) + piece.length);
    const { x, width } = range.getBoundingClientRect();
    return x + width / 2;
})"""


def ticker(page):
    return page.locator(".room-ticker")


async def test_a_german_a_korean_and_an_english_player_share_a_relay(night, phones):
    options = {"category": "animals", "second_try": True}
    position = {"A": {"word": "butterfly"}}
    room = await night.create("sketch", seats=3, options=options, position=position)
    pages = {}
    for locale, name in [("de-DE", "Jörg"), ("ko-KR", "민준"), ("en-GB", "Ann")]:
        phones.language = locale[:2]
        pages[phones.language] = await phones.join(room, name, locale=locale)
    drawer, redrawer, guesser = pages.values()

    await expect(drawer.locator(".sk-word")).to_have_text("Schmetterling")
    for language in ("de", "ko"):
        await draw(pages[language], (0.2, 0.2), (0.8, 0.8), steps=1)
        await button(pages[language], message(language, "sketch.handOn")).click()

    await expect(guesser.get_by_text("Any language at the table counts.")).to_be_visible()
    field, slip = guesser.get_by_label("Your answer"), "Schmetterlink"
    await field.fill(slip)
    await button(guesser, "Answer").click()
    await expect(guesser.locator(".sk-close")).to_have_text("Close! You have one more try.")
    await expect(ticker(guesser)).to_contain_text(f"“{slip}” was close.")
    await expect(field).to_have_value(slip)
    await expect(field).to_be_focused()
    await is_answered(guesser)
    await field.press("Enter")  # The same answer again would have ended the relay.
    await field.fill("나비")
    await field.press("Enter")

    await expect(ticker(drawer)).to_contain_text("Ann hat „Schmetterling“ erraten")
    await expect(ticker(redrawer)).to_contain_text("Ann 님이 “나비” 정답을 맞혀서")
    await expect(ticker(guesser)).to_contain_text("You got “butterfly”: a point.")
    for page in (drawer, redrawer):
        assert slip not in await page.content()
    await expect(redrawer.locator(".sk-relay h3")).to_have_text("나비")

    await night.advance(100)
    titles = {"de": "Schmetterling = 나비", "ko": "나비", "en": "butterfly = 나비"}
    for language, page in pages.items():
        await expect(result(page).locator(".sk-relay h3")).to_have_text(titles[language])
        await expect(result(page).locator(".sk-guess.sk-right bdi")).to_have_text("나비")
    await drawer.evaluate(NOTE_WRITING)
    await saved(drawer, button(drawer, "Als Bild speichern"))
    written = ["Erster Rekord: 1", "Malstaffel · Tiere", "Richtig", "나비", "= Schmetterling"]
    assert "butterfly" not in await assert_written(drawer, *written)


async def test_a_last_near_miss_and_a_programs_answer_are_told_in_the_readers_words(night, phones):
    options = {"category": "animals", "take_turns": "always", "seed": 1}
    position = {"A": {"word": "cat", "pictures": 1}}
    room = await night.create("sketch", seats=2, options=options, position=position)
    program = await night.join("sketch", room, "Bo")
    phones.language = "de"
    page = await phones.join(room, "Jörg")
    await page.get_by_label("Deine Antwort").fill("Katz")
    await page.keyboard.press("Enter")
    await expect(ticker(page)).to_contain_text("„Katz“ war knapp daneben. Es war „Katze“.")

    await draw(page, (0.2, 0.2), (0.8, 0.8), steps=1)
    await button(page, "Weiter").click()
    await guess(program, "ladder")
    await expect(ticker(page)).to_contain_text("Bo hat „Leiter“ geraten.")
    await night.advance(100)
    await expect(result(page).locator(".sk-guess bdi")).to_have_text(["Katz", "Leiter"])

    await page.goto(f"{night.url}/?match={(await sync(program))['match']}")
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".sk-relay h3", has_text="Katze").first).to_be_visible()


async def test_a_right_to_left_name_or_word_leaves_its_sentence_in_order(night, phones):
    drawer_name, guesser_name, answer = "ليلى", "דוד", "כלב"
    options = {"countdown": 0, "words": ["قطة", "أسد", "فيل"]}
    room = await night.create("sketch", seats=2, options=options)
    drawer = await night.join("sketch", room, drawer_name)
    page = await phones.join(room, guesser_name, viewport=DESKTOP)
    word = (await drawer.next("GIVEWORD"))[0]
    await hand_on(drawer)
    await page.get_by_label("Your answer").fill(answer)
    await button(page, "Answer").click()

    # Only punctuation parts the word from the name, so a browser would turn them round together.
    sentence = ticker(page)
    await expect(sentence).to_contain_text("gets a word")
    pieces = ["You guessed", answer, "It was “", word, drawer_name, "gets a word."]
    places = await sentence.evaluate(PLACES, pieces)
    assert places == sorted(places)
    await sentence.evaluate("p => p.textContent = p.textContent.replace(/[\\u2068\\u2069]/g, '')")
    unisolated = await sentence.evaluate(PLACES, pieces)
    assert unisolated != sorted(unisolated)
