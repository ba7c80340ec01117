"""A client with the original UNO client's weakness, in step with the server's manual clock."""

import asyncio
import socket

from tests.support.player import PATIENCE
from tests.transport.tcp.test_games import playable

STEP = 0.05
BUSY = 0.3
"""Of two frames that come within this time, it notices one."""


class CountingClient:
    """In a match it counts frames, whatever they are: one for the answer to its card, and two for
    each move. A miscount leaves it waiting on its own turn."""

    def __init__(self, night):
        self.night = night
        self.socket = socket.create_connection(("127.0.0.1", night.server.tcp_ports["uno"]))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.setblocking(False)
        self.frames, self.times, self.beats, self.latest = [], [], [], {}
        self.closed = False
        self._noticed, self._unread = False, b""
        self._steps = self._follow()
        self._wants = next(self._steps)

    @property
    def choosing(self):
        return self._wants == "card"

    @property
    def kinds(self):
        return " ".join(frame[3:5] for frame in self.frames)

    def _follow(self):
        while "GS" not in self.latest:
            yield "frame"
        yield from ["frame"] * 2
        while True:
            if self.latest["RI"].split("-")[2] == self.latest["GS"].split("-")[1]:
                yield from ["card", "frame"]
            yield from ["frame"] * 2

    async def say(self, frames):
        """Returns once the server has answered the last of them."""
        hub, answered = self.night.server.hub, asyncio.Semaphore(0)
        address = self.socket.getsockname()

        def connection():
            links = (client.link for client in hub.clients.values() if client.untimed)
            return next((each for each in links if peer_of(each) == address), None)

        await self.night.eventually(connection)
        link = connection()
        answer = link.answer
        link.answer = lambda *args: (answer(*args), answered.release())
        self.socket.sendall(frames.encode())
        async with asyncio.timeout(PATIENCE):
            for _ in range(frames.count("!")):
                await answered.acquire()
        del link.answer
        self._read()

    async def wait(self, seconds, answering=True):
        for _ in range(round(seconds / STEP)):
            beats = len(self.beats)
            await self.night.advance(STEP)
            await asyncio.sleep(0)  # a transport closes in the loop's next turn
            self._read()
            if answering and len(self.beats) > beats and not self.closed:
                await self.say("UNOIA!")

    async def until(self, condition, answering=True):
        """False if the server has sent nothing for 10 s, which no bot waits here."""
        began = self.night.clock.now()
        while not condition():
            if self.night.clock.now() > max([began, *self.times[-1:]]) + 10:
                return False
            await self.wait(STEP, answering)
        return True

    async def play_a_card(self):
        card = playable(self.latest["PC"], *self.latest["RI"].split("-")[:2])
        self._wants = next(self._steps)
        self._count()
        await self.say(f"UNOSC{self.latest['GS']}-{card}-1!")

    async def finishes(self):
        while await self.until(lambda: self.choosing or "GO" in self.latest):
            if "GO" in self.latest:
                return True
            await self.play_a_card()
        return False

    def _read(self):
        """On loopback, what the server has written is there to be read."""
        now = self.night.clock.now()
        try:
            while data := self.socket.recv(65536):
                self._unread += data
            self.closed = True
        except BlockingIOError:
            pass
        *whole, self._unread = self._unread.split(b"!")
        for frame in map(bytes.decode, whole):
            if frame == "UNOIA":
                self.beats.append(now)
                continue
            self._noticed |= not self.times or now - self.times[-1] >= BUSY
            self.frames.append(frame + "!")
            self.times.append(now)
            self.latest[frame[3:5]] = frame[5:]
        self._count()

    def _count(self):
        if self._noticed and self._wants == "frame" and "GO" not in self.latest:
            self._noticed, self._wants = False, next(self._steps)


def peer_of(link):
    return link._transport.get_extra_info("peername")
