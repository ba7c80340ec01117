"""A match on a game's own rules with no server, to step through and to copy."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Generic, Self

from gamenight.engine.game import Game
from gamenight.engine.match import Match, detached
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.people import Change
from gamenight.kit.rules import Chance, M, Move, S, Seat, V

Seed = int | str | None


class Simulation(Generic[S, M, V]):
    """Made by `new_game` or `sample`. Whatever it refuses raises `Refused` and changes nothing."""

    def __init__(self, match: Match[S, M, V]) -> None:
        self._match, self._game, self._state = match, match.game, match.state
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
        return list(self._state.awaited()) if self._state.winners is None else []

    @property
    def optional(self) -> list[Seat]:
        """The seats that have a move which nobody waits for."""
        state = self._state
        return list(state.seats_with_optional_moves()) if state.winners is None else []

    @property
    def winners(self) -> list[Seat] | None:
        """None until it is over. A draw has none."""
        winners = self._state.winners
        return None if winners is None else list(winners)

    @property
    def scores(self) -> list[float] | None:
        """Seat 1's first. None for a game that gives no points."""
        return self._game.scores(self._state)

    def view(self, seat: Seat) -> V:
        """What that seat may know, which is the caller's to keep or change. 0 is a spectator."""
        if type(seat) is not int or not 0 <= seat <= self._state.seats:
            raise self._refusal(Refused("bad_request", self._no_such(seat)))
        view = self._game.view(self._state, seat)
        self._listed_for, self._listed = seat, tuple(view.legal)
        return view if view.detached and not self._match.pictures else self._match.for_a_bot(view)

    def play(self, seat: Seat, move: M) -> None:
        match, game, state = self._match, self._game, self._state
        try:
            if seat is None or seat is not self._listed_for:
                self._check_seat(seat)
                self._listed_for, self._listed = seat, tuple(game.view(state, seat).legal)
            if (listed := match.as_listed(move, self._listed)) is None:
                self._play_unlisted(seat, move)
            elif game.phase_over:
                match.act(seat, listed, True)
            else:  # no time has to pass, and the calls that this saves are a tenth of a rollout
                facts = game.decide(state, seat, listed, match.chance)  # type: ignore[arg-type]
                game.apply(facts, state)
        except Refused as reason:
            raise self._refusal(reason) from None
        self._listed_for = None

    def random_move(self, seat: Seat, chance: Chance | None = None) -> M:
        """One of the seat's moves, with any blanks filled in so that the rules take it."""
        if seat not in (*self.awaited, *self.optional):
            raise self._refusal(self._not_awaited(seat))
        return self._game.any_accepted_move(self._state, seat, chance or Random())

    def join(self) -> Seat:
        """A new seat for somebody who comes late, in a game that allows it."""
        game, state = self._game, self._state
        if not game.late_joins or state.seats == game.seats[-1] or state.winners is not None:
            raise self._refusal(Refused("room_full", "This match has no seat for a latecomer."))
        seat, self._listed_for = state.seats + 1, None
        self._match.act(seat, Change("joined", game.stand_in_players(seat)[-1]))
        return seat

    def copy(self, seed: Seed = None) -> Self:
        """It rolls the same dice as this one will, unless it is given a `seed`."""
        chance = _same_chance(self._match.chance) if seed is None else self._other_chance(seed)
        twin = type(self)(self._match.copy(chance))
        twin._listed_for, twin._listed = self._listed_for, self._listed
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
        return f"A seat is an int from 1 to {self._state.seats}, not {quoted(seat)}."

    def _not_awaited(self, seat: Seat) -> Refused:
        return Refused("not_your_turn", f"The game waits for seats {self.awaited}, not {seat}.")

    def _check_seat(self, seat: Seat) -> None:
        if self._state.winners is not None:
            raise Refused("illegal_move", "The game is over.")
        if type(seat) is not int or not 0 < seat <= self._state.seats:
            raise Refused("not_your_turn", self._no_such(seat))

    def _play_unlisted(self, seat: Seat, move: Move) -> None:
        """The rules judge it, as they do a person's, on a copy that is kept if they accept it."""
        self._check_seat(seat)
        if type(move) in self._game.moves and seat not in self.awaited:
            raise self._not_awaited(seat)
        trial = self._match.copy(_same_chance(self._match.chance))
        try:
            trial.act(seat, trial.judged(move))
        except Refused as reason:
            raise Refused("illegal_move", reason.message) from None
        self._match, self._state = trial, trial.state


def _chance(use: str, seed: Seed) -> Chance:
    """Each use has its own, so that a sample with the real game's seed foresees nothing."""
    if seed is not None and not isinstance(seed, int | str):
        raise Refused("bad_request", f"A seed is a whole number or text, not {quoted(seed)}.")
    return Random(None if seed is None else f"{use}/{seed}")


def _same_chance(chance: Chance) -> Chance:
    twin = Random.__new__(Random)  # unseeded, which halves the cost
    twin.setstate(chance.getstate())
    return twin
