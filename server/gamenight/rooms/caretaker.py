"""What happens in a room because time passes. One timer serves all of it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from gamenight.kit.errors import Refused
from gamenight.kit.rules import NOBODY, Presence, TimeUp
from gamenight.rooms import matches, seating
from gamenight.rooms.client import Client
from gamenight.rooms.clock import Timer
from gamenight.rooms.ledger import Closed
from gamenight.rooms.room import Job, Room, Step
from gamenight.rooms.thinking import Thought

RETRY_SECONDS = 1
Chore = tuple[float, Job]


class Caretaker:
    def __init__(self, room: Room, changed: Callable[[Room], None]) -> None:
        self._room, self._changed = room, changed
        self._timer: Timer | None = None
        self._timer_at = 0.0
        self._not_before = 0.0
        self._asked_at: dict[int, float] = {}
        self._memories: dict[int, dict[str, Any]] = {}
        self.thoughts: dict[int, Thought] = {}

    def published(self, step: Step) -> None:
        if step.moves and not step.people_changed and self._only_the_clock_matters():
            return
        if step.starts_match:
            self._asked_at, self._memories = {}, {}
            self._drop_thoughts()
        if step.people_changed or (step.moves and self._room.ledger.phase == "over"):
            self._changed(self._room)
        self.schedule()

    def _only_the_clock_matters(self) -> bool:
        """The usual move: among people who are all online, with the timer set early enough."""
        room = self._room
        deadline = room.clock.deadline
        return (
            self._timer is not None
            and deadline is not None
            and self._timer_at <= deadline
            and len(room.audience.seated) == len(room.ledger.seats)
        )

    def failed(self) -> None:
        self._not_before = self._room.house.clock.now() + RETRY_SECONDS
        self._changed(self._room)
        self.schedule()

    def schedule(self) -> None:
        room = self._room
        if room.closed:
            self.stop()
            return
        soonest = min([when for when, _ in self._chores()], default=None)
        if soonest is None:
            return
        when = max(soonest, self._not_before)
        if when <= room.house.clock.now():
            room.submit(self._do_chore, first=True)
        # A timer that is early merely looks again, which is cheaper than resetting it each move.
        elif self._timer is None or when < self._timer_at:
            self._cancel_timer()
            self._timer, self._timer_at = room.house.clock.call_at(when, self._ring), when

    def stop(self) -> None:
        self._cancel_timer()
        self._drop_thoughts()

    def _drop_thoughts(self, *, only_stale: bool = False) -> None:
        for seat, thought in list(self.thoughts.items()):
            if not only_stale or thought.is_stale():
                self.thoughts.pop(seat).drop()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _ring(self) -> None:
        self._timer = None
        self._room.submit(self._do_chore)

    def _do_chore(self) -> None:
        chore = min(self._chores(), key=lambda chore: chore[0], default=None)
        if chore and max(chore[0], self._not_before) <= self._room.house.clock.now():
            chore[1]()

    def _chores(self) -> Iterator[Chore]:
        room = self._room
        audience, ledger, limits = room.audience, room.ledger, room.house.limits
        if self.thoughts:
            self._drop_thoughts(only_stale=True)
        for client, hold in audience.holds.items():
            yield hold.until, partial(self._release, client)
        if ledger.state is None and not ledger.moved_to:
            for seat, since in audience.absent_since.items():
                yield since + limits.waiting_seat_seconds, partial(seating.vacate, room, seat)
        if not audience.awake:
            self._asked_at.clear()
            yield audience.awake_changed + limits.empty_room_seconds, partial(room.record, Closed())
            return
        for seat, since in audience.absent_since.items():
            if seat not in audience.away:
                away_at = max(since, audience.awake_changed) + limits.away_seconds
                yield away_at, partial(self._go_on_without, seat)
        if ledger.host is None or ledger.host in audience.away:
            yield 0, partial(seating.pass_host, room)
        if ledger.state and ledger.state.winners is None:
            yield from self._moves_due()

    def _moves_due(self) -> Iterator[Chore]:
        room = self._room
        ledger = room.ledger
        assert ledger.state is not None
        awaited = ledger.state.awaited()
        if room.clock.deadline is not None:
            if room.game.time_up:
                yield room.clock.deadline, partial(matches.play, room, NOBODY, TimeUp())
            else:
                yield room.clock.deadline, partial(self._move_for, awaited[0])

        asked_at, self._asked_at = self._asked_at, {}
        for seat in awaited:
            stood_in_for = seat in room.audience.away and not room.game.presence
            if thought := self.thoughts.get(seat):
                if thought.ready:
                    yield 0, partial(self._play_thought, seat)
            elif stood_in_for or ledger.occupant(seat).bot:
                self._asked_at[seat] = asked_at.get(seat) or room.house.clock.now()
                yield self._asked_at[seat] + ledger.options.bot_delay, partial(self._move_for, seat)

    def _move_for(self, seat: int) -> None:
        room = self._room
        self._asked_at.pop(seat, None)
        bot = room.game.bots[room.ledger.occupant(seat).bot or "random"]
        assert room.ledger.state
        view = room.game.view(room.ledger.state, seat)
        memory = self._memories.setdefault(seat, {})
        if room.game.slow_bots:
            self.thoughts[seat] = Thought(room, seat, bot, view, memory, self._do_chore)
        else:
            matches.play(room, seat, bot(view, matches.chance_for(room, "bot"), memory))

    def _play_thought(self, seat: int) -> None:
        # If this fails, the seat is still awaited and its bot thinks again.
        self.thoughts.pop(seat).play()

    def _go_on_without(self, seat: int) -> None:
        room = self._room
        if room.game.presence and room.ledger.phase == "playing":
            matches.play(room, seat, Presence(here=False))
        room.step.then.append(lambda: room.audience.away.add(seat))
        if room.ledger.phase == "over":
            # Votes cast before everybody dropped out were waiting for this seat.
            matches.start_if_due(room)

    def _release(self, client: Client) -> None:
        room = self._room
        seating.close_if_deserted(room, besides=client)
        too_late = Refused("not_seated", "No team was chosen in time, so the place is free.")
        room.step.then.append(partial(room.audience.turn_away, client, too_late))
