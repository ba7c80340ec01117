"""How to declare what can be asked of a room.

A `Command` is an event that a client sends. Its class is its whole declaration: the tag is the
event's name, the fields are its arguments, the docstring is its line in the manual, `who` and
`phases` say when it is taken, and `decide` says what it does. A `Request` is the same for what the
server, or the passing of time, asks.

`decide` only reads the room. It yields facts, which change the stored state, and effects, which
wait for the commit.
"""

from collections.abc import Iterator, Set
from typing import ClassVar, Literal

from gamenight.adapters.messages import Message
from gamenight.kit.rules import Frozen, Move
from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.state.facts import AnyFact
from gamenight.rooms.state.state import RoomPhase


class Effect(Frozen):
    """What a decision wants done besides its facts."""


Decision = Iterator[AnyFact | Effect]
"""Each fact is applied before the decision goes on."""

Trigger = Literal["latecomers", "close", "start", "rematch"]
"""Names a row of `lifecycle.TRANSITIONS`."""
SEATS_CHANGE: Set[Trigger] = {"start", "rematch"}
SOMEBODY_GOES: Set[Trigger] = {"close", *SEATS_CHANGE}


class Terms:
    __slots__ = ()

    phases: ClassVar[Set[RoomPhase]] = {"waiting", "playing", "over"}
    """It is refused in any other."""
    triggers: ClassVar[Set[Trigger]] = frozenset()
    """The transitions that may be due after it."""
    changes_seats: ClassVar[bool] = False
    """A stalled room refuses it, so that its match can come back."""


class Request(Frozen, Terms):
    def decide(self, room: RoomContext) -> Decision:
        raise NotImplementedError


class Command(Message, Terms):
    who: ClassVar[Literal["anyone", "person", "player", "host"]] = "person"
    """A player is a person with a seat. "Anyone" includes spectators."""
    on_the_wire: ClassVar[bool] = True
    """Otherwise only a published protocol's event can stand for it."""

    def __init_subclass__(cls) -> None:
        COMMANDS.append(cls)

    def decide(self, room: RoomContext, client: Client) -> Decision:
        raise NotImplementedError


COMMANDS: list[type[Command]] = []


class FromClient(Request):
    client: Client


class Event(FromClient):
    """From inside the room. What it means depends on the room's state when its turn comes."""

    message: Message
    sent_at: float = 0
    """When it would have come with no delay on the way, to its sender or back."""
    picture_checked: bool = False


class Sent(FromClient):
    """A command and its sender. `first_move` opens the match that the command starts."""

    command: Command
    first_move: Move | None = None
