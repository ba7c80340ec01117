"""What every game shares: the waiting room, reconnecting, the result and the replay."""

import msgspec
from playwright.async_api import expect

from tests.browser.phones import DESKTOP, assert_accessible, result
from tests.browser.waiting import shows_a_match

HOSTILE = "<img src=x onerror=alert(1)>"[:24]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def test_the_host_chats_kicks_adds_a_bot_and_starts(night, phones):
    room = await night.create("uno")
    host, guest = await phones.join(room, "Ann"), await phones.join(room, HOSTILE)
    await expect(button(guest, "Start now")).to_have_count(0)
    await guest.get_by_label("Message").fill("<b>hi</b>")
    await guest.keyboard.press("Enter")
    await expect(host.get_by_role("log")).to_contain_text(f"{HOSTILE} <b>hi</b>")
    await expect(host.locator("main img")).to_have_count(0)
    await assert_accessible(host)

    await button(host, f"Manage {HOSTILE}").click()
    await button(host, "Remove…").click()
    await button(host, "Remove").click()
    await expect(guest.get_by_role("heading")).to_have_text(
        ["The host has removed you from the room."]
    )
    await assert_accessible(guest)
    await expect(button(host, "Start now")).to_be_disabled()
    await button(host, "Add a bot").click()
    await button(host, "Start now").click()
    await shows_a_match(host)
    await expect(host.get_by_role("timer")).to_be_visible()
    for sheet in ("People and scores", "Chat and log", "Settings", "Leave the room"):
        if sheet == "Leave the room":
            await button(host, "Settings").click()
        await button(host, sheet).click()
        await assert_accessible(host)
        await host.keyboard.press("Escape")
        await expect(button(host, sheet)).to_be_focused()


async def test_a_taken_name_is_refused_in_the_servers_words(night, phones):
    room, _ = await night.table("uno", 1, seats=3)
    page = await phones.open(f"/?room={room}")
    await page.get_by_label("Your name").fill("p1")
    await button(page, "Join").click()
    await expect(page.get_by_role("alert")).to_have_text(
        "Somebody in this room is already called p1."
    )


async def test_enter_that_confirms_a_candidate_sends_no_chat(night, phones):
    room, (ann,) = await night.table("uno", 1, seats=3)
    page = await phones.join(room, "Bo")
    await page.get_by_label("Message").focus()
    keys = await page.context.new_cdp_session(page)
    await keys.send(
        "Input.imeSetComposition", {"text": "ねこ", "selectionStart": 2, "selectionEnd": 2}
    )
    confirm = {"key": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"}
    await keys.send("Input.dispatchKeyEvent", {"type": "keyDown", **confirm})
    await keys.send("Input.insertText", {"text": "猫"})
    await page.keyboard.press("Enter")
    await expect(page.get_by_label("Message")).to_have_value("")
    await ann.ok("room:chat", {"text": "end"})
    assert [line["text"] for (line,) in ann.all("room:chat")] == ["猫", "end"]


async def test_a_server_restart_returns_to_the_same_seat(night, phones):
    room, (ann,) = await night.table("tictactoe", 1, seats=2)
    page = await phones.join(room, "Bo")
    night.settings = msgspec.structs.replace(night.settings, port=night.server.port)
    await night.stop()
    await expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    await night.start()
    await expect(page.get_by_role("alert")).to_have_count(0)
    back = await night.connect("tictactoe")
    await back.ok("room:resume", {"token": ann.token})
    assert back.view["seats"][1] == {"name": "Bo", "bot": False, "online": True}
    await back.ok(*back.view["legal"][0])
    await expect(page).to_have_title("Your turn! · Tic-tac-toe · Game Night")


async def test_a_second_tab_takes_the_seat_and_the_first_can_take_it_back(night, phones):
    first = await phones.join(await night.create("uno"), "Ann")
    second = await first.context.new_page()
    await second.goto(first.url)
    await button(first, "Play here instead").click()
    await expect(first.locator("[data-phase=waiting]")).to_be_visible()
    await expect(button(second, "Play here instead")).to_be_visible()


async def test_a_chime_marks_your_turn_unless_muted(night, phones):
    room, (ann,) = await night.table("tictactoe", 1, seats=2)
    page = await phones.join(room, "Bo", sound=True)
    await page.evaluate("window.tones = 0; OscillatorNode.prototype.start = () => tones++; 0")
    await page.evaluate("OscillatorNode.prototype.stop = () => {}; 0")
    await ann.ok(*(await ann.sees(lambda view: view["legal"]))["legal"][0])
    await expect(page).to_have_title("Your turn! · Tic-tac-toe · Game Night")
    heard = await page.evaluate("tones")
    assert heard > 0

    await button(page, "Settings").click()
    await page.get_by_label("Sound on my turn").uncheck()
    await night.advance(60)
    await expect(page).to_have_title("Tic-tac-toe · Game Night")
    await ann.ok(*(await ann.sees(lambda view: view["legal"]))["legal"][0])
    await expect(page).to_have_title("Your turn! · Tic-tac-toe · Game Night")
    assert await page.evaluate("tones") == heard


async def test_after_a_match_come_rematch_replay_and_another_game(night, phones):
    room = await night.create("tictactoe", options={"wins": 1, "seed": 1, "turn_seconds": 1})
    ann, bo = await phones.join(room, "Ann"), await phones.join(room, "Bo", viewport=DESKTOP)
    watcher = await phones.open(f"/?room={room}")
    await button(watcher, "Watch").click()
    await expect(watcher.get_by_text("watching")).to_be_visible()
    await night.advance(9 * 15)
    await expect(result(watcher)).to_contain_text("wins")
    await assert_accessible(ann)
    link = await ann.get_by_role("link", name="Replay").get_attribute("href")

    await button(bo, "I'm back").click()
    await expect(button(bo, "I'm back")).to_have_count(0)
    await button(ann, "Yes").click()
    await expect(result(ann)).to_contain_text("Waiting for Bo.")
    await button(bo, "Yes").click()
    await shows_a_match(ann)
    await night.advance(9 * 15)
    await button(ann, "Change game").click()
    await ann.get_by_role("button", name="UNO").click()
    for page in (ann, bo, watcher):
        await expect(page.get_by_role("heading", level=1)).to_have_text("UNO")
    await expect(ann.get_by_text("Ready when you are")).to_be_visible()
    await button(ann, "Start now").click()
    for page in (ann, bo, watcher):
        await shows_a_match(page)
    await expect(ann.get_by_role("alert")).to_have_count(0)

    replay = await phones.open(link)
    await button(replay, "Next move").click()
    await expect(replay.get_by_text("Move 1 of")).to_be_visible()
    await assert_accessible(replay)
    await replay.get_by_role("slider").press("End")
    await expect(replay.locator(".room-status")).to_contain_text("wins")


async def test_reduced_motion_stops_every_animation(night, phones):
    room = await night.create("uno", bots=["random"], seats=2)
    running = {}
    for wish in ("no-preference", "reduce"):
        page = await phones.open(f"/?room={room}", reduced_motion=wish)
        await button(page, "Watch").click()
        await button(page, "Rules").click()
        running[wish] = await page.evaluate(
            "[...document.querySelectorAll('*')]"
            ".filter((each) => getComputedStyle(each).animationName !== 'none').length"
        )
    assert running["reduce"] == 0 < running["no-preference"]
