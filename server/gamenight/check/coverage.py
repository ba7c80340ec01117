"""Which of a protocol's events a check has exercised."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from gamenight.adapters.messages import Message, event_name
from gamenight.adapters.scenario import Event, Match, Subject
from gamenight.engine.game import AnyGame
from gamenight.kit.rules import State
from gamenight.rooms import messages
from gamenight.rooms.commands import parsing

_ABOUT = {True: "about the client", False: "about another"}


@dataclass
class Coverage:
    delivered: set[tuple[str, bool | None]] = field(default_factory=set)
    """Each event's name, and whether it was about the client, if it was about anybody."""
    sent: set[str] = field(default_factory=set)
    """The client's events that the server accepted."""


def _own_turn(event: Event, match: Match[State]) -> bool | None:
    match event:
        case [_, {"phase": "playing", "legal": legal}]:
            return bool(legal)
    return None


def subjects_of(game: AnyGame) -> Mapping[str, Subject[State]]:
    alone = max(game.seats) == 1
    return {
        **game.protocol.subjects,
        **({} if alone else {event_name(messages.ViewChanged): _own_turn}),
    }


def exercised(game: AnyGame, parts: Iterable[Coverage]) -> dict[str, list[str]]:
    """The events of the protocol's own lists, under the report's headings."""
    delivered, sent = set[tuple[str, bool | None]](), set[str]()
    for part in parts:
        delivered |= part.delivered
        sent |= part.sent
    names, subjects = {name for name, _ in delivered}, subjects_of(game)

    reached, missed = [], []
    outgoing: list[type[Message]] = [*game.protocol.outgoing, *messages.OUTGOING]
    outgoing.remove(messages.Changed)  # it counts as the event that it stands for
    for name in map(event_name, outgoing):
        sides = [own for own in _ABOUT if (name, own) in delivered]
        if name in subjects and len(sides) == 1:
            reached.append(f"{name} {_ABOUT[sides[0]]}")
            missed.append(f"{name} {_ABOUT[not sides[0]]}")
        else:
            (reached if (sides if name in subjects else name in names) else missed).append(name)

    own = [event_name(kind) for kind in game.protocol.incoming]
    shared = [event_name(kind) for kind in parsing.incoming()]
    return {
        "Delivered": reached,
        "Not delivered": missed,
        "Sent": [name for name in (*own, *shared) if name in sent],
        "Not sent": [name for name in own if name not in sent],
    }
