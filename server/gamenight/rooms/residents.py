"""The resident bots that are connected: programs elsewhere that rooms can seat and ask."""

import asyncio
from collections.abc import Callable, Collection
from typing import NamedTuple

from gamenight.adapters.messages import Message
from gamenight.engine.game import AnyGame
from gamenight.rooms.base import identity
from gamenight.rooms.resident_messages import Reply
from gamenight.rooms.state.state import Occupant
from gamenight.storage.names import Claim

WATCHERS_A_TURN = 50


def resident_id(game: AnyGame, name: str) -> str:
    """The same for names that people would take for the same."""
    return f"{game.id}/{identity.folded(name)}"


class Bot(NamedTuple):
    """What a seat is given to. Only a resident has an `owner`: the hash of its secret."""

    name: str
    owner: str = ""


class Resident:
    """For the length of one connection."""

    def __init__(self, game: AnyGame, claim: Claim, send: Callable[[Message], None]) -> None:
        self.game, self.send = game, send
        self.id, self.name, self.owner = claim.id, claim.name, claim.key
        self.connection = claim.connection
        self.unanswered: dict[str, Callable[[Reply | None], None]] = {}
        """Who waits, by the question's id. They get None if the connection ends first."""

    def receive(self, reply: Reply) -> None:
        """An answer that nobody waits for is no fault: the table may have moved on."""
        if waiting := self.unanswered.pop(reply.id, None):
            waiting(reply)


class Residents:
    def __init__(self) -> None:
        self.online: dict[str, Resident] = {}
        self.node = ""
        """Starts the ids of this server's questions, so that their answers find it among others."""
        self._watchers: dict[Callable[[], None], Collection[str]] = {}

    def names(self, game: AnyGame) -> list[str]:
        return sorted(each.name for each in self.online.values() if each.game is game)

    def bot(self, game: AnyGame, name: str) -> Bot:
        return Bot(name, self.online[resident_id(game, name)].owner)

    def playing(self, game: AnyGame, seated: Occupant) -> Resident | None:
        """Whoever has taken the name since has no claim to the seat."""
        resident = self.online.get(resident_id(game, seated.bot or ""))
        return resident if resident and resident.owner == seated.owner else None

    def watch(self, changed: Callable[[], None], ids: Collection[str]) -> None:
        """Calls `changed` when one of these comes or goes. Replaces its earlier `ids`."""
        if ids:
            self._watchers[changed] = ids
        else:
            self._watchers.pop(changed, None)

    def add(self, resident: Resident) -> None:
        if older := self.online.get(resident.id):
            self.remove(older)
        self.online[resident.id] = resident
        self._announce(resident)

    def remove(self, resident: Resident) -> None:
        if self.online.get(resident.id) is not resident:
            return
        del self.online[resident.id]
        self._announce(resident)
        while resident.unanswered:
            _, waiting = resident.unanswered.popitem()
            waiting(None)

    def _announce(self, resident: Resident) -> None:
        self._tell_some(resident.id, list(self._watchers), 0)

    def _tell_some(self, id: str, watchers: list[Callable[[], None]], start: int) -> None:
        """A resident may have a seat in every room, which is too many for one turn of the loop."""
        end = start + WATCHERS_A_TURN
        if end < len(watchers):
            asyncio.get_running_loop().call_soon(self._tell_some, id, watchers, end)
        for changed in watchers[start:end]:
            if id in self._watchers.get(changed, ()):
                changed()
