"""One game of a tournament."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from gamenight.engine.game import AnyGame
from gamenight.kit.rules import Chance, Memory, Options, View
from gamenight_client.arena.blame import Forfeit, authors_traceback
from gamenight_client.arena.match import Fault, Match
from gamenight_client.errors import GameFailed
from gamenight_client.programs.process import CannotStart
from gamenight_client.tournament.entrant import Entrant
from gamenight_client.tournament.schedule import Planned

TRIAL = 0
"""The number of a game that only shows whether a bot loads."""
PRINTED_A_MOVE, PRINTED_A_GAME = 2000, 32_000
"""The characters of a bot's that are kept."""


class Terms(NamedTuple):
    game: AnyGame
    options: Options
    games: int
    """In which every two bots meet."""
    seed: int
    seats: int | None = None


class Output(NamedTuple):
    step: int
    """The index of the match's step that came next."""
    bot: int
    text: str


class Played(NamedTuple):
    """Bots are numbered from 0, as the entrants are."""

    number: int
    deal: str
    lineup: tuple[int, ...]
    """The bot at each seat."""
    first: frozenset[int]
    """The bots whose seats won by the rules, if only with a stand-in."""
    faults: Sequence[Fault]
    was_played: bool
    """A game is not, if all its bots but one are retired."""
    match: Match | None
    """Only a few are kept. Its own bots are numbered by their places in `bots`."""
    printed: Sequence[Output] = ()

    def without_match(self) -> "Played":
        return self._replace(match=None, printed=())

    @property
    def bots(self) -> list[int]:
        return list(dict.fromkeys(self.lineup))

    @property
    def winners(self) -> set[int]:
        return self.winners_among(self.lineup)

    def winners_among(self, bots: Collection[int]) -> set[int]:
        """They share the game's point. More than one is a draw."""
        present = {bot for bot in self.lineup if bot in bots}
        sound = present - {fault.bot for fault in self.faults}
        return sound & self.first or sound or present


def play_game(terms: Terms, planned: Planned, entrants: Sequence[Entrant]) -> Played:
    bots = list(dict.fromkeys(planned.lineup))
    return _Table(terms, planned, [entrants[bot] for bot in bots]).play(
        [bots.index(bot) for bot in planned.lineup]
    )


def play_trial(terms: Terms, lineup: Sequence[int], entrant: Entrant) -> Played:
    """Against itself, in the seats of bots 0 and 1."""
    planned = Planned(TRIAL, f"{terms.seed}/trial", 0, (entrant.number,) * len(lineup))
    return _Table(terms, planned, [entrant, entrant]).play(lineup)


def file_name(number: int) -> str:
    """Unlike the arena's, which are written over."""
    return f"match-{number:05}"


class _Table:
    """Stands between one `Match` and the entrants."""

    def __init__(self, terms: Terms, planned: Planned, entrants: Sequence[Entrant]) -> None:
        self._terms, self._planned, self._entrants = terms, planned, entrants
        self._seats_taken = dict.fromkeys(entrants, 0)
        self._retired = [Fault(n, each.retired) for n, each in enumerate(entrants) if each.retired]
        self._cannot_start: CannotStart | None = None
        self._printed: list[Output] = []
        self._room_to_print = dict.fromkeys(entrants, PRINTED_A_GAME)

    def play(self, lineup: Sequence[int]) -> Played:
        """`lineup` has, for each seat, a place among this table's entrants."""
        number, deal, _, seated = self._planned
        match, faults, first = None, self._retired, frozenset[int]()
        if len(self._entrants) - len(self._retired) > 1:
            match = self._play_match(lineup)
            # It may have ended before a retired bot's turn.
            out = {fault.bot for fault in match.faults}
            match.faults += [fault for fault in self._retired if fault.bot not in out]
            faults = match.faults
            for place, end, memory in match.ends():
                if isinstance(slot := memory.get("slot"), int):
                    self._entrants[place].tell_end(slot, end)
                    self._keep_output(self._entrants[place])
            if match.state.winners is not None:
                first = frozenset(seated[seat - 1] for seat in match.state.winners)
                for place, entrant in enumerate(self._entrants):
                    if place not in out:
                        entrant.finished_a_game()
        charged = {self._entrants[fault.bot].number: fault.text for fault in faults}
        faults = [Fault(*each) for each in charged.items()]
        return Played(number, deal, seated, first, faults, match is not None, match, self._printed)

    def _play_match(self, lineup: Sequence[int]) -> Match:
        game, options = self._terms.game, self._terms.options
        number, deal, rotation, _ = self._planned
        bots: list[Callable[..., Any]] = [partial(self._ask, each) for each in self._entrants]
        may_retry = [n for n, each in enumerate(self._entrants) if each.may_retry]
        try:
            self._match = Match(game, options, bots, deal, rotation, number, may_retry, lineup)
            self._match.picture_names = f"{file_name(number)}-picture"
            self._match.play()
        except (Exception, SystemExit) as error:
            where = f"in game {number} of seed {self._terms.seed}"
            message = f"{game.title} itself failed {where}. No bot is at fault."
            raise GameFailed(message, authors_traceback(error)) from None
        if self._cannot_start:
            raise self._cannot_start
        return self._match

    def _ask(self, entrant: Entrant, view: View, _: Chance, memory: Memory) -> object:
        if entrant.retired:
            raise Forfeit(entrant.retired)
        # A match has one `memory` a seat.
        is_new = not memory
        slot = memory.setdefault("slot", self._seats_taken[entrant])
        assert isinstance(slot, int)
        self._seats_taken[entrant] += is_new
        seed = f"{self._planned.deal}/{self._planned.rotation}/{entrant.key}/{slot}"
        try:
            return entrant.move(slot, view, seed if is_new else None)
        except CannotStart as error:
            self._cannot_start = error
            raise
        finally:
            self._keep_output(entrant)

    def _keep_output(self, entrant: Entrant) -> None:
        text, room = entrant.take_output().rstrip(), self._room_to_print[entrant]
        if not text or room <= 0:
            return
        if len(text) > PRINTED_A_MOVE:
            text = f"…{text[-PRINTED_A_MOVE:]}"
        self._room_to_print[entrant] -= len(text)
        if len(text) >= room:
            text = f"{text[:room]}\n(No more is kept of this game.)"
        self._printed.append(Output(len(self._match.steps), entrant.number, text))
