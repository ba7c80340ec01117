"""What real networks do to a move: the incidents of `--faults`."""

from typing import Any

from gamenight.adapters.messages import event_name
from gamenight.check.incidents import Incident
from gamenight.check.owing import Owed, resuming
from gamenight.check.stage import Handle, Stage
from gamenight.kit.errors import Refused
from gamenight.rooms.bots.driver import MoveDue
from gamenight.rooms.client import Call, Client
from gamenight.rooms.commands.entering import Resume
from gamenight.rooms.commands.playing import EndTime

TOO_LATE = ("not_your_turn", "illegal_move")
LATE_MOVES = 2
"""One that was under way, and one in answer to a position that is told a second time."""


class Fault(Incident):
    """Strikes the client's first move of each kind."""

    lesson: str
    """For a client that makes no move afterwards."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._moves = set(map(event_name, stage.game.protocol.incoming))
        self._struck: set[str] = set()
        self._late_moves = 0

    @property
    def missed(self) -> str | None:
        return None if self._struck else "The client never had to move."

    def intercept(self, call: Call, handle: Handle) -> None:
        stage, name = self.stage, call.event[0]
        if stage.wires[call.client].dead:
            _lose(call)
        elif (
            stage.match.client_is_awaited and call.client is stage.seated() and self._is_next(name)
        ):
            self._struck.add(name)
            self._late_moves = LATE_MOVES
            self.progress += 1
            self.hint = self.lesson
            self.strike(call, handle)
        else:
            if name in self._moves:
                self.hint = ""
            handle(call)

    def _is_next(self, name: str) -> bool:
        return name in self._moves and name not in self._struck

    def strike(self, call: Call, handle: Handle) -> None:
        raise NotImplementedError

    def forgives(self, error: str) -> bool:
        if error not in TOO_LATE or not self._late_moves:
            return False
        self._late_moves -= 1
        return True


def _lose(call: Call) -> None:
    call.refuse(Refused("unavailable", "The network lost it."))


class Drop(Fault):
    """The client has to take its seat back."""

    lesson = "After room:resume the server tells the position again: move if that asks for it."

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._dropped = False

    def drop(self, client: Client, cause: str) -> None:
        self._dropped = True
        self.stage.transcript.note(cause)
        self.stage.wires[client].cut()

    def intercept(self, call: Call, handle: Handle) -> None:
        if self._dropped and call.event[0] == event_name(Resume):
            call.then = self._resumed
        super().intercept(call, handle)

    def _resumed(self, ack: dict[str, Any]) -> None:
        if ack["ok"]:
            self._dropped = False
            self.progress += 1

    def owed(self) -> Owed | None:
        return resuming() if self._dropped else None

    def forgives(self, error: str) -> bool:
        # Libraries keep what is emitted while offline, and send it first.
        return (self._dropped and error == "not_seated") or super().forgives(error)


class LostMove(Drop):
    def strike(self, call: Call, handle: Handle) -> None:
        self.drop(call.client, "the connection drops, and that move is lost")
        _lose(call)


class LostAck(Drop):
    def strike(self, call: Call, handle: Handle) -> None:
        self.drop(call.client, "the connection drops; that move is made, but its answers are lost")
        handle(call)


class DropAfterAck(Drop):
    """The opponents play on meanwhile."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._call: Call | None = None
        self._too_late: list[Call] = []

    def strike(self, call: Call, handle: Handle) -> None:
        self._call = call
        handle(call)

    def intercept(self, call: Call, handle: Handle) -> None:
        # Or a client that always has the next move ready would play to the end undisturbed.
        if self._call and call.client is self._call.client:
            self._too_late.append(call)
        else:
            super().intercept(call, handle)

    async def act(self) -> bool:
        call = self._call
        if call is None or call.open:
            return False
        self._call = None
        # At the end a client may be closing, and need not come back.
        if not self.stage.match.over:
            await self.interrupt(call.client)
        while self._too_late:
            self.stage.hub.handle(self._too_late.pop())
        return True

    async def interrupt(self, client: Client) -> None:
        self.drop(client, "the connection drops")


class Restart(DropAfterAck):
    def _is_next(self, name: str) -> bool:
        return not self._struck and super()._is_next(name)

    async def interrupt(self, client: Client) -> None:
        self.drop(client, "the server restarts")
        await self.stage.restart()


class Race(Fault):
    lesson = "Its last move came too late and was refused, but the match goes on."

    def strike(self, call: Call, handle: Handle) -> None:
        stage = self.stage
        stage.transcript.note("the time runs out just before that move arrives")
        in_a_phase = stage.match.state.kit.phase
        time_up = EndTime() if in_a_phase else MoveDue(stage.match.client)
        stage.room.submit(time_up)
        handle(call)


class RateLimit(Fault):
    lesson = "Its move got an ERROR with the code rate_limited: wait, and send it again."

    def strike(self, call: Call, handle: Handle) -> None:
        rate = self.stage.hub.services.limits.events_per_second
        call.refuse(Refused("rate_limited", f"A connection sends at most {rate} events a second."))

    def forgives(self, error: str) -> bool:
        return error == "rate_limited"
