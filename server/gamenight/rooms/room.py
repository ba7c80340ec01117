"""One room, one queue: decide, journal, tell.

A decision runs without awaiting, and its facts are applied at once. The queue stands still until
they are committed, and only then is anyone told. If the decision or the commit fails, the room is
folded again from its entries.
"""

import asyncio
import time
import zlib
from collections import deque
from collections.abc import Callable
from itertools import filterfalse

from msgspec.structs import replace

from gamenight.adapters.protocol import Listing
from gamenight.engine import pictures
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import GameBug, Refused
from gamenight.kit.rules import Move
from gamenight.rooms import lifecycle, messages, requests
from gamenight.rooms.base.clock import Timer
from gamenight.rooms.base.watchdog import PATIENCE_SECONDS, Overran, Watch, report
from gamenight.rooms.bots.thoughts import Thought
from gamenight.rooms.client import Caller
from gamenight.rooms.commands.entering import MovedOn
from gamenight.rooms.commands.parsing import interpret
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.live.game_clock import with_grace
from gamenight.rooms.services import WORKERS, Services, picture_limits
from gamenight.rooms.state import entries, stalling
from gamenight.rooms.state.party import Party
from gamenight.rooms.state.state import RoomState
from gamenight.rooms.tell import effects, telling
from gamenight.rooms.tell.outcome import Outcome
from gamenight.rooms.tell.views import in_own_words, players_sights, refusal_for
from gamenight.rooms.time.deadlines import next_deadline
from gamenight.storage.journal import StorageError, Write

RETRY_SECONDS = 1
LONGEST_RETRY_SECONDS = 60
SHARE_SECONDS = 0.25
"""A room whose game has held up the loop gets this long for a request, and then waits as long."""
_TICK = requests.Tick()


def _cannot_save() -> Refused:
    return Refused("unavailable", "The server cannot save moves now.", "cannot_save")


class Room(RoomContext):
    def __init__(
        self, code: str, game: AnyGame, services: Services, changed: Callable[["Room"], None]
    ) -> None:
        """`changed` is called when what the lobby shows may have changed."""
        super().__init__(code, game, services)
        self.game = game
        """As last committed, like `listing`, which is None while the room is not to be found."""
        self.listing: Listing | None = None
        self.listed = False
        self.busy = False
        self.closed = False
        self._changed = changed
        self._entries: list[bytes] = []
        self._queue: deque[tuple[requests.Request, Caller | None]] = deque()
        self._timer: Timer | None = None
        self._timer_at = self._not_before = 0.0
        self._bugs = 0
        """How many requests the game has failed at since the last move."""
        self._patience = PATIENCE_SECONDS

    def fold(self, stored: list[bytes]) -> None:
        """The slow half of restoring. It touches nothing shared, so any thread may run it."""
        self._entries = stored
        self._fold_again()
        last = entries.outline(stored[-1])
        self.seq, self.presence.last_awake = last.seq, last.at / 1000
        self.view_seq = entries.outline(next(filterfalse(entries.is_chat, reversed(stored)))).seq

    def _fold_again(self) -> None:
        if self.state.stalled:
            self.state = stalling.fold_without_match(self.game, self._entries)
            return
        try:
            self.state = entries.fold(self.game, entries.decode(self.game, self._entries))
            with Watch():
                self._check_seats()
        except Exception as error:
            self.state = stalling.fold_without_match(self.game, self._entries)
            report("a room waits for its game to be mended", self.game, error, room=self.code)

    def restore(self) -> None:
        """After `fold`."""
        telling.set_scene(self)
        countdown, _ = self.clock.reading(self.state, 0, fresh=True)
        left = entries.outline(self._entries[-1]).left if countdown else None
        self.clock.set(countdown, with_grace(left), 0, running=False)
        telling.follow_state(self)
        self._watch_residents()

    def _pack(self) -> None:
        self.packed, self._entries = zlib.compress(b"\n".join(self._entries), 1), []
        whole, self.state = self.state, RoomState(self.game)
        # What `deadlines` and the operator's list look at.
        self.state.setup, self.state.options = whole.setup, whole.options
        self.state.party = Party(whole.party.people, access=whole.party.access)
        self.state.stalled, self.scene.state = whole.stalled, None
        self.bots.forget_match()
        self._watch_residents()

    def _unpack(self) -> None:
        self.packed, self._entries = b"", zlib.decompress(self.packed).split(b"\n")
        self.unpacked_at = self.services.clock.now()
        self._fold_again()
        telling.set_scene(self)
        self._watch_residents()

    def card(self) -> Listing | None:
        """What the lobby would show of the room as it is now."""
        return self.state.listing(self.code, self.services.usual_options(self.state.game))

    def submit(self, request: requests.Request, caller: Caller | None = None) -> None:
        self._queue.append((request, caller))
        if not self.busy:
            self._work()

    def entrants(self) -> int:
        """How many in the queue want a place."""
        return sum(isinstance(request, requests.Join) for request, _ in self._queue)

    def stop(self) -> None:
        """Stand still for good. What is in the journal stays there."""
        self.closed = True
        self._cancel_timer()
        self.bots.forget_match()
        self._watch_residents()

    def _watch_residents(self) -> None:
        seated = () if self.closed or self.packed else self.bots.residents.values()
        self.services.residents.watch(self._resident_changed, seated)

    def _resident_changed(self) -> None:
        if self.services.wake_ups.take(self._resident_changed):
            self.submit(requests.ShowResidents())

    # Decide

    def _work(self) -> None:
        self.busy = True
        while self._queue:
            outcome = Outcome(*self._queue.popleft())
            if self.packed:
                self._unpack()
            try:
                with Watch(self._patience):
                    self._decide(outcome)
                    if outcome.facts:
                        self._commit(outcome)
                        return
            except Refused as refusal:
                self._abandon(outcome, refusal, refold=bool(outcome.facts))
            except Exception as bug:
                self._contain(outcome, bug)
                if isinstance(bug, Overran):
                    self._patience = SHARE_SECONDS
                    asyncio.get_running_loop().call_later(SHARE_SECONDS, self._work)
                    return
            else:
                self._tell(outcome)
        self.busy = False

    def _decide(self, outcome: Outcome) -> None:
        request = outcome.request
        if outcome.caller and not self.services.journal.owns_rooms():
            raise _cannot_save()
        if self.closed:
            raise Refused("no_such_room", "That room has closed.", "just_closed")
        if isinstance(request, requests.Event):
            request = interpret(self, request)
        elif request is _TICK:
            due = next_deadline(self)
            if due is None or max(due[0], self._not_before) > self.services.clock.now():
                return
            request = due[1]
            if isinstance(request, requests.MoveFor) and not self.services.bot_moves.take(
                self._tick
            ):
                return
            outcome.request = request
        try:
            outcome.take(lifecycle.decide(self, request), self)
        except Refused as refusal:
            if isinstance(request, requests.MoveFor):
                raise GameBug(f"A bot's move was refused: {refusal.code}.") from None
            if isinstance(request, requests.Play):
                refusal.message = in_own_words(self, request.client, refusal)
            raise
        if outcome.moves:
            self._check_seats()
            # Leaving and the end of time must go through, whatever is shown of them.
            if outcome.restates or isinstance(request, requests.Play | requests.MoveFor):
                outcome.sights = players_sights(self, outcome.restates)

    def _check_seats(self) -> None:
        if self.state.match is None:
            return
        rules = self.state.match.state
        named = rules.awaited() if rules.winners is None else rules.winners
        if rules.winners is not None:
            self.state.game.scores(rules)
        if not all(map(self.state.seats.__contains__, named)):
            raise GameBug("The rules wait for a seat, or let one win, that does not exist.")

    def _contain(self, outcome: Outcome, bug: Exception) -> None:
        """The request is refused. A bot that has led to the bug gives way to another."""
        report("a request failed", self.state.game, bug, room=self.code)
        request = outcome.request
        if isinstance(request, requests.MoveFor) and request.seat not in self.bots.questions:
            self.bots.broken[request.seat] = "slow" if isinstance(bug, Overran) else "failed"
        self._bugs += 1
        self._abandon(outcome, refusal_for(bug))

    # Journal

    def _commit(self, outcome: Outcome) -> None:
        state, match, now = self.state, self.state.match, self.services.clock.now()
        countdown, left = self.clock.reading(state, now, outcome.restates)
        shown = None if left is None else round(left, 2)
        seq, at = self.seq + 1, int(time.time() * 1e3)
        entry = entries.encode(entries.Entry(seq, at, outcome.facts, shown))
        kept = [] if outcome.restates else self._entries
        match_id = match.id if match else None
        write = Write(self.code, state.game.id, seq, entry, match_id, outcome.pictures)
        write.restates_room, write.closes_room = outcome.restates, state.closed
        if outcome.moves and state.phase == "over":
            write.archive = entries.archive(state.game, self.code, [*kept, entry])
        if outcome.people_changed:
            card = self.card()
            if (card, state.listed) != (self.listing, self.listed):
                write.card, write.public = entries.encode(card), state.listed

        def done(failure: StorageError | None) -> None:
            if failure:
                later = self.services.clock.now()
                grace = with_grace(self.clock.left(later))
                self.clock.set(self.clock.countdown, grace, later, self.presence.awake)
                self._abandon(outcome, _cannot_save())
            else:
                kept.append(entry)
                self.seq, self._entries, self.game = seq, kept, state.game
                if outcome.changes_views:
                    self.view_seq, self.committed_at = seq, now
                if outcome.moves:
                    self._bugs, self._patience = 0, PATIENCE_SECONDS
                self.clock.set(countdown, left, now, self.presence.awake)
                self._tell(outcome)
            self._work()

        self.services.journal.append(write, done)

    def _abandon(self, outcome: Outcome, refusal: Refused, refold: bool = True) -> None:
        if refold:
            previous = self.state.previous
            self._fold_again()
            self.state.previous = self.state.previous or previous
            telling.set_scene(self)
        self.closed |= self.seq == 0
        if refusal.code == "unavailable" or outcome.caller is None or self.closed:
            # A game that fails again and again would fill the log, and hold up the loop.
            wait = RETRY_SECONDS * max(1, self._bugs - 2) ** 2
            self._not_before = self.services.clock.now() + min(wait, LONGEST_RETRY_SECONDS)
            self._changed(self)
            self.schedule()
        if isinstance(refusal, MovedOn):
            refusal.client.link.send(messages.Moved(refusal.destination))
        if outcome.caller:
            outcome.caller.refuse(refusal)

    # Tell

    def _tell(self, outcome: Outcome) -> None:
        if outcome.effects and self._start_work(outcome):
            return
        caller, metrics = outcome.caller, self.services.metrics
        try:
            with Watch():
                if caller:
                    caller.confirm()
                telling.tell(self, outcome)
        except Exception as bug:
            # The facts are committed, so the sender is still told that the event was accepted.
            report("announcing failed", self.game, bug, room=self.code)
        self.closed |= self.state.closed
        if outcome.people_changed:
            self._watch_residents()
            self._changed(self)
        if not (outcome.moves and not outcome.people_changed and self._timer_is_early_enough()):
            self.schedule()
        if outcome.moves:
            metrics.moves.by_game[self.game.id] += 1
        if caller:
            if outcome.changes_views and not outcome.reply:
                outcome.reply["seq"] = self.seq
            if outcome.moves:
                metrics.moves.took(time.perf_counter() - caller.arrived)
            caller.accept(outcome.reply)

    def _start_work(self, outcome: Outcome) -> bool:
        """Sets going the effects that lead to further requests. True if nothing is told now."""
        for effect in outcome.effects:
            match effect:
                case effects.Next(request):
                    self._queue.appendleft((request, None))
                case effects.Think(seat):
                    self.bots.thoughts[seat] = Thought(self.game, effect, self.services)
                    self.bots.thoughts[seat].move.add_done_callback(self._thought_through)
                case effects.AskResident(seat, asked):
                    self.bots.questions[seat] = asked
                    asked.ask(self._tick)
                case effects.Pack():
                    self._pack()
                    self.schedule()
                    return True
                case effects.CheckPicture(png):
                    self._check_picture(png, outcome)
                    return True
        return False

    def _thought_through(self, move: asyncio.Future[Move]) -> None:
        if not move.cancelled():
            move.exception()  # or asyncio would log it, should the table have moved on
            self._tick()

    def _check_picture(self, png: bytes, outcome: Outcome) -> None:
        request, caller = outcome.request, outcome.caller
        assert isinstance(request, requests.Event) and caller

        def go_on(check: asyncio.Future[None]) -> None:
            if isinstance(refusal := check.exception(), Refused):
                caller.refuse(refusal)
            else:
                self.submit(replace(request, picture_checked=True), caller)

        check = WORKERS.submit(pictures.check_pixels, png, picture_limits(self.services.limits))
        asyncio.wrap_future(check).add_done_callback(go_on)

    # Time

    def schedule(self) -> None:
        """One timer serves all of the room's deadlines."""
        if self.closed:
            self.stop()
            return
        clock = self.services.clock
        try:
            with Watch():
                due = next_deadline(self)
        except Exception as bug:
            report("the game cannot say whose turn it is", self.game, bug, room=self.code)
            return
        if due is None or self._tick in self.services.bot_moves.waiting:
            return
        when = max(due[0], self._not_before)
        if when <= clock.now():
            self._queue.appendleft((_TICK, None))
            if not self.busy:
                self._work()
        # A timer that is early merely looks again, which is cheaper than resetting it each move.
        elif self._timer is None or when < self._timer_at:
            self._cancel_timer()
            self._timer, self._timer_at = clock.call_at(when, self._ring), when

    def _timer_is_early_enough(self) -> bool:
        """So it is after the usual move: one among people who are all there."""
        deadline = self.clock.deadline
        return (
            self._timer is not None
            and deadline is not None
            and self._timer_at <= deadline
            and len(self.presence.seated) == len(self.state.seats)
            and not (self.presence.away or self.presence.idle_since)
        )

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _ring(self) -> None:
        self._timer = None
        self._wake()

    def _wake(self) -> None:
        if self.services.wake_ups.take(self._wake):
            self._tick()

    def _tick(self) -> None:
        if not self.closed:
            self.submit(_TICK)
