"""Drives one match with no server: for the simulation, the arena, tournaments and `check_game`.

It has no real time. A pause ends at once, and in a timed phase each move takes a few seconds.
"""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from functools import cache
from typing import Generic, Self, TypeVar, cast

import msgspec

from gamenight.adapters.actions import Action, TimeUp
from gamenight.engine import blanks, clock, pictures
from gamenight.engine.game import Game
from gamenight.kit.blanks import Picture
from gamenight.kit.errors import GameBug, Refused, quoted
from gamenight.kit.people import Begin, Player
from gamenight.kit.rules import NOBODY, Chance, M, Move, S, Seat, V

SECONDS_A_MOVE = 5
"""Seats that are awaited together use the same seconds."""
MOST_PAUSES = 10_000

_Struct = TypeVar("_Struct", bound=msgspec.Struct)


class Match(Generic[S, M, V]):
    def __init__(self, game: Game[S, M, V], state: S, chance: Chance) -> None:
        self.game, self.state, self.chance = game, state, chance
        self.pictures: Mapping[str, bytes] = {}
        self.picture_names = "picture"
        self.gone: frozenset[Seat] = frozenset()
        """Who has left, and so is not waited for in a phase."""
        self._phase = self._moves_in_phase = 0
        self._last_fields = _last_fields(game.moves)

    def begin(self, players: Sequence[Player] | None = None) -> None:
        self.act(NOBODY, Begin(players or self.game.stand_in_players(self.state.seats)))

    def copy(self, chance: Chance) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, state=deepcopy(self.state), chance=chance)
        return twin

    def next_seat(self, passed: Collection[Seat] = ()) -> Seat:
        """Optional moves are offered round the table first, to those who have not `passed`."""
        state = self.state
        awaited = self.awaited() if self.gone else state.awaited()
        optional = state.seats_with_optional_moves()
        if optional and (unasked := set(optional).difference(awaited, passed)):
            return min(unasked, key=lambda seat: (seat - state.turn) % state.seats)
        if not awaited:
            raise GameBug("The match is not over, yet no seat is awaited.")
        seat = awaited[self._moves_in_phase % len(awaited) if state.kit.phase else 0]
        if not (isinstance(seat, int) and 0 < seat <= state.seats):
            raise GameBug(f"The match waits for seat {seat!r}, which does not exist.")
        return seat

    def awaited(self) -> Sequence[Seat]:
        awaited = self.state.awaited() if self.state.winners is None else ()
        if self.gone and self.state.kit.phase:
            return [seat for seat in awaited if seat not in self.gone]
        return awaited

    def bots_view(self, seat: Seat) -> V:
        """It shares nothing with the state, and has the PNGs of its pictures."""
        return self.for_a_bot(self.game.view(self.state, seat))

    def for_a_bot(self, view: V) -> V:
        if not view.detached:
            view = detached(view)
        if self.pictures and (urls := self.game.protocol.pictures_in(view)):
            pngs = {url: self.pictures[Picture(url).id] for url in urls}
            return self.game.protocol.with_pictures(view, pngs)
        return view

    def as_listed(self, move: object, legal: Sequence[Move]) -> Move | None:
        """The game's own equal of `move`, since 1.0 and True are equal to 1 but are no index."""
        try:
            listed = legal[legal.index(move)]
        except (ValueError, TypeError):
            return None
        # Most moves end in a value, which is quicker to see than that they have no blank.
        last = self._last_fields.get(type(listed))
        is_open = last and not getattr(listed, last) and self.game.has_blanks(listed)
        return None if is_open else listed

    def judged(self, move: Move) -> Move:
        """A move that is not listed just so, as it would reach the rules from a person."""
        if type(move) not in self.game.moves:
            title = self.game.title
            raise Refused("illegal_move", f"{quoted(move)} is no move of {title}: see view.legal.")
        try:
            if (png := blanks.png_in(move)) is None:
                return detached(move)  # a struct checks its values only when it is read
        except (
            msgspec.MsgspecError,
            TypeError,
            ValueError,
            OverflowError,
            RecursionError,
        ) as error:
            raise Refused("illegal_move", f"{quoted(move)} is malformed: {error}.") from None
        pictures.check_header(png, pictures.Limits())
        pictures.check_pixels(png, pictures.Limits())
        id = f"{self.picture_names}-{len(self.pictures) + 1}"
        self.pictures = {**self.pictures, id: png}
        return blanks.with_stored_picture(move, id)

    def act(self, seat: Seat, action: Action, listed: bool = False) -> None:
        """Then time passes, until somebody can move. A `listed` move needs no check."""
        state = self.state
        if state.kit.phase and isinstance(action, Move):
            with clock.after(self._elapsed(), state):
                self.run(seat, action, listed)
            self._moves_in_phase += 1
        else:
            self.run(seat, action, listed)
        if state.kit.phase:
            self._let_time_pass()

    def run(self, seat: Seat, action: Action, listed: bool) -> None:
        """One step, for a subclass to record or check."""
        self.game.play(self.state, seat, action, self.chance, listed)

    def _elapsed(self) -> float:
        phase = self.state.kit.phase
        assert phase
        acting = len(self.awaited()) + len(phase.asked) - len(phase.awaited)
        return float(self._moves_in_phase // max(1, acting) * SECONDS_A_MOVE)

    def _let_time_pass(self) -> None:
        state = self.state
        for _ in range(MOST_PAUSES):
            if state.winners is not None or not (phase := state.kit.phase):
                return
            if self._phase != state.turns:
                self._phase, self._moves_in_phase = state.turns, 0
            # However short the phase, each seat has one move in it.
            seconds = max(phase.seconds, SECONDS_A_MOVE) if phase.seconds else float("inf")
            if self.awaited() and self._elapsed() + SECONDS_A_MOVE <= seconds:
                return
            self.run(NOBODY, TimeUp(), False)
        raise GameBug(f"{MOST_PAUSES} phases have passed, and nobody has had a move.")


def detached(value: _Struct) -> _Struct:
    """An equal that shares nothing with `value`."""
    return cast(_Struct, _decoder(type(value)).decode(msgspec.msgpack.encode(value)))


@cache
def _last_fields(moves: tuple[type[Move], ...]) -> dict[type[Move], str]:
    """Those that can be left blank."""
    lasts = ((kind, name) for kind in moves for name in kind.__struct_fields__[-1:])
    return {kind: name for kind, name in lasts if name in blanks.blanks_of(kind)}


@cache
def _decoder(kind: type) -> "msgspec.msgpack.Decoder[object]":
    return msgspec.msgpack.Decoder(kind)
