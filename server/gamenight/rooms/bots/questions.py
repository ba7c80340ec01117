"""Asking a resident bot for one move. Its answer is a stranger's, so nothing in it is trusted."""

import asyncio
from collections.abc import Callable
from functools import reduce
from operator import or_

import msgspec

from gamenight.adapters.messages import explain
from gamenight.engine import pictures
from gamenight.engine.blanks import fills, png_in
from gamenight.engine.game import FILLINGS
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Move, Seat, View
from gamenight.rooms.base import identity
from gamenight.rooms.messages import StandInCause
from gamenight.rooms.residents import Ask, Fault, Reply, Resident, SeatFault, SeatQuestion
from gamenight.rooms.services import BOT_WORKERS, Services, picture_limits
from gamenight.rooms.state.state import RoomMatch


def topic(match: RoomMatch, seat: Seat) -> object:
    """Equal for as long as a question to this seat stands. Any move ends an optional one."""
    awaited = seat in match.state.awaited()
    return awaited, match.state.question(seat) if awaited else match.facts


class Question:
    """It ends with a `move`, with a `fault`, or `declined`."""

    def __init__(
        self, resident: Resident, room: str, match: RoomMatch, seat: Seat, services: Services
    ) -> None:
        self._resident, self._limits = resident, services.limits
        self._id = f"{services.residents.node}.{identity.new_id()}"
        self._room, self._match, self._seat = room, match.id, seat
        self._optional = seat not in match.state.awaited()
        self.topic = topic(match, seat)
        self.view: View = resident.game.view(match.state, seat)
        self.deadline = services.clock.now() + self._limits.resident_move_seconds
        self.move: Move | None = None
        self.fault: StandInCause | None = None
        self.declined = False
        self.overtaken = False
        """Another seat's move has changed the legal ones since it was asked."""
        self._refusals = 0

    @property
    def unanswered(self) -> bool:
        return self._id in self._resident.unanswered

    def ask(self, done: Callable[[], None]) -> None:
        self._done = done
        self._resident.unanswered[self._id] = self._receive
        seconds = self._limits.resident_move_seconds
        asked = SeatQuestion(self._id, self._room, self._match, self._seat, seconds, self.view)
        self._resident.send(Ask(asked))

    def withdraw(self) -> None:
        self._resident.unanswered.pop(self._id, None)

    def fail(self, cause: StandInCause, message: str) -> None:
        self.fault = cause
        self._resident.send(Fault(SeatFault(self._id, self._room, self._seat, message)))

    def refused(self, refusal: Refused) -> None:
        """The rules may refuse what fits a blank, for reasons that the bot cannot know."""
        was_filled_in = self.move and any(fills(self.move, each) for each in self.view.legal)
        if was_filled_in and refusal.code == "illegal_move" and self._refusals < FILLINGS:
            self.move, self._refusals = None, self._refusals + 1
            self.ask(self._done)
        else:
            self.fail("failed", refusal.message)

    def _receive(self, reply: Reply | None) -> None:
        if self.fault:  # too late
            return
        if reply is None:
            self.fault = "offline"
        elif reply.move is None:
            self.declined = self._optional
            self.fault = None if self.declined else "failed"
        else:
            try:
                move = self._read(reply.move)
                if (png := png_in(move)) is not None:
                    self._check_picture(move, png)
                    return
                self.move = move
            except Refused as refusal:
                self.fail("failed", refusal.message)
        self._done()

    def _read(self, answer: int | dict[str, object]) -> Move:
        legal = self.view.legal
        if isinstance(answer, int):
            if answer >= len(legal):
                raise Refused("illegal_move", f"There are {len(legal)} moves, counted from 0.")
            return legal[answer]
        try:
            move: Move = msgspec.convert(answer, reduce(or_, {type(each) for each in legal}))
        except msgspec.ValidationError as error:
            raise Refused("illegal_move", f"That is no legal move: {explain(error)}.") from None
        return move

    def _check_picture(self, move: Move, png: bytes) -> None:
        def checked(check: asyncio.Future[None]) -> None:
            if error := check.exception():
                self.fail("failed", str(error))
            else:
                self.move = move
            self._done()

        limits = picture_limits(self._limits)
        pictures.check_header(png, limits)
        check = BOT_WORKERS.submit(pictures.check_pixels, png, limits)
        asyncio.wrap_future(check).add_done_callback(checked)
