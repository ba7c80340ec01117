"""A scenario's private server, with its rigged game and the opponents."""

import asyncio
from collections.abc import Callable, Iterator
from copy import copy
from pathlib import Path
from typing import Any

import msgspec

from gamenight.adapters.actions import Leave
from gamenight.adapters.scenario import Entrants, Match, Scenario
from gamenight.check.opponents import ADDRESS, Answer, Opponent
from gamenight.check.transcript import Transcript
from gamenight.check.wire import Wire
from gamenight.engine.game import AnyGame
from gamenight.games.registry import all_games
from gamenight.kit.people import Begin
from gamenight.kit.rules import Chance, Fact, Move, Seat, State
from gamenight.rooms.client import Call, Client, Link
from gamenight.rooms.commands.playing import EndTime
from gamenight.rooms.hub.directory import Plan
from gamenight.rooms.hub.wiretap import Listener
from gamenight.server import Server
from gamenight.settings import Limits, Settings

SEED = "check"
DAY_SECONDS = 24 * 60 * 60
Handle = Callable[[Call], None]


class Stage:
    overhear: Listener
    """Gets what the client sends, and the answers."""
    intercept: Callable[[Call, Handle], None]
    """Stands between the client's events and the server."""

    def __init__(
        self, game: AnyGame, scenario: Scenario[State], data: Path, stepwise: bool
    ) -> None:
        self.scenario, self.match = scenario, Match(game.facts_for, game.view)
        self.game = self._rigged(game)
        self.transcript = Transcript(game, self.match)
        self.opponents: list[Opponent] = []
        self.wires: dict[Client, Wire] = {}
        self._data, self._stepwise = data, stepwise
        self.server = self._new_server(port=0)

    async def open(self) -> None:
        await self._start()
        self.room = await self.hub.directory.create(
            Plan(self.game.id, self.scenario.seats), ADDRESS
        )
        await asyncio.gather(*self.seat(self.scenario.seated_first))

    async def restart(self) -> None:
        """On the same port and data."""
        for wire in self.wires.values():
            wire.dead = True
        await self.server.stop()
        self.server = self._new_server(self.server.port)
        await self._start()
        self.room = self.hub.rooms[self.room.code]
        assert self.room.state.match
        self.match.state = self.room.state.match.state
        for opponent in self.opponents:
            await opponent.come_back(self.hub)

    def _new_server(self, port: int) -> Server:
        # As defaults, these also hold in a room that the client opens for itself.
        options = {"seed": SEED, "turn_seconds": 0, "bot_delay": 0, **self.scenario.options}
        settings = Settings(
            data=self._data,
            host=ADDRESS,
            port=port,
            testing=True,
            options={self.game.id: options},
            # Nobody plays on for a client that has lost its connection.
            limits=Limits(away_seconds=DAY_SECONDS, live_away_seconds=DAY_SECONDS),
        )
        return Server(settings, games=all_games() | {self.game.id: self.game})

    async def _start(self) -> None:
        await self.server.start()
        self.hub = hub = self.server.hub
        admit, handle = hub.admit, hub.handle

        def admit_by_wire(id: str, game: AnyGame, address: str, link: Link) -> Client:
            if isinstance(link, Opponent):
                return admit(id, game, address, link)
            wire = Wire(link, self.server.sockets, self._stepwise, self.transcript.delivered)
            wire.client = admit(id, game, address, wire)
            self.wires[wire.client] = wire
            if game is not self.game:
                self.transcript.turned_away(f"a connection to the namespace {game.namespace}")
            return wire.client

        def intercepted(call: Call) -> None:
            self.intercept(call, handle) if call.client in self.wires else handle(call)

        hub.admit, hub.handle = admit_by_wire, intercepted  # type: ignore[method-assign]
        hub.wiretap.listen(self.overhear)
        hub.wiretap.turned_away.append(self.transcript.turned_away)

    def _rigged(self, game: AnyGame) -> AnyGame:
        def play(view: Any, chance: Chance, memory: dict[str, Any]) -> Any:
            match = self.match  # a bot is not told its seat, but its view gives it away
            seat = next((n for n in match.state.awaited() if game.view(match.state, n) == view), 0)
            move = self.scenario.script(match, seat, chance) if seat else None
            return move if isinstance(move, Move) else view.legal[0]

        # A client may open a room with a bot in it, which must follow the script.
        bots = game.bots if game.slow_bots else dict.fromkeys(game.bots, play)
        rigged = copy(game)
        rigged.bots, rigged.facts_for = bots, self._decide  # type: ignore[method-assign,assignment]
        return rigged

    def _decide(self, table: Any, seat: Seat, move: Any, chance: Chance) -> Iterator[Fact[State]]:
        match = self.match
        if isinstance(move, Begin) and not match.begun:
            others = {opponent.client.id for opponent in self.opponents}
            players = enumerate(move.players, 1)
            own = (n for n, each in players if not each.bot and each.id not in others)
            match.client, match.state, match.begun = next(own), table, True
        if table is not match.state:  # a rematch is no part of the scenario
            match.rematch_begun |= match.over
            yield from match.facts_for(table, seat, move, chance)
            return
        for fact in self.scenario.rules(match, seat, move, chance):
            match.facts.append(fact)
            yield fact

    def connections(self) -> list[Client]:
        """The open connections of the client under test."""
        wires = self.wires
        return [
            each for each in self.hub.clients.values() if each in wires and not wires[each].dead
        ]

    def seated(self) -> Client | None:
        """The connection by which the client under test has its seat."""
        return next((c for c in self.connections() if c.seat and c.game is self.game), None)

    def follow_client(self) -> None:
        """It may have opened a room of its own."""
        if not self.match.over and (client := self.seated()):
            self.room = self.hub.rooms.get(client.room or "", self.room)

    def seat(self, entrants: Entrants) -> list[Answer]:
        """They are in the room's queue when this returns."""
        answers = []
        for entrant in entrants:
            opponent = Opponent(f"Opponent {len(self.opponents) + 1}", self.game)
            self.opponents.append(opponent)
            opponent.connect(self.hub)
            request = {"room": self.room.code, "name": opponent.name, **entrant}
            answers.append(opponent.emit("room:join", request))
        return answers

    def opponents_in_room(self) -> list[Opponent]:
        return [each for each in self.opponents if each.client.room == self.room.code]

    def spell(self, move: Any, seat: Seat) -> list[Any]:
        view = self.game.view(self.match.state, seat)
        spelt = self.game.protocol.spell(move, view, self.room.code, seat)
        return list(msgspec.to_builtins(spelt, builtin_types=(bytes,)))

    async def deliver(self) -> bool:
        """False once the client has dealt with all that it was sent."""
        for client in self.connections():
            if await self.wires[client].step():
                return True
        return False

    def _end_pause(self) -> bool:
        """A game's own scenarios see to their time themselves."""
        if self.game.protocol.scenarios:
            return False
        self.room.submit(EndTime())
        return True

    async def act(self) -> bool:
        """Let the opponents do the next thing. False if it is not theirs to do."""
        if self.room.busy or self.match.over:
            return False
        if not self.match.begun:
            free = len(self.room.state.free_seats()) if self.seated() else 0
            answers = await asyncio.gather(*self.seat([{}] * free))
            return any(answer["ok"] for answer in answers)
        if self.match.state.kit.phase and not self.match.state.awaited():
            return self._end_pause()
        # Where several move at once the client goes first, so that timing decides nothing.
        if self.match.client_is_awaited:
            return False
        by_seat = {opponent.client.seat: opponent for opponent in self.opponents_in_room()}
        for seat in self.match.state.awaited():
            chance = self.room.chance("opponent")
            if seat in by_seat and (move := self.scenario.script(self.match, seat, chance)):
                event = ["room:leave"] if isinstance(move, Leave) else self.spell(move, seat)
                return bool((await by_seat[seat].emit(*event))["ok"])
        return False
