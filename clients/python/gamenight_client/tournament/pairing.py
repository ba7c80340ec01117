"""The games of two bots against each other."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from gamenight.engine.game import AnyGame
from gamenight.kit.rules import Chance, Memory, Options, View
from gamenight_client.arena.blame import Forfeit, authors_traceback
from gamenight_client.arena.match import Fault, Match
from gamenight_client.errors import GameFailed, GameNightError
from gamenight_client.tournament.entrant import Entrant
from gamenight_client.programs.process import CannotStart


class Terms(NamedTuple):
    game: AnyGame
    options: Options
    games: int
    """For each pairing."""
    seed: int


class Played(NamedTuple):
    """Bots are numbered from 0 in the order given, and a pairing's games from 1."""

    number: int
    lineup: Sequence[int]
    """The bots in the order of their seats, or of their teams."""
    winner: int | None
    faults: Sequence[Fault]
    was_played: bool
    """A retired bot's games are not."""
    match: Match | None
    """Only a few are kept."""

    @property
    def pair(self) -> tuple[int, int]:
        return min(self.lineup), max(self.lineup)

    @property
    def deal(self) -> int:
        return (self.number - 1) // 2


def sides(game: AnyGame) -> int:
    """At a table for more than two, the two bots sit alternately."""
    sizes = [len(game.teams.names)] if game.teams.names else game.seats
    if max(sizes) < 2:
        raise GameNightError(f"{game.title} has no opponents, so it has no tournament.")
    return min(size for size in sizes if size >= 2)


def play_pairing(terms: Terms, pair: Sequence[Entrant], leg: int) -> Iterator[Played]:
    """Leg 0 has the odd games. Leg 1 has the even ones: the same deals, with the seats swapped."""
    pair = sorted(pair, key=lambda entrant: entrant.key)
    name = f"{terms.seed}/{pair[0].key}/{pair[1].key}"
    # By lot, since the last of an odd number of games has no return game.
    starts = random.Random(name).randrange(2)
    lineup = [pair[(starts + leg + side) % 2] for side in range(sides(terms.game))]
    for number in range(1 + leg, terms.games + 1, 2):
        yield _Table(lineup).play(terms, f"{name}/{(number - 1) // 2}", number)


class _Table:
    """Stands between one `Match` and the entrants."""

    def __init__(self, lineup: Sequence[Entrant]) -> None:
        self._lineup = lineup
        self._seats_taken = dict.fromkeys(lineup, 0)
        self._fault: Fault | None = None
        self._cannot_start: CannotStart | None = None

    def play(self, terms: Terms, deal: str, number: int) -> Played:
        numbers = [entrant.number for entrant in self._lineup]
        match = None
        faults = [Fault(each.number, each.retired) for each in self._seats_taken if each.retired]
        if not faults:
            match = self._play_match(terms, deal, number)
            charged = {numbers[fault.bot]: fault.text for fault in match.faults}
            faults = [self._fault] if self._fault else [Fault(*each) for each in charged.items()]
        if faults:
            winners = set(numbers) - {fault.bot for fault in faults}
        else:
            assert match
            winners = {numbers[match.bot_at[seat]] for seat in match.winning_seats()}
            for entrant in self._seats_taken:
                entrant.finished_a_game()
        for bot, end, memory in match.ends() if match else ():
            if isinstance(slot := memory.get("slot"), int):
                self._lineup[bot].tell_end(slot, end)
        winner = winners.pop() if len(winners) == 1 else None
        return Played(number, numbers, winner, faults, match is not None, match)

    def _play_match(self, terms: Terms, deal: str, number: int) -> Match:
        seed = f"{deal}/{number}"
        bots: list[Callable[..., Any]] = [partial(self._ask, each, seed) for each in self._lineup]
        may_retry = [n for n, each in enumerate(self._lineup) if each.may_retry]
        try:
            self._match = Match(terms.game, terms.options, bots, deal, 0, number, may_retry)
            self._match.play()
        except (Exception, SystemExit) as error:
            between = " and ".join(f"#{each.number + 1}" for each in self._lineup[:2])
            where = f"in game {number} of bots {between}, with seed {terms.seed}"
            message = f"{terms.game.title} itself failed {where}. No bot is at fault."
            raise GameFailed(message, authors_traceback(error)) from None
        if self._cannot_start:
            raise self._cannot_start
        return self._match

    def _ask(self, entrant: Entrant, seed: str, view: View, _: Chance, memory: Memory) -> object:
        if faults := self._match.faults:
            # A bigger table would play on, but between two bots the first fault decides.
            self._fault = self._fault or Fault(self._lineup[faults[0].bot].number, faults[0].text)
            raise Forfeit
        # A match has one `memory` a seat.
        is_new = not memory
        slot = memory.setdefault("slot", self._seats_taken[entrant])
        assert isinstance(slot, int)
        self._seats_taken[entrant] += is_new
        try:
            return entrant.move(slot, view, f"{seed}/{entrant.key}/{slot}" if is_new else None)
        except Forfeit as reason:
            self._fault = Fault(entrant.number, str(reason))
            raise
        except CannotStart as error:
            self._cannot_start = error
            raise
