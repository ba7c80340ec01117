"""A room of 100, with the host on a small phone."""

import asyncio
import json

from playwright.async_api import expect

from gamenight.rooms.tell.crowd import CROWD_SECONDS
from tests.browser.parties import SMALL_PHONE, TELEVISION, crowd
from tests.support.raw import event, socket

ONE_QUESTION = {"questions": [{"question": "1 + 1", "answers": ["2", "3"], "correct": [1]}]}


class Guest:
    """Reads nothing but its acks: 99 stock clients would spend most of a test on decoding views."""

    async def arrive(self, night, game, room, name):
        self.raw, self.acks = await socket(night, f"/{game}"), asyncio.Queue()
        self.reading = asyncio.create_task(self.read())
        await self.ok("room:join", {"room": room, "name": name, "bench": True, "device": name})
        return self

    async def read(self):
        async for message in self.raw.ws:
            if message.data == "2":
                await self.raw.send("3")
            elif message.data.startswith("43"):
                self.acks.put_nowait(json.loads(message.data[message.data.index("[") :])[0])

    async def ok(self, *arguments):
        await self.raw.send(event(self.raw.namespace, 1, *arguments))
        ack = await self.acks.get()
        assert ack["ok"], ack


class Crowd:
    def __init__(self, phones):
        self.phones, self.night = phones, phones.night

    async def gather(self, game, seats, **options):
        host, *guests = crowd(100)
        options = {"seed": 1, "start": "host", **options}
        self.room = await self.night.create(game, seats=seats, options=options)
        self.page = await self.phones.join(self.room, host, viewport=SMALL_PHONE)
        self.guests = [await Guest().arrive(self.night, game, self.room, name) for name in guests]
        await self.night.advance(CROWD_SECONDS)
        await expect(self.page.locator(".party-outlook p")).to_contain_text("100")
        return self

    def button(self, id, **values):
        return self.page.get_by_role("button", name=self.phones.text(id, **values), exact=True)

    async def big_screen(self):
        screen = await self.phones.open(f"/?screen={self.room}", viewport=TELEVISION)
        await expect(screen.locator("[data-phase]")).to_be_visible()
        return screen

    async def start(self):
        await self.button("room.startNow").click()
        await expect(self.page.locator("[data-phase=playing]")).to_be_visible()

    async def play_a_question(self):
        """A quiz of one question. The guests answer one after another, and the host never does."""
        await self.start()
        for number, guest in enumerate(self.guests):
            if number < 3:
                await self.night.advance(0.5)
            await guest.ok("answer", 1 + number % 2)
        await self.night.advance(60)
        await expect(self.page.locator(".room-winner")).to_be_visible()

    async def vote(self, yes, no):
        events = ["room:rematch"] * yes + ["room:decline"] * no
        await asyncio.gather(*(each.ok(e) for each, e in zip(self.guests, events, strict=False)))
        await self.night.advance(CROWD_SECONDS)
        await expect(self.page.locator("[data-vote=no]")).to_contain_text(str(no))
