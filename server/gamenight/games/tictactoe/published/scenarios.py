"""An opponent that plays for a given result, and learns the client's replies from match to match.

No result can be forced on every client: a perfect one never loses.
"""

from functools import cache, partial

from gamenight.adapters.scenario import Advice, Entrants, Event, Match, Scenario, Subject
from gamenight.games.tictactoe.rules import Mark, Marked, MatchEnded, Restarted, State, line_of
from gamenight.kit import Chance, Seat

Board = tuple[str, ...]
EMPTY: Board = ("",) * 9
CLIENT, OPPONENT, TIE = "client", "opponent", "tie"


def _with(board: Board, cell: int, owner: str) -> Board:
    return (*board[:cell], owner, *board[cell + 1 :])


def _free(board: Board) -> list[int]:
    return [cell for cell in range(9) if not board[cell]]


@cache
def _result(board: Board) -> str | None:
    line = line_of(board)
    return board[line[0]] if line else None if "" in board else TIE


def _history(match: Match[State]) -> tuple[Board, dict[Board, int]]:
    """The board as it stands, and what the client last played on each board that it has seen."""
    board, replies = EMPTY, {}
    for fact in match.facts:
        if isinstance(fact, MatchEnded | Restarted):
            board = EMPTY
        elif isinstance(fact, Marked):
            if fact.seat == match.client:
                replies[board] = fact.cell
            board = _with(board, fact.cell, CLIENT if fact.seat == match.client else OPPONENT)
    return board, replies


def _happened(wanted: str, match: Match[State]) -> bool:
    names = {None: TIE, match.client: CLIENT}
    return any(names.get(end.winner, OPPONENT) == wanted for end in match.all(MatchEnded))


def _play_for(wanted: str, match: Match[State], seat: Seat, chance: Chance) -> Mark:
    if wanted == TIE and _happened(TIE, match):
        wanted = CLIENT  # ties alone would take all fifteen matches
    now, replies = _history(match)

    @cache
    def odds(board: Board, mover: str) -> float:
        if result := _result(board):
            return result == wanted
        if mover == OPPONENT:
            return max(odds(_with(board, cell, mover), CLIENT) for cell in _free(board))
        cells = [replies[board]] if board in replies else _free(board)
        each = [odds(_with(board, cell, mover), OPPONENT) for cell in cells]
        # Simple clients take the first free cell.
        return (each[0] + sum(each) / len(each)) / 2

    return Mark(max(_free(now), key=lambda cell: odds(_with(now, cell, OPPONENT), CLIENT)))


def _scenario(name: str, about: str, wanted: str, seated_first: Entrants) -> Scenario[State]:
    return Scenario(
        name,
        about,
        2,
        seated_first,
        script=partial(_play_for, wanted),
        reached=partial(_happened, wanted),
        avoided=f"The client's legal play avoided a {name} in every match.",
    )


SCENARIOS = (
    _scenario("win", "the client wins a match", CLIENT, []),
    _scenario("loss", "the client loses a match", OPPONENT, [{}]),
    _scenario("tie", "a match is tied", TIE, []),
)


def _own_line(event: Event, match: Match[State]) -> bool | None:
    match event:
        case [_, [*_, "w" | "l" as result]]:
            return bool(result == "w")
    return None


SUBJECTS: dict[str, Subject[State]] = {
    "BOARD": _own_line,
    "GAME_OVER": lambda event, match: event[1] == {"won": True},
}


def _asks(event: Event, match: Match[State]) -> str | None:
    match event:
        case ["BOARD", [*_, "w" | "l" | "t" as letter]]:
            return (
                f'Its "{letter}" ends the match. Against the bot no empty board follows: '
                "the client opens the next match unasked."
            )
        case ["BOARD", _]:
            return f'Send it back with one more "{match.state.mark_of(match.client)}".'
    return None


ADVICE = Advice[State](entry=lambda room, match: ["BOARD", ["x", *EMPTY[1:]]], asks=_asks)
