"""Follows one run of a scenario and judges it. Every wait here has a bound."""

import asyncio
import time
from collections import defaultdict, deque
from contextlib import suppress

from gamenight.check import causes
from gamenight.check.causes import Cause
from gamenight.check.incidents import Incident
from gamenight.check.owing import Owed, next_owed, resuming
from gamenight.check.program import Program
from gamenight.check.report import Failure, FailureKind
from gamenight.check.stage import Stage
from gamenight.check.transcript import LeadUp
from gamenight.check.turns import Turns
from gamenight.rooms.client import Client
from gamenight.rooms.hub.wiretap import Crossing
from gamenight.transport.tracing import as_text

MOST_EVENTS = 1000
TICK_SECONDS = 0.02
LAST_WORD_SECONDS = 0.5
"""How long after the match a crash or a stray move still counts."""


class Referee:
    def __init__(self, stage: Stage, incident: Incident, timeout: float) -> None:
        self._stage, self._match, self._timeout = stage, stage.match, timeout
        self._incident, self._transcript = incident, stage.transcript
        self.failure: Failure | None = None
        self.unsuited = False
        """The scenario is not for this kind of client."""
        self.got_in = False
        """The client has had a seat."""
        self.turns = Turns(stage)
        self._unanswered: defaultdict[Client, deque[tuple[Crossing, LeadUp]]] = defaultdict(deque)
        self._sent = 0
        self._idle_event: Crossing | None = None
        self._milestones: set[object] = set()
        self._deadline = time.monotonic() + timeout
        self._forgiven = stage.scenario.forgiven
        self._has_cut_in = False
        self._news = asyncio.Event()
        stage.overhear, stage.intercept = self._overhear, incident.intercept

    @property
    def _decided(self) -> bool:
        return self.failure is not None or self.unsuited or self._match.rematch_begun

    @property
    def _played_out(self) -> bool:
        return self._match.over and not self._incident.owed()

    async def follow(self, program: Program) -> None:
        stage = self._stage
        while not (self._decided or self._played_out):
            # One thing at a time, so that a stray move meets the position that it was made in.
            if not (await stage.deliver() or await self._incident.act() or await stage.act()):
                await self._next_news()
            self._look(program)
        await self._hear_last_word(program)
        if not self._decided and await self._incident.afterwards():
            await self._hear_last_word(program)

    async def _hear_last_word(self, program: Program) -> None:
        while not self._decided and (await self._stage.deliver() or await self._incident.act()):
            pass
        until = time.monotonic() + LAST_WORD_SECONDS
        while not self._decided and program.status is None and time.monotonic() < until:
            if not await self._stage.deliver():
                await self._next_news()
        if program.status:
            cause, came = causes.ended(program.status), causes.ending(program.status)
            self._fail("exit", cause, came, "exit status 0, or none, after the match")

    async def _next_news(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(TICK_SECONDS):
                await self._news.wait()
        self._news.clear()

    def _look(self, program: Program) -> None:
        connections, status = self._stage.connections(), program.status
        # Only getting further puts off the deadline: chatter, or joining over and over, does not.
        further: set[object] = {(bool(each.room), bool(each.seat)) for each in connections}
        further.add(len(self._match.facts) + self._incident.progress)
        if not further <= self._milestones:
            self._milestones |= further
            self._deadline, self._idle_event = time.monotonic() + self._timeout, None

        if fault := self._stage.scenario.fault(self._match):
            expected, came = fault
            self._fail("other", Cause(f"The client left out {expected}"), came, expected)
        elif self._played_out:
            return
        # A launcher may exit and leave the playing to its child.
        elif status or (status == 0 and not connections):
            came = f"{causes.ending(status or 0)} before the match was over"
            self._fail("exit", causes.ended(status or 0, self._incident.owed()), came)
        elif time.monotonic() > self._deadline:
            idle = self._idle_event
            came = f"only events such as {as_text(idle)}" if idle else "silence"
            owed = self._owed()
            cause = Cause(owed.lapse, (self._stage.seated() and self._incident.hint) or owed.hint)
            self._fail("silence", cause, f"{came} for {self._timeout:g} s")

    def _overhear(self, crossing: Crossing) -> None:
        self._news.set()
        client, direction, data = crossing
        wire = self._stage.wires.get(client)
        if wire is None or wire.dead:
            return
        self.turns.overhear(crossing)
        if self._decided:
            return
        self.got_in |= self._stage.seated() is not None
        self._stage.follow_client()
        if direction == "ack":
            self._answered(*self._unanswered[client].popleft(), data)
        elif direction == "in":
            self._received(crossing)

    def _received(self, sent: Crossing) -> None:
        self._unanswered[sent.client].append((sent, self._transcript.sent(sent)))
        self._sent += 1
        self._idle_event = sent
        if self._sent == 1 and not self._stage.scenario.suits(sent.data):
            self.unsuited = True
        elif self._sent > MOST_EVENTS:
            came = f"a loop: over {MOST_EVENTS} events, the last being {as_text(sent)}"
            self._fail("other", Cause("The client sends events in a loop"), came)
        elif sent.data[0] == "room:leave" or sent.client.game.protocol.leaves(sent.data):
            if self._match.begun and not self._match.over:
                cause = Cause(f"The client left in mid-match by {sent.data[0]}", placed=True)
                came = f"{as_text(sent)}, which leaves before the match is over"
                self._fail("event", cause, came)
        elif not self._has_cut_in and (entrants := self._stage.scenario.cut_in(sent.data)):
            self._has_cut_in = True
            self._stage.seat(entrants)

    def _answered(self, sent: Crossing, lead_up: LeadUp, ack: dict[str, object]) -> None:
        name, error = sent.data[0], str(ack.get("error"))
        if ack["ok"]:
            self._transcript.coverage.sent.add(name)
        elif error == self._forgiven:
            self._forgiven = None
        elif not (
            (name, error) in self._stage.scenario.harmless
            or self._is_refused_filling(name, ack)
            or self._incident.forgives(error)
        ):
            came, refusal = as_text(sent) + self._surplus(sent), f"{ack['message']} ({error})"
            kind: FailureKind = "turn" if error == "not_your_turn" else "event"
            cause = causes.refused(self._stage, sent, ack, lead_up, self._owed())
            self._fail(kind, cause, came, refusal=refusal, lead_up=lead_up)

    def _is_refused_filling(self, name: str, ack: dict[str, object]) -> bool:
        """The rules may refuse what fits a blank, for reasons that no client can know."""
        stage, match = self._stage, self._match
        if ack["error"] != "illegal_move" or ack.get("reason") == "move_not_offered":
            return False
        if stage.game.protocol.scenarios or not match.client_is_awaited:
            return False
        blank = filter(stage.game.has_blanks, match.view(match.state, match.client).legal)
        return any(stage.spell(move, match.client)[0] == name for move in blank)

    def _surplus(self, sent: Crossing) -> str:
        """The server's refusal names only the first argument that is wrong."""
        name, *arguments = sent.data
        kind = self._stage.hub.catalogs[sent.client.game.id].kinds.get(name)
        if kind and len(arguments) > (most := len(kind.__struct_fields__)):
            return f": too many arguments, {len(arguments)} where it takes {most}"
        return ""

    def _fail(
        self,
        kind: FailureKind,
        cause: Cause,
        came: str,
        expected: str | None = None,
        refusal: str | None = None,
        lead_up: LeadUp | None = None,
    ) -> None:
        stage, transcript = self._stage, self._transcript
        if self._decided:
            return
        if stage.scenario.hides_room and not self._sent:
            self.unsuited = True
            return
        owed = self._owed(still_runs=kind != "exit")
        if transcript.attempt and not any(each.game is stage.game for each in stage.wires):
            came = f"{transcript.attempt}; then {came}"
            cause = Cause(f"The client tried {transcript.attempt}", f"It needs {owed.expected}.")
        self.failure = Failure(
            kind,
            cause,
            expected or owed.expected,
            None if expected else owed.code,
            came,
            refusal,
            owed.asked if kind == "silence" else None,
            lead_up or transcript.lead_up(),
            list(transcript.lines),
        )

    def _owed(self, still_runs: bool = True) -> Owed:
        if still_runs and self._match.begun and not (self._match.over or self._stage.seated()):
            return resuming()
        return self._incident.owed() or next_owed(self._stage, self.got_in)
