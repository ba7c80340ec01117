"""One room and all its seats.

Each seat is a bare `Connection`, since a `Client` would retry refusals and reconnect, hiding both.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from time import perf_counter
from typing import Any

import msgspec

from gamenight.adapters.move_events import MoveEvents
from gamenight.engine.blanks import blanks_of
from gamenight.engine.game import FILLINGS, AnyGame
from gamenight_client.connection import Connection
from gamenight_client.errors import ConnectionLost, Refused, Unreachable
from gamenight_client.load.tally import Tally
from gamenight_client.load.target import Target
from gamenight_client.views import typed_state

AFTER_REFUSAL_SECONDS = 0.05
SILENCE_SECONDS = 10


def can_play(game: AnyGame) -> bool:
    """A published protocol may take several events to send a picture."""
    return isinstance(game.protocol, MoveEvents) or not game.has_pictures


class Room:
    def __init__(self, target: Target, game: AnyGame, tally: Tally) -> None:
        self._target, self._game, self._tally = target, game, tally
        self._connections: list[Connection] = []
        self._views: dict[Connection, dict[str, Any]] = {}
        is_kit_game = isinstance(game.protocol, MoveEvents)
        self._may_have_blanks = is_kit_game and any(map(blanks_of, game.moves))
        self._chance = Random()
        self._seq = 0
        self._leaving = False
        self._changed = asyncio.Event()

    async def open(self) -> None:
        # Connections first, so that a refused one leaves no empty room behind.
        for seat in range(self._game.default_seats):
            connection = Connection(
                self._target.http, self._game.namespace, partial(self._receive, seat)
            )
            connection.dropped.add_done_callback(lambda _: self._changed.set())
            self._connections.append(connection)
            try:
                await connection.open(self._target.url, "websocket")
            except Unreachable:
                self._connections.pop()
                raise await self._target.handshake_fault() from None
        room = await self._target.create_room(self._game, len(self._connections))
        for seat, connection in enumerate(self._connections, 1):
            await _ask(connection, "room:join", {"room": room, "name": f"Load {seat}"})
        self._tally.rooms += 1
        self._tally.connections += len(self._connections)

    async def play(self, due: float, gap: float, end: float) -> None:
        """A move every `gap` seconds from `due` until `end`, each after the ack of the last."""
        while max(due, perf_counter()) < end:
            await asyncio.sleep(due - perf_counter())
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    await self._step()
            except Refused as refusal:
                self._tally.error(refusal.code, refusal.message)
                await asyncio.sleep(AFTER_REFUSAL_SECONDS)
            # A room that has fallen behind does not make up for it in a burst.
            due = max(due + gap, perf_counter() - gap)

    async def leave(self) -> None:
        self._leaving = True  # a match won by forfeit is not a finished one
        for connection in self._connections:
            if connection in self._views and not connection.dropped.done():
                with suppress(ConnectionLost):
                    while (await connection.call("room:leave", ())).get("error") == "rate_limited":
                        await asyncio.sleep(AFTER_REFUSAL_SECONDS)
        await asyncio.gather(*(connection.close() for connection in self._connections))

    async def _step(self) -> None:
        await self._until(lambda: self._next() is not None)
        connection = self._next()
        assert connection is not None
        view = self._views[connection]
        if view["result"]:
            await self._rematch(view["match"])
            await self._step()
            return
        try:
            await self._move(connection, view)
        except Refused:
            # A phase's clock cannot be stopped, so it may have run out meanwhile.
            if _phase(self._views[connection]).get("number") == _phase(view).get("number"):
                raise

    async def _move(self, connection: Connection, view: dict[str, Any]) -> None:
        for retries in reversed(range(FILLINGS)):
            event = self._event(view)
            sent = perf_counter()
            try:
                seq = (await _ask(connection, *event))["seq"]
                self._tally.move(perf_counter() - sent)
                if not (
                    _phase(view).get("secret") and await self._is_unseen(connection, view, seq)
                ):
                    self._seq = seq
                return
            except Refused as refusal:
                was_filled_in = view["legal"] and event not in view["legal"]
                if not (retries and was_filled_in and refusal.code == "illegal_move"):
                    raise

    async def _is_unseen(self, mover: Connection, before: dict[str, Any], seq: int) -> bool:
        """Within a secret phase, the other seats are sent no view of a move."""
        await self._until(lambda: self._views[mover]["seq"] >= seq)
        return _phase(self._views[mover]).get("number") == _phase(before).get("number")

    def _event(self, view: dict[str, Any]) -> list[Any]:
        if not view["legal"]:
            return ["room:next", {"number": _phase(view)["number"]}]
        # Reading the state costs the driver time, so most games go without.
        state = typed_state(self._game, view["state"]) if self._may_have_blanks else None
        if state is None or not any(map(self._game.has_blanks, state.legal)):
            return list(view["legal"][0])
        move = self._game.any_legal_move(state, self._chance, {})
        spelt = self._game.protocol.spell(move, state, view["room"], view["you"])
        return list(msgspec.to_builtins(spelt, builtin_types=(bytes,)))

    async def _rematch(self, finished: str) -> None:
        for connection in self._connections:
            await _ask(connection, "room:rematch")
        await self._until(lambda: all(view["match"] != finished for view in self._views.values()))

    def _next(self) -> Connection | None:
        """A seat that has seen the last move, and can move, end a pause, or ask for a rematch."""
        for connection, view in self._views.items():
            ends_pause = view["you"] == view["host"] and _phase(view).get("pause")
            if view["seq"] >= self._seq and (view["legal"] or view["result"] or ends_pause):
                return connection
        return None

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not any(connection.dropped.done() for connection in self._connections):
            if condition():
                return
            self._changed.clear()
            await self._changed.wait()
        raise ConnectionLost

    def _receive(self, seat: int, event: str, *args: Any) -> None:
        if event != "room:view":
            return
        connection, view = self._connections[seat], args[0]
        before = self._views.get(connection)
        if seat == 0 and view["result"] and before and not before["result"] and not self._leaving:
            self._tally.matches += 1
        self._views[connection] = view
        self._changed.set()


def _phase(view: dict[str, Any]) -> dict[str, Any]:
    return view.get("table", {}).get("phase") or {}


async def _ask(connection: Connection, event: str, *args: Any) -> dict[str, Any]:
    ack = await connection.call(event, args)
    if not ack["ok"]:
        raise Refused(ack["error"], ack["message"])
    return ack
