from random import Random

from playwright.async_api import expect

from gamenight.kit import doodles
from tests.browser.layout import LONG_NAMES
from tests.browser.sketching import button, typed
from tests.browser.waiting import catches_up
from tests.rooms.helpers import hand_on, sync

WORDS = ["Hippopotamus who is walking a tightrope between snowy peaks", *doodles.THINGS["travel"]]


async def seated(night, phones, seats, **options):
    """The page has the last seat."""
    room = await night.create("sketch", seats=seats, options={"seed": 1, **options})
    others = [await night.join("sketch", room, name) for name in LONG_NAMES[: seats - 1]]
    page = await phones.join(room, LONG_NAMES[seats - 1], "B" if seats > 3 else None)
    return room, others, page


async def play_word(players, team, answer=None):
    picture = doodles.draw("car", Random(team))
    word = None
    while True:
        holder = players[(await sync(players[0]))["state"]["teams"][team]["holder"] - 1]
        state = (await sync(holder))["state"]
        if state["task"] == "guess":
            return await holder.ok(f"{team}answer", answer or word)
        word = word or state["word"]
        await hand_on(holder, picture)


async def moments(serve, phones):
    night, text = phones.night, phones.text
    words = [typed(phones, word) for word in WORDS]
    room, others, page = await seated(night, phones, 12, words=words, seconds=3600)
    await expect(page.locator(".sk-count")).to_be_visible()
    yield "countdown", page, None

    await night.advance(3)
    await play_word(others, "A", typed(phones, "a gigantic submarine sandwich with pickles, or so"))
    await play_word(others, "B")
    await others[0].ok("room:pass_over", {"name": LONG_NAMES[11]})
    await night.advance(1)
    await button(page, text("room.back")).click()
    await expect(button(page, text("room.back"))).to_have_count(0)
    await hand_on(others[3], doodles.draw("bus", Random(1)))
    await catches_up(page, others[3])
    await expect(page.get_by_label(text("room.notices"))).to_be_visible()
    yield "waiting", page, page.locator(".sk-now h2", has_text="2")

    watcher = await phones.open(f"/?room={room}")
    await watcher.get_by_role("button", name=text("door.watch")).click()
    await expect(watcher.locator(".sk-relay")).to_have_count(2)
    yield "spectator", watcher, None

    _, _, page = await seated(night, phones, 3, countdown=0)
    yield "one-team", page, page.locator(".sk-now h2")
