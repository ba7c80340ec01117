"""What a room remembers for the seats that it moves for. None of it is stored."""

import asyncio
from collections import defaultdict
from collections.abc import Callable

from gamenight.kit.rules import Memory, Move, Seat, State
from gamenight.rooms.services import WORKERS


class Thought:
    """A slow bot's move, made off the event loop."""

    def __init__(
        self, question: object, think: Callable[[], Move], done: Callable[[], None]
    ) -> None:
        self.question = question
        self.move = asyncio.wrap_future(WORKERS.submit(think))
        self.move.add_done_callback(lambda move: None if move.cancelled() else done())


class Bots:
    def __init__(self) -> None:
        self.asked_at: dict[Seat, float] = {}
        self.memories: defaultdict[Seat, Memory] = defaultdict(dict)
        self.thoughts: dict[Seat, Thought] = {}

    def drop_stale_thoughts(self, state: State | None) -> None:
        """Those about a question that is no longer asked; without `state`, all."""
        for seat, thought in list(self.thoughts.items()):
            if not (state and seat in state.awaited() and state.question(seat) == thought.question):
                self.thoughts.pop(seat).move.cancel()

    def forget_match(self) -> None:
        self.asked_at.clear()
        self.memories.clear()
        self.drop_stale_thoughts(None)
