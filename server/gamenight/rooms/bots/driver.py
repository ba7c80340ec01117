"""Drives every bot of a room: built-in ones, slow ones, residents, and stand-ins for people.

The driver stands beside the room as a client does. It says when a move is due, has the bot choose
one, and hands it in as a request. Only it remembers anything about bots, and none of it is stored.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy

from gamenight.kit.errors import GameBug, Refused
from gamenight.kit.rules import Memory, Move, Seat, State
from gamenight.rooms.base.watchdog import Overran
from gamenight.rooms.bots.ends import ResidentsInMatch
from gamenight.rooms.bots.questions import Question, topic
from gamenight.rooms.bots.thoughts import Thought
from gamenight.rooms.commands.playing import MoveFor, ResidentsMove
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import StandIn, StandInCause
from gamenight.rooms.requests import Decision, Request
from gamenight.rooms.residents import resident_id
from gamenight.rooms.state.state import RoomMatch
from gamenight.rooms.tell.effects import ShowViews
from gamenight.rooms.time.deadlines import AT_ONCE, Deadline

Wake = Callable[[], None]
"""Makes the room look at its deadlines, once a bot has its move."""
PEOPLE_FIRST = 3
"""Bots take this many times as long while a person could make an optional move."""


class MoveDue(Request):
    """`Bots.take_turn` turns it into the request that is decided."""

    seat: Seat
    timed_out: bool = False


class ShowResidents(Request):
    """A resident bot that has a seat here has come or gone."""

    def decide(self, room: RoomContext) -> Decision:
        yield ShowViews()


class Bots:
    """It is handed its room each time: a cycle would keep a closed room in memory for long."""

    def __init__(self) -> None:
        self.thoughts: dict[Seat, Thought] = {}
        self._due_since: dict[Seat, float] = {}
        self._memories: defaultdict[Seat, Memory] = defaultdict(dict)
        self._broken: dict[Seat, StandInCause | None] = {}
        """A bot in this process has failed there, and is not asked again in this match."""
        self.residents: dict[Seat, str] = {}
        """The id of each seat's resident bot, whether or not it is online."""
        self._questions: dict[Seat, Question] = {}
        self._answered: Question | None = None
        """The one whose move is being decided."""
        self._overdue: dict[Seat, Question] = {}
        """A seat is not asked again until its resident has answered this one."""
        self._faults: dict[Seat, StandInCause] = {}
        """Why a resident's last move was not its own."""
        self._owed_an_end: ResidentsInMatch | None = None

    # Following the room

    def follow_seats(self, room: RoomContext) -> None:
        game = room.state.game
        self.residents = {
            seat: resident_id(game, each.bot)
            for seat, each in room.state.occupants().items()
            if each.bot and (each.owner or each.bot not in game.bots)
        }
        owed, self._owed_an_end = self._owed_an_end, None
        if owed and not owed.tell_if_over(room):
            self._owed_an_end = owed
        match = room.state.match
        if self.residents and match and room.state.phase == "playing" and not room.state.closed:
            self._owed_an_end = self._owed_an_end or ResidentsInMatch(game, match.id)
            self._owed_an_end.seats |= {seat: room.state.occupant(seat) for seat in self.residents}

    def follow_match(self, room: RoomContext) -> None:
        """Drops the work on moves that are not wanted any more, and notes when others fell due."""
        match = _running(room)
        self._drop_stale(match)
        now, earlier = room.services.clock.now(), self._due_since
        seats = self._seats_to_move(room, match.state) if match else ()
        self._due_since = {seat: earlier.get(seat, now) for seat in seats}

    def forget_match(self) -> None:
        self._answered = None
        self._drop_stale(None)
        while self._overdue:
            self._overdue.popitem()[1].withdraw()
        for each in (self._faults, self._broken, self._due_since, self._memories):
            each.clear()

    def _drop_stale(self, match: RoomMatch | None) -> None:
        for seat, thought in list(self.thoughts.items()):
            if not (match and topic(match, seat) == thought.topic):
                self.thoughts.pop(seat).move.cancel()
        for seat, question in list(self._questions.items()):
            if not (match and topic(match, seat) == question.topic):
                self._questions.pop(seat).withdraw()

    def _seats_to_move(self, room: RoomContext, rules: State) -> Iterator[Seat]:
        """The awaited seats for which no bot has been asked yet, but should be."""
        state, presence = room.state, room.presence
        for seat in rules.awaited():
            occupant = state.occupant(seat)
            away = occupant.key in presence.away or occupant.left
            # With nobody left who is being held up, the clock sets the pace.
            stood_in_for = away and not rules.kit.phase and presence.attentive()
            if (occupant.bot or stood_in_for) and not self._is_thinking(seat):
                yield seat

    def _is_thinking(self, seat: Seat) -> bool:
        return seat in self.thoughts or seat in self._questions

    # When a move is due

    def deadlines(self, room: RoomContext) -> Iterator[Deadline]:
        """As of the last `follow_match`."""
        match = _running(room)
        if match is None:
            return
        rules, time_up = match.state, room.clock.deadline
        awaited, offered = rules.awaited(), rules.seats_with_optional_moves()
        on_turn_clock = awaited and not rules.kit.phase
        if time_up is not None and on_turn_clock and not self._is_thinking(awaited[0]):
            yield time_up, MoveDue(awaited[0], timed_out=True)

        for seat, question in self._questions.items():
            if not question.declined:
                settled = question.move is not None or question.fault
                yield AT_ONCE if settled else question.deadline, MoveDue(seat)
        for seat, thought in self.thoughts.items():
            if thought.move.done():
                yield AT_ONCE, MoveDue(seat)

        people = room.presence.attentive() if offered else ()
        patience = PEOPLE_FIRST if any(room.state.seat_of(key) in offered for key in people) else 1
        for seat in offered:
            if room.state.occupant(seat).bot and not (seat in awaited or self._is_thinking(seat)):
                yield room.committed_at + patience * rules.bot_waits(seat), MoveDue(seat)
        for seat, since in self._due_since.items():
            yield since + patience * rules.bot_waits(seat), MoveDue(seat)

    # Choosing it

    def take_turn(self, room: RoomContext, due: MoveDue, wake: Wake) -> MoveFor | ResidentsMove:
        seat, state = due.seat, room.state
        assert state.match
        self._due_since.pop(seat, None)
        self._answered, name = None, state.occupant(seat).bot or "random"
        if thought := self.thoughts.pop(seat, None):
            move = _a_move(thought.move.result())
            # Another seat may have been quicker with an optional move. Then it thinks again.
            if move not in thought.legal or move in state.game.view(state.match.state, seat).legal:
                return MoveFor(seat, move, due.timed_out)
        if seat in self.residents:
            if request := self._leave_to_resident(room, state.match, seat, wake):
                return request
            name = state.game.best_bot
        return MoveFor(seat, self._choose(room, state.match, seat, name, wake), due.timed_out)

    def _choose(
        self, room: RoomContext, match: RoomMatch, seat: Seat, name: str, wake: Wake
    ) -> Move | None:
        """None if the bot has begun to think in a thread."""
        game = room.state.game
        bot = game.bots[name]
        if seat in self._broken:
            bot = game.any_legal_move if name == "random" else game.bots["random"]
        if bot == game.any_legal_move:
            return game.any_accepted_move(match.state, seat, room.chance("bot"))
        view, memory = game.view(match.state, seat), self._memories[seat]
        if not view.detached:
            view = deepcopy(view)
        is_search = name in game.searches and seat not in self._broken
        if not (game.slow_bots or is_search):
            return _a_move(bot(view, room.chance("bot"), memory))
        chance = room.chance(f"bot {seat}")
        self.thoughts[seat] = Thought(
            game,
            topic(match, seat),
            view,
            lambda seen: bot(seen, chance, memory),
            room.services,
            is_search,
        )
        self.thoughts[seat].when_done(wake)
        return None

    def _leave_to_resident(
        self, room: RoomContext, match: RoomMatch, seat: Seat, wake: Wake
    ) -> MoveFor | ResidentsMove | None:
        """None if a built-in bot has to move instead."""
        question = self._questions.pop(seat, None)
        if question is None:
            asked = self._ask(room, match, seat, wake)
            return MoveFor(seat, None, timed_out=False) if asked else None
        if question.fault is None and question.move is not None:
            legal = room.state.game.view(match.state, seat).legal
            question.overtaken, self._answered = legal != question.view.legal, question
            self._note_fault(room, seat, None)
            return ResidentsMove(seat, question.move, question.view)
        if question.fault is None:
            seconds = room.services.limits.resident_move_seconds
            question.fail("slow", f"No answer came within {seconds:g} s.")
            self._overdue[seat] = question
        self._note_fault(room, seat, None if question.fault == "offline" else question.fault)
        return None

    def _ask(self, room: RoomContext, match: RoomMatch, seat: Seat, wake: Wake) -> bool:
        state, services = room.state, room.services
        resident = services.residents.playing(state.game, state.occupant(seat))
        if resident is None:
            self._note_fault(room, seat, None)
            return False
        behind = seat in self._overdue and self._overdue[seat].unanswered
        if behind or len(resident.unanswered) >= services.limits.resident_questions:
            self._note_fault(room, seat, "slow")
            return False
        # A code is a way into the room, which the bot's author has not been given.
        place = room.code if state.is_open_to_all else match.id
        self._questions[seat] = Question(resident, place, match, seat, services)
        self._questions[seat].ask(wake)
        return True

    # When it goes wrong

    def blame(self, room: RoomContext, seat: Seat, error: Exception) -> None:
        """The seat's move was refused or has led to a bug, so its bot gives way to another."""
        question, self._answered = self._answered, None
        if question is None:
            cause: StandInCause = "slow" if isinstance(error, Overran) else "failed"
            self._broken[seat] = None if _in_secret(room) else cause
        elif not isinstance(error, Refused):
            question.fault, self._questions[seat] = "failed", question
        elif not question.overtaken:  # otherwise it is no fault, and the resident is asked again
            question.refused(error)
            self._questions[seat] = question

    def _note_fault(self, room: RoomContext, seat: Seat, cause: StandInCause | None) -> None:
        if _in_secret(room):
            return
        if cause:
            self._faults[seat] = cause
        else:
            self._faults.pop(seat, None)

    def stand_ins(self, room: RoomContext) -> list[StandIn] | None:
        """The seats that their own bot does not play just now."""
        if not (self.residents or self._broken):
            return None
        state, residents, stand_ins = room.state, room.services.residents, []
        faults = self._broken | self._faults if state.phase == "playing" else {}
        for seat, occupant in state.occupants().items():
            if seat in self.residents and not residents.playing(state.game, occupant):
                stand_ins.append(StandIn(seat, "offline"))
            elif occupant.bot and (cause := faults.get(seat)):
                stand_ins.append(StandIn(seat, cause))
        return stand_ins or None


def _a_move(chosen: object) -> Move:
    if not isinstance(chosen, Move):
        raise GameBug(f"A bot returned a {type(chosen).__name__}, which is no move.")
    return chosen


def _running(room: RoomContext) -> RoomMatch | None:
    return room.state.match if room.time_runs and room.state.phase == "playing" else None


def _in_secret(room: RoomContext) -> bool:
    """What a bot does in a secret phase is never shown: it would tell that it had a move."""
    phase = room.state.game_phase
    return phase is not None and phase.secret
