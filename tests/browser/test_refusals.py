import pytest
from playwright.async_api import expect

from tests.kit.sources import nim

STINGY = """\
    if seat == 2:
        raise Refused("illegal_move", "Not today.")
    yield Took("""


@pytest.fixture
async def night(serve, tmp_path):
    (file := tmp_path / "stingy_nim.py").write_text(nim({"    yield Took(": STINGY}))
    return await serve(games=(file,))


async def test_a_german_page_is_refused_in_german_but_for_a_game_of_ones_own(phones, night):
    phones.language = "de"
    room, (host,) = await night.table("nim", 1, seats=2)
    page = await phones.open("/?room=1111")
    await expect(page.get_by_text("Es gibt keinen Raum „1111“.")).to_be_visible()

    await page.goto(f"{night.url}/?room={room}")
    name = page.get_by_label(phones.text("name.label"))
    join = page.get_by_role("button", name=phones.text("door.join"))
    await name.fill("p1")
    await join.click()
    await expect(page.get_by_text("In diesem Raum heißt schon jemand p1.")).to_be_visible()

    await name.fill("Bo")
    await join.click()
    await host.sees(lambda view: view["legal"])
    await host.ok("take", 1)
    await page.get_by_role("button", name="Take 1").click()
    await expect(page.get_by_text("Not today.")).to_be_visible()

    await host.ok("room:kick", {"name": "Bo"})
    await expect(page.get_by_text("Der Host hat dich aus dem Raum entfernt.")).to_be_visible()


async def test_a_reason_that_the_app_does_not_know_shows_the_servers_sentence(phones, night):
    phones.language = "de"
    refusal = {"error": "forbidden", "message": "Not on Sundays.", "reason": "day_of_rest"}
    page = await phones.open("/healthz")
    await page.route("**/api/rooms/1111", lambda route: route.fulfill(status=403, json=refusal))
    await page.goto(f"{night.url}/?room=1111")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Not on Sundays.")
