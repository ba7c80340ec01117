"""A simulation as a search needs it: sampled from a view, played once, and thrown away."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from random import Random

from gamenight.engine import blanks
from gamenight.engine.game import FILLINGS, AnyGame
from gamenight.engine.match import Match, detached
from gamenight.engine.search.tree import LOSS, WIN, Outcome
from gamenight.engine.simulation import Simulation
from gamenight.kit.errors import GameBug, Refused
from gamenight.kit.rules import Chance, Move, Seat, State, View

EVEN = 0.5
ALL_WIN = 0.75
"""More than a draw, for a game in which all play together, and less than beating somebody."""
MOST_NUMBERS = 20
"""So many ways to fill in a move's numbers are tried. A text or a picture gets one."""

Standing = tuple[int, Sequence[float] | None]
"""How many hands are over, and the scores."""


class Dice(Random):
    """Notes that it has been used. What happens without it is certain, and can be proven."""

    rolled = False

    def random(self) -> float:
        self.rolled = True
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self.rolled = True
        return super().getrandbits(k)


class Guess(Simulation[State, Move, View]):
    def __init__(self, game: AnyGame, view: View, seen: Sequence[object], dice: Dice) -> None:
        assert game.sample
        dice.rolled = False
        state = game.sample(view if view.detached else detached(view), seen, dice)
        if not isinstance(state, game.state_type):
            raise GameBug(f"sample= returned a {type(state).__name__}, which is no state.")
        super().__init__(Match(game, state, dice))
        self.is_certain = not dice.rolled
        """The view has hidden nothing."""

    def look(self, seat: Seat) -> View:
        """Uncopied, so it holds only until the next move."""
        view = self._game.view(self._state, seat)
        self._listed_for, self._listed = seat, tuple(view.legal)
        return view

    def seat_with(self, view: View) -> Seat:
        """A bot is not told its seat, but its view gives it away."""
        seats = [*self.awaited, *self.optional]
        if len(seats) == 1:
            return seats[0]
        shown = {}
        for seat in seats:
            shown[seat] = self.look(seat)
            if shown[seat] == view:
                return seat
        # A bot's view has more than the game's: the PNGs of its pictures.
        for seat in seats:
            if shown[seat].legal == view.legal:
                return seat
        raise GameBug("sample= returned a state in which no seat has the view's moves.")

    def next_seat(self) -> Seat:
        """Where several can move, the dice say who is first."""
        state = self._state
        seats = state.awaited()
        if optional := state.seats_with_optional_moves():
            seats = [*seats, *optional]
        if not seats:
            raise GameBug("The match is not over, yet no seat is awaited.")
        return seats[0] if len(seats) == 1 else self._match.chance.choice(seats)

    def fillings(self, seat: Seat, listed: Move, chance: Chance) -> tuple[list[Move], int]:
        """Some that the rules take, and how many they were asked about."""
        all_numbers = all(blank.kind == "number" for blank in blanks.open_blanks(listed))
        tried: list[Move] = []
        taken: list[Move] = []
        for _ in range(FILLINGS):
            if (move := blanks.filled_at_random(listed, chance)) not in tried:
                tried.append(move)
                if self._game.accepts(self._state, seat, move):
                    taken.append(move)
            if len(taken) == (MOST_NUMBERS if all_numbers else 1):
                break
        return taken or tried[:1], len(tried)

    def standing(self) -> Standing:
        return self._state.hands_played_out(), self.scores

    def outcome(self, since: Standing) -> Outcome | None:
        """None while it goes on. Of many hands only the present one counts, by its points."""
        state, (hands, before) = self._state, since
        if state.winners is not None:
            return self._won_by(state.winners)
        if before and state.hands_played_out() > hands and (scores := self.scores):
            return self._won_by(
                _ahead([now - then for now, then in zip(scores, before, strict=True)])
            )
        return None

    def estimate(self) -> Outcome:
        """For a match that is cut short: a lead in points is half a win."""
        lead = self._won_by(_ahead(self.scores or ()))
        return {seat: (value + EVEN) / 2 for seat, value in lead.items()}

    def _won_by(self, winners: Collection[Seat]) -> Outcome:
        seats = self._state.every_seat()
        if not winners:
            return dict.fromkeys(seats, min(EVEN, 1 / len(seats)))
        win = ALL_WIN if 1 < len(winners) == len(seats) else WIN
        return {seat: win if seat in winners else LOSS for seat in seats}

    def _play_unlisted(self, seat: Seat, move: Move) -> None:
        """A filling that the rules refuse changes nothing, and the seat tries another."""
        with suppress(Refused):
            self._match.act(seat, self._match.judged(move))


def _ahead(points: Sequence[float]) -> list[Seat]:
    """Nobody, if all are level."""
    most = max(points, default=0)
    seats = [seat for seat, each in enumerate(points, 1) if each == most]
    return seats if len(seats) < len(points) else []
