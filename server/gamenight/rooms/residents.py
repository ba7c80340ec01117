"""Resident bots: programs elsewhere that rooms seat and ask. Their events, and who is online."""

import asyncio
from collections.abc import Callable, Collection
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from gamenight.adapters.messages import Message, Record
from gamenight.engine.game import AnyGame
from gamenight.rooms.base import identity
from gamenight.rooms.messages import Name
from gamenight.rooms.state.state import EndReason, Occupant
from gamenight.storage.names import Claim

WATCHERS_A_TURN = 50

OwnSecret = Annotated[str, msgspec.Meta(min_length=16, max_length=100)]
QuestionId = Annotated[str, msgspec.Meta(max_length=100)]
Index = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class Registration(Record):
    name: Name
    secret: OwnSecret
    want: Literal["end"] | None = None


class Register(Message, tag="resident:register"):
    """List this connection among the game's bots. Make up a random `secret`, and send the same one
    after each reconnection."""

    request: Registration


class Reply(Record):
    id: QuestionId
    move: Index | dict[str, Any] | None


class Answer(Message, tag="resident:answer"):
    """Answer a question with an index into `view.legal`, or one of its moves filled in. Null lets
    optional moves go, and leaves any other to a built-in bot."""

    reply: Reply


class Unregister(Message, tag="resident:leave"):
    """Give the name up at once."""


class SeatQuestion(Record):
    id: str
    room: str
    match: str
    seat: int
    seconds: float
    view: Any


class Ask(Message, tag="resident:ask"):
    """One of your seats has a move to make. Answer every question, also one that you are too late
    for."""

    question: SeatQuestion


class SeatFault(Record):
    id: str
    room: str
    seat: int
    message: str


class Fault(Message, tag="resident:fault"):
    """Your answer was late or refused, so a built-in bot makes that move."""

    fault: SeatFault


class SeatEnd(Record):
    match: str
    seat: int
    winners: list[int]
    scores: list[float] | None
    reason: EndReason | None


class End(Message, tag="resident:end"):
    """A match in which you had that seat is over. Only if you registered with `want: "end"`."""

    end: SeatEnd


INCOMING = (Register, Answer, Unregister)
OUTGOING = (Ask, Fault, End)


def resident_id(game: AnyGame, name: str) -> str:
    """The same for names that people would take for the same."""
    return f"{game.id}/{identity.folded(name)}"


class BotId(NamedTuple):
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

    def bot(self, game: AnyGame, name: str) -> BotId:
        return BotId(name, self.online[resident_id(game, name)].owner)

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
