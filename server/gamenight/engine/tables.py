"""A `Layout` as one reader's client gets it: in their words, and with moves as numbers."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec.structs import asdict, replace

from gamenight.engine.blanks import Blank, open_blanks
from gamenight.engine.texts import Catalogue, Reader
from gamenight.kit import layout
from gamenight.kit.blanks import BLANK, Picture
from gamenight.kit.errors import GameBug
from gamenight.kit.hiding import Quote
from gamenight.kit.layout import Cell, Colour, Grid, Layout, Names, Row
from gamenight.kit.rules import NOBODY, Frozen, Move, Seat, State, View
from gamenight.kit.texts import Line, Words

Made = Literal["shown", "hidden"]
"""Of what a player has written or drawn: the host can hide it, or has."""


class TableCell(Frozen, omit_defaults=True):
    """`move` is an index into `legal`."""

    text: str = ""
    move: int | None = None
    seat: Seat = NOBODY
    colour: Colour | None = None
    label: str = ""
    picture: str = ""
    marked: bool = False
    made: Made | None = None


class TableBar(Frozen, omit_defaults=True):
    text: str
    value: float
    seat: Seat = NOBODY
    colour: Colour | None = None
    marked: bool = False
    place: int = 0
    """In a ranking."""
    made: Made | None = None


class TableAsk(Frozen, omit_defaults=True):
    """Send `legal[move]` with a value for each of `blanks` added to it."""

    move: int
    blanks: list[Blank]
    button: str = ""
    suggestion: str = ""


class TableArea(Frozen, omit_defaults=True):
    """The first five shapes have `rows`. The text of a heading or paragraph is its `title`."""

    shape: Literal[
        "square",
        "round",
        "card",
        "choices",
        "strip",
        "heading",
        "paragraph",
        "picture",
        "ask",
        "bars",
        "ranking",
        "answered",
    ]
    title: str
    rows: list[list[TableCell]]
    seat: Seat = NOBODY
    picture: str = ""
    bars: list[TableBar] = []
    ask: TableAsk | None = None
    made: Made | None = None


class TableButton(Frozen):
    label: str
    move: int


class TablePhase(Frozen, omit_defaults=True):
    """`number` rises with each phase. `done` are those who have acted, unless it is `secret`."""

    name: str
    number: int
    done: list[Seat]
    pause: bool = False
    secret: bool = False
    chat: bool = True


class TableView(Frozen, omit_defaults=True):
    """`notes[0]` is seat 1's. `log` ends with the reader's line number `told`."""

    areas: list[TableArea]
    buttons: list[TableButton]
    prompt: str
    news: str
    notes: list[str]
    awaited: list[Seat]
    phase: TablePhase | None = None
    log: list[str] = []
    told: int = 0


def table_view(
    drawn: Layout,
    legal: Sequence[Move],
    state: State,
    texts: Catalogue,
    reader: Reader,
    names: Names,
) -> TableView:
    def say(words: Words) -> str:
        return texts.say(words, reader, names)

    yours = (reader.seat, state.kit.teams.get(reader.seat))
    areas = _Areas(legal, texts, say, yours, names)
    shown = [each for each in map(areas.area, drawn.areas) if each]
    shown += filter(None, (areas.area(layout.Ask(move)) for move in areas.unplaced()))
    buttons = [TableButton(areas.label(move), areas.number(move) or 0) for move in areas.unplaced()]
    notes = [say(drawn.notes[seat]) if seat in drawn.notes else "" for seat in state.every_seat()]
    awaited, phase = who_acts(state, reader.seat)
    if phase is None or phase.secret:
        shown = [each for each in shown if each.shape != "answered"]
    log, told = texts.log(state, reader, names) if state.kit.logs else ([], 0)
    prompt, news = say(drawn.prompt), say(drawn.news)
    return TableView(shown, buttons, prompt, news, notes, awaited, phase, log, told)


def who_acts(state: State, reader: Seat) -> tuple[list[Seat], TablePhase | None]:
    if state.winners is not None:
        return [], None
    awaited, phase = list(state.awaited()), state.kit.phase
    if phase is None:
        return awaited, None
    done = sorted(set(phase.asked) - set(phase.awaited))
    # Whether anybody at all acts in a secret phase can be a secret too.
    pause = not (phase.asked or phase.secret)
    if phase.secret:
        awaited, done = ([reader] if reader in seats else [] for seats in (awaited, done))
    return awaited, TablePhase(phase.name, state.turns, done, pause, phase.secret, phase.chat)


class _Areas:
    def __init__(
        self,
        legal: Sequence[Move],
        texts: Catalogue,
        say: Callable[[Words], str],
        yours: tuple[Seat, str | None],
        names: Names,
    ) -> None:
        self._legal, self._texts, self._say = legal, texts, say
        self._yours, self._names = yours, names
        # Keyed by their JSON, since a move that holds a list cannot be hashed.
        self._numbers: dict[bytes, int] = {}
        for number, move in enumerate(legal):
            self._numbers.setdefault(msgspec.json.encode(move), number)  # it may be listed twice
        self._placed: set[int | None] = set()

    def number(self, move: Move | None) -> int | None:
        return self._numbers.get(msgspec.json.encode(move)) if move else None

    def unplaced(self) -> list[Move]:
        return [self._legal[n] for n in self._numbers.values() if n not in self._placed]

    def label(self, move: Move) -> str:
        """By the message `move.TAG`, which gets the move's fields."""
        key = f"move.{move.__struct_config__.tag}"
        if key not in self._texts:
            return str(move)
        values = {name: value for name, value in asdict(move).items() if value is not BLANK}
        return self._say(Line(key, values))

    def area(self, area: layout.Area) -> TableArea | None:
        say = self._say
        match area:
            case Grid(rows, title, shape):
                return TableArea(shape, say(title), [list(map(self._cell, row)) for row in rows])
            case Row(cells, title):
                return TableArea("card", say(title), [list(map(self._cell, cells))])
            case layout.Choices(cells, title):
                return TableArea("choices", say(title), [list(map(self._cell, cells))])
            case layout.Strip(cells, title):
                return TableArea("strip", say(title), [list(map(self._cell, cells))])
            case layout.Heading(text):
                return TableArea("heading", say(text), [], made=_made(text))
            case layout.Paragraph(text, seat):
                return TableArea("paragraph", say(text), [], seat, made=_made(text))
            case Picture(url):
                return TableArea("picture", "", [], picture=url, made=_made(area))
            case layout.Ask():
                return self._ask(area)
            case layout.Bars(bars, title):
                return TableArea("bars", say(title), [], bars=list(map(self._bar, bars)))
            case layout.Ranking(title=title):
                return TableArea("ranking", say(title), [], bars=self._ranking(area))
            case layout.Answered(title):
                return TableArea("answered", say(title), [])
        raise GameBug(f"A layout cannot hold a {type(area).__name__}.")

    def _cell(self, cell: Cell) -> TableCell:
        number = self.number(cell.move)
        if cell.move and number is not None and open_blanks(cell.move):
            number = None  # a tap cannot fill it in, so it gets its inputs below
        self._placed.add(number)
        label = self._say(cell.label)
        if cell.move and number is not None and not label:
            label = self.label(cell.move)
        picture = cell.picture.url if cell.picture else ""
        text, made = self._say(cell.text), _made(cell.picture or cell.text)
        return TableCell(text, number, cell.seat, cell.colour, label, picture, cell.marked, made)

    def _bar(self, bar: layout.Bar) -> TableBar:
        text = self._say(bar.text)
        return TableBar(text, bar.value, bar.seat, bar.colour, bar.marked, made=_made(bar.text))

    def _ask(self, ask: layout.Ask) -> TableArea | None:
        number, blanks = self.number(ask.move), open_blanks(ask.move)
        if number is None or not blanks:
            return None
        self._placed.add(number)
        for at, blank in enumerate(blanks):
            if (key := f"blank.{blank.name}") in self._texts:
                blanks[at] = replace(blank, label=self._say(Line(key)))
        button = self._say(ask.button) or self.label(ask.move)
        inputs = TableAsk(number, blanks, button, self._say(ask.suggestion))
        return TableArea("ask", self._say(ask.title), [], ask=inputs)

    def _ranking(self, ranking: layout.Ranking) -> list[TableBar]:
        ranked, top = _ranked(tuple(ranking.scores.items())), max(ranking.top, 0)
        bars = []
        for who, score, place in ranked[:top] + [e for e in ranked[top:] if e[0] in self._yours]:
            seat, yours = NOBODY if isinstance(who, str) else who, who in self._yours
            bars.append(TableBar(self._name(who), score, seat, None, yours, place))
        return bars

    def _name(self, who: Seat | str) -> str:
        if not isinstance(who, str):
            return self._names[who]
        return self._say(Line(f"team.{who}")) if f"team.{who}" in self._texts else who


@lru_cache(maxsize=1)
def _ranked(scores: tuple[tuple[Seat | str, float], ...]) -> list[tuple[Seat | str, float, int]]:
    """With places. Cached, since one reader after another is shown the same scores."""
    places: dict[float, int] = {}
    best_first = sorted(scores, key=lambda each: (-each[1], each[0]))
    return [
        (who, score, places.setdefault(score, count))
        for count, (who, score) in enumerate(best_first, 1)
    ]


def _made(shown: Words | Picture) -> Made | None:
    if not isinstance(shown, Quote | Picture):
        return None
    return "hidden" if shown == type(shown)() else "shown"


def plain_layout(view: View, names: Names) -> Layout:
    """For a game that describes no table: each field of the view under its name."""
    fields: dict[str, object] = msgspec.to_builtins(view, str_keys=True)
    return Layout([_plain_area(name, value) for name, value in fields.items() if name != "legal"])


def _plain_area(name: str, value: object) -> Grid | Row:
    title = name.replace("_", " ").capitalize()
    items = value if isinstance(value, list | tuple) else [value]
    rows = [row for row in items if isinstance(row, list | tuple)]
    if rows and len(rows) == len(items):
        return Grid([[Cell(_plain_text(each)) for each in row] for row in rows], title)
    return Row([Cell(_plain_text(each)) for each in items], title)


def _plain_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_plain_text(each)}" for key, each in value.items())
    return "" if value is None else str(value)
