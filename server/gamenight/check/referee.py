"""Runs one scenario and judges it. Every wait here has a bound."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gamenight.check.program import Program
from gamenight.check.report import Failure, Verdict
from gamenight.check.stage import Stage
from gamenight.kit.game import AnyGame
from gamenight.kit.messages import signature
from gamenight.kit.rules import State
from gamenight.kit.scenario import Scenario
from gamenight.rooms.wiretap import Crossing
from gamenight.transport.tracing import as_text

MOST_EVENTS = 1000
EVENTS_SHOWN = 12
TICK_SECONDS = 0.02
LAST_WORD_SECONDS = 0.5
"""How long after the match a crash or a stray move still counts."""


async def judge(
    game: AnyGame, scenario: Scenario[State], command: Sequence[str], timeout: float
) -> Verdict:
    began = time.monotonic()
    with TemporaryDirectory(prefix="gamenight-check-") as data:
        stage = Stage(game, scenario, Path(data))
        try:
            await stage.open()
            referee = Referee(stage, timeout)
            place = {"GAMENIGHT_URL": stage.server.url, "GAMENIGHT_ROOM": stage.room.code}
            program = Program(command, place)
            try:
                await referee.follow(program)
            finally:
                program.end()
            failure = referee.failure
        finally:
            await stage.server.stop()
    avoided = None if failure or scenario.reached(stage.match) else scenario.avoided
    seconds = time.monotonic() - began
    return Verdict(scenario.name, scenario.about, seconds, failure, avoided, program.output)


class Referee:
    def __init__(self, stage: Stage, timeout: float) -> None:
        self._stage, self._match, self._timeout = stage, stage.match, timeout
        self.failure: Failure | None = None
        self._recent: deque[Crossing] = deque(maxlen=EVENTS_SHOWN)
        self._unanswered: defaultdict[str, deque[Crossing]] = defaultdict(deque)
        self._sent = 0
        self._idle_event: Crossing | None = None
        self._milestones: set[object] = set()
        self._deadline = time.monotonic() + timeout
        self._forgiven = stage.scenario.forgiven
        self._has_cut_in = False
        self._news = asyncio.Event()
        stage.hub.wiretap.listen(self._overhear)

    async def follow(self, program: Program) -> None:
        while not (self.failure or self._match.over):
            await self._stage.act()
            await self._next_news()
            self._look(program)
        until = time.monotonic() + LAST_WORD_SECONDS
        while not self.failure and program.status is None and time.monotonic() < until:
            await self._next_news()
        if program.status:
            self._fail(_exit(program.status), "exit status 0, or none, after the match")

    async def _next_news(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(TICK_SECONDS):
                await self._news.wait()
        self._news.clear()

    def _look(self, program: Program) -> None:
        connections, status = self._stage.connections(), program.status
        # Only getting further puts off the deadline: chatter, or joining over and over, does not.
        further = {len(self._match.facts), *((bool(c.room), bool(c.seat)) for c in connections)}
        if not further <= self._milestones:
            self._milestones |= further
            self._deadline, self._idle_event = time.monotonic() + self._timeout, None

        if fault := self._stage.scenario.fault(self._match):
            self._fail(fault[1], fault[0])
        elif self._match.over:
            return
        # A launcher may exit and leave the playing to its child.
        elif status or (status == 0 and not connections):
            self._fail(f"{_exit(status or 0)} before the match was over")
        elif time.monotonic() > self._deadline:
            idle = self._idle_event
            came = f"only events such as {as_text(idle)}" if idle else "silence"
            self._fail(f"{came} for {self._timeout:g} s")

    def _overhear(self, crossing: Crossing) -> None:
        self._news.set()
        client, direction, data = crossing
        if self.failure or self._stage.is_opponent(client):
            return
        if client.room and client.seat and client.game is self._stage.game:
            self._stage.room = self._stage.hub.rooms[client.room]
        if direction == "ack":
            self._answered(self._unanswered[client.id].popleft(), data)
            return
        self._recent.append(crossing)
        if direction == "in":
            self._received(crossing)
        else:
            self._match.heard.add(data[2] if data[0] == "ERROR" else data[0])

    def _received(self, sent: Crossing) -> None:
        self._unanswered[sent.client.id].append(sent)
        self._sent += 1
        self._idle_event = sent
        if self._sent > MOST_EVENTS:
            self._fail(f"a loop: over {MOST_EVENTS} events, the last being {as_text(sent)}")
        elif sent.data[0] == "room:leave" or sent.client.game.protocol.leaves(sent.data):
            if self._match.begun and not self._match.over:
                self._fail(f"{as_text(sent)}, which leaves before the match is over")
        elif not self._has_cut_in and (entrants := self._stage.scenario.cut_in(sent.data)):
            self._has_cut_in = True
            self._stage.seat(entrants)

    def _answered(self, sent: Crossing, ack: dict[str, object]) -> None:
        if ack["ok"] or (sent.data[0], ack["error"]) in self._stage.scenario.harmless:
            return
        if ack["error"] == self._forgiven:
            self._forgiven = None
        else:
            came = as_text(sent) + self._surplus(sent)
            self._fail(came, refusal=f"{ack['message']} ({ack['error']})")

    def _surplus(self, sent: Crossing) -> str:
        """The server's refusal names only the first argument that is wrong."""
        name, *arguments = sent.data
        kind = self._stage.hub.catalogs[sent.client.game.id].kinds.get(name)
        if kind and len(arguments) > (most := len(kind.__struct_fields__)):
            return f": too many arguments, {len(arguments)} where it takes {most}"
        return ""

    def _fail(self, came: str, expected: str | None = None, refusal: str | None = None) -> None:
        if self.failure is None:
            sides = {"in": "client", "out": "server"}
            events = [f"{sides[each.direction]}: {as_text(each)}" for each in self._recent]
            self.failure = Failure(expected or self._expected(), came, refusal, events)

    def _expected(self) -> str:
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
        legal = game.view(match.table, match.client).legal
        if not legal:
            return "no move, since it is not the client's turn"
        example = stage.scenario.example(stage.spell(legal[0], match.client))
        form = signature(kinds[str(example[0])])
        if len(example) == 1:
            return form
        return f"{form}, such as {as_text(self._recent[-1]._replace(data=example))}"


def _exit(status: int) -> str:
    return f"an exit with status {status}" if status >= 0 else f"an end by signal {-status}"
