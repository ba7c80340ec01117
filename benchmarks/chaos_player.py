"""A player who keeps playing, and keeps a note of every ack.

It speaks Socket.IO's frames itself: a stock client says goodbye when it is told to disconnect,
and a dropped connection does not.
"""

import asyncio
import io
import json
import socket
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

import aiohttp
from PIL import Image

from benchmarks.chaos_audit import Claims, Move, picture_move

NAMESPACES = {"mankomania": "/", "uno": "/uno", "sketch": "/sketch", "tictactoe": "/tictactoe"}
THINKING_SECONDS = (0.05, 0.45)
DROPS_PER_MOVE = 0.03
View = dict[str, Any]


@dataclass
class Evening:
    """What the players and whoever kills the server share."""

    http: aiohttp.ClientSession
    claims: Claims = field(default_factory=Claims)
    server_up: asyncio.Event = field(default_factory=asyncio.Event)
    move_sent: asyncio.Event = field(default_factory=asyncio.Event)
    refusals: Counter[str] = field(default_factory=Counter)
    drops: int = 0
    resumes: int = 0
    over: bool = False


def choose(view: View, chance: Random) -> tuple[list[Any], str]:
    """A legal event, and the move in the audit's words."""
    event = chance.choice(view["legal"])
    if event == ["PASS"] or (event == ["DC"] and chance.random() < 0.9):
        event = view["legal"][0]
    match event:
        case ["SC", content]:
            return event, "play " + "-".join(content.split("-")[2:4])
        case ["DC"]:
            return event, "draw"
        case ["BOARD", cells]:
            before = view["state"]["cells"]
            return event, f"mark {next(n for n in range(9) if cells[n] != before[n])}"
        case ["CHOSE_STOCKS", _, stocks]:
            return event, f"stocks {sorted(stocks.items())}"
        case ["CHOOSE_PATH" | "CHOOSE_LOT", _, choice]:
            return event, f"choose {choice}"
        case [str(name), _] if name.startswith("ROLE_"):
            dice = [chance.randint(1, 6), chance.randint(1, 6)]
            return [*event, dice], f"roll {dice}"
        case ["send"]:
            return event, "send"
        case ["ACANVAS" | "BCANVAS"]:
            Image.frombytes("L", (64, 64), chance.randbytes(4096)).save(file := io.BytesIO(), "PNG")
            png = file.getvalue()
            return [*event, len(png), png], picture_move(png)
        case ["Aanswer" | "Banswer"]:
            text = f"guess {chance.getrandbits(32)}"
            return [*event, text], f"answer {text}"
    raise ValueError(f"No way to play {event}.")


class Player:
    def __init__(self, evening: Evening, game: str, room: str, name: str, chance: Random) -> None:
        self.evening, self.room, self.name, self.chance = evening, room, name, chance
        self.namespace = NAMESPACES[game]
        self.idle = False
        """Leaves every move to the turn clock."""
        self.token = ""
        self.view: View = {"seq": 0}
        self.seated = asyncio.Event()
        self.acks = 0
        self.saw_an_end = False
        self._news = asyncio.Event()
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._answer: asyncio.Future[dict[str, Any]]
        self._move: Move | None = None

    async def play(self) -> None:
        # Cancelling alone is not enough: a task group that is already failing swallows it.
        while not self.evening.over:
            await self.evening.server_up.wait()
            try:
                await self._play_one_connection()
            except* (aiohttp.ClientError, OSError):
                pass
            await asyncio.sleep(self.chance.uniform(0.01, 0.2))

    def drop(self) -> None:
        if self.token and self._socket and (line := self._socket.get_extra_info("socket")):
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)
                self.evening.drops += 1

    async def _play_one_connection(self) -> None:
        path = "/socket.io/?EIO=4&transport=websocket"
        async with self.evening.http.ws_connect(path) as ws, asyncio.TaskGroup() as tasks:
            self._socket, connected = ws, asyncio.Event()
            tasks.create_task(self._act(ws, connected))
            try:
                await self._listen(ws, connected)
            finally:
                self._socket = None
                if self._move:
                    self.evening.claims.unanswered[self._move] += 1
                    self._move = None
            raise ConnectionResetError

    async def _listen(self, ws: aiohttp.ClientWebSocketResponse, connected: asyncio.Event) -> None:
        async for message in ws:
            frame = message.data if message.type == aiohttp.WSMsgType.TEXT else ""
            if frame.startswith("0"):
                await ws.send_str(f"40{self.namespace},")
            elif frame == "2":
                await ws.send_str("3")
            elif frame.startswith("40"):
                connected.set()
            elif frame.startswith("43"):
                self._answered(json.loads(frame[frame.index("[") :])[0])
            elif frame.startswith("42") and '["room:view"' in frame[:30]:
                self._see(json.loads(frame[frame.index("[") :])[1])

    def _see(self, view: View) -> None:
        if view["seq"] < self.view["seq"]:
            setback = f"room {self.room}: a view went from {self.view['seq']} to {view['seq']}"
            self.evening.claims.setbacks.append(setback)
        self.view = view
        self.saw_an_end |= view["phase"] == "over"
        self._news.set()

    def _answered(self, ack: dict[str, Any]) -> None:
        if not ack["ok"]:
            self.evening.refusals[ack["error"]] += 1
        elif self._move:
            self.evening.claims.acked.append((ack["seq"], self._move))
            self.acks += 1
        self._move = None
        self._answer.set_result(ack)

    async def _emit(self, ws: aiohttp.ClientWebSocketResponse, *event: Any) -> None:
        self._answer = asyncio.get_running_loop().create_future()
        if isinstance(event[-1], bytes):
            text = json.dumps([*event[:-1], {"_placeholder": True, "num": 0}])
            await ws.send_str(f"451-{self.namespace},1{text}")
            await ws.send_bytes(event[-1])
        else:
            await ws.send_str(f"42{self.namespace},1{json.dumps(event)}")

    async def _act(self, ws: aiohttp.ClientWebSocketResponse, connected: asyncio.Event) -> None:
        await connected.wait()
        if self.token:
            await self._emit(ws, "room:resume", {"token": self.token})
        else:
            await self._emit(ws, "room:join", {"room": self.room, "name": self.name})
        if not (seat := await asyncio.shield(self._answer))["ok"]:
            return
        self.evening.resumes += bool(self.token)
        self.token = seat["token"]
        self.evening.claims.seats.add((self.room, seat["seat"]))
        self.seated.set()
        while True:
            while not self._is_wanted():
                self._news.clear()
                await self._news.wait()
            await asyncio.sleep(self.chance.uniform(*THINKING_SECONDS))
            if self._is_wanted():
                await self._take_turn(ws)

    def _is_wanted(self) -> bool:
        if self.view.get("phase") == "over":
            return self.view["you"] not in self.view["state"]["rematch"]
        return bool(self.view.get("legal")) and not self.idle

    async def _take_turn(self, ws: aiohttp.ClientWebSocketResponse) -> None:
        event = ["room:rematch"]
        if self.view["phase"] == "playing":
            event, what = choose(self.view, self.chance)
            self._move = Move(self.room, self.view["match"], self.view["you"], what)
        await self._emit(ws, *event)
        self.evening.move_sent.set()
        if self.chance.random() < DROPS_PER_MOVE:
            self.drop()
        # Shielded, because the ack may still be read after a failed write has cancelled this task.
        await asyncio.shield(self._answer)
