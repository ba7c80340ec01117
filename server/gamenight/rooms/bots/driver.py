"""What a room remembers for the seats that it moves for. None of it is stored."""

from collections import defaultdict

from gamenight.kit.rules import Memory, Seat, State
from gamenight.rooms.bots.questions import Question, topic
from gamenight.rooms.bots.thoughts import Thought
from gamenight.rooms.messages import StandInCause
from gamenight.rooms.state.state import Match


class Bots:
    def __init__(self) -> None:
        self.asked_at: dict[Seat, float] = {}
        self.memories: defaultdict[Seat, Memory] = defaultdict(dict)
        self.thoughts: dict[Seat, Thought] = {}
        self.residents: dict[Seat, str] = {}
        """The id of each seat's resident bot, whether or not it is online."""
        self.questions: dict[Seat, Question] = {}
        self.overdue: dict[Seat, Question] = {}
        """A seat is not asked again until its resident has answered this one."""
        self.faults: dict[Seat, StandInCause] = {}
        """Why a resident's last move was not its own."""
        self.broken: dict[Seat, StandInCause] = {}
        """A bot in this process has failed there, and is not asked again in this match."""

    def is_thinking(self, seat: Seat) -> bool:
        return seat in self.thoughts or seat in self.questions

    def drop_stale_thoughts(self, state: State | None) -> None:
        """Those about a question that is no longer asked; without `state`, all."""
        for seat, thought in list(self.thoughts.items()):
            if not (state and seat in state.awaited() and state.question(seat) == thought.question):
                self.thoughts.pop(seat).move.cancel()

    def drop_stale_questions(self, match: Match | None) -> None:
        for seat, question in list(self.questions.items()):
            if not (match and topic(match, seat) == question.topic):
                self.questions.pop(seat).withdraw()

    def forget_match(self) -> None:
        self.drop_stale_questions(None)
        while self.overdue:
            self.overdue.popitem()[1].withdraw()
        self.faults.clear()
        self.broken.clear()
        self.asked_at.clear()
        self.memories.clear()
        self.drop_stale_thoughts(None)
