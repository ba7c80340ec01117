"""The bot `search`: its budget, its evaluation and its memory. `thinking` says how it works."""

from collections.abc import Sequence
from typing import Generic, cast

from gamenight.engine.game import Bot, Game, any_game
from gamenight.engine.search.thinking import Budget, Evaluation, Thinking
from gamenight.kit.errors import quoted
from gamenight.kit.rules import Chance, M, Memory, S, V, View

SIMULATIONS = 1000
STEPS = 5000
ROLLOUT = 500
MOST_SEEN = 500
"""Each sample reads the events, so a long match must not pile them up."""


class Search(Generic[V]):
    """A way to search, which `Game(bots=)` makes a bot of. The docs describe each argument."""

    def __init__(
        self,
        *,
        simulations: int = SIMULATIONS,
        steps: int = STEPS,
        rollout: int | None = None,
        evaluate: Evaluation[V] | None = None,
    ) -> None:
        if rollout is None:
            rollout = 0 if evaluate else ROLLOUT
        self.budget, self.evaluate = Budget(simulations, steps, rollout), evaluate
        for name, value, least in zip(Budget._fields, self.budget, (1, 1, 0), strict=True):
            if type(value) is not int or value < least:
                raise ValueError(f"{name}= takes a whole number from {least}, not {quoted(value)}")
        if not (evaluate is None or callable(evaluate)):
            raise TypeError("evaluate= takes a function: (view, seat) -> a number from 0 to 1")

    def bot_for(self, game: Game[S, M, V]) -> Bot[V, M]:
        if game.sample is None:
            raise ValueError(f"{game.title} cannot be searched: its Game has no sample=")
        evaluate = cast(Evaluation[View] | None, self.evaluate)

        def search(view: V, chance: Chance, memory: Memory) -> M:
            seen = _remember_events(view, memory)
            if len(view.legal) == 1 and not game.has_blanks(view.legal[0]):
                return cast(M, view.legal[0])
            thinking = Thinking(any_game(game), view, seen, chance, self.budget, evaluate)
            return cast(M, thinking.best_move())

        return search


def _remember_events(view: View, memory: Memory) -> Sequence[object]:
    """The latest of a game whose views have `events` and `first_event`, each once."""
    events, first = getattr(view, "events", None), getattr(view, "first_event", None)
    if events is None or first is None:
        return ()
    earlier, count = cast(tuple[list[object], int], memory.get("search.seen", ([], 0)))
    seen = [*earlier, *events[max(0, count - first) :]][-MOST_SEEN:]
    memory["search.seen"] = seen, max(count, first + len(events))
    return seen
