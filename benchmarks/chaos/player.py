"""A player who keeps playing, and keeps a note of every ack.

It speaks Socket.IO's frames itself: a stock client says goodbye when it is told to disconnect,
and a dropped connection does not.
"""

import asyncio
import json
import socket
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

import aiohttp
import msgspec

from benchmarks.chaos.audit import Claims, Move, Switch
from benchmarks.chaos.choices import choose_game, choose_move
from benchmarks.chaos.stores import Json

NAMESPACES = {"mankomania": "/", "uno": "/uno", "sketch": "/sketch", "tictactoe": "/tictactoe"}
THINKING_SECONDS = (0.01, 0.2)
DROPS_PER_EVENT = 0.02
Event = list[Any]
Socket = aiohttp.ClientWebSocketResponse


@dataclass
class Evening:
    """What the players and whoever kills the servers share."""

    http: aiohttp.ClientSession
    urls: list[str]
    claims: Claims = field(default_factory=Claims)
    server_up: asyncio.Event = field(default_factory=asyncio.Event)
    move_sent: asyncio.Event = field(default_factory=asyncio.Event)
    party_event_sent: asyncio.Event = field(default_factory=asyncio.Event)
    refusals: Counter[str] = field(default_factory=Counter)
    room_events: Counter[str] = field(default_factory=Counter)
    """The acked ones, by name."""
    drops: int = 0
    dropping: bool = False
    ending: bool = False
    """Nobody thinks, every party changes game after its match, and a room that is fine stops."""


@dataclass
class Progress:
    """A room's, as its players see it."""

    moves: int = 0
    moves_after_a_switch: int = 0
    switched: bool = False
    saw_an_end: bool = False
    shown_to: set[str] = field(default_factory=set)


class Player:
    def __init__(self, evening: Evening, game: str, room: str, name: str, chance: Random) -> None:
        self.evening, self.game, self.room = evening, game, room
        self.name, self.chance = name, chance
        self.idle = False
        """Leaves every move to the turn clock."""
        self.token = ""
        self.view: Json = {"seq": 0}
        self.progress = Progress()
        self.joined = asyncio.Event()
        self.done = False
        self._acked_seq = 0
        self._sent_on = False
        self._news = asyncio.Event()
        self._socket: Socket | None = None
        self._answer: asyncio.Future[Json]
        self._event: Event = []
        self._move: Move | None = None

    async def play(self) -> None:
        # Cancelling alone is not enough: a task group that is already failing swallows it.
        while not self.done:
            await self.evening.server_up.wait()
            try:
                await self._play_one_connection()
            except* (aiohttp.ClientError, OSError):
                pass
            await asyncio.sleep(self.chance.uniform(0.01, 0.1))

    def wake(self) -> None:
        """To look again at whether there is something to do."""
        self._news.set()

    def drop(self) -> None:
        line = self._socket and self._socket.get_extra_info("socket")
        if self.evening.dropping and line:
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)
                self.evening.drops += 1

    # Listening

    async def _play_one_connection(self) -> None:
        url = f"{self.chance.choice(self.evening.urls)}/socket.io/?EIO=4&transport=websocket"
        async with self.evening.http.ws_connect(url) as ws, asyncio.TaskGroup() as tasks:
            self._socket, self._namespace, connected = ws, NAMESPACES[self.game], asyncio.Event()
            tasks.create_task(self._act(ws, connected))
            try:
                await self._listen(ws, connected)
            finally:
                self._socket = None
                if self._move:
                    self.evening.claims.unanswered[self._move] += 1
                    self._move = None
            raise ConnectionResetError

    async def _listen(self, ws: Socket, connected: asyncio.Event) -> None:
        async for message in ws:
            frame = message.data if message.type == aiohttp.WSMsgType.TEXT else ""
            if frame.startswith("0"):
                await ws.send_str(f"40{self._namespace},")
            elif frame == "2":
                await ws.send_str("3")
            elif frame.startswith("40"):
                connected.set()
            elif frame.startswith("43"):
                self._answered(*msgspec.json.decode(frame[frame.index("[") :]))
            elif frame.startswith("42") and '["room:' in frame[:30]:
                self._hear(*msgspec.json.decode(frame[frame.index("[") :]))
                self._news.set()

    def _hear(self, name: str, body: Json) -> None:
        if name == "room:view":
            self._see(body)
        elif name == "room:moved":
            self.game, self._sent_on = body["game"], True

    def _see(self, view: Json) -> None:
        last, setbacks = self.view, self.evening.claims.setbacks
        if view["seq"] < (reached := max(last["seq"], self._acked_seq)):
            setbacks.append(f"room {self.room}: a view went from {reached} to {view['seq']}")
        elif view["seq"] == last["seq"] and view["state"] != last["state"]:
            setbacks.append(f"room {self.room}: at {view['seq']}, {last} became {view}")
        self.view = view
        self.progress.saw_an_end |= view["phase"] == "over"
        self.progress.shown_to.add(self.name)

    def _answered(self, ack: Json) -> None:
        claims = self.evening.claims
        if ack["ok"]:
            self._note_accepted(ack)
        else:
            self.evening.refusals[f"{ack['error']} to {self._event[0]}"] += 1
            # The room's node may have died between its commit and its answer.
            if self._move and ack["error"] == "unavailable" and len(self.evening.urls) > 1:
                claims.unanswered[self._move] += 1
        self._move = None
        self._answer.set_result(ack)

    def _note_accepted(self, ack: Json) -> None:
        claims, progress = self.evening.claims, self.progress
        if "seq" in ack:
            claims.seqs[self.room, ack["seq"]] += 1
            self._acked_seq = ack["seq"]
        if self._move:
            claims.acked.append((ack["seq"], self._move))
            progress.moves += 1
            progress.moves_after_a_switch += progress.switched
            return
        self.evening.room_events[self._event[0]] += 1
        if self._event[0] == "room:switch":
            claims.switches.append(Switch(self.room, self._event[1]["options"]["seed"]))
            progress.switched = True
            progress.shown_to.clear()  # everybody has to follow, the bench too

    # Acting

    async def _act(self, ws: Socket, connected: asyncio.Event) -> None:
        await connected.wait()
        self._sent_on = False
        await self._emit(ws, ["room:resume", {"token": self.token}] if self.token else self._join())
        if not (place := await asyncio.shield(self._answer))["ok"]:
            await asyncio.sleep(0 if self._sent_on else 0.3)
            raise ConnectionResetError
        self.token = place["token"]
        self.joined.set()
        while not (self._sent_on or self.done):
            if not self._is_wanted():
                self._news.clear()
                await self._news.wait()
                continue
            # Haste does not end Relay Sketch any sooner.
            if not self.evening.ending or self.game == "sketch":
                await asyncio.sleep(self.chance.uniform(*THINKING_SECONDS))
            if self._is_wanted() and not self._sent_on:
                await self._take_turn(ws)
        raise ConnectionResetError  # to come back on the new game's namespace

    async def _take_turn(self, ws: Socket) -> None:
        if self.view["phase"] == "playing":
            event, what = choose_move(self.view, self.chance, hurry=self.evening.ending)
            self._move = Move(self.room, self.view["match"], self.view["you"], what)
        else:
            event = self._between_matches()
        await self._emit(ws, event)
        self.evening.move_sent.set()
        if event[0] in ("room:switch", "room:start"):
            self.evening.party_event_sent.set()
        if self.chance.random() < DROPS_PER_EVENT:
            self.drop()
        # Shielded, because the ack may still be read after a failed write has cancelled this task.
        if not (await asyncio.shield(self._answer))["ok"]:
            await asyncio.sleep(0.2)

    async def _emit(self, ws: Socket, event: Event) -> None:
        self._event, self._answer = event, asyncio.get_running_loop().create_future()
        if isinstance(event[-1], bytes):
            text = json.dumps([*event[:-1], {"_placeholder": True, "num": 0}])
            await ws.send_str(f"451-{self._namespace},1{text}")
            await ws.send_bytes(event[-1])
        else:
            await ws.send_str(f"42{self._namespace},1{json.dumps(event)}")

    def _join(self) -> Event:
        return ["room:join", {"room": self.room, "name": self.name}]

    def _is_wanted(self) -> bool:
        if self.view["phase"] == "playing":
            return bool(self.view["legal"]) and not self.idle
        return bool(self._between_matches())

    def _between_matches(self) -> Event:
        """Empty while it is for others to act."""
        view = self.view
        to_vote = view["phase"] == "over" and view["you"] not in view["state"]["rematch"]
        return ["room:rematch"] if to_vote else []


class PartyGoer(Player):
    """Can wait on the bench, and as host picks the next game."""

    party: Json
    declines = False
    """Now and then. One to a party, so that somebody always wants to play."""
    _whim = 0.0
    """Drawn once a match, so that a choice holds until it is carried out."""

    def _join(self) -> Event:
        return ["room:join", {"room": self.room, "name": self.name, "bench": True}]

    def _hear(self, name: str, body: Json) -> None:
        if name == "room:party":
            self.party = body
        elif name == "room:view" and body["match"] != self.view.get("match"):
            self._whim = self.chance.random()
        super()._hear(name, body)

    def _between_matches(self) -> Event:
        members, is_host = self.party["members"], self.party["host"] == self.name
        me = next(each for each in members if each["name"] == self.name)
        if self.view["phase"] == "waiting":
            if me["sitting_out"]:
                return ["room:sit_out", {"out": False}]
            return self._get_started() if is_host else []
        if is_host and (self.evening.ending or self._whim < 0.6):
            return ["room:switch", choose_game(len(members), self.chance)]
        if me["vote"] is not None or self.evening.ending:
            return []
        return ["room:decline" if self.declines and self._whim > 0.7 else "room:rematch"]

    def _get_started(self) -> Event:
        if any(seat["name"] is None for seat in self.view["seats"]):
            return ["room:add_bot", {"bot": "random"}]
        return ["room:start"] if self.party["options"]["start"] == "host" else []
