"""One room, one queue.

A job runs without awaiting: it records facts, which are applied at once, and leaves everything that
others could notice for `step.then`. The queue stands still until the facts are committed, and only
then is anyone told. If the job or the commit fails, the room is folded again from its entries.
"""

import logging
import random
import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from gamenight.kit.errors import Refused
from gamenight.kit.game import AnyGame
from gamenight.kit.protocol import Listing, RosterChanged, Scene
from gamenight.kit.rules import Fact, State
from gamenight.rooms import entries
from gamenight.rooms.audience import Audience
from gamenight.rooms.client import Call
from gamenight.rooms.clock import Clock
from gamenight.rooms.ledger import Closed, Ledger, RoomFact, Started, Voted
from gamenight.rooms.metrics import Metrics
from gamenight.rooms.timekeeping import GameClock, with_grace
from gamenight.rooms.views import view_for
from gamenight.settings import Limits
from gamenight.storage.journal import Journal, StorageError, Write

log = logging.getLogger(__name__)

Job = Callable[[], None]


@dataclass(frozen=True)
class House:
    """What all rooms share."""

    journal: Journal
    clock: Clock
    limits: Limits
    metrics: Metrics


class Keeper(Protocol):
    """Looks after a room between its jobs."""

    def published(self, step: "Step") -> None: ...

    def failed(self) -> None: ...


def _cannot_save() -> Refused:
    return Refused("unavailable", "The server cannot save moves now.")


def _ignore(refusal: Refused) -> None:
    pass


class Step:
    """What one job has done so far."""

    def __init__(self, call: Call | None) -> None:
        self.call = call
        self.reply: dict[str, Any] = {}
        self.facts: list[Fact[Any]] = []
        self.moves: list[Fact[Any]] = []
        """The game's own among `facts`."""
        self.pictures: dict[str, bytes] = {}
        self.then: list[Job] = []
        self.on_refusal: Callable[[Refused], None] = _ignore
        self.people_changed = False
        self.roster_changed = False
        self.starts_match = False
        self.closes_room = False


_NO_STEP = Step(None)
"""What an idle room holds. Only a job may touch `Room.step`."""


class Room:
    keeper: Keeper
    step: Step

    def __init__(self, code: str, game: AnyGame, house: House) -> None:
        self.code, self.game, self.house = code, game, house
        self.ledger = Ledger(game)
        self.seq = 0
        self.audience = Audience(code, house.clock.now())
        self.clock = GameClock()
        self.scene: Scene[State] = Scene(code, {}, None, {})
        self.listing: Listing | None = None
        """As last committed; None while the room is not there to be found."""
        self.chance = random.Random(secrets.token_bytes(32))
        """Seeded anew for each match, which shows far too little of it to tell what comes next."""
        self.expected = 0
        """Quick-match entrants still in the queue."""
        self.picture_bytes = 0
        """Stored for this match since the server started."""
        self.busy = False
        self.closed = False
        self._entries: list[bytes] = []
        self._queue: deque[tuple[Job, Call | None, Job | None]] = deque()

    def restore(self, stored: list[bytes]) -> None:
        decoded = entries.decode(self.game, stored)
        self.ledger = entries.fold(self.game, decoded)
        self.seq, self._entries = decoded[-1].seq, stored
        key, _ = self.clock.reading(self.ledger.state, 0, fresh=True)
        self.clock.set(key, with_grace(decoded[-1].left), 0, running=False)
        self._set_scene()
        self._follow_ledger()

    def submit(
        self,
        job: Job,
        call: Call | None = None,
        *,
        first: bool = False,
        if_closed: Job | None = None,
    ) -> None:
        """If the room closes before the job's turn, `call` is refused, or `if_closed` takes it."""
        (self._queue.appendleft if first else self._queue.append)((job, call, if_closed))
        if not self.busy:
            self._work()

    def record(self, fact: Fact[Any]) -> None:
        step = self.step
        step.facts.append(fact)
        self.ledger.apply(fact)
        if not isinstance(fact, RoomFact):
            step.moves.append(fact)
            return
        step.people_changed |= not isinstance(fact, Voted)
        step.starts_match |= isinstance(fact, Started)
        step.closes_room |= isinstance(fact, Closed)

    def _work(self) -> None:
        self.busy = True
        while self._queue:
            job, call, if_closed = self._queue.popleft()
            if self.closed and if_closed:
                if_closed()
                continue
            self.step = step = Step(call)
            try:
                if call and not self.house.journal.owns_rooms():
                    raise _cannot_save()
                if self.closed:
                    raise Refused("no_such_room", "That room has closed.")
                job()
                if step.facts:
                    self._commit(step)
                    return
            except Refused as refusal:
                self._abandon(step, refusal)
            except Exception:
                log.exception("a room's job failed", extra={"room": self.code})
                self._abandon(step, Refused("unavailable", "The server could not do that."))
            else:
                self._publish(step)
        # Freed now, its memory serves the next room's step while it is still in the CPU's cache.
        self.busy, self.step = False, _NO_STEP

    def _commit(self, step: Step) -> None:
        ledger, now = self.ledger, self.house.clock.now()
        key, left = self.clock.reading(ledger.state, now, step.starts_match)
        shown = None if left is None else round(left, 2)
        entry = entries.encode(
            entries.Entry(self.seq + 1, int(time.time() * 1e3), step.facts, shown)
        )
        kept = [] if step.starts_match else self._entries
        write = Write(self.code, self.game.id, self.seq + 1, entry, ledger.match, step.pictures)
        write.starts_match, write.closes_room = step.starts_match, step.closes_room
        if step.moves and ledger.phase == "over":
            write.archive = entries.archive(self.game, self.code, [*kept, entry])
        if (step.people_changed or write.archive) and (
            card := ledger.listing(self.code)
        ) != self.listing:
            write.card, write.public = entries.encode(card), not ledger.setup.private

        def done(failure: StorageError | None) -> None:
            if failure:
                later = self.house.clock.now()
                grace = with_grace(self.clock.left(later))
                self.clock.set(self.clock.key, grace, later, self.audience.awake)
                self._abandon(step, _cannot_save())
            else:
                kept.append(entry)
                self.seq, self._entries = write.seq, kept
                self.clock.set(key, left, now, self.audience.awake)
                self._publish(step)
            self._work()

        self.house.journal.append(write, done)

    def _abandon(self, step: Step, refusal: Refused) -> None:
        if step.facts:
            previous = self.ledger.previous
            self.ledger = entries.fold(self.game, entries.decode(self.game, self._entries))
            self.ledger.previous = self.ledger.previous or previous
            self.scene.state = self.ledger.state
        self.closed |= self.seq == 0
        if refusal.code == "unavailable" or step.call is None or self.closed:
            self.keeper.failed()
        if step.call:
            step.call.refuse(refusal)
        step.on_refusal(refusal)

    def _publish(self, step: Step) -> None:
        call = step.call
        try:
            self._tell(step)
        except Exception:
            # The facts are committed, so the sender is still told that the event was accepted.
            log.exception("announcing failed", extra={"room": self.code})
        self.closed |= step.closes_room
        self.keeper.published(step)
        if call:
            if step.facts and not step.reply:
                step.reply["seq"] = self.seq
            if step.moves:
                self.house.metrics.moves.took(time.perf_counter() - call.arrived)
            call.accept(step.reply)

    def _tell(self, step: Step) -> None:
        audience, scene, wire = self.audience, self.scene, self.game.protocol
        if step.call:
            step.call.confirm()
        if step.people_changed:
            self._set_scene()
        if step.starts_match:
            self.picture_bytes = 0
        if step.pictures or scene.pictures:
            self.picture_bytes += sum(map(len, step.pictures.values()))
            self._keep_pictures_in_play(step.pictures)
        for action in step.then:
            action()
        if step.people_changed:
            self._follow_ledger()
        if step.roster_changed:
            audience.notify(self.game, RosterChanged(scene))
        if step.moves:
            self.house.metrics.moves.by_game[self.game.id] += 1
            audience.tell(wire.announce(scene, step.moves))
        if step.facts or (step.people_changed and self.house.journal.owns_rooms()):
            self._send_views()

    def _send_views(self) -> None:
        now = self.house.clock.now()
        for client in self.audience.everyone():
            if client.wants_views:
                client.link.send(view_for(self, client.seat, self.clock.left(now)))

    def _keep_pictures_in_play(self, new: dict[str, bytes]) -> None:
        known, state = {**self.scene.pictures, **new}, self.ledger.state
        wanted = state.pictures_in_play().values() if state else ()
        self.scene.pictures = {picture: known[picture] for picture in wanted}

    def _set_scene(self) -> None:
        self.scene.players, self.scene.state = self.ledger.players(), self.ledger.state

    def _follow_ledger(self) -> None:
        ledger, now = self.ledger, self.house.clock.now()
        self.audience.follow(ledger, now)
        self.clock.set(self.clock.key, self.clock.left(now), now, self.audience.awake)
