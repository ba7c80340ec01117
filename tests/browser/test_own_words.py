"""A host pastes or picks Relay Sketch's words, and sees them as read."""

from playwright.async_api import expect

from tests.browser.phones import assert_accessible
from tests.support.own_games import FLASHCARDS

SMALL_PHONE = {"width": 320, "height": 500}


async def test_a_host_sees_the_words_as_read_or_the_cause(night, phones):
    phones.language, text = "de", phones.text
    page = await phones.open(viewport=SMALL_PHONE)
    await page.get_by_label(text("name.label")).fill("Ann")
    card = page.get_by_role("region", name=text("sketch.title"), exact=True)
    await card.get_by_role("button", name=text("lobby.newRoom")).click()
    box, says = (
        page.get_by_label(text("sketch.optionWords")),
        page.locator(".content-field [role=status]"),
    )
    shown = page.get_by_role("list", name=text("words.asRead"))
    words, create = shown.get_by_role("listitem"), page.locator("dialog [type=submit]")

    async def pick(content):
        async with page.expect_file_chooser() as opened:
            await page.get_by_role("button", name=text("words.pickFile")).click()
        file = {"name": "words.csv", "mimeType": "text/csv", "buffer": content}
        await (await opened.value).set_files(file)

    async def cannot_create():
        await create.click()
        await expect(page.locator(".content-field :invalid")).to_be_focused()

    await box.fill("\tWort\tKategorie\n" + "".join(f"{n}\tLöwe {n}\tTiere\n" for n in range(80)))
    await expect(says).to_have_text("80 Wörter")
    await expect(words.first).to_have_text("Löwe 0")
    assert await shown.evaluate("list => list.scrollHeight > list.clientHeight")

    await box.fill("Löwe, " * 2000)
    await expect(says).to_have_text(text("refusal.words_too_long"))
    await page.get_by_role("button", name=text("words.clear")).click()
    await expect(says).to_be_empty()

    await pick(b"PK\3\4\0\0\x81")
    await expect(says).to_have_text(text("refusal.file_damaged"))
    await pick(b"\x89PNG\0\0\x81")
    await expect(says).to_have_text(text("refusal.words_not_text"))
    await cannot_create()

    await pick("łóżko\r\nżaba\r\n".encode("cp1250"))
    await expect(words).to_have_text(["³ó¿ko", "¿aba"])
    await cannot_create()
    await page.get_by_label(text("words.encoding")).select_option("cp1250")
    await expect(words).to_have_text(["łóżko", "żaba"])
    await assert_accessible(page)
    await page.get_by_label(text("words.lookRight")).check()
    await create.click()
    await expect(page.locator("[data-phase]")).to_be_visible()
    [room] = night.server.hub.rooms.values()
    assert room.state.options.words == "łóżko, żaba"


async def test_it_is_a_category_or_own_words_and_everybody_is_told_which(night, phones):
    room = await night.create("sketch", options={"start": "host"})
    host, guest = [await phones.join(room, name, "A") for name in ("Ann", "Bo")]
    terms, options = guest.locator(".party-next"), host.get_by_role("button", name="Options")
    box, category = host.get_by_label("Or your own words"), host.get_by_role("combobox").nth(1)
    await expect(terms).to_contain_text("a surprise category")

    await options.click()
    await category.select_option("food")
    await box.fill("1. volcano\n2) guitar")
    await expect(category.locator(":checked")).to_have_text("your own words")
    await host.get_by_role("button", name="Save").click()
    await expect(terms).to_contain_text("2 own words")
    assert "volcano" not in await guest.content()

    await options.click()
    await category.select_option("animals")
    await expect(host.get_by_text("not your words below")).to_be_visible()
    await expect(box).to_have_value("1. volcano\n2) guitar")
    await host.get_by_role("button", name="Save").click()
    await expect(terms).to_contain_text("words: animals", ignore_case=True)
    assert night.server.hub.rooms[room].state.options.words is None


async def test_a_sheet_is_pasted_into_an_added_games_option(serve, phones):
    night = phones.night = await serve(games=(FLASHCARDS,))
    page = await phones.open()
    await page.get_by_label("Your name").fill("Ann")
    await page.get_by_role("region", name="Flashcards").get_by_text("New room").click()
    await expect(page.get_by_text("Columns: question, answers, correct")).to_be_visible()
    box, headings = page.get_by_label("Questions"), "Question\tAnswer 1\tAnswer 2\tCorrect\n"
    await box.fill(f"{headings}2 + 2?\t3\t4\t5")
    await expect(page.get_by_text("Row 2")).to_be_visible()
    await box.fill(f"{headings}2 + 2?\t3\t4\t2")
    await page.get_by_text("Show them").click()
    await expect(page.get_by_role("list", name="As read")).to_contain_text("2 + 2?")
    await expect(page.locator(".content-answers > *")).to_have_text(["3", "✓ 4"])
    await page.get_by_role("button", name="Create room").click()
    await expect(page.get_by_role("button", name="Options")).to_be_visible()
    (room,) = night.server.hub.rooms.values()
    assert [each.answers for each in room.state.options.questions] == [["3", "4"]]
