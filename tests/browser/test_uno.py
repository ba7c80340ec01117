import asyncio
from asyncio.subprocess import PIPE
from collections import Counter

from playwright.async_api import expect

from tests.browser.phones import assert_accessible, result
from tests.browser.uno import (
    after,
    deal,
    dealing,
    hand,
    names,
    pile,
    play_first_card,
    playable,
    sit,
    watch,
)
from tests.browser.waiting import shows
from tests.support.player import PATIENCE
from tests.support.programs import ROOT, require

COLOURS = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}
ACTIONS = {"S": "Skip", "R": "Reverse", "T": "Draw Two", "C": "Wild", "F": "Wild Draw Four"}
# Seeds
SHORT_GAME, SHORT_MIXED_GAME, WILD_IN_HAND = 274, 101, 6


def card_name(card):
    return f"{COLOURS.get(card[0], '')} {ACTIONS.get(card[2], card[2])}".strip()


async def test_two_people_play_to_the_result_and_a_missed_call_costs_two(night, phones):
    room = await night.create("uno", seats=2, options={"seed": SHORT_GAME})
    players = ["Ann", "W" * 24]
    pages = [await phones.join(room, name) for name in players]
    watcher = await watch(night, room)
    view, calls = watcher.view, []
    while view["phase"] == "playing":
        seat, counts = view["state"]["turn"], view["state"]["counts"]
        mover, other = pages[seat - 1], pages[2 - seat]
        await asyncio.gather(shows(mover, view), shows(other, view))
        await expect(playable(other)).to_have_count(0)
        await expect(other.get_by_role("list", name="Players")).to_contain_text(
            f"{counts[seat - 1]} card"
        )
        must_call, forgets = counts[seat - 1] == 2, not calls
        if must_call and forgets:
            await assert_accessible(mover)
        await play_first_card(mover, call=not forgets)
        view = await after(watcher, view)
        if must_call:
            events = view["state"]["events"]
            played = max(n for n, event in enumerate(events) if event["type"] == "played")
            calls.append(all(event.get("reason") != "no_uno" for event in events[played:]))

    assert calls[0] is False
    assert set(calls[1:]) == {True}
    [winner] = view["result"]["winners"]
    await expect(result(pages[2 - winner])).to_contain_text(players[winner - 1])
    await expect(result(pages[winner - 1])).to_contain_text("No cards left")
    await assert_accessible(pages[0])


async def test_a_hand_of_25_fits_a_phone_and_survives_a_reload(night, phones):
    room = await night.create("uno", seats=2, options={"seed": 1})
    page = await phones.join(room, "Ann")
    bob = await night.join("uno", room, "Bob")
    view = await bob.sees(lambda view: view["phase"] == "playing")
    while (state := view["state"])["counts"][0] < 25 or state["turn"] == 2:
        if state["turn"] == 2:
            await bob.ok("DC")
        else:
            await shows(page, view)
            await expect(pile(page)).to_be_enabled()
            await pile(page).press("Enter")
        view = await after(bob, view)
    await shows(page, view)

    cards = hand(page).get_by_role("button")
    held = night.server.hub.rooms[room].state.match.state.hands[1]
    assert len(held) == 25
    shown = await cards.evaluate_all(
        """cards => cards.map(card => [
            card.querySelector(".unseen").textContent,
            Number(card.querySelector(".uno-copies")?.textContent.slice(1) ?? 1),
        ])"""
    )
    assert dict(shown) == Counter(map(card_name, held))
    hidden = await cards.evaluate_all(
        """cards => cards.filter(card => {
            const {x, y, width, height} = card.getBoundingClientRect();
            const hit = ([dx, dy]) => card.contains(document.elementFromPoint(x + dx, y + dy));
            return width < 44 || height < 44 || ![[4, 4], [40, 4], [4, 40], [40, 40]].every(hit);
        }).map(card => card.textContent)"""
    )
    assert hidden == []
    await expect(pile(page)).to_be_in_viewport(ratio=1)
    await assert_accessible(page)

    before = await names(cards)
    await page.reload()
    await expect(playable(page).first).to_be_visible()
    assert await names(cards) == before
    view = await bob.sees(lambda view: view["seats"][0]["online"])
    assert [seat["name"] for seat in view["seats"]] == ["Ann", "Bob"]


async def test_a_wild_by_keyboard_and_an_unplayable_card(night, phones):
    room = await night.create("uno", seats=2, options={"seed": WILD_IN_HAND})
    page = await phones.join(room, "Ann")
    bob = await night.join("uno", room, "Bob")
    view = await bob.sees(lambda view: view["phase"] == "playing")
    await shows(page, view)
    await hand(page).get_by_role("button", disabled=True).first.click(force=True)

    wild = hand(page).get_by_role("button", name="Wild", exact=True)
    picker = page.get_by_role("dialog", name="Choose a colour")
    await wild.press("Enter")
    await expect(picker).to_be_visible()
    await assert_accessible(page)
    await page.keyboard.press("Escape")
    await expect(picker).to_be_hidden()
    await wild.press("Enter")
    await picker.get_by_role("button", name="blue").press("Enter")

    await expect(page.get_by_role("img", name="Top card: Wild as blue")).to_be_visible()
    await expect(hand(page)).to_be_focused()
    assert (await after(bob, view))["seq"] == view["seq"] + 1


async def test_cards_fly_and_a_reverse_turns_the_arrows(night, phones):
    with dealing(deal("R-R B-1 B-2", "R-1 R-2", "R-3 R-4", pile="G-1")):
        page, _, cy = await sit(night, phones, ["Ann", "Bob", "Cy"], pace="normal")
    await page.evaluate(
        "window.flown = []; addEventListener('animationstart', e => flown.push(e.animationName))"
    )
    await expect(page.get_by_role("img", name="Play goes clockwise")).to_be_visible()
    await hand(page).get_by_role("button", name="Reverse", disabled=False).first.click()
    await expect(page.get_by_role("img", name="Play goes anticlockwise")).to_be_visible()
    await cy.sees(lambda view: view["legal"])
    await cy.ok("DC")
    await expect(page.get_by_text("Cy drew 1 card").first).to_be_attached()
    await page.wait_for_function("() => flown.includes('uno-land') && flown.includes('uno-leave')")


async def test_a_browser_a_python_client_and_a_node_client_finish_a_game(night, phones):
    room = await night.create("uno", seats=3, options={"seed": SHORT_MIXED_GAME})
    page = await phones.join(room, "Ann")
    python = await night.join("uno", room, "Python")
    node = await asyncio.create_subprocess_exec(
        require("node"), ROOT / "tests/js/uno_guest.js", night.url, "websocket", stdout=PIPE
    )
    try:
        view = await python.sees(lambda view: view["phase"] == "playing")
        while view["phase"] == "playing":
            if view["legal"]:
                await python.ok(*view["legal"][0])
            elif view["state"]["turn"] == 1:
                await shows(page, view)
                await play_first_card(page)
            view = await after(python, view)
        said, _ = await asyncio.wait_for(node.communicate(), PATIENCE)
    finally:
        if node.returncode is None:
            node.kill()

    assert node.returncode == 0
    assert view["result"]["winners"] == [int(said)]
    await expect(result(page)).to_contain_text("No cards left")
    await expect(result(page)).to_contain_text(view["seats"][int(said) - 1]["name"])
