"""All that a game's author imports. The names in `__all__` are public; the modules are not."""

from importlib import import_module
from typing import TYPE_CHECKING

from gamenight.kit.blanks import BLANK, Picture, Text
from gamenight.kit.content import Content, ContentReader, Unusable
from gamenight.kit.encoding import Encoding, one_hot
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.hiding import Quote
from gamenight.kit.layout import (
    Answered,
    Area,
    Ask,
    Bar,
    Bars,
    Cell,
    Choices,
    Colour,
    Grid,
    Heading,
    Layout,
    Names,
    Paragraph,
    Ranking,
    Row,
    Strip,
)
from gamenight.kit.packs import Pack, least_used
from gamenight.kit.people import Begin, Change, Player, Teams
from gamenight.kit.phases import Done, Pace, Phase
from gamenight.kit.rules import (
    NOBODY,
    Chance,
    Ended,
    Fact,
    Facts,
    Memory,
    Move,
    OptionalMove,
    Options,
    Position,
    Seat,
    Seconds,
    State,
    Turn,
    View,
    leaders,
)
from gamenight.kit.texts import Say, Words, texts_beside

if TYPE_CHECKING:
    from gamenight.engine import doodles
    from gamenight.engine.conformance import NotConforming, check_game
    from gamenight.engine.game import Game
    from gamenight.engine.search import Search
    from gamenight.engine.sheets import rows_in, table_in
else:

    def __getattr__(name: str) -> object:
        """These are the engine's, which itself imports this package."""
        if name == "doodles":
            return import_module("gamenight.engine.doodles")
        modules = {
            "Game": "game",
            "check_game": "conformance",
            "NotConforming": "conformance",
            "Search": "search",
            "rows_in": "sheets",
            "table_in": "sheets",
        }
        if name not in modules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"gamenight.engine.{modules[name]}"), name)


__all__ = [
    "BLANK",
    "NOBODY",
    "Answered",
    "Area",
    "Ask",
    "Bar",
    "Bars",
    "Begin",
    "Cell",
    "Chance",
    "Change",
    "Choices",
    "Colour",
    "Content",
    "ContentReader",
    "Done",
    "Encoding",
    "Ended",
    "Fact",
    "Facts",
    "Game",
    "Grid",
    "Heading",
    "Layout",
    "Memory",
    "Move",
    "Names",
    "NotConforming",
    "OptionalMove",
    "Options",
    "Pace",
    "Pack",
    "Paragraph",
    "Phase",
    "Picture",
    "Player",
    "Position",
    "Quote",
    "Ranking",
    "Refused",
    "Row",
    "Say",
    "Search",
    "Seat",
    "Seconds",
    "State",
    "Strip",
    "Teams",
    "Text",
    "Turn",
    "Unusable",
    "View",
    "Words",
    "check_game",
    "doodles",
    "leaders",
    "least_used",
    "one_hot",
    "quoted",
    "rows_in",
    "table_in",
    "texts_beside",
]
