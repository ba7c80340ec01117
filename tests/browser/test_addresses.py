"""The app at addresses other than localhost."""

import aiohttp
import pytest
from playwright.async_api import expect

from tests.rooms.test_codes import in_digits, spellings
from tests.support.nginx import nginx


@pytest.fixture
async def night(serve):
    return await serve(trusted_proxies=("127.0.0.1",))


async def test_under_a_sub_path_behind_tls(night, phones, tmp_path):
    with nginx(tmp_path, night.server.port) as base:
        body = {"game": "mankomania", "seats": 2}
        async with (
            aiohttp.ClientSession() as http,
            http.post(f"{base}/api/rooms", json=body, ssl=False) as made,
        ):
            room, _, url = (await made.json()).values()
        assert url == f"{base}/?room={room}"

        ann = await phones.join(room, "Ann", base=base, ignore_https_errors=True)
        await expect(ann.get_by_label("Invite link", exact=True)).to_have_value(url)
        failed = []
        ann.on("response", lambda response: response.ok or failed.append(response.url))
        await ann.reload()
        await phones.join(room, "Bo", base=base, ignore_https_errors=True)
        await expect(ann).to_have_title("Your turn! · Mankomania · Game Night")
        assert failed == []
        assert all(peer.socket.upgraded for peer in night.server.sockets.peers.values())


async def test_invites_name_the_public_url_wherever_the_page_was_opened(serve, phones):
    night = await serve(public_url="https://party.example/games")
    room = await night.create("uno")
    page = await phones.join(room, "Ann", base=night.url)
    link = page.get_by_label("Invite link", exact=True)
    await expect(link).to_have_value(f"https://party.example/games/?room={room}")
    await expect(page.get_by_text("Scan, or type the code")).to_be_visible()
    screen = await phones.open(f"/?screen={room}", base=night.url)
    await expect(screen.locator(".big-address")).to_have_text("party.example/games")
    await expect(screen.get_by_text("Scan to join")).to_be_visible()


@pytest.mark.parametrize(
    ("host", "advice"), [("127.0.0.1", "with --lan for"), ("0.0.0.0", "with --lan-address")]
)
async def test_an_invite_that_no_phone_can_follow_says_so(serve, phones, monkeypatch, host, advice):
    monkeypatch.setattr("gamenight.server.lan_addresses", list)
    night = await serve(host=host)
    room, base = await night.create("uno"), f"http://127.0.0.1:{night.server.port}"
    for page in (
        await phones.join(room, "Ann", base=base),
        await phones.open(f"/?screen={room}", base=base),
    ):
        await expect(page.get_by_text("Phones cannot reach this address")).to_be_visible()
        await expect(page.get_by_text(advice)).to_be_visible()


async def test_plain_http_on_a_lan_copies_the_invite_and_plays(night, phones):
    room, base = (
        await night.create("uno", seats=2, options={"seed": 1}),
        f"http://lan.test:{night.server.port}",
    )
    page = await phones.join(room, "Ann", base=base)
    assert not await page.evaluate("isSecureContext")
    await page.get_by_role("button", name="Copy the invite link").click()
    await expect(page.get_by_role("alert")).to_have_text("Link copied.")
    await page.get_by_label("Message").press("ControlOrMeta+v")
    await expect(page.get_by_label("Message")).to_have_value(f"{base}/?room={room}")
    await page.get_by_role("button", name="Add a bot").click()
    await expect(page).to_have_title("Your turn! · UNO · Game Night")


async def test_a_code_is_found_among_punctuation_in_a_link_and_in_any_digits(night, phones):
    room = await night.create("uno")
    page = await phones.open(f"/?room={room}.")
    await page.get_by_role("button", name="Join").click()
    await expect(page).to_have_url(f"{night.url}/?room={room}")
    await page.goto(f"{night.url}/?room={room})")
    await expect(page.locator("[data-phase]")).to_be_visible()

    await page.goto(f"{night.url}/?room={in_digits(room, chr(0x660))}\u200f")
    await expect(page.locator("[data-phase]")).to_be_visible()

    wide = in_digits(room, "\uff10")
    link = f"Come: http://192.168.10.12:8080/?room={room}."
    for typed in (link, f"{wide[:4]}\u3000{wide[4:]}", *spellings(room)):
        await page.goto(night.url)
        await page.get_by_label("Room code").fill(typed)
        await page.keyboard.press("Enter")
        await expect(page.locator("[data-phase]")).to_be_visible()
