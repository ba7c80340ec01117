"""UNO as text. A card's colour is always also a word."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gamenight.games.uno.cards import HELD_AS, WILDS
from gamenight.games.uno.rules import Draw, Play, View
from gamenight.games.uno.table import Event
from gamenight.kit.terminal import Choice, Question, TextTable, numbered, player, plural

_COLOURS = {"R": "red", "B": "blue", "G": "green", "Y": "yellow"}
_VALUES = {"S": "Skip", "R": "Reverse", "T": "Draw Two", "C": "Wild", "F": "Wild Draw Four"}
_REASONS = {"stuck": ", having nothing to play", "no_uno": " for not calling UNO"}


def _name(card: str) -> str:
    colour, value = _COLOURS.get(card[0]), _VALUES.get(card[2], card[2])
    if card in WILDS:
        return value
    return f"{value} ({colour})" if HELD_AS[card] in WILDS else f"{colour} {value}"


def _painted(card: str, words: str | None = None) -> Text:
    return Text(words or _name(card), f"bold bright_{_COLOURS.get(card[0], 'magenta')}")


def _wilds_last(card: str) -> tuple[bool, str]:
    return card in WILDS, card


def render(view: View, names: list[str]) -> RenderableType:
    seats = Table.grid(padding=(0, 2))
    for seat, count in enumerate(view.counts, 1):
        cards = plural(count, "card") + "  UNO!" * (count == 1)
        seats.add_row(player(names, seat, view.seat, seat == view.turn), cards)
    order = f", play goes {'down' if view.direction > 0 else 'up'} the list"
    rest = f"   ({view.pile} to draw{order * (len(view.counts) > 2)})"
    top = Text.assemble("Top card:  ", _painted(view.top), rest)
    if not view.hand:
        return Group(seats, top)
    hand = Text(", ").join(map(_painted, sorted(view.hand, key=_wilds_last)))
    return Group(seats, top, Text.assemble("Your hand: ", hand))


def sentence(event: object, names: list[str]) -> str:
    assert isinstance(event, Event)
    who, card = names[event.seat - 1], _name(event.card) if event.card else ""
    return {
        "turned": f"The card turned up is {card}.",
        "played": f"{who} plays {card}.",
        "drew": f"{who} draws {plural(event.count, 'card')}{_REASONS.get(event.reason or '', '')}.",
        "passed": f"{who} passes.",
        "skipped": f"{who} misses a turn.",
        "refilled": "The discards are shuffled into the draw pile.",
        "left": f"{who} has left.",
    }[event.type]


def question(view: View) -> Question:
    calls_uno = len(view.hand) == 2
    plays: dict[str, list[Play]] = {}
    for move in view.legal:
        if isinstance(move, Play) and move.uno == calls_uno:
            plays.setdefault(HELD_AS[move.card], []).append(move)
    options = [
        (
            Text.assemble(_painted(card), " and call UNO" * calls_uno),
            _colour_question(plays[card]) if card in WILDS else plays[card][0],
        )
        for card in sorted(plays, key=_wilds_last)
    ]
    asked = numbered("Your turn", options)
    asked.choices.append(Choice("d", "keep it and pass" if view.drawn else "draw a card", Draw()))
    return asked


def _colour_question(plays: list[Play]) -> Question:
    return numbered(
        "Which colour?", ((_painted(play.card, _COLOURS[play.card[0]]), play) for play in plays)
    )


TABLE = TextTable(render, sentence, question)
