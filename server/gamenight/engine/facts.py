"""Checks what a game's rules yield. A journal with anything else in it could not be read again."""

from collections.abc import Callable, Generator, Sequence
from functools import reduce
from operator import or_
from typing import Generic

import msgspec

from gamenight.engine.declarations import tag_of
from gamenight.engine.texts import Catalogue
from gamenight.kit.errors import GameBug
from gamenight.kit.phases import Done, Phase
from gamenight.kit.rules import Fact, Facts, S
from gamenight.kit.texts import Line

MOST_FACTS = 10_000
"""For one move. Rules that yield more are going round in a circle."""
MOST_FACT_BYTES = 1_000_000
"""Of one move's facts together, as JSON."""
LONGEST_PHASE_SECONDS = 86_400
NO_FACTS = "The rules returned None; they must yield facts."

_encode = msgspec.json.Encoder().encode


class FactChecker(Generic[S]):
    def __init__(
        self, state: type[S], facts: Sequence[type[Fact[S]]], texts: Catalogue, has_phases: bool
    ) -> None:
        self._state, self._texts = state, texts
        self._allowed = frozenset(facts) - ({Phase, Done} if not has_phases else set())
        self.read: Callable[[bytes], Fact[S]] = msgspec.json.Decoder(reduce(or_, facts)).decode

    def apply(self, facts: Facts[S], state: S) -> list[Fact[S]]:
        """For a match that is not stored, where a generator's cost on every fact would show."""
        if facts is None:
            raise GameBug(NO_FACTS)
        applied: list[Fact[S]] = []
        for fact in facts:
            if type(fact) not in self._allowed or len(applied) == MOST_FACTS:
                raise self._not_allowed(fact)
            fact.apply(state)
            applied.append(fact)
        return applied

    def storable(self, facts: Facts[S]) -> Facts[S]:
        size = 0
        for count, fact in enumerate(facts):
            try:
                if type(fact) not in self._allowed or count == MOST_FACTS:
                    raise self._not_allowed(fact)
                size += self._stored_size(fact)
                if size > MOST_FACT_BYTES:
                    raise GameBug(f"One move's facts have at most {MOST_FACT_BYTES} bytes.")
                if type(fact) is Line:
                    self._texts.check(fact)
                elif type(fact) is Phase and not 0 <= (fact.seconds or 0) <= LONGEST_PHASE_SECONDS:
                    raise GameBug(f"A phase lasts from 0 to {LONGEST_PHASE_SECONDS} seconds.")
            except GameBug as bug:
                if isinstance(facts, Generator):
                    facts.throw(bug)  # so that the traceback leads to the game's `yield`
                raise
            yield fact

    def _stored_size(self, fact: Fact[S]) -> int:
        """A struct takes any values when it is made, and checks them only when it is read."""
        name = type(fact).__name__
        try:
            stored = _encode(fact)
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            raise GameBug(f"{name} cannot be stored: {error}") from None
        try:
            self.read(stored)
        except msgspec.DecodeError as error:
            raise GameBug(f"{name} cannot be read back: {error}") from None
        return len(stored)

    def _not_allowed(self, yielded: object) -> GameBug:
        kind = type(yielded)
        if kind in self._allowed:
            return GameBug(f"The rules yielded over {MOST_FACTS} facts for one move.")
        if kind in (Phase, Done):
            return GameBug(f"The rules yielded {kind.__name__}, so the Game needs phase_over=.")
        for other in self._allowed if isinstance(yielded, Fact) else ():
            if tag_of(other) == tag_of(kind):  # type: ignore[arg-type]
                name = kind.__name__
                return GameBug(f"The rules yielded {name}, but {other.__name__} has taken its tag.")
        wanted = f"Fact[{self._state.__name__}] declared before the Game"
        return GameBug(f"The rules yielded a {kind.__name__}, which is no {wanted}.")
