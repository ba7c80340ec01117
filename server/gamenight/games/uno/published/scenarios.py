"""Stacked decks. Each works for any seat and table size, since `CG` lets the client pick both."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gamenight import kit
from gamenight.adapters.actions import Action, Leave
from gamenight.adapters.scenario import (
    Advice,
    Event,
    Match,
    Rules,
    Scenario,
    Subject,
    fair_rules,
    first_legal,
)
from gamenight.games.uno import cards
from gamenight.games.uno.facts import Dealt, Drew, Left, MissedCall, Played, Skipped, SwapDue
from gamenight.games.uno.moves import Draw, Play
from gamenight.games.uno.rules import HAND_SIZE, give_turn
from gamenight.games.uno.state import State
from gamenight.kit import Begin, Chance, Facts, Seat

FIRST_DISCARD = "R-0"
PATIENT_TURNS = 60
RUN = ["R-S", "R-S", "R-R", "R-R", "R-T"]
"""With two players, whoever plays one of these moves again."""


def _stacked(
    own: Sequence[str], neighbours: Sequence[str] = ("R-1",), next_card: str | None = None
) -> Rules[State]:
    """At first an opponent has one card that plays; `neighbours` are those of the one who moves
    just before the client. Hands are filled with cards that go on no low red one."""

    def rules(match: Match[State], seat: Seat, move: Action, chance: Chance) -> Facts[State]:
        if not isinstance(move, Begin):
            yield from fair_rules(match, seat, move, chance)
            return
        count, on_pile = len(move.players), [next_card] if next_card else []
        hands = [list(own), *[["R-2"] for _ in range(count - 2)], list(neighbours)]
        pile = list(cards.DECK)
        chance.shuffle(pile)
        for card in (FIRST_DISCARD, *on_pile, *(card for hand in hands for card in hand)):
            pile.remove(card)
        idle = [card for card in pile if card[0] in "BGY" and card[2] in "456789"]
        for hand in hands:
            while len(hand) < HAND_SIZE:
                hand.append(idle.pop())
                pile.remove(hand[-1])
        by_seat = [hands[(each - match.client) % count] for each in range(1, count + 1)]
        yield Dealt(by_seat, [FIRST_DISCARD], pile + on_pile)
        yield from give_turn(match.state, 1, chance)

    return rules


def _wild_played(match: Match[State], by_client: bool) -> bool:
    wilds = (play for play in match.all(Played) if cards.HELD_AS[play.card] in cards.WILDS)
    return any((play.seat == match.client) == by_client for play in wilds)


def _keep_drawing(match: Match[State], seat: Seat, chance: Chance) -> kit.Move | Leave:
    """Leaves the top card alone, so that the client can play out its hand."""
    return Draw() if match.state.turns < PATIENT_TURNS else first_legal(match, seat, chance)


def _missed_call(match: Match[State]) -> tuple[str, str] | None:
    if any(drew.seat == match.client and drew.reason == "no_uno" for drew in match.all(Drew)):
        return "the UNO call: SC ending in -1 for the last but one card", "the UNO flag 0"
    return None


def _leave_once(match: Match[State], seat: Seat, chance: Chance) -> kit.Move | Leave:
    if match.state.turns > 3 and not match.all(Left):
        return Leave()
    return first_legal(match, seat, chance)


def _never_calls(match: Match[State], seat: Seat, chance: Chance) -> kit.Move | Leave:
    """Keeps a wild for when nothing else plays."""
    legal = match.view(match.state, seat).legal
    plays = [move for move in legal if isinstance(move, Play) and not move.uno]
    return min(plays, key=lambda play: play.wild, default=legal[0])


def _house_rules(scenario: Scenario[State]) -> Scenario[State]:
    why = "House rules are only for clients that enter by room:join."
    return replace(scenario, suits=lambda first: str(first[0]).startswith("room:"), unsuited=why)


SCENARIOS: tuple[Scenario[State], ...] = (
    Scenario("plain", "a match of four", 4, [{}, {}]),
    Scenario(
        "wild",
        "only a wild card plays",
        2,
        [{}],
        rules=_stacked(list(cards.WILDS)),
        reached=partial(_wild_played, by_client=True),
        avoided="The client kept its wild cards.",
    ),
    Scenario(
        "wild-on-top",
        "an opponent plays a wild card",
        2,
        [{}],
        rules=_stacked(["R-3"], neighbours=["W-C"]),
        reached=partial(_wild_played, by_client=False),
    ),
    Scenario(
        "missed-turn",
        "the client draws two and misses a turn",
        2,
        [{}],
        rules=_stacked(["R-3"], neighbours=["R-T"]),
        reached=lambda match: Skipped(match.client) in match.facts,
    ),
    Scenario(
        "uno-call",
        "the client plays its last but one card",
        2,
        rules=_stacked([f"R-{value}" for value in range(3, 10)]),
        script=_keep_drawing,
        fault=_missed_call,
        reached=lambda match: len(match.state.hands[match.client]) < 2,
        avoided="The client drew cards instead of playing out its hand.",
    ),
    Scenario(
        "opponent-leaves",
        "an opponent leaves in mid-match",
        3,
        [{}],
        script=_leave_once,
        reached=lambda match: bool(match.all(Left)),
    ),
    Scenario(
        "loss",
        "an opponent plays out its hand",
        2,
        [{}],
        rules=_stacked(["R-3"], neighbours=[*RUN, "R-T", "W-C"]),
        reached=lambda match: match.state.winners != [match.client],
    ),
    Scenario(
        "room-list",
        "the client finds the room in the list",
        2,
        [{}],
        hides_room=True,
        suits=lambda first: first[0] == "RR",
        unsuited="With GAMENIGHT_ROOM empty, the client did not ask for the list.",
    ),
    _house_rules(
        Scenario(
            "draw-and-swap",
            "the client must draw for itself, and swap hands after a 7",
            3,
            options={"auto_draw": False, "seven_zero": True},
            rules=_stacked([], next_card="R-7"),
            reached=lambda match: bool(match.all(SwapDue)),
            avoided="The client kept its 7.",
        )
    ),
    _house_rules(
        Scenario(
            "challenge-and-catch",
            "the client may challenge a Wild Draw Four, and catch a missed call",
            2,
            [{}],
            options={"challenge": True, "catch": True},
            rules=_stacked(["R-3"], neighbours=[*RUN, "W-F"]),
            script=_never_calls,
            reached=lambda match: bool(match.all(MissedCall)),
        )
    ),
)


def _field_is_seat(position: int, event: Event, match: Match[State]) -> bool:
    return str(event[1]).split("-")[position] == str(match.client)


SUBJECTS: dict[str, Subject[State]] = {
    "RI": partial(_field_is_seat, 2),
    "GO": partial(_field_is_seat, 0),
}


def _asks(event: Event, match: Match[State]) -> str | None:
    if event[0] != "RI":
        return None
    return (
        f'Its third field is the seat on turn, as text, and GS gave the client "{match.client}". '
        "Seats count from 1."
    )


def _wrong_seat(event: Event, match: Match[State]) -> str | None:
    fields = str(event[-1]).split("-")
    neighbours = str(match.client - 1), str(match.client + 1)
    if match.begun and event[0] == "SC" and len(fields) > 1 and fields[1] in neighbours:
        return (
            f"The client's seat is off by one: SC says {fields[1]}, but GS gave it {match.client}, "
            "and seats count from 1"
        )
    return None


ADVICE = Advice[State](entry=lambda room, match: ["JG", room], asks=_asks, mistake=_wrong_seat)
