"""On whose turns the client moves, which gives away a seat that is off by one."""

import asyncio
from contextlib import suppress

from gamenight.adapters.messages import event_name
from gamenight.check.causes import Cause
from gamenight.check.stage import Stage
from gamenight.kit.rules import Seat
from gamenight.rooms.bots.driver import MoveDue
from gamenight.rooms.hub.wiretap import Crossing

ROUNDS = 2
SECONDS_A_TURN = 0.1
MOST_SECONDS = 5


class Turns:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._match = stage, stage.match
        self._names = set(map(event_name, stage.game.protocol.incoming))
        self._shifts = {-1, 1}
        """Those that explain every move so far: the seat that far from the client was awaited."""
        self._strayed = self._missed_own = False
        self._moves = 0
        self._under_way: tuple[list[Seat], int] | None = None

    def overhear(self, crossing: Crossing) -> None:
        match = self._match
        if crossing.direction == "in" and crossing.data[0] in self._names and match.begun:
            self._under_way = list(match.state.awaited()), len(match.facts)
        elif crossing.direction == "ack" and self._under_way:
            (awaited, facts), self._under_way = self._under_way, None
            # An event that is accepted and changes nothing, such as a sign of life, is no move.
            if not crossing.data["ok"] or len(match.facts) > facts:
                self._moves += 1
                self._strayed |= match.client not in awaited
                self._shifts = {each for each in self._shifts if match.client + each in awaited}

    async def off_by_one(self, was_silent: bool) -> Cause | None:
        """The client has failed. One that answers a neighbour's turn and not its own is off by one,
        and the match goes on for a little to see both."""
        match = self._match
        self._missed_own = was_silent
        if match.begun:
            with suppress(TimeoutError):
                async with asyncio.timeout(MOST_SECONDS):
                    await self._play_on()
        if not (self._shifts and self._strayed):
            return None
        own, other = match.client, match.client + min(self._shifts)
        seen = f"it is seat {own}, but moves on the turn of seat {other}"
        if self._missed_own:
            what = f"The client's seat is off by one: {seen}, and not on its own"
        elif not self._stage.seated():
            what = f"The client's seat may be off by one: {seen}"
        else:
            return None
        return Cause(what, "Seats count from 1.")

    async def _play_on(self) -> None:
        stage, match = self._stage, self._match
        for _ in range(ROUNDS * stage.scenario.seats + 1):
            if not self._shifts or (self._strayed and self._missed_own) or match.over:
                return
            moves = self._moves
            while await stage.deliver() or stage.room.busy:
                await asyncio.sleep(SECONDS_A_TURN / 10)
            await asyncio.sleep(SECONDS_A_TURN)
            if not stage.seated():
                return
            if not match.client_is_awaited:
                await stage.act()
            elif moves == self._moves:
                self._missed_own = True
                if match.state.kit.phase:  # where no move is made for anybody
                    return
                stage.room.submit(MoveDue(match.client))
