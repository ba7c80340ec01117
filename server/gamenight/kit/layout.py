"""What a table looks like, as data. The browser and the terminal draw it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from gamenight.kit.blanks import Picture
from gamenight.kit.rules import NOBODY, Frozen, Move, Seat
from gamenight.kit.texts import Words

Names = Mapping[Seat, str]
Colour = Literal["red", "orange", "yellow", "green", "blue", "purple", "grey"]


class Cell(Frozen):
    """A square, a card or a choice. Tapping it makes `move`, whenever that is legal."""

    text: Words = ""
    move: Move | None = None
    seat: Seat = NOBODY
    """Whose it is. It is drawn as that player's piece."""
    colour: Colour | None = None
    label: Words = ""
    """What a screen reader or a terminal's menu calls it, if not its move or its text."""
    picture: Picture | None = None
    marked: bool = False
    """In `Choices`: it is what the reader has picked."""


class Grid(Frozen):
    """A board, top row first."""

    rows: Sequence[Sequence[Cell]]
    title: Words = ""
    shape: Literal["square", "round"] = "square"


class Row(Frozen):
    """Cards or dice side by side. A long row wraps."""

    cells: Sequence[Cell]
    title: Words = ""


class Choices(Frozen):
    """Answers or people to choose among, each with room for a sentence."""

    cells: Sequence[Cell]
    title: Words = ""


class Strip(Frozen):
    """Texts and pictures that follow from each other, each by its `seat`. It can be saved."""

    cells: Sequence[Cell]
    title: Words = ""


class Heading(Frozen):
    text: Words


class Paragraph(Frozen):
    text: Words
    seat: Seat = NOBODY
    """Who has said or written it."""


class Ask(Frozen):
    """The inputs for a move's blanks, while it is legal. A move that no `Ask` places goes last."""

    move: Move
    title: Words = ""
    button: Words = ""
    suggestion: Words = ""
    """For a text: what one tap fills in, for whoever has no idea."""


class Bar(Frozen):
    text: Words
    value: float
    seat: Seat = NOBODY
    colour: Colour | None = None
    marked: bool = False
    """It is the right answer, or the winner."""


class Bars(Frozen):
    """How a vote went."""

    bars: Sequence[Bar]
    title: Words = ""


class Ranking(Frozen):
    """The `top` seats or teams by their scores, and the reader's. Equal scores share a place."""

    scores: Mapping[Seat, float] | Mapping[str, float]
    title: Words = ""
    top: int = 5


class Answered(Frozen):
    """Who is done with this phase, and who is not. In a secret phase it shows nothing."""

    title: Words = ""


Area = (
    Grid | Row | Choices | Strip | Heading | Paragraph | Picture | Ask | Bars | Ranking | Answered
)


class Layout(Frozen):
    """A legal move that no cell makes gets a button."""

    areas: Sequence[Area] = ()
    prompt: Words = ""
    """What the player on turn is to do."""
    news: Words = ""
    """What has just happened, as a sentence for the log."""
    notes: Mapping[Seat, Words] = {}
    """A few words beside a player's name, such as a score."""
