"""A client light enough for thousands of events a second, in any namespace."""

import base64
import json

from socketio.packet import ACK, CONNECT, EVENT, Packet

from tests.rooms.helpers import FEWEST, png
from tests.support.player import NAMESPACES
from tests.support.raw import RawPoll, RawSocket

PICTURE = png()


class Calls:
    """It reads only while it waits for an ack, so `sync` comes before a look at `view`."""

    view = token = moved = None

    async def enter(self, namespace, auth=None):
        self.namespace, self.heard, self.asked = namespace, [], 0
        await self.send("4" + Packet(CONNECT, auth, namespace).encode())
        self.id = (await self.packet()).data["sid"]
        return self

    async def packet(self):
        while True:
            frame = await self.receive()
            assert frame is not None, "The server hung up."
            if frame == "2":
                await self.send("3")
            elif isinstance(frame, str) and frame.startswith("4"):
                head, bracket, body = frame.partition("{" if frame[1] == str(CONNECT) else "[")
                packet = Packet(encoded_packet=head[1:])
                packet.data = json.loads(bracket + body)
                return packet

    async def call(self, *event):
        self.asked += 1
        encoded = Packet(EVENT, list(event), self.namespace, self.asked).encode()
        text, *attachments = encoded if isinstance(encoded, list) else [encoded]
        for frame in ("4" + text, *attachments):
            await self.send(frame)
        while (packet := await self.packet()).packet_type != ACK:
            self.hear(*packet.data)
        assert packet.id == self.asked, "An event was answered twice."
        return packet.data[0]

    def hear(self, name, *arguments):
        self.heard.append(name)
        if name == "room:view":
            self.view = arguments[0]
        elif name == "room:seat":
            self.token = arguments[0]["token"]
        elif name == "room:moved":
            self.moved = arguments[0]

    async def ok(self, *event):
        ack = await self.call(*event)
        assert ack["ok"], (event, ack)
        return ack

    async def sync(self):
        assert (await self.call("sync"))["error"] == "unknown_event"
        self.heard.pop()


class Caller(Calls, RawSocket):
    async def drop(self):
        await self.ws.close()


class PollingCaller(Calls, RawPoll):
    async def send(self, frame):
        await super().send(frame if isinstance(frame, str) else b"b" + base64.b64encode(frame))

    async def drop(self):
        """It holds no socket."""


async def connect(night, game, kind=Caller, auth=None):
    night.players.append(caller := await kind().open(night))
    return await caller.enter(NAMESPACES.get(game, game), auth)


async def enter(night, game, *event, kind=Caller):
    caller = await connect(night, game, kind)
    await caller.ok(*event)
    return caller


async def sync(callers):
    for caller in callers:
        await caller.sync()


async def table(night, game, people=None, **body):
    """A new room with `people` in it; full, unless `seats` says otherwise."""
    people = people or FEWEST[game]
    room = await night.create(game, **{"seats": people + len(body.get("bots", ())), **body})
    joins = [("room:join", {"room": room, "name": f"P{n + 1}"}) for n in range(people)]
    callers = [await enter(night, game, *join) for join in joins]
    await sync(callers)
    return callers


def filled_in(move):
    """An entry of `legal`, with the picture or text that it leaves to the player."""
    if move[0].endswith("CANVAS"):
        return [move[0], len(PICTURE), PICTURE]
    return [move[0], "cat"] if move[0].endswith("answer") else move


async def any_move(night, callers, chance, first=0.6):
    """Somebody makes a legal move, mostly the first listed; false if nobody has one."""
    if able := [caller for caller in callers if caller.view["legal"]]:
        mover = chance.choice(able)
        legal = mover.view["legal"]
        await mover.ok(*filled_in(legal[0] if chance.random() < first else chance.choice(legal)))
        await night.settle()  # a move for somebody who is away may follow
        await sync(callers)
    return bool(able)


async def play_out(night, callers, chance):
    """To the end of the match. The clock moves for bots, and to end Relay Sketch."""
    for step in range(3000):
        view = callers[0].view
        if view["phase"] != "playing":
            return
        # Any moves at first, and then the first listed, which end UNO many times sooner.
        moved = await any_move(night, callers, chance, first=0.6 if step < 40 else 1)
        if not moved or view["game"] == "sketch":
            await night.advance(1)
            await sync(callers)
    raise AssertionError("The match does not end.")
