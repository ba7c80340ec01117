"""A scenario's private server, with its rigged game and the opponents."""

import asyncio
from collections.abc import Iterator
from copy import copy
from pathlib import Path
from typing import Any

import msgspec

from gamenight.games.registry import all_games
from gamenight.kit.game import AnyGame
from gamenight.kit.messages import Message
from gamenight.kit.rules import Begin, Chance, Fact, Leave, Move, Seat, State
from gamenight.kit.scenario import Entrants, Match, Scenario
from gamenight.rooms import identity
from gamenight.rooms.client import Call, Client
from gamenight.rooms.directory import Plan
from gamenight.rooms.room import Room
from gamenight.server import Server
from gamenight.settings import Settings

ADDRESS = "127.0.0.1"
SEED = "check"
Answer = asyncio.Future[dict[str, Any]]


class _OpponentLink:
    """Opponents read the table itself, so of all they are sent they need only the acks."""

    def __init__(self) -> None:
        self.answers: list[Answer] = []

    def send(self, message: Message) -> None:
        pass

    def watch_closely(self) -> None:
        pass

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        if not self.answers[ack].done():
            self.answers[ack].set_result(body)


class Stage:
    def __init__(self, game: AnyGame, scenario: Scenario[State], data: Path) -> None:
        self.scenario, self.match = scenario, Match(game.facts_for, game.view)
        self.game = self._rigged(game)
        # As defaults, these also hold in a room that the client opens for itself.
        options = {"seed": SEED, "turn_seconds": 0, "bot_delay": 0, **scenario.options}
        self.server = Server(
            Settings(data=data, host=ADDRESS, port=0, testing=True, options={game.id: options}),
            games=all_games() | {game.id: self.game},
        )
        self._link = _OpponentLink()
        self._opponents: set[str] = set()

    async def open(self) -> None:
        await self.server.start()
        self.hub = self.server.hub
        self.room = await self.hub.directory.create(
            Plan(self.game.id, self.scenario.seats), ADDRESS
        )
        await asyncio.gather(*self.seat(self.scenario.seated_first))

    def _rigged(self, game: AnyGame) -> AnyGame:
        def play(view: Any, chance: Chance, memory: dict[str, Any]) -> Any:
            match = self.match  # a bot is not told its seat, but its view gives it away
            seat = next((n for n in match.table.awaited() if game.view(match.table, n) == view), 0)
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
            players = enumerate(move.players, 1)
            own = (n for n, each in players if not each.bot and each.id not in self._opponents)
            match.client, match.table, match.begun = next(own), table, True
        if table is not match.table:  # a rematch is no part of the scenario
            yield from match.facts_for(table, seat, move, chance)
            return
        for fact in self.scenario.rules(match, seat, move, chance):
            match.facts.append(fact)
            yield fact

    def is_opponent(self, client: Client) -> bool:
        return client.id in self._opponents

    def connections(self) -> list[Client]:
        """The connections of the client under test."""
        return [client for client in self.hub.clients.values() if not self.is_opponent(client)]

    def seat(self, entrants: Entrants) -> list[Answer]:
        """They are in the room's queue when this returns."""
        answers = []
        for entrant in entrants:
            id = identity.new_id()
            self._opponents.add(id)
            request = {"room": self.room.code, "name": f"Opponent {len(self._opponents)}"}
            opponent = self.hub.connect(id, self.game, ADDRESS, self._link)
            answers.append(self._emit(opponent, ["room:join", {**request, **entrant}]))
        return answers

    def _emit(self, opponent: Client, event: list[Any]) -> Answer:
        answer: Answer = asyncio.get_running_loop().create_future()
        self._link.answers.append(answer)
        opponent.receive(Call(opponent, event, len(self._link.answers) - 1))
        return answer

    def spell(self, move: Any, seat: Seat) -> list[Any]:
        view = self.game.view(self.match.table, seat)
        spelt = self.game.protocol.spell(move, view, self.room.code, seat)
        return list(msgspec.to_builtins(spelt, builtin_types=(bytes,)))

    async def act(self) -> None:
        """Let the opponents do the next thing, if it is theirs to do."""
        if not self.match.begun:
            if room := self._room_of_client():
                self.room = room
                await asyncio.gather(*self.seat([{}] * len(room.state.free_seats())))
            return
        awaited = self.match.table.awaited()
        # Where several move at once the client goes first, so that timing decides nothing.
        if self.room.busy or self.match.over or self.match.client in awaited:
            return
        for seat in awaited:
            opponent = self.room.presence.seated.get(seat)
            chance = self.room.chance("opponent")
            if opponent and (move := self.scenario.script(self.match, seat, chance)):
                event = ["room:leave"] if isinstance(move, Leave) else self.spell(move, seat)
                await self._emit(opponent, event)
                return

    def _room_of_client(self) -> Room | None:
        seated = (
            self.hub.rooms.get(each.room or "")
            for each in self.connections()
            if each.seat and each.game is self.game
        )
        return next((room for room in seated if room and not room.busy), None)
