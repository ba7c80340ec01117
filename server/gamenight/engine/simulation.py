"""A match on a game's own rules with no server, to step through and to copy."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from random import Random
from typing import Generic, Self

from gamenight.engine.game import Game
from gamenight.engine.match import Match, detached
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.rules import Chance, M, Move, S, Seat, V

Seed = int | str | None


class Simulation(Generic[S, M, V]):
    """Made by `new_game` or `sample`. Whatever it refuses raises `Refused` and changes nothing."""

    def __init__(self, match: Match[S, M, V]) -> None:
        self._match, self._game = match, match.game
        # The moves of the latest view, which spare `play` making that view again.
        self._listed_for: Seat | None = None
        self._listed: tuple[Move, ...] = ()

    @classmethod
    def new_game(
        cls,
        game: Game[S, M, V],
        seats: int,
        options: Mapping[str, object] | None = None,
        seed: Seed = None,
    ) -> Self:
        if type(seats) is not int or seats not in game.seats:
            counts = ", ".join(map(str, game.seats))
            raise Refused("bad_request", f"{game.title} has {counts} seats, not {quoted(seats)}.")
        chosen = game.read_options({} if options is None else options)
        chance = _chance("game", chosen.seed if seed is None else seed)
        match = Match(game, game.new_state(chosen, seats), chance)
        match.begin()
        return cls(match)

    @classmethod
    def sample(
        cls, game: Game[S, M, V], view: V, seed: Seed = None, *, seen: Sequence[object] = ()
    ) -> Self:
        """A match that agrees with `view`, and with the earlier events in `seen`."""
        if game.sample is None:
            raise Refused(
                "bad_request", f"{game.title} cannot be sampled: its Game has no sample=."
            )
        if not isinstance(view, game.view_type):
            kind = f"{type(view).__module__}.{type(view).__name__}"
            raise Refused("bad_request", f"A sample needs a view of {game.title}, not a {kind}.")
        if not isinstance(seen, Sequence):
            raise Refused("bad_request", f"seen= takes a list of events, not {quoted(seen)}.")
        chance = _chance("sample", seed)
        state = game.sample(view if view.detached else detached(view), seen, chance)
        return cls(Match(game, state, chance))

    @property
    def awaited(self) -> list[Seat]:
        """The seats that have a move to make; none once it is over."""
        return list(self._match.awaited())

    @property
    def optional(self) -> list[Seat]:
        """The seats that have a move which nobody waits for."""
        return (
            list(self._match.state.seats_with_optional_moves())
            if self._match.state.winners is None
            else []
        )

    @property
    def winners(self) -> list[Seat] | None:
        """None until it is over. A draw has none."""
        winners = self._match.state.winners
        return None if winners is None else list(winners)

    def view(self, seat: Seat) -> V:
        """What that seat may know, which is the caller's to keep or change. 0 is a spectator."""
        if type(seat) is not int or not 0 <= seat <= self._match.state.seats:
            raise self._refusal(Refused("bad_request", self._no_such(seat)))
        view = self._game.view(self._match.state, seat)
        self._listed_for, self._listed = seat, tuple(view.legal)
        return self._match.for_a_bot(view)

    def play(self, seat: Seat, move: M) -> None:
        try:
            if (listed := self._as_listed(seat, move)) is None:
                self._play_unlisted(seat, move)
            else:
                self._match.act(seat, listed, True)
        except Refused as reason:
            raise self._refusal(reason) from None
        self._listed_for = None

    def copy(self, seed: Seed = None) -> Self:
        """It rolls the same dice as this one will, unless it is given a `seed`."""
        twin = type(self)(self._copy_of_match(None if seed is None else self._other_chance(seed)))
        twin._listed_for, twin._listed = self._listed_for, self._listed
        return twin

    def _copy_of_match(self, chance: Chance | None = None) -> Match[S, M, V]:
        twin = Match.__new__(Match)
        twin.__dict__.update(self._match.__dict__)
        twin.state, twin.chance = deepcopy(twin.state), chance or _same_chance(twin.chance)
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        stage = f"awaiting {self.awaited}" if self.winners is None else f"won by {self.winners}"
        return f"<Simulation of {self._game.id}, {stage}>"

    def _refusal(self, reason: Refused) -> Exception:
        """The SDK raises errors of its own."""
        return reason

    def _other_chance(self, seed: Seed) -> Chance:
        try:
            return _chance("copy", seed)
        except Refused as reason:
            raise self._refusal(reason) from None

    def _no_such(self, seat: object) -> str:
        return f"A seat is an int from 1 to {self._match.state.seats}, not {quoted(seat)}."

    def _as_listed(self, seat: Seat, move: M) -> Move | None:
        if self._match.state.winners is not None:
            raise Refused("illegal_move", "The game is over.")
        if type(seat) is not int or not 0 < seat <= self._match.state.seats:
            raise Refused("not_your_turn", self._no_such(seat))
        if seat != self._listed_for:
            self._listed = tuple(self._game.view(self._match.state, seat).legal)
            self._listed_for = seat
        return self._match.as_listed(move, self._listed)

    def _play_unlisted(self, seat: Seat, move: Move) -> None:
        """The rules judge it, as they do a person's, on a copy that is kept if they accept it."""
        if type(move) not in self._game.moves:
            title = self._game.title
            raise Refused("illegal_move", f"{quoted(move)} is no move of {title}: see view.legal.")
        if seat not in self._match.state.awaited():
            raise Refused("not_your_turn", f"The game waits for seats {self.awaited}, not {seat}.")
        trial = self._copy_of_match()
        try:
            trial.act(seat, trial.judged(move))
        except Refused as reason:
            raise Refused("illegal_move", reason.message) from None
        self._match = trial


def _chance(use: str, seed: Seed) -> Chance:
    """Each use has its own, so that a sample with the real game's seed foresees nothing."""
    if seed is not None and not isinstance(seed, int | str):
        raise Refused("bad_request", f"A seed is a whole number or text, not {quoted(seed)}.")
    return Random(None if seed is None else f"{use}/{seed}")


def _same_chance(chance: Chance) -> Chance:
    twin = Random.__new__(Random)  # unseeded, which halves the cost
    twin.setstate(chance.getstate())
    return twin
