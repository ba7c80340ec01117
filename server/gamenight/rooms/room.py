"""One room, one queue: decide, journal, tell.

A decision runs without awaiting, and its facts are applied at once. The queue stands still until
they are committed, and only then is anyone told. If the decision or the commit fails, the room is
folded again from its entries. A large room also stands still whenever it has had its share of the
loop's turn.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from itertools import chain
from operator import itemgetter

from msgspec.structs import replace

from gamenight.adapters.protocol import Listing
from gamenight.engine import pictures
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import GameBug, Refused
from gamenight.rooms import keeping, lifecycle, messages
from gamenight.rooms.base.pacing import Stint
from gamenight.rooms.base.watchdog import PATIENCE_SECONDS, Overran, Watch, report
from gamenight.rooms.bots.driver import Bots, MoveDue, ShowResidents
from gamenight.rooms.client import Caller
from gamenight.rooms.commands.entering import Joining, MovedOn
from gamenight.rooms.commands.parsing import interpret
from gamenight.rooms.commands.playing import MoveFor, Play, ResidentsMove
from gamenight.rooms.commands.seating import keys_holding_up
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.live.game_clock import with_grace
from gamenight.rooms.requests import Event, Request
from gamenight.rooms.services import CONTENT_WORKER, WORKERS, Services, bugs_refused, picture_limits
from gamenight.rooms.state import entries
from gamenight.rooms.tell import crowd, effects, telling
from gamenight.rooms.tell.effects import Outcome
from gamenight.rooms.tell.secrecy import secret_phase, seq_for
from gamenight.rooms.tell.sights import Sights, refusal_for
from gamenight.rooms.tell.views import in_own_words
from gamenight.rooms.time.alarm import Alarm
from gamenight.rooms.time.deadlines import Deadline, deadlines
from gamenight.storage.journal import StorageError

SHARE_SECONDS = 0.25
"""A room whose game has held up the loop gets this long for a request, and then waits as long."""
_TICK = Request()
"""Stands for whichever deadline is due when its turn comes, if any."""
_MOVES = (Play, MoveFor, ResidentsMove)


def _cannot_save() -> Refused:
    return Refused("unavailable", "The server cannot save moves now.", "cannot_save")


class Room(RoomContext):
    def __init__(
        self, code: str, game: AnyGame, services: Services, changed: Callable[["Room"], None]
    ) -> None:
        """`changed` is called when what the lobby shows may have changed."""
        super().__init__(code, game, services)
        self.listing: Listing | None = None
        """As last committed; None while the room is not to be found."""
        self.listed = False
        self.busy = False
        self.closed = False
        self.bots = Bots()
        self._changed = changed
        self._queue: deque[tuple[Request, Caller | None]] = deque()
        self._unfinished: Outcome | None = None
        """It is decided, but some of its sights are left for a later turn."""
        self._stint = Stint()
        self._alarm = Alarm(services)
        self._bugs = 0
        """How many requests the game has failed at since the last move."""
        self._patience = PATIENCE_SECONDS

    def fold(self, stored: list[bytes]) -> None:
        """The slow half of restoring. It touches nothing shared, so any thread may run it."""
        keeping.load(self, stored)

    def restore(self) -> None:
        """After `fold`."""
        self.update_info()
        keeping.restore_clock(self)
        telling.follow_state(self)
        self._follow_bots()

    def card(self) -> Listing | None:
        """What the lobby would show of the room as it is now."""
        party, usual = self.state.party, self.services.usual_options(self.state.game)
        if (listing := self.state.listing(self.code, usual)) is None:
            return None
        full, held_up = len(party.people) >= self.services.limits.people, keys_holding_up(self)
        return replace(listing, locked=party.access.locked, full=full, held_up=bool(held_up))

    def submit(self, request: Request, caller: Caller | None = None) -> None:
        self._queue.append((request, caller))
        if not self.busy:
            self._work()

    def entrants(self) -> int:
        """How many in the queue want a place."""
        return sum(isinstance(request, Joining) for request, _ in self._queue)

    def stop(self) -> None:
        """Stand still for good. What is in the journal stays there."""
        self.closed = True
        self._alarm.cancel()
        self._release_bots()

    def _follow_bots(self) -> None:
        self.bots.follow_seats(self)
        self.services.residents.watch(self._resident_changed, self.bots.residents.values())

    def _release_bots(self) -> None:
        self.bots.forget_match()
        self.services.residents.watch(self._resident_changed, ())

    def _resident_changed(self) -> None:
        if self.services.wake_ups.take(self._resident_changed):
            self.submit(ShowResidents())

    # Decide

    def _work(self) -> None:
        self.busy = True
        while self._unfinished or self._queue:
            if self._has_to_wait():
                asyncio.get_running_loop().call_soon(self._work)
                return
            outcome, self._unfinished = self._unfinished or Outcome(*self._queue.popleft()), None
            if self.packed:
                keeping.unpack(self)
                self._follow_bots()
            try:
                with Watch(self._patience):
                    self._check_open(outcome)
                    if outcome.sights is None:
                        self._decide(outcome)
                    if outcome.sights and not outcome.sights.make_planned(self._has_to_wait):
                        self._unfinished = outcome
                        continue
                    if outcome.facts:
                        self._commit(outcome)
                        return
            except Refused as refusal:
                self._refuse(outcome, refusal, roll_back=bool(outcome.facts))
            except Exception as bug:
                self._contain(outcome, bug)
                if isinstance(bug, Overran):
                    self._patience = SHARE_SECONDS
                    asyncio.get_running_loop().call_later(SHARE_SECONDS, self._work)
                    return
            else:
                self._tell(outcome)
        self.busy = False

    def _has_to_wait(self) -> bool:
        return crowd.is_large(self) and self._stint.is_over()

    def _check_open(self, outcome: Outcome) -> None:
        if outcome.caller and not self.services.journal.owns_rooms():
            raise _cannot_save()
        if self.closed:
            raise Refused("no_such_room", "That room has closed.", "just_closed")

    def _decide(self, outcome: Outcome) -> None:
        request = outcome.request
        if isinstance(request, Event):
            request = interpret(self, request)
        elif request is _TICK:
            if (due := self._due_now()) is None:
                return
            request = outcome.request = due
        awaited = crowd.awaited_in_phase(self)
        try:
            if isinstance(request, MoveDue):
                request = self.bots.take_turn(self, request, self._tick)
            outcome.take(lifecycle.decide(self, request), self)
        except Refused as refusal:
            if isinstance(request, MoveDue | MoveFor):
                raise GameBug(f"A bot's move was refused: {refusal.code}.") from None
            if isinstance(request, ResidentsMove):
                outcome.request = request
                self.bots.blame(self, request.seat, refusal)
            if isinstance(request, Play):
                refusal.message = in_own_words(self, request.client, refusal)
            raise
        outcome.shown_first = crowd.shown_first(self, outcome, awaited)
        if outcome.moves:
            self.state.check_match()
        if self.presence.viewers and self.state.match:
            self._plan_sights(outcome, request)

    def _plan_sights(self, outcome: Outcome, request: Request) -> None:
        # Leaving and the end of time must go through, whatever is shown of them.
        is_move = bool(outcome.moves) and (outcome.restates or isinstance(request, _MOVES))
        if is_move or outcome.is_shown_to_all:
            viewers = outcome.first_of(self.presence.viewers) if is_move else self.presence.viewers
            outcome.sights = Sights(self)
            outcome.sights.plan(viewers, outcome.people_changed, is_move)

    def _contain(self, outcome: Outcome, bug: Exception) -> None:
        report("a request failed", self.state.game, bug, room=self.code)
        self._bugs += 1
        keeping.roll_back(self)
        if isinstance(outcome.request, MoveDue):
            self.bots.blame(self, outcome.request.seat, bug)
        self._refuse(outcome, refusal_for(bug), roll_back=False)

    def _refuse(self, outcome: Outcome, refusal: Refused, roll_back: bool) -> None:
        if roll_back:
            keeping.roll_back(self)
        self.closed |= self.seq == 0
        if isinstance(outcome.request, ResidentsMove):
            self.schedule()  # nothing is wrong with the room, so a built-in bot moves at once
        elif refusal.code == "unavailable" or outcome.caller is None or self.closed:
            self._alarm.back_off(self._bugs)
            self._changed(self)
            self.schedule()
        if isinstance(refusal, MovedOn):
            refusal.client.link.send(messages.Moved(refusal.destination))
        if outcome.caller:
            outcome.caller.refuse(refusal)

    # Journal

    def _commit(self, outcome: Outcome) -> None:
        state, now = self.state, self.services.clock.now()
        countdown, left = self.clock.reading(state, now, outcome.restates)
        write = keeping.write_for(self, outcome, left)
        if outcome.people_changed:
            card = self.card()
            if (card, state.listed) != (self.listing, self.listed):
                write.card, write.public = entries.encode(card), state.listed

        def done(failure: StorageError | None) -> None:
            if failure:
                keeping.roll_back(self)  # first, since a pause may be among what is undone
                later = self.services.clock.now()
                grace = with_grace(self.clock.left(later))
                self.clock.set(self.clock.countdown, grace, later, self.time_runs)
                self._refuse(outcome, _cannot_save(), roll_back=False)
            else:
                keeping.note_commit(self, outcome, write, now)
                if outcome.moves:
                    self._bugs, self._patience = 0, PATIENCE_SECONDS
                self.clock.set(countdown, left, now, self.time_runs)
                self._tell(outcome)
            self._work()

        self.services.journal.append(write, done)

    # Tell

    def _tell(self, outcome: Outcome) -> None:
        if outcome.effects and self._start_work(outcome):
            return
        caller, metrics = outcome.caller, self.services.metrics
        has_pictures = outcome.pictures or self.info.pictures
        is_plain_move = caller and outcome.moves and not (outcome.people_changed or has_pictures)
        try:
            with Watch():
                if caller:
                    caller.confirm(self.code)
                if not (is_plain_move or outcome.is_aside):
                    self._catch_up(outcome)
                telling.tell(self, outcome)
        except Exception as bug:
            # The facts are committed, so the sender is still told that the event was accepted.
            report("announcing failed", self.game, bug, room=self.code)
        self.closed |= self.state.closed
        if outcome.people_changed:
            now = self.services.clock.now()
            self.clock.set(self.clock.countdown, self.clock.left(now), now, self.time_runs)
            self._changed(self)
        is_routine = (outcome.moves and not outcome.people_changed) or (caller and outcome.is_aside)
        if not (is_routine and self._only_the_clock_matters()):
            self.schedule()
        if outcome.moves:
            metrics.moves.by_game[self.game.id] += 1
        if caller:
            if outcome.changes_views and not outcome.reply:
                sender = outcome.sender if secret_phase(self) else None
                outcome.reply["seq"] = seq_for(self, sender) if sender else self.seq
            if outcome.moves:
                metrics.moves.took(time.perf_counter() - caller.arrived)
            caller.accept(outcome.reply)

    def _catch_up(self, outcome: Outcome) -> None:
        """Works out what telling reads besides the state."""
        if outcome.restates:
            self.bots.forget_match()
        if outcome.people_changed:
            self.update_info()
            self._follow_bots()
        if outcome.pictures or self.info.pictures:
            keeping.keep_pictures_in_play(self, outcome.pictures)
        self.stand_ins = self.bots.stand_ins(self)

    def _start_work(self, outcome: Outcome) -> bool:
        """Sets going the effects that lead to further requests. True if nothing is told now."""
        for effect in outcome.effects:
            match effect:
                case effects.FollowUp(request):
                    self._queue.appendleft((request, None))
                case effects.Pack():
                    keeping.pack(self)
                    self._release_bots()
                    self.schedule()
                    return True
                case effects.CheckPicture(png):
                    checked = WORKERS.submit(self._with_checked_picture, outcome.request, png)
                    self._ask_again(checked, outcome)
                    return True
                case effects.Prepare(make):
                    self._ask_again(CONTENT_WORKER.submit(make), outcome)
                    return True
        return False

    def _with_checked_picture(self, event: Request, png: bytes) -> Request:
        assert isinstance(event, Event)
        pictures.check_pixels(png, picture_limits(self.services.limits))
        return replace(event, picture_checked=True)

    def _ask_again(self, request: Future[Request], outcome: Outcome) -> None:
        caller = outcome.caller
        assert caller

        def go_on(made: asyncio.Future[Request]) -> None:
            try:
                with bugs_refused("a request failed", self.game):
                    again = made.result()
            except Refused as refusal:
                caller.refuse(refusal)
            else:
                self.submit(again, caller)

        asyncio.wrap_future(request).add_done_callback(go_on)

    # Time

    def next_deadline(self) -> Deadline | None:
        return min(
            chain(deadlines(self), self.bots.deadlines(self)), key=itemgetter(0), default=None
        )

    def schedule(self) -> None:
        """Sets the alarm for the next deadline, or goes ahead if that has come."""
        if self.closed:
            self.stop()
            return
        try:
            with Watch():
                self.bots.follow_match(self)
                due = self.next_deadline()
        except Exception as bug:
            report("the game cannot say whose turn it is", self.game, bug, room=self.code)
            return
        if due is None or self._tick in self.services.bot_moves.waiting:
            return
        if (when := max(due[0], self._alarm.not_before)) > self.services.clock.now():
            self._alarm.ring_by(when, self._tick)
            return
        self._queue.appendleft((_TICK, None))
        if not self.busy:
            self._work()

    def _due_now(self) -> Request | None:
        self.bots.follow_match(self)
        due = self.next_deadline()
        if due is None or max(due[0], self._alarm.not_before) > self.services.clock.now():
            return None
        has_to_wait = isinstance(due[1], MoveDue) and not self.services.bot_moves.take(self._tick)
        return None if has_to_wait else due[1]

    def _only_the_clock_matters(self) -> bool:
        """Most moves are made among people who are all there, with the alarm set early enough
        for the game clock. They need no search for the next deadline."""
        deadline, presence = self.clock.deadline, self.presence
        return (
            deadline is not None
            and self._alarm.rings_by(min(deadline, self.views_owed_at or deadline))
            and len(presence.seated) == len(self.state.seats)
            and not (presence.absent_since or presence.idle_since)
        )

    def _tick(self) -> None:
        if not self.closed:
            self.submit(_TICK)
