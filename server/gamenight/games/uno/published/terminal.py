"""UNO as text. A card's colour is always also a word."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gamenight.adapters.terminal import Choice, Question, TextTable, numbered, player, plural
from gamenight.games.uno.cards import HELD_AS, WILDS
from gamenight.games.uno.moves import Catch, Challenge, Draw, Play, Swap
from gamenight.games.uno.state import STANDARD, Event
from gamenight.games.uno.view import View

_COLOURS = {"R": "red", "B": "blue", "G": "green", "Y": "yellow"}
_VALUES = {"S": "Skip", "R": "Reverse", "T": "Draw Two", "C": "Wild", "F": "Wild Draw Four"}
_REASONS = {
    "stuck": ", having nothing to play",
    "no_uno": " for not calling UNO",
    "caught": " for not calling UNO",
    "bluff": " for bluffing",
    "challenge": " for a wrong challenge",
}
_RULES = {
    "auto_draw": "draw for yourself",
    "stack": "stacking",
    "challenge": "challenges",
    "catch": "catch a missed call",
    "seven_zero": "seven-zero",
    "draw_until_playable": "draw until a card plays",
}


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
        call = "  no call!" if seat == view.catchable else "  UNO!" * (count == 1)
        score = [plural(view.scores[seat - 1], "point")] if view.scores else []
        name = player(names, seat, view.seat, seat == view.turn)
        seats.add_row(name, *score, plural(count, "card") + call)
    order = f", play goes {'down' if view.direction > 0 else 'up'} the list"
    rest = f"   ({view.pile} to draw{order * (len(view.counts) > 2)})"
    lines = [*_house_rules(view), seats, Text.assemble("Top card:  ", _painted(view.top), rest)]
    if view.hand:
        hand = Text(", ").join(map(_painted, sorted(view.hand, key=_wilds_last)))
        lines.append(Text.assemble("Your hand: ", hand))
    return Group(*lines)


def _house_rules(view: View) -> Iterator[RenderableType]:
    rules = view.rules
    chosen = [
        words for name, words in _RULES.items() if getattr(rules, name) != getattr(STANDARD, name)
    ]
    if chosen:
        yield Text(f"House rules: {', '.join(chosen)}.", "dim")
    if rules.target:
        yield Text(f"Hand {view.hand_number}, playing to {plural(rules.target, 'point')}.", "dim")


def sentence(event: object, names: list[str]) -> str:
    assert isinstance(event, Event)
    who, card = names[event.seat - 1], _name(event.card) if event.card else ""
    other = names[event.other - 1]
    verdict = "who was bluffing" if event.guilty else "who played fair"
    return {
        "turned": f"The card turned up is {card}.",
        "played": f"{who} plays {card}.",
        "drew": f"{who} draws {plural(event.count, 'card')}{_REASONS.get(event.reason or '', '')}.",
        "passed": f"{who} passes.",
        "skipped": f"{who} misses a turn.",
        "refilled": "The discards are shuffled into the draw pile.",
        "left": f"{who} has left.",
        "swapped": f"{who} swaps hands with {other}.",
        "rotated": "Every hand is passed on to the next player.",
        "challenged": f"{who} challenges {other}, {verdict}.",
        "caught": f"{who} catches {other}.",
        "scored": f"{who} wins the hand and scores {plural(event.points, 'point')}.",
        "dealt": f"Hand {event.hand_number} is dealt, and {who} starts.",
    }[event.type]


def question(view: View, names: list[str]) -> Question:
    if view.legal == [Catch()]:
        title = f"{names[view.catchable - 1]} has not called UNO"
        return Question(title, [Choice("c", "catch them", Catch())])
    if view.swapping:
        swaps = [move for move in view.legal if isinstance(move, Swap)]
        labels = [
            f"{names[swap.seat - 1]} ({plural(view.counts[swap.seat - 1], 'card')})"
            for swap in swaps
        ]
        return numbered("Swap hands with whom?", zip(labels, swaps, strict=True))
    asked = numbered("Your turn", _plays(view))
    drawing = f"take {view.owed} cards" if view.owed else "draw a card"
    asked.choices.append(Choice("d", "keep it and pass" if view.drawn else drawing, Draw()))
    if Challenge() in view.legal:
        asked.choices.append(Choice("x", "challenge the Wild Draw Four", Challenge()))
    if Catch() in view.legal:
        catching = f"catch {names[view.catchable - 1]}, who has not called UNO"
        asked.choices.append(Choice("c", catching, Catch()))
    return asked


def _plays(view: View) -> list[tuple[Text, Play | Question]]:
    calls_uno = len(view.hand) == 2
    plays: dict[str, list[Play]] = {}
    for move in view.legal:
        if isinstance(move, Play) and move.uno == calls_uno:
            plays.setdefault(HELD_AS[move.card], []).append(move)
    return [
        (
            Text.assemble(_painted(card), " and call UNO" * calls_uno),
            _colour_question(plays[card]) if card in WILDS else plays[card][0],
        )
        for card in sorted(plays, key=_wilds_last)
    ]


def _colour_question(plays: list[Play]) -> Question:
    return numbered(
        "Which colour?", ((_painted(play.card, _COLOURS[play.card[0]]), play) for play in plays)
    )


TERMINAL = TextTable(render, sentence, question)
