"""A client that knows only a game's own events, and accounts for every one that it gets."""

import io
from functools import cache
from random import Random

from PIL import Image


class Client:
    def __init__(self, player):
        self.player = player
        self.id = player.id
        self.send = player.ok
        self.taken = 0
        self.ignored = ("room:seat",)

    @property
    def events(self):
        return [(name, *args) for name, args in self.player.log if name not in self.ignored]

    @property
    def room(self):
        return self.player.all("room:seat")[-1][0]["room"]

    async def take(self, count):
        """The next `count` events, each as (name, *arguments)."""
        start, self.taken = self.taken, self.taken + count
        try:
            await self.player.until(lambda: len(self.events) >= self.taken)
        except TimeoutError:
            names = [event[0] for event in self.events[start:]]
            raise AssertionError(f"expected {count} events, got {names}") from None
        return self.events[start : self.taken]

    async def one(self, name):
        """The arguments of the next event, which must be `name`."""
        [event] = await self.take(1)
        assert event[0] == name, event
        return event[1:]

    async def hears(self, *expected):
        """Exactly these come next. A bare name stands for an event without arguments."""
        expected = [(event,) if isinstance(event, str) else event for event in expected]
        heard = await self.take(len(expected))
        assert heard == expected, (heard, expected)

    async def is_refused(self, error, event, *args, saying="", also=()):
        """The ack and `ERROR` give code and cause; `also` is how the game itself says no."""
        ack = await self.player.call(event, *args)
        assert (ack["ok"], ack.get("error")) == (False, error), (event, ack)
        assert ack["message"] and saying in ack["message"], ack
        heard = await self.take(1 + len(also))
        expected = [("ERROR", ack["message"], error), *((name,) for name in also)]
        assert sorted(heard) == sorted(expected), (heard, expected)


async def connect(night, game, transport="websocket"):
    return Client(await night.connect(game, transport))


async def all_hear(clients, *expected):
    for client in clients:
        await client.hears(*expected)


async def position(night, game, room):
    """What a new spectator sees. Its `seq` counts everything that the room has stored."""
    spectator = await night.connect(game)
    await spectator.ok("room:watch", {"room": room})
    view = await spectator.sees(bool)
    await night.drop(spectator)
    return view


@cache
def picture(seed, side=320):
    """A PNG of noise, which does not compress: about 300 KB at the default size."""
    image = Image.frombytes("RGB", (side, side), Random(seed).randbytes(side * side * 3))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
