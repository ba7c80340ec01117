"""The clients of the benchmarks of stalls, and the long matches that both of them play."""

import asyncio
import io
from collections.abc import Sequence
from itertools import count
from typing import Any, Self

import aiohttp
import msgspec
from PIL import Image

from benchmarks.harness import PATIENCE, Json, open_room
from benchmarks.stalls.probe import SECRET

LONGEST_ANSWER = "the ö&1.5🎲" + "∫" * 89  # it has the most ways to be read
LONGEST_LINE = {"text": "🎲" * 500}


class Client:
    """Unlike the harness's player it speaks every namespace, sends pictures, and decodes only the
    events that are asked for: a hundred of these follow a gallery."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, game: str) -> None:
        self.socket, self.game = socket, game
        self.namespace = "" if game == "mankomania" else f"/{game},"
        self.ticket: Json = {}
        self._latest: dict[str, str] = {}
        self._ids = count()
        self._acks: dict[int, asyncio.Future[Json]] = {}
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, http: aiohttp.ClientSession, game: str) -> Self:
        socket = await http.ws_connect("/socket.io/?EIO=4&transport=websocket")
        await socket.receive_str()
        client = cls(socket, game)
        await client.enter()
        return client

    async def enter(self) -> None:
        await self.socket.send_str(f'40{self.namespace}{{"password":"{SECRET}"}}')

    async def _read(self) -> None:
        async for kind, frame, _ in self.socket:
            if kind is not aiohttp.WSMsgType.TEXT:
                continue
            if frame == "2":
                await self.socket.send_str("3")
            elif frame.startswith("43"):
                bracket = frame.index("[")
                ack = int(frame[2 + len(self.namespace) : bracket])
                self._acks.pop(ack).set_result(msgspec.json.decode(frame[bracket:])[0])
            elif frame.startswith("42"):
                self._latest[frame[:60].split('"')[1]] = frame

    def latest(self, event: str) -> Any:
        frame = self._latest.get(event)
        return frame and msgspec.json.decode(frame[frame.index("[") :])[1]

    async def view(self) -> Json:
        """After all that the server has sent so far."""
        await self.call("room:ping")
        view: Json = self.latest("room:view")
        return view

    async def attempt(self, *event: object) -> Json:
        """Emit an event, whose last argument may be bytes, and return its ack."""
        ack = next(self._ids)
        answer = self._acks[ack] = asyncio.get_running_loop().create_future()
        if isinstance(picture := event[-1], bytes):
            text = msgspec.json.encode([*event[:-1], {"_placeholder": True, "num": 0}]).decode()
            await self.socket.send_str(f"451-{self.namespace}{ack}{text}")
            await self.socket.send_bytes(picture)
        else:
            text = msgspec.json.encode(event).decode()
            await self.socket.send_str(f"42{self.namespace}{ack}{text}")
        return await asyncio.wait_for(answer, PATIENCE)

    async def call(self, *event: object) -> Json:
        """A refusal is an error."""
        answer = await self.attempt(*event)
        if not answer["ok"]:
            raise RuntimeError(f"{event[0]} was refused: {answer}")
        if "token" in answer:
            self.ticket = answer
        return answer


def long_name(number: int) -> str:
    """As slow as a name can be to compare: each U+FDFA stands for 18 letters."""
    return f"{number:02}" + "\ufdfa" * 22


def small_png() -> bytes:
    Image.new("1", (8, 8)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


async def new_room(http: aiohttp.ClientSession, game: str, **plan: object) -> str:
    return await open_room(http, game, password=SECRET, **plan)


async def join(http: aiohttp.ClientSession, game: str, room: str, number: int) -> Client:
    client = await Client.connect(http, game)
    await client.call("room:join", {"room": room, "name": long_name(number), "bench": True})
    return client


async def table(
    http: aiohttp.ClientSession, game: str, people: int, **plan: object
) -> tuple[str, list[Client]]:
    room = await new_room(http, game, **{"seats": people, **plan})
    return room, [await join(http, game, room, number) for number in range(people)]


async def crowd(http: aiohttp.ClientSession, game: str, room: str, size: int) -> list[Client]:
    spectators = [await Client.connect(http, game) for _ in range(size)]
    for each in spectators:
        await each.call("room:watch", {"room": room})
    return spectators


async def close(clients: Sequence[Client]) -> None:
    for each in clients:
        await each.socket.close()


async def play(players: Sequence[Client], moves: int) -> None:
    """The first legal move each time, until that many are made or the match is over."""
    view = await players[0].view()
    for _ in range(moves):
        if view["phase"] == "over":
            return
        mover = players[view["state"]["turn"] - 1]
        await mover.call(*(await mover.view())["legal"][0])
        view = mover.latest("room:view")


async def uno_without_seat_3(http: aiohttp.ClientSession, moves: int) -> list[Client]:
    """The two who are still playing."""
    _, players = await table(http, "uno", 3, options={"target": 10_000, "seed": 1})
    await players[2].call("room:leave")
    await close([players.pop()])
    await play(players, moves)
    return players


async def relay(players: Sequence[Client], team: str) -> None:
    """One word of Relay Sketch, from the first picture to the answer."""
    state, png = (await players[0].view())["state"], small_png()
    while True:
        holder = players[state["teams"][team]["holder"] - 1]
        if state["teams"][team]["task"] == "guess":
            await holder.call(f"{team}answer", LONGEST_ANSWER)
            return
        await holder.call("send")
        await holder.call(f"{team}CANVAS", len(png), png)
        state = holder.latest("room:view")["state"]
