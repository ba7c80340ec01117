"""The rooms of a chaos run, and what shows that one is not stuck."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from benchmarks.chaos.choices import options_for
from benchmarks.chaos.player import Evening, PartyGoer, Player, Progress
from benchmarks.chaos.stores import Json

PATIENCE = 60
MOVES_TO_PROVE_PROGRESS = 3
LONGEST_MATCH = 3000


class Kind(NamedTuple):
    game: str
    people: int
    bots: tuple[str, ...] = ()
    options: Json | None = None
    party: bool = False
    """It begins at two seats, and goes on from game to game."""
    idler: bool = False


HOUSE_RULES = {"stack": True, "challenge": True, "catch": True, "seven_zero": True, "target": 100}
KINDS = (
    Kind("tictactoe", 3, party=True),
    Kind("uno", 3, options=HOUSE_RULES),
    Kind("tictactoe", 5, party=True),
    Kind("mankomania", 2, ("smart",)),
    Kind("tictactoe", 2, party=True),
    Kind("sketch", 3, ("random",)),
    Kind("tictactoe", 4, party=True),
    Kind("uno", 1, ("smart", "random")),
    Kind("tictactoe", 2, party=True),
    Kind("tictactoe", 2, options={"turn_seconds": 0.3}, idler=True),
)


@dataclass
class Table:
    kind: Kind
    room: str
    players: list[Player]
    progress: Progress = field(default_factory=Progress)

    def forget_progress(self) -> None:
        self.progress = Progress()
        for player in self.players:
            player.progress = self.progress

    def plays_on(self) -> bool:
        """Turns came round again, past any bots, and everybody was shown the room."""
        progress = self.progress
        everybody_sees = len(progress.shown_to) == len(self.players)
        return progress.moves >= MOVES_TO_PROVE_PROGRESS and everybody_sees

    def gets_on(self) -> bool:
        """Also, a Relay Sketch clock ran out; or a party plays its next game."""
        if self.kind.party:
            return self.plays_on() and self.progress.moves_after_a_switch >= MOVES_TO_PROVE_PROGRESS
        return self.plays_on() and (self.kind.game != "sketch" or self.progress.saw_an_end)


async def open_table(evening: Evening, kind: Kind, chance: Random) -> Table:
    options = options_for(kind.game) | (kind.options or {})
    seats = 2 if kind.party else kind.people + len(kind.bots)
    plan = {"game": kind.game, "seats": seats, "bots": kind.bots, "options": options}
    async with evening.http.post(f"{chance.choice(evening.urls)}/api/rooms", json=plan) as response:
        if response.status != 201:
            raise RuntimeError(f"Cannot open {plan}: {await response.text()}")
        room = (await response.json())["room"]
    sort = PartyGoer if kind.party else Player
    players = [
        sort(evening, kind.game, room, f"Player {number + 1}", Random(chance.random()))
        for number in range(kind.people)
    ]
    players[-1].idle = kind.idler
    if isinstance(players[-1], PartyGoer):
        players[-1].declines = True
    return Table(kind, room, players)


async def find_stuck(tables: list[Table], is_fine: Callable[[Table], bool]) -> list[str]:
    async def watch(table: Table) -> bool:
        """A long match is waited for, as long as its moves keep coming."""
        table.forget_progress()
        moves, deadline = 0, time.monotonic() + PATIENCE
        while not is_fine(table):
            if moves < table.progress.moves < LONGEST_MATCH:
                moves, deadline = table.progress.moves, time.monotonic() + PATIENCE
            if time.monotonic() > deadline:
                return False
            await asyncio.sleep(0.05)
        for player in table.players:
            player.done = player.evening.ending
        return True

    verdicts = await asyncio.gather(*map(watch, tables))
    return [
        f"room {table.room} is stuck: {table.kind} {table.progress} {table.players[0].view}"
        for table, fine in zip(tables, verdicts, strict=True)
        if not fine
    ]
