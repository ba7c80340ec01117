"""Tic-tac-toe's list exchange: whole boards travel, and the move is the difference."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

import msgspec

from gamenight.adapters import protocol as adapter
from gamenight.adapters.messages import Message, Record
from gamenight.adapters.protocol import Door, Protocol, RoomInfo, RoomOperation, Told
from gamenight.games.literals import one_of
from gamenight.games.tictactoe.published.codec import TicTacToePickles
from gamenight.games.tictactoe.published.scenarios import ADVICE, SCENARIOS, SUBJECTS
from gamenight.games.tictactoe.published.terminal import TERMINAL
from gamenight.games.tictactoe.rules import (
    AnyMove,
    CallOffRestart,
    Mark,
    Marked,
    MatchEnded,
    Placed,
    Restart,
    Restarted,
    State,
    View,
    check_turn,
)
from gamenight.kit import Ended, Fact, Refused, Seat, Turn

Cell = Literal["x", "o", "", "X", "O", " ", "q"]


class SendBoard(Message, tag="BOARD"):
    """The last board plus your mark. Unseated, it opens a private game against the bot. `["q"]`
    quits."""

    cells: Annotated[list[Cell], msgspec.Meta(max_length=10)]


class AskRestart(Message, tag="RESTART"):
    """Clear board and tally; between two people, once both ask."""


class NoRestart(Message, tag="NO_RESTART"):
    """Withdraw your request to restart, or decline the other's."""


class Quit(Message, tag="QUIT"):
    """Leave the game, which forfeits it."""


class Board(Message, tag="BOARD"):
    """The board, when you are to move; with `"w"`, `"l"` or `"t"` appended when you won, lost or
    tied the match."""

    cells: list[Annotated[str, one_of("x", "o", "", "w", "l", "t")]]


class Tally(Record):
    wins: int
    losses: int
    ties: int


class Score(Message, tag="SCORE"):
    """Your tally, after each match."""

    tally: Tally


class Outcome(Record):
    won: bool


class GameOver(Message, tag="GAME_OVER"):
    """The game is decided. In a draw `won` is false for both."""

    outcome: Outcome


class TicTacToeProtocol(Protocol[State, AnyMove, View]):
    incoming = (SendBoard, AskRestart, NoRestart, Quit)
    outgoing = (Board, Score, GameOver)
    type_name = "TicTacToe"
    codec = TicTacToePickles
    scenarios = SCENARIOS
    terminal = TERMINAL
    subjects = SUBJECTS
    advice = ADVICE

    def door(self, message: Message, seated: bool) -> Door | None:
        if seated or not isinstance(message, SendBoard):
            return None
        if message.cells == ["q"]:
            return adapter.Ignore()
        opening = _added_mark([""] * 9, message.cells, "x")
        return adapter.Open(
            2, private=True, bots=("random",), options={"bot_delay": 0}, move=opening
        )

    def interpret(
        self, message: Message, info: RoomInfo[State], seat: int
    ) -> AnyMove | RoomOperation:
        state = info.state
        over = state is not None and state.winners is not None
        if isinstance(message, AskRestart):
            return RoomOperation("room:rematch") if over else Restart()
        if isinstance(message, NoRestart):
            return CallOffRestart()
        if not isinstance(message, SendBoard) or message.cells == ["q"]:
            return RoomOperation("room:leave")

        cells = _nine_cells(message.cells)
        if state and state.solo and seat == state.x and sorted(cells) == [""] * 8 + ["x"]:
            opening = _added_mark([""] * 9, message.cells, "x")
            if over:
                return RoomOperation("room:rematch", first_move=opening)
            # The original client's Restart button clears only its own board.
            return Restart(opening) if any(state.cells) else opening
        running = info.running()
        check_turn(running, seat)
        return _added_mark(running.cells, message.cells, running.mark_of(seat))

    def spell(self, move: AnyMove, view: View, room: str, seat: int) -> Message:
        if not isinstance(move, Mark):
            return AskRestart() if isinstance(move, Restart) else NoRestart()
        cells = [view.mark if cell == move.cell else view.cells[cell] for cell in range(9)]
        return SendBoard(cells)  # type: ignore[arg-type]

    def leaves(self, event: Sequence[object]) -> bool:
        return list(event) in (["QUIT"], ["BOARD", ["q"]])

    def announce(self, info: RoomInfo[State], facts: Sequence[Fact[State]]) -> Told:
        state = info.started()
        for fact in facts:
            for seat in (1, 2):
                match fact:
                    case MatchEnded(cells, winner):
                        letter = "t" if winner is None else "w" if winner == seat else "l"
                        yield seat, _board(state, seat, cells, letter)
                        yield seat, _score(state, seat)
                    case Restarted() if not state.solo:
                        yield seat, _score(state, seat)
                    case Placed(winners=earlier) if earlier:
                        yield seat, _score(state, seat)
                    case Ended(winners):
                        yield seat, GameOver(Outcome(seat in winners))
        # A solo client gets one board for each that it sends, so none to open a match.
        if facts and isinstance(facts[-1], Turn) and (any(state.cells) or not state.solo):
            yield state.turn, _board(state, state.turn, state.cells)

    def position(self, info: RoomInfo[State], seat: int) -> Iterator[Message]:
        state = info.started()
        yield _score(state, seat)
        if state.winners is not None:
            yield GameOver(Outcome(seat in state.winners))
        elif seat == state.turn:
            yield _board(state, seat, state.cells)


def _nine_cells(sent: Sequence[str]) -> list[str]:
    cells = [cell.strip().lower() for cell in sent]
    if len(cells) < 9 or any(cells[9:]) or "q" in cells:
        raise Refused("bad_request", 'A board is nine cells, each "x", "o" or "".')
    return cells[:9]


def _added_mark(last: list[str], sent: Sequence[str], own: str) -> Mark:
    cells = _nine_cells(sent)
    changed = [cell for cell in range(9) if cells[cell] != last[cell]]
    if len(changed) != 1 or last[changed[0]] or cells[changed[0]] != own:
        raise Refused(
            "illegal_move",
            f"The board must be the last one plus exactly one {own}.",
            "move_outdated",
            {"detail": own},
        )
    return Mark(changed[0], ten_cells=len(sent) == 10)


def _board(state: State, seat: Seat, cells: list[str], *letter: str) -> Board:
    last = state.log[state.last_mark(seat)] if state.log else None
    tenth = [""] if isinstance(last, Marked) and last.seat == seat and last.ten_cells else []
    return Board([*cells, *tenth, *letter])


def _score(state: State, seat: Seat) -> Score:
    return Score(Tally(state.won_by(seat), state.won_by(state.after(seat)), state.won_by(None)))
