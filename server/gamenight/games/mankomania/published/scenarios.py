"""Loaded dice. To the client it is a room where the server rolls, so what it sends is moot."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gamenight.adapters.actions import Action
from gamenight.adapters.messages import event_name
from gamenight.adapters.scenario import Advice, Event, Match, Scenario, Subject, fair_rules
from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.published.messages import OUTGOING
from gamenight.games.mankomania.rules import ChoosePath, Roll
from gamenight.games.mankomania.state import (
    Asked,
    Collided,
    Dice,
    DuelCalled,
    LotSold,
    Raced,
    State,
    StockMoved,
)
from gamenight.kit import Chance, Facts, Seat

Loading = Callable[[Match[State], Seat], Dice | None]
HIGH, LOW, DOUBLE_SIX = (5, 6), (1, 2), (6, 6)
TOTALS = range(2, 12)
"""Twelve is fined."""
FORKS = [field.leads_to for field in BOARD.values() if len(field.leads_to) > 1]
AUCTION = next(field.number for field in BOARD.values() if field.kind == "auction")
TOWARDS_AUCTION = next(field.number for field in BOARD.values() if AUCTION in field.leads_to)
SIDE_GAMES: dict[str, type[LotSold | StockMoved | Raced | Collided]] = {
    "auction": LotSold,
    "exchange": StockMoved,
    "race": Raced,
    "collision": Collided,
}


def _loaded(
    load: Loading, match: Match[State], seat: Seat, move: Action, chance: Chance
) -> Facts[State]:
    if isinstance(move, Roll):
        move = Roll(move.stage, load(match, seat))
    return fair_rules(match, seat, move, chance)


def _dice(total: int) -> Dice:
    return total // 2, total - total // 2


def _ties(match: Match[State]) -> list[bool]:
    """For each tie so far, whether the client was in it."""
    return [match.client in duel.seats for duel in match.all(DuelCalled) if duel.tie]


def _tying(ties: list[bool], match: Match[State], seat: Seat) -> Dice | None:
    if match.state.stage not in ("duel", "tiebreak"):
        return None
    duellists, due = match.state.duellists, ties[len(_ties(match)) :]
    rivals = [each for each in duellists if each != match.client]
    if not due:
        leaders = duellists[-1:] if len(ties) > 1 else duellists[:1]
    else:
        leaders = [match.client, rivals[0]] if due[0] else rivals
    return HIGH if seat in leaders else LOW


def _offers(match: Match[State]) -> list[tuple[int, ...]]:
    return [tuple(asked.offer) for asked in match.all(Asked) if asked.seat == match.client]


def _met_both_forks(match: Match[State]) -> bool:
    return all(fork in _offers(match) for fork in FORKS)


def _landings(field: int, steps: int) -> set[int]:
    fields = {field}
    for _ in range(steps):
        fields = {onward for each in fields for onward in BOARD[each].leads_to}
    return fields


def _cost(field: int, steps: int) -> int:
    return max(0, *(-BOARD[end].money for end in _landings(field, steps)))


def _touring(match: Match[State], seat: Seat) -> Dice | None:
    """Everybody lands on cheap fields, so nobody wins before the client has been round."""
    if match.state.stage != "roll" or _met_both_forks(match):
        return None
    start = match.state.players[seat].position
    return _dice(min(TOTALS, key=lambda total: (_cost(start, total), -total)))


def _still_due(wanted: list[str], match: Match[State], own: bool) -> set[str]:
    """The side games that the client, or else the opponents, have yet to set off."""
    return {
        name
        for name in wanted
        if not any((fact.seat == match.client) == own for fact in match.all(SIDE_GAMES[name]))
    }


def _all_met(wanted: list[str], match: Match[State]) -> bool:
    return not (_still_due(wanted, match, own=True) or _still_due(wanted, match, own=False))


def _visiting(wanted: list[str], match: Match[State], seat: Seat) -> Dice | None:
    """To the nearest side game that is due. Whoever has none left dawdles, and can be caught."""
    if match.state.stage != "roll" or _all_met(wanted, match):
        return None
    players, own = match.state.players, seat == match.client
    due, start = _still_due(wanted, match, own), players[seat].position
    if not own and "collision" in _still_due(wanted, match, own=True):
        due.discard("collision")  # if both sides gave chase, neither would catch up
    taken = {each.position for other, each in players.items() if other != seat}
    for total in TOTALS:
        ends = _landings(start, total)
        if due & {BOARD[end].kind for end in ends} or ("collision" in due and ends <= taken):
            return _dice(total)
    # No further than 9, or the next roll could be too long for what lies just beyond 11.
    return _dice(min((7, 8, 9) if due else (2, 3), key=partial(_cost, start)))


def _to_auction(match: Match[State], seat: Seat, move: Action, chance: Chance) -> Facts[State]:
    """Only one way from the fork leads there, so a valid choice is replaced, as dice are."""
    offer = match.state.offer
    if isinstance(move, ChoosePath) and {move.field, TOWARDS_AUCTION} <= set(offer):
        move = ChoosePath(TOWARDS_AUCTION)
    return _loaded(partial(_visiting, ["auction"]), match, seat, move, chance)


def _ruining(own: bool, match: Match[State], seat: Seat) -> Dice | None:
    """Fines for the client, or else for the opponents; cheap fields for the other side."""
    if match.state.stage != "roll":
        return None
    if (seat == match.client) == own:
        return DOUBLE_SIX
    return _dice(min(TOTALS, key=partial(_cost, match.state.players[seat].position)))


def _with_dice(event: Event) -> Event:
    return [*event, [3, 4]] if str(event[0]).startswith("ROLE_") else event


def _scenario(
    name: str, about: str, load: Loading, reached: Callable[[Match[State]], bool]
) -> Scenario[State]:
    rules = partial(_loaded, load)
    # The opponents fill the table at once, so being ready always comes too late.
    too_late = [("READY_FOR_GAME", "illegal_move")]
    return Scenario(
        name,
        about,
        3,
        [{}],
        {"dice": "client"},
        rules,
        harmless=too_late,
        example=_with_dice,
        reached=reached,
    )


def _tie(name: str, about: str, *ties: bool) -> Scenario[State]:
    return _scenario(name, about, partial(_tying, list(ties)), lambda m: _ties(m) == list(ties))


def _visit(name: str, about: str, *wanted: str) -> Scenario[State]:
    return _scenario(name, about, partial(_visiting, list(wanted)), partial(_all_met, list(wanted)))


def _result(name: str, about: str, wins: bool) -> Scenario[State]:
    return _scenario(
        name, about, partial(_ruining, wins), lambda m: (m.state.winners == [m.client]) == wins
    )


SCENARIOS = (
    _tie("plain", "a match without a tie"),
    _tie("tie", "a dice tie that includes the client", True),
    _tie("tie-of-others", "a dice tie between the opponents", False),
    _tie("tie-twice", "a dice tie twice running", True, True),
    _scenario("forks", "the client comes to both forks", _touring, _met_both_forks),
    replace(
        _visit("auction", "the client and an opponent each buy a lot", "auction"), rules=_to_auction
    ),
    _visit(
        "side-games",
        "the client and an opponent each set off the exchange, a race and a collision",
        "exchange",
        "race",
        "collision",
    ),
    _result("win", "the client wins", wins=True),
    _result("loss", "an opponent wins", wins=False),
)


def _names_client(position: int, event: Event, match: Match[State]) -> bool:
    return event[position] == match.client_id


def _is_tied(event: Event, match: Match[State]) -> bool:
    return match.client in match.state.duellists


def _own_horse(event: Event, match: Match[State]) -> bool:
    return isinstance(event[1], dict) and event[1]["horseIndex"] == match.client


SUBJECTS: dict[str, Subject[State]] = {
    event_name(kind): partial(_names_client, position)
    for kind in OUTGOING
    for position, field in enumerate(kind.__struct_fields__, 1)
    if field in ("id", "winner", "new")
}
SUBJECTS |= {"ROLE_THE_HIGHEST_DICE_AGAIN": _is_tied, "RACE_MOVE": _own_horse}


_ONLY_THE_MOVER = "All hear it; the one to move is the player whose socket.id is its {} argument."
_ASKS = {
    "START_GAME": "Each player chooses two shares, and names the room that this event gives.",
    "ROLE_THE_HIGHEST_DICE": "Each player rolls, by the event of the same name.",
    "ROLE_THE_HIGHEST_DICE_AGAIN": (
        "Only those in `tied`, its second argument, roll again. It holds player objects, not ids: "
        "compare each one's `.socket` with socket.id."
    ),
    "START_ROUND": _ONLY_THE_MOVER.format("second"),
    **dict.fromkeys(("NEXT_TURN", "CHOOSE_PATH", "CHOOSE_LOT"), _ONLY_THE_MOVER.format("first")),
}
ADVICE = Advice[State](
    entry=lambda room, match: ["JOIN_ROOM", ""], asks=lambda event, match: _ASKS.get(str(event[0]))
)
