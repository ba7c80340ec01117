"""A host brings the quiz's questions, and changes them in the waiting room."""

from playwright.async_api import expect

from tests.browser.phones import assert_accessible


async def test_questions_are_picked_kept_replaced_and_dropped(night, phones):
    room = await night.create("quiz", options={"start": "host"})
    page = await phones.join(room, "Ann")
    box, says = (
        page.get_by_label("Your own questions"),
        page.locator(".content-field [role=status]"),
    )

    async def tap(name):
        await page.get_by_role("button", name=name).click()

    async def saved():
        await tap("Save")
        await expect(box).to_be_hidden()
        options = night.server.hub.rooms[room].state.options
        await tap("Options")
        return [each.question for each in options.questions] if options.has_own_questions else None

    await tap("Options")
    async with page.expect_download() as started:
        await page.get_by_role("link", name="Download a template").click()
    await page.locator(".content-field [type=file]").set_input_files(
        await (await started.value).path()
    )
    await expect(says).to_have_text("2 entries")
    assert "Jupiter" not in await page.content()
    await page.get_by_text("Show them").click()
    await expect(page.locator(".content-answers mark")).to_have_text(["✓ Jupiter", "✓ 2", "✓ 4"])
    await assert_accessible(page)
    examples = await saved()
    assert len(examples) == 2

    await expect(says).to_have_text("2 of your own")
    await box.fill("Question\tA\tB\tCorrect\n1 + 1?\t2\t1\t2")
    await expect(says).to_contain_text("In row 2, “2” can be the position of “1”")
    await tap("Clear")
    await page.get_by_label("Shuffle").check()
    assert await saved() == examples

    await box.fill("Question\tA\tB\tCorrect\n1 + 1?\t2\t1\tA")
    await expect(says).to_have_text("1 entry")
    assert await saved() == ["1 + 1?"]

    await tap("Use the starter pack")
    await expect(says).to_be_empty()
    assert await saved() is None
