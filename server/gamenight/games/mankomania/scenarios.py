"""Loaded dice. To the client it is a room where the server rolls, so what it sends is moot."""

from collections.abc import Callable
from functools import partial

from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.rules import Roll
from gamenight.games.mankomania.table import Asked, Dice, DuelCalled, Table
from gamenight.kit.rules import Action, Chance, Facts, Seat
from gamenight.kit.scenario import Event, Match, Scenario, fair_rules

Loading = Callable[[Match[Table], Seat], Dice | None]
HIGH, LOW = (5, 6), (1, 2)
FORKS = [field.leads_to for field in BOARD.values() if len(field.leads_to) > 1]
AUCTION = next(field.number for field in BOARD.values() if field.kind == "auction")


def _loaded(
    load: Loading, match: Match[Table], seat: Seat, move: Action, chance: Chance
) -> Facts[Table]:
    if isinstance(move, Roll):
        move = Roll(move.stage, load(match, seat))
    return fair_rules(match, seat, move, chance)


def _ties(match: Match[Table]) -> list[bool]:
    """For each tie so far, whether the client was in it."""
    return [match.client in duel.seats for duel in match.all(DuelCalled) if duel.tie]


def _tying(ties: list[bool], match: Match[Table], seat: Seat) -> Dice | None:
    if match.table.stage not in ("duel", "tiebreak"):
        return None
    duellists, due = match.table.duellists, ties[len(_ties(match)) :]
    rivals = [each for each in duellists if each != match.client]
    if not due:
        leaders = duellists[-1:] if len(ties) > 1 else duellists[:1]
    else:
        leaders = [match.client, rivals[0]] if due[0] else rivals
    return HIGH if seat in leaders else LOW


def _offers(match: Match[Table]) -> list[tuple[int, ...]]:
    return [tuple(asked.offer) for asked in match.all(Asked) if asked.seat == match.client]


def _met_both_forks(match: Match[Table]) -> bool:
    return all(fork in _offers(match) for fork in FORKS)


def _landings(field: int, steps: int) -> set[int]:
    fields = {field}
    for _ in range(steps):
        fields = {onward for each in fields for onward in BOARD[each].leads_to}
    return fields


def _touring(match: Match[Table], seat: Seat) -> Dice | None:
    """Everybody lands on cheap fields, so nobody wins before the client has been round."""
    if match.table.stage != "roll" or _met_both_forks(match):
        return None

    def merit(total: int) -> tuple[bool, int, int]:
        ends = _landings(match.table.players[seat].position, total)
        cost = min(0, *(BOARD[end].money for end in ends))
        return seat == match.client and AUCTION in ends, cost, total

    total = max(range(2, 12), key=merit)
    return total // 2, total - total // 2


def _with_dice(event: Event) -> Event:
    return [*event, [3, 4]] if str(event[0]).startswith("ROLE_") else event


def _scenario(
    name: str, about: str, load: Loading, reached: Callable[[Match[Table]], bool]
) -> Scenario[Table]:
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


def _tie(name: str, about: str, *ties: bool) -> Scenario[Table]:
    return _scenario(name, about, partial(_tying, list(ties)), lambda m: _ties(m) == list(ties))


SCENARIOS = (
    _tie("plain", "a match without a tie"),
    _tie("tie", "a dice tie that includes the client", True),
    _tie("tie-of-others", "a dice tie between the opponents", False),
    _tie("tie-twice", "a dice tie twice running", True, True),
    _scenario("forks", "the client comes to both forks", _touring, _met_both_forks),
)
