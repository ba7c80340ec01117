"""The events between the server and a resident bot, on its game's namespace."""

from typing import Annotated, Any

import msgspec

from gamenight.adapters.messages import Message, Record
from gamenight.rooms.messages import Name

Secret = Annotated[str, msgspec.Meta(min_length=16, max_length=100)]
QuestionId = Annotated[str, msgspec.Meta(max_length=100)]
Index = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class Registration(Record):
    name: Name
    secret: Secret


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


INCOMING = (Register, Answer, Unregister)
OUTGOING = (Ask, Fault)
