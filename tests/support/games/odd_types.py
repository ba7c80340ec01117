"""One move wins. Its view has every kind of type that msgspec sends, under awkward names."""

import dataclasses
import datetime
import decimal
import enum
import uuid
from typing import Annotated, Any, Generic, Literal, NamedTuple, NotRequired, TypedDict, TypeVar

import msgspec

from gamenight import kit

T = TypeVar("T")


class Suit(enum.Enum):
    HEARTS = "hearts"


class Rights(enum.IntFlag):
    SHORT, LONG = 1, 2


class Tree(msgspec.Struct):
    children: list["Tree"]
    label: str | msgspec.UnsetType = msgspec.UNSET


@dataclasses.dataclass
class Cell:
    suit: Suit


class Inner:
    class Cell(msgspec.Struct, array_like=True, tag=True):
        number: int


class Point(NamedTuple):
    x: int
    y: int = 0


class Größe(TypedDict):
    width: int
    height: NotRequired[int]


class Box(msgspec.Struct, Generic[T]):
    content: T


class Spread(kit.Move):
    chips: dict[int, int]
    suit: Suit
    at: tuple[int, int]


class View(kit.View):
    suits: set[Suit]
    rights: Rights
    tree: Tree
    cells: tuple[Cell, Inner.Cell]
    points: dict[int, Point]
    some: dict[Literal["a", "b"], Größe]
    boxes: tuple[Box[int], Box[str]]
    described: Annotated[int, msgspec.Meta(description="A number.")]
    scalars: tuple[bytes, datetime.datetime, datetime.timedelta, decimal.Decimal, uuid.UUID]
    anything: Any
    legal: list[Spread]


def view(state: kit.State, seat: kit.Seat) -> View:
    day = datetime.datetime(2000, 1, 1)
    return View(
        {Suit.HEARTS},
        Rights.SHORT | Rights.LONG,
        Tree([Tree([], "leaf")]),
        (Cell(Suit.HEARTS), Inner.Cell(1)),
        {1: Point(2)},
        {"a": {"width": 1}},
        (Box(1), Box("one")),
        1,
        (b"\xff", day, day - day, decimal.Decimal(1), uuid.UUID(int=1)),
        None,
        [Spread({1: 2}, Suit.HEARTS, (3, 4))],
    )


def decide(state: kit.State, seat: kit.Seat, move: Spread, chance: kit.Chance):
    yield kit.Ended([seat])


GAME = kit.Game(id="table", state=kit.State, decide=decide, view=view)
