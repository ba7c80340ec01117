"""The clients of the benchmarks of stalls, and the long matches that both of them play."""

import asyncio
import io
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, Self

import aiohttp
import msgspec
from PIL import Image

from benchmarks.harness import PATIENCE, Json, open_room
from benchmarks.stalls.probe import SECRET
from gamenight_client.changes import Changes

LONGEST_ANSWER = "the ö&1.5🎲" + "∫" * 89  # it has the most ways to be read
LONGEST_LINE = {"text": "🎲" * 500}
WHOLE_VIEWS_EVERY = 4
"""One in so many of a crowd gets whole views. The others ask for changes, as the app does."""


class Client:
    """Unlike the harness's player it speaks every namespace, sends pictures, and decodes only the
    events that are asked for: a hundred of these follow a gallery."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, game: str, changes: bool) -> None:
        self.socket, self.game, self._asks_for_changes = socket, game, changes
        self.namespace = "" if game == "mankomania" else f"/{game},"
        self.ticket: Json = {}
        self._latest: dict[str, str] = {}
        self._changes, self._unread = Changes(), list[str]()
        self._rebuilt: Json = {}
        self._ids = count()
        self._acks: dict[int, asyncio.Future[Json]] = {}
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, http: aiohttp.ClientSession, game: str, changes: bool = False) -> Self:
        socket = await http.ws_connect("/socket.io/?EIO=4&transport=websocket")
        await socket.receive_str()
        client = cls(socket, game, changes)
        await client.enter()
        return client

    async def again(self, http: aiohttp.ClientSession, game: str) -> Self:
        """A new connection of the same person, which has yet to resume."""
        client = await self.connect(http, game, self._asks_for_changes)
        client.ticket = self.ticket
        return client

    async def enter(self) -> None:
        auth = msgspec.json.encode({"password": SECRET, "changes": self._asks_for_changes})
        await self.socket.send_str(f"40{self.namespace}{auth.decode()}")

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
                if (event := frame[:60].split('"')[1]) == "room:change":
                    self._unread.append(frame)
                else:
                    self._latest[event] = frame

    def latest(self, event: str) -> Any:
        self._rebuilt.update(self._changes.whole(*_arguments(each)) for each in self._unread)
        self._unread.clear()
        frame = self._latest.get(event)
        return _arguments(frame)[0] if frame else self._rebuilt.get(event)

    async def view(self, wanted: Callable[[Json], object] = bool) -> Json:
        """After all that the server has sent so far, and then once it is as `wanted`."""
        await self.call("room:ping")
        async with asyncio.timeout(PATIENCE):
            while not ((view := self.latest("room:view")) and wanted(view)):
                await asyncio.sleep(0.02)
        return dict(view)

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

    async def resume(self) -> None:
        await self.call("room:resume", {"token": self.ticket["token"]})


def _arguments(frame: str) -> list[Any]:
    return msgspec.json.decode(frame[frame.index("[") :], type=list[Any])[1:]


def asks_for_changes(number: int) -> bool:
    return (number + 1) % WHOLE_VIEWS_EVERY != 0


def long_name(number: int) -> str:
    """As slow as a name can be to compare: each U+FDFA stands for 18 letters."""
    return f"{number:02}" + "\ufdfa" * 22


def small_png() -> bytes:
    Image.new("1", (8, 8)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


async def new_room(http: aiohttp.ClientSession, game: str, **plan: object) -> str:
    return await open_room(http, game, password=SECRET, **plan)


async def join(http: aiohttp.ClientSession, game: str, room: str, number: int) -> Client:
    client = await Client.connect(http, game, asks_for_changes(number))
    await client.call("room:join", {"room": room, "name": long_name(number), "bench": True})
    return client


async def table(
    http: aiohttp.ClientSession, game: str, people: int, **plan: object
) -> tuple[str, list[Client]]:
    room = await new_room(http, game, **{"seats": people, **plan})
    return room, [await join(http, game, room, number) for number in range(people)]


async def crowd(http: aiohttp.ClientSession, game: str, room: str, size: int) -> list[Client]:
    spectators = [await Client.connect(http, game, asks_for_changes(n)) for n in range(size)]
    for each in spectators:
        await each.call("room:watch", {"room": room})
    return spectators


async def follow(http: aiohttp.ClientSession, game: str, people: Sequence[Client]) -> list[Client]:
    """After a switch, all resume at once on the new game's namespace."""
    moved = [await each.again(http, game) for each in people]
    await asyncio.gather(*(each.resume() for each in moved))
    await close(people)
    return moved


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
