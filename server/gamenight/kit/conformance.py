"""The test that every game must pass, for its author's own test suite."""

import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import reduce
from operator import or_
from random import Random
from typing import Generic

import msgspec

from gamenight.kit.game import Game
from gamenight.kit.layout import TableView
from gamenight.kit.messages import Catalog
from gamenight.kit.move_events import MoveEvents
from gamenight.kit.protocol import Scene
from gamenight.kit.rules import (
    NOBODY,
    Action,
    Begin,
    Fact,
    Leave,
    M,
    Memory,
    Move,
    Options,
    Player,
    S,
    Seat,
    Stored,
    TimeUp,
    Upload,
    V,
)

ROOM = "10000000"
SLOW_BOT_MOVES = 3
"""How often in a match a slow bot is asked."""


class NotConforming(AssertionError):
    """The game breaks a rule of the kit. The message names the move and the cause."""


def check_game(
    game: Game[S, M, V],
    *,
    matches: int = 10,
    most_moves: int = 2000,
    options: Mapping[str, object] = {},
) -> None:
    """Plays `matches` seeded matches for each number of seats, and raises `NotConforming` unless

    - every listed move is accepted, and every awaited seat has one;
    - each match ends within `most_moves`;
    - folding the stored facts gives the live state;
    - the same seed gives the same match;
    - views survive JSON, and their tables can be drawn;
    - bots choose listed moves.
    """
    __tracebackhide__ = True  # pytest then shows the author's frames, not these
    chosen = msgspec.convert(options, game.options)
    for seats in game.seats:
        for seed in range(matches):
            trial = _Trial(game, chosen, seats, seed)
            trial.play(most_moves)
            trial.play_again()


class _Trial(Generic[S, M, V]):
    """One match. Its players choose at random, as the game's bots would, or leave."""

    def __init__(self, game: Game[S, M, V], options: Options, seats: int, seed: int) -> None:
        self._game, self._options, self._seed = game, options, seed
        self._seats = range(1, seats + 1)
        self._names = {seat: f"Player {seat}" for seat in self._seats}
        self._luck, self._chance = Random(f"players {seed}"), Random(seed)
        self._steps: list[tuple[Seat, Action, bytes]] = []
        self._place = "the start"
        self._memories: dict[Seat, Memory] = {seat: {} for seat in self._seats}
        self._gone: set[Seat] = set()
        self._bot_moves = 0
        with self._blaming("the state cannot be made"):
            self._live, self._folded = (game.new_state(options, seats) for _ in range(2))
        with self._blaming("the facts cannot be stored"):
            kinds = reduce(or_, game.facts)
            self._read_facts = msgspec.json.Decoder(list[kinds]).decode  # type: ignore[valid-type]

    def play(self, most_moves: int) -> None:
        teams = self._game.teams or (None,)
        players = [
            Player(name, team=teams[(seat - 1) % len(teams)], joined=seat)
            for seat, name in self._names.items()
        ]
        self._step(NOBODY, Begin(players))
        while self._live.winners is None:
            if len(self._steps) > most_moves:
                raise self._failure(f"the match has not ended after {most_moves} moves")
            self._step(*self._choose())
        if not set(self._live.winners) <= set(self._seats):
            raise self._failure(f"the winners {self._live.winners} are not all seats")

    def play_again(self) -> None:
        state, chance = self._game.new_state(self._options, len(self._seats)), Random(self._seed)
        for number, (seat, action, stored) in enumerate(self._steps):
            self._place = _describe(number, seat, action)
            with self._blaming("the same seed gave another match"):
                again = msgspec.json.encode(self._game.play(state, seat, action, chance))
            if again != stored:
                raise self._failure(
                    f"the same seed gave {stored.decode():.200} and then {again.decode():.200}; "
                    "use only the `chance` that the rules are given"
                )

    def _choose(self) -> tuple[Seat, Action]:
        game, luck, awaited = self._game, self._luck, self._live.awaited()
        if game.time_up and (not awaited or luck.random() < 0.05):
            return NOBODY, TimeUp()
        if not awaited or not set(awaited) <= set(self._seats) - self._gone:
            raise self._failure(f"the match is not over, yet it waits for seats {list(awaited)}")
        # Every other match is played out with all its players.
        if game.leave and self._seed % 2 and luck.random() < 0.05:
            leaver = luck.choice([seat for seat in self._seats if seat not in self._gone])
            self._gone.add(leaver)
            return leaver, Leave()
        for seat in awaited:
            self._try_listed_moves(seat)
        seat = luck.choice(awaited)
        view = game.view(self._live, seat)
        if luck.random() < 0.5 and not (game.slow_bots and self._bot_moves >= SLOW_BOT_MOVES):
            return seat, _as_stored(self._ask_bot(seat, view))
        return seat, _as_stored(luck.choice(view.legal))

    def _try_listed_moves(self, seat: Seat) -> None:
        game = self._game
        legal = game.view(self._live, seat).legal
        if not legal:
            raise self._failure(f"seat {seat} is awaited, but its view lists no move")
        for move in legal:
            with self._blaming(f"seat {seat} is offered {move!r}, which fails"):
                # Each on a copy, to its last fact.
                facts = game.play(deepcopy(self._live), seat, _as_stored(move), Random(self._seed))
            if not facts:
                raise self._failure(f"seat {seat} is offered {move!r}, which yields no fact")

    def _ask_bot(self, seat: Seat, view: V) -> Move:
        name = list(self._game.bots)[(seat + self._seed) % len(self._game.bots)]
        self._bot_moves += 1
        with self._blaming(f"the bot {name} fails"):
            move = self._game.bots[name](deepcopy(view), self._luck, self._memories[seat])
        if type(move) not in map(type, view.legal):
            raise self._failure(f"the bot {name} chose {move!r:.80}, which is not in `legal`")
        return move

    def _step(self, seat: Seat, action: Action) -> None:
        self._place = _describe(len(self._steps), seat, action)
        with self._blaming("it fails"):
            facts = self._game.play(self._live, seat, action, self._chance)
        with self._blaming("its facts cannot be stored and read back"):
            stored = msgspec.json.encode(facts)
            read: list[Fact[S]] = self._read_facts(stored)
            for fact in read:
                fact.apply(self._folded)
        self._steps.append((seat, action, stored))
        self._compare_states("change the state only in a fact's `apply`, from the fact's fields")
        for viewer in (NOBODY, *self._seats):
            self._check_view(viewer)
        self._compare_states("a view or a layout has changed the state")

    def _compare_states(self, advice: str) -> None:
        for name in self._live.__struct_fields__:
            live, folded = getattr(self._live, name), getattr(self._folded, name)
            if live != folded:
                raise self._failure(
                    f"`{name}` is {live!r:.200}, but folding the facts gives {folded!r:.200}; "
                    f"{advice}"
                )

    def _check_view(self, seat: Seat) -> None:
        game, whose = self._game, f"seat {seat}'s" if seat else "a spectator's (seat 0)"
        with self._blaming(f"{whose} view fails"):
            view = game.view(self._live, seat)
        with self._blaming(f"{whose} view does not survive JSON"):
            read = msgspec.json.decode(msgspec.json.encode(view), type=game.view_type)
        for name in view.__struct_fields__:
            sent, got = getattr(view, name), getattr(read, name)
            if sent != got:
                raise self._failure(
                    f"{whose} view does not survive JSON: `{name}` is {sent!r:.200}, "
                    f"and arrives as {got!r:.200}"
                )
        with self._blaming(f"{whose} table cannot be drawn"):
            table = msgspec.json.encode(game.table(self._live, view, self._names))
            msgspec.json.decode(table, type=TableView | None)
        if isinstance(game.protocol, MoveEvents):
            self._check_events(seat, view)

    def _check_events(self, seat: Seat, view: V) -> None:
        protocol: MoveEvents[S, M, V] = self._game.protocol  # type: ignore[assignment]
        catalog, scene = Catalog(protocol.incoming), Scene(ROOM, {}, self._live, {})
        for move in view.legal:
            with self._blaming(f"{move!r} cannot be sent as an event"):
                event = msgspec.json.encode(protocol.spell(move, view, ROOM, seat))  # type: ignore[arg-type]
                protocol.interpret(catalog.parse(msgspec.json.decode(event)), scene, seat)

    @contextmanager
    def _blaming(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = "" if frame.filename == __file__ else f" ({frame.filename}:{frame.lineno})"
            raise self._failure(f"{what}: {type(error).__name__}: {error}{where}") from error

    def _failure(self, cause: str) -> NotConforming:
        match = f"{self._game.id}, {len(self._seats)} seats, seed {self._seed}"
        return NotConforming(f"{match}, at {self._place}: {cause}")


def _describe(number: int, seat: Seat, action: Action) -> str:
    if isinstance(action, Begin):
        return "the start"
    return f"move {number}, {action!r:.80}" + (f" by seat {seat}" if seat else "")


def _as_stored(move: Move) -> Move:
    return Stored("picture") if isinstance(move, Upload) else move
