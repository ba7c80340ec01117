from playwright.async_api import expect

from tests.browser.phones import assert_accessible


async def test_a_rooms_events_are_shown_live_with_refusals_explained(night, phones):
    room, (ann, _) = await night.table("mankomania", 2)
    _, (stranger,) = await night.table("uno", 1, seats=2)
    page = await phones.open(f"/?inspect={room}")
    await expect(page.get_by_role("status")).to_have_text("Live, newest first.")
    await stranger.ok("room:chat", {"text": "elsewhere"})
    await ann.ok(*(await ann.sees(lambda view: view["legal"]))["legal"][0])
    await ann.refused("ROLE_THE_DICE", room, 3, 4)

    events = page.get_by_role("list", name="Events")
    newest = events.get_by_role("listitem").first
    await expect(newest).to_contain_text("Refused, bad_request")
    await expect(newest).to_contain_text("Each is a separate argument")
    await expect(newest).to_contain_text("ROLE_THE_DICE(room, dice?): Roll and move")
    await expect(events).to_contain_text(f'ROLE_THE_DICE("{room}", 3, 4)')
    await expect(events).not_to_contain_text("elsewhere")
    await assert_accessible(page)
