"""The test that every game must pass, for its author's own test suite."""

import pickle
import random
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from typing import Generic

import msgspec
from msgspec.json import decode, encode

from gamenight.kit.errors import GameBug, Refused
from gamenight.kit.game import Game, Sampler
from gamenight.kit.layout import TableView
from gamenight.kit.messages import Catalog
from gamenight.kit.move_events import MoveEvents
from gamenight.kit.protocol import Scene
from gamenight.kit.rules import (
    NOBODY,
    Action,
    Begin,
    Chance,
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
    Turn,
    Upload,
    V,
)

__tracebackhide__ = True  # pytest then shows the author's frames, not these

ROOM = "10000000"
SLOW_BOT_MOVES = 3
"""How often in a match a slow bot is asked."""
USE_CHANCE = "use only the `chance` that is passed in"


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
    - a refusal comes before the first fact;
    - each match ends within `most_moves`, and the turn passes;
    - folding the stored facts gives the live state, and no fact changes later;
    - the same seed gives the same match;
    - views survive JSON, and their tables can be drawn;
    - bots choose listed moves;
    - a sample gives the view that it was made from, and can be played.
    """
    if matches < 1:
        raise ValueError("matches= must be at least 1")
    chosen = msgspec.convert(options, game.options)
    for seats in game.seats:
        movers: set[Seat] = set()
        for seed in range(matches):
            trial = _Trial(game, chosen, seats, seed)
            trial.play(most_moves)
            trial.play_again()
            movers |= trial.movers
        if seats > 1 and len(movers) == 1:
            raise NotConforming(
                f"{game.id}, {seats} seats: only seat {movers.pop()} ever moves; yield `Turn`"
            )


class _Step(msgspec.Struct, Generic[S]):
    """`stored` holds each of `facts` as it was when the rules yielded it."""

    name: str
    seat: Seat
    action: Action
    facts: list[Fact[S]] = []
    stored: list[bytes] = []


class _Trial(Generic[S, M, V]):
    """One match. Its players choose at random, ask the game's bots, or leave.

    `_live` is the state as a running server has it. `_folded` sees only the stored facts, as a
    restarted server does.
    """

    def __init__(self, game: Game[S, M, V], options: Options, seats: int, seed: int) -> None:
        self.movers: set[Seat] = set()
        self._game, self._options, self._seed = game, options, seed
        self._seats = range(1, seats + 1)
        self._names = {seat: f"Player {seat}" for seat in self._seats}
        self._luck, self._chance = Chance(f"players {seed}"), Chance(seed)
        self._global_random = random.getstate()
        self._steps: list[_Step[S]] = []
        self._place = "at the start"
        self._memories: dict[Seat, Memory] = {seat: {} for seat in self._seats}
        self._gone: set[Seat] = set()
        self._offered: dict[bytes, Move] = {}
        self._bot_moves = 0
        self._events = Catalog(game.protocol.incoming)
        with self._blaming("the state cannot be made"):
            self._live, self._folded = (game.new_state(options, seats) for _ in range(2))
        if name := _first_difference(self._live, self._folded):
            raise self._failure(
                f"two new states differ in `{name}`; a default must be plain data, "
                "and what is random belongs in `begin`"
            )

    def play(self, most_moves: int) -> None:
        teams = self._game.teams or (None,)
        players = [
            Player(name, team=teams[(seat - 1) % len(teams)], joined=seat)
            for seat, name in self._names.items()
        ]
        self._step(NOBODY, Begin(players))
        while self._live.winners is None:
            if len(self._steps) > most_moves:
                raise self._endless(most_moves)
            self._step(*self._choose())
        if not set(self._live.winners) <= set(self._seats):
            raise self._failure(f"the winners {self._live.winners} are not all seats")
        for step in self._steps:
            self._check_unchanged(step)

    def play_again(self) -> None:
        state, chance = self._game.new_state(self._options, len(self._seats)), Chance(self._seed)
        for step in self._steps:
            self._place = f"at {step.name}"
            with self._blaming("the same seed gave another match"):
                again = encode(self._game.play(state, step.seat, step.action, chance)).decode()
            if again != (first := encode(step.facts).decode()):
                raise self._failure(
                    f"the same seed gave {first:.200} and then {again:.200}; "
                    f"{USE_CHANCE}, and keep nothing outside the state"
                )

    def _endless(self, moves: int) -> NotConforming:
        if all(isinstance(fact, Turn) for step in self._steps[1:] for fact in step.facts):
            advice = "they yielded nothing but `Turn`: is a `yield` missing before a fact?"
        else:
            advice = "yield `Ended`, or raise `most_moves`"
        return self._failure(f"the match has not ended after {moves} moves; {advice}")

    # Before a move

    def _choose(self) -> tuple[Seat, Action]:
        game, luck = self._game, self._luck
        self._place = f"after {self._steps[-1].name}"
        with self._blaming("`awaited` fails"):
            awaited = list(self._live.awaited())
        if game.time_up and (not awaited or luck.random() < 0.05):
            return NOBODY, TimeUp()
        if not awaited:
            raise self._failure("the match is not over, yet no seat is awaited")
        present = [seat for seat in self._seats if seat not in self._gone]
        for seat in awaited:
            if seat not in present:
                why = "has left" if seat in self._gone else "does not exist"
                raise self._failure(f"the match waits for seat {seat!r}, which {why}")
        # Every other match is played out with all its players.
        if game.leave and self._seed % 2 and luck.random() < 0.05:
            self._gone.add(leaver := luck.choice(present))
            return leaver, Leave()

        self.movers.update(awaited)
        new_copy = _copier(self._live)
        may_move = list(dict.fromkeys([*awaited, *self._live.seats_with_optional_moves()]))
        for seat in may_move:
            self._try_listed_moves(seat, new_copy)
        if game.own_refusals:
            self._try_any_move(luck.choice(present), new_copy())
        seat = luck.choice(may_move)
        view = game.view(self._live, seat)
        if game.sample:
            self._check_sample(game.sample, seat)
        if luck.random() < 0.5 and not (game.slow_bots and self._bot_moves >= SLOW_BOT_MOVES):
            return seat, _as_stored(self._ask_bot(seat, view))
        return seat, _as_stored(luck.choice(view.legal))

    def _try_listed_moves(self, seat: Seat, new_copy: Callable[[], S]) -> None:
        legal = self._game.view(self._live, seat).legal
        if not legal:
            undealt = len(self._steps) == 1 and all(
                isinstance(fact, Turn) for fact in self._steps[0].facts
            )
            hint = "; if it has to be dealt something first, pass `begin=`" * undealt
            raise self._failure(f"seat {seat} is awaited, but its view lists no move{hint}")
        for move in legal:
            self._offered[encode(move)] = move
            offer = f"seat {seat} is offered {move!r:.80}, which"
            facts, refusal = self._try(new_copy(), seat, move, offer)
            if refusal:
                raise self._failure(f"{offer} is refused: {refusal}") from refusal
            if not facts:
                raise self._failure(f"{offer} yields no fact")
            self._check_no_global_random(offer)

    def _try_any_move(self, seat: Seat, state: S) -> None:
        """One that somebody was offered at some time, and so is likely to be refused now."""
        move = self._luck.choice(list(self._offered.values()))
        self._try(state, seat, move, f"seat {seat} sends {move!r:.80}, which")

    def _try(
        self, state: S, seat: Seat, move: Move, what: str
    ) -> tuple[list[Fact[S]], Refused | None]:
        facts, refusal = [], None
        with self._blaming(f"{what} fails"):
            try:
                for fact in self._game.facts_for(state, seat, _as_stored(move), self._luck):
                    fact.apply(state)
                    facts.append(fact)
            except Refused as raised:
                refusal = raised
        if refusal and facts:
            raise self._failure(
                f"{what} is refused after {facts[0]!r:.80} has changed the state; "
                "refuse before the first `yield`"
            ) from refusal
        return facts, refusal

    def _check_sample(self, sample: Sampler[V, S], seat: Seat) -> None:
        game, what = self._game, f"the sample of seat {seat}'s view"
        view = game.view(self._live, seat)
        with self._blaming(f"{what} fails"):
            state = sample(deepcopy(view), (), Chance(len(self._steps)))
            shown = game.view(state, seat)
        self._check_no_global_random("the sample")
        if name := _first_difference(view, shown):
            raise self._failure(
                f"{what} shows `{name}` as {getattr(shown, name)!r:.200}, "
                f"not {getattr(view, name)!r:.200}"
            )
        _, refusal = self._try(state, seat, view.legal[0], f"{what} is played on, which")
        if refusal:
            raise self._failure(f"{what} refuses a listed move: {refusal}") from refusal

    def _ask_bot(self, seat: Seat, view: V) -> Move:
        game, legal = self._game, list(view.legal)
        name = self._luck.choice(list(game.bots))
        self._bot_moves += 1
        with self._blaming(f"the bot {name} fails"):
            # Uncopied, as the server passes it.
            move = game.bots[name](view, self._luck, self._memories[seat])
        self._check_no_global_random(f"the bot {name}")
        self._compare_states(f"the bot {name} has changed the state through its view")
        # Where `decide` refuses for itself, a bot may fill in a listed move.
        if move not in legal and not (game.own_refusals and type(move) in map(type, legal)):
            raise self._failure(f"the bot {name} chose {move!r:.80}, which is not in `legal`")
        return move

    # A move, and after it

    def _step(self, seat: Seat, action: Action) -> None:
        step: _Step[S] = _Step(_describe(len(self._steps), seat, action), seat, action)
        self._steps.append(step)
        self._place = f"at {step.name}"
        with self._blaming("the rules fail"):
            for fact in self._game.facts_for(self._live, seat, action, self._chance):
                step.stored.append(encode(fact))
                step.facts.append(fact)
                fact.apply(self._live)
        self._check_no_global_random("a rule")
        self._check_unchanged(step)
        for fact, stored in zip(step.facts, step.stored, strict=True):
            with self._blaming(f"{fact!r:.80} fails when the facts are folded"):
                self._game.read_fact(stored).apply(self._folded)
        self._compare_states("change the state only in a fact's `apply`, from the fact's fields")

        for viewer in (NOBODY, *self._seats):
            self._check_view(viewer)
        self._check_no_global_random("the view or the layout")
        self._compare_states("the view or the layout has changed the state")

    def _check_unchanged(self, step: _Step[S]) -> None:
        for fact, stored in zip(step.facts, step.stored, strict=True):
            if (now := encode(fact)) != stored:
                self._place = f"at {step.name}"
                raise self._failure(
                    f"the fact {type(fact).__name__} was {stored.decode():.200} and later became "
                    f"{now.decode():.200}; it shares a list, dict or set with the state: copy that"
                )

    def _check_no_global_random(self, who: str) -> None:
        if random.getstate() != self._global_random:
            raise self._failure(f"{who} uses the `random` module; {USE_CHANCE}")

    def _compare_states(self, advice: str) -> None:
        if name := _first_difference(self._live, self._folded):
            live, folded = getattr(self._live, name), getattr(self._folded, name)
            raise self._failure(
                f"`{name}` is {live!r:.200}, but folding the facts gives {folded!r:.200}; {advice}"
            )

    def _check_view(self, seat: Seat) -> None:
        game, whose = self._game, f"seat {seat}'s" if seat else "a spectator's (seat 0)"
        with self._blaming(f"{whose} view fails"):
            view = game.view(self._live, seat)
        with self._blaming(f"{whose} view does not survive JSON"):
            read = decode(encode(view), type=game.view_type)
        if type(view) is not game.view_type:
            raise self._failure(f"{whose} view is no {game.view_type.__name__}: {view!r:.80}")
        if name := _first_difference(view, read):
            raise self._failure(
                f"{whose} view does not survive JSON: `{name}` is {getattr(view, name)!r:.200}, "
                f"and arrives as {getattr(read, name)!r:.200}"
            )
        with self._blaming(f"{whose} table cannot be drawn"):
            decode(encode(game.table(self._live, view, self._names)), type=TableView | None)
        if isinstance(game.protocol, MoveEvents):
            self._check_events(seat, view)

    def _check_events(self, seat: Seat, view: V) -> None:
        protocol, scene = self._game.protocol, Scene(ROOM, {}, self._live, {})
        for move in view.legal:
            with self._blaming(f"{move!r:.80} cannot be sent as an event"):
                event = encode(protocol.spell(move, view, ROOM, seat))  # type: ignore[arg-type]
                protocol.interpret(self._events.parse(decode(event)), scene, seat)

    # Failing

    @contextmanager
    def _blaming(self, what: str) -> Iterator[None]:
        try:
            yield
        except NotConforming:
            raise
        except Exception as error:
            kind = "" if isinstance(error, GameBug) else f"{type(error).__name__}: "
            cause = f"{kind}{error}".removesuffix(": ")
            raise self._failure(f"{what}: {cause}{_authors_line(error)}") from error

    def _failure(self, cause: str) -> NotConforming:
        seats = f"{len(self._seats)} seat{'s' * (len(self._seats) > 1)}"
        return NotConforming(f"{self._game.id}, {seats}, seed {self._seed}, {self._place}: {cause}")


def _describe(number: int, seat: Seat, action: Action) -> str:
    if isinstance(action, Begin):
        return "the start"
    return f"move {number}, {action!r:.80}" + (f" by seat {seat}" if seat else "")


def _authors_line(error: Exception) -> str:
    """The last line on the way to `error` that is neither the kit's nor Python's."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        module = frame.f_globals.get("__name__", "")
        if not (module.startswith("gamenight.kit.") or module in sys.stdlib_module_names):
            return f" ({frame.f_code.co_filename}, line {line})"
    return ""


def _first_difference(one: msgspec.Struct, other: msgspec.Struct) -> str | None:
    fields = one.__struct_fields__
    return next((name for name in fields if getattr(one, name) != getattr(other, name)), None)


def _copier(state: S) -> Callable[[], S]:
    """Unpickling is many times as fast as `deepcopy`, but needs classes that can be imported."""
    try:
        return partial(pickle.loads, pickle.dumps(state))
    except (pickle.PicklingError, AttributeError, TypeError):
        return partial(deepcopy, state)


def _as_stored(move: Move) -> Move:
    return Stored("picture") if isinstance(move, Upload) else move
