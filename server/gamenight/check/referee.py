"""Follows one run of a scenario and judges it. Every wait here has a bound."""

import asyncio
import time
from collections import defaultdict, deque
from contextlib import suppress

from gamenight.adapters.messages import signature
from gamenight.check.incidents import Incident
from gamenight.check.program import Program
from gamenight.check.report import Failure, FailureKind
from gamenight.check.stage import Stage
from gamenight.check.transcript import LeadUp
from gamenight.rooms.client import Client
from gamenight.rooms.hub.wiretap import Crossing
from gamenight.transport.tracing import as_text, event_text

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
            self._fail("exit", _exit(program.status), "exit status 0, or none, after the match")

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
            self._fail("other", fault[1], fault[0])
        elif self._played_out:
            return
        # A launcher may exit and leave the playing to its child.
        elif status or (status == 0 and not connections):
            self._fail("exit", f"{_exit(status or 0)} before the match was over")
        elif time.monotonic() > self._deadline:
            idle = self._idle_event
            came = f"only events such as {as_text(idle)}" if idle else "silence"
            self._fail("silence", f"{came} for {self._timeout:g} s")

    def _overhear(self, crossing: Crossing) -> None:
        self._news.set()
        client, direction, data = crossing
        wire = self._stage.wires.get(client)
        if self._decided or wire is None or wire.dead:
            return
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
            self._fail(
                "other", f"a loop: over {MOST_EVENTS} events, the last being {as_text(sent)}"
            )
        elif sent.data[0] == "room:leave" or sent.client.game.protocol.leaves(sent.data):
            if self._match.begun and not self._match.over:
                self._fail("event", f"{as_text(sent)}, which leaves before the match is over")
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
            self._fail("event", came, refusal=refusal, lead_up=lead_up)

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
        came: str,
        expected: str | None = None,
        refusal: str | None = None,
        lead_up: LeadUp | None = None,
    ) -> None:
        transcript = self._transcript
        if self._decided:
            return
        if self._stage.scenario.hides_room and not self._sent:
            self.unsuited = True
            return
        if transcript.attempt and not (self._match.begun or self._stage.seated()):
            came = f"{transcript.attempt}; then {came}"
        self.failure = Failure(
            kind,
            expected or self._expected(),
            came,
            refusal,
            lead_up or transcript.lead_up(),
            list(transcript.lines),
        )

    def _expected(self) -> str:
        if owed := self._incident.owed():
            return owed
        stage, match = self._stage, self._match
        game = stage.game
        kinds = stage.hub.catalogs[game.id].kinds
        if not match.begun:
            connections = [each for each in stage.connections() if each.game is game]
            if not connections:
                return f"a connection to the namespace {game.namespace} at GAMENIGHT_URL"
            if any(each.room and not each.seat for each in connections):
                return "a choice of team"
            if "name_taken" in match.heard:
                return "another name, since the first was taken"
            return "an event that takes a seat"
        if match.over:
            return "no move, since the match is over"
        legal = game.view(match.state, match.client).legal
        if not legal:
            return "no move, since it is not the client's turn"
        example = stage.scenario.example(stage.spell(legal[0], match.client))
        form = signature(kinds[str(example[0])])
        if len(example) == 1 or (game.has_blanks(legal[0]) and not game.protocol.scenarios):
            return form
        return f"{form}, such as {event_text(example)}"


def _exit(status: int) -> str:
    return f"an exit with status {status}" if status >= 0 else f"an end by signal {-status}"
