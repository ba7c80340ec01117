"""A game: its rules, and a default for everything else."""

import inspect
import re
import sys
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Generic, cast

import msgspec

from gamenight.kit import declarations
from gamenight.kit.encoding import Encoding
from gamenight.kit.errors import GameBug, Refused, quoted, shortened
from gamenight.kit.layout import Layout, Names, TableView, plain_layout, table_view
from gamenight.kit.messages import explain
from gamenight.kit.move_events import MoveEvents
from gamenight.kit.protocol import Protocol
from gamenight.kit.rules import (
    NOBODY,
    Action,
    Begin,
    BeginAt,
    Chance,
    Fact,
    Facts,
    Language,
    Leave,
    M,
    Memory,
    Move,
    OptionalMove,
    Options,
    P,
    Player,
    Position,
    Presence,
    S,
    Seat,
    State,
    TimeUp,
    Turn,
    V,
    View,
)
from gamenight.kit.terminal import TextTable

MOST_SEATS = 24
MOST_FACTS = 10_000
"""For one move. Rules that yield more are going round in a circle."""
MOST_FACT_BYTES = 1_000_000
"""Of one move's facts together, as JSON."""

Bot = Callable[[V, Chance, Memory], M]
"""Gives one of `view.legal`, with the picture or text filled in if the move takes one."""

Sampler = Callable[[V, Sequence[object], Chance], S]
"""From a view and the events seen before it, a state that gives that view."""

_ID = re.compile(r"[a-z][a-z0-9_]{0,31}")
_NO_FACTS = "The rules returned None; they must yield facts."
_encode = msgspec.json.Encoder().encode


def _is_table_size(size: object) -> bool:
    return type(size) is int and 1 <= size <= MOST_SEATS


def seat_one_starts(state: State, begin: Begin, chance: Chance) -> Facts[State]:
    yield Turn(1)


class Game(Generic[S, M, V]):
    def __init__(
        self,
        *,
        id: str,
        state: type[S],
        decide: Callable[[S, Seat, M, Chance], Facts[S]],
        view: Callable[[S, Seat], V],
        title: str = "",
        about: str = "",
        rules: str = "",
        seats: Sequence[int] = (2,),
        begin: Callable[[S, Begin, Chance], Facts[S]] = seat_one_starts,
        leave: Callable[[S, Seat, Chance], Facts[S]] | None = None,
        layout: Callable[[V, Names], Layout] | None = plain_layout,
        bots: Mapping[str, Bot[V, M]] = {},
        slow_bots: bool = False,
        own_refusals: bool = False,
        sample: Sampler[V, S] | None = None,
        encoding: Encoding[M, V] | None = None,
        begin_at: Callable[[S, P, Begin, Chance], Facts[S]] | None = None,
        # The rest is not public.
        presence: Callable[[S, Seat, bool, Chance], Facts[S]] | None = None,
        language: Callable[[S, Seat, str, Chance], Facts[S]] | None = None,
        time_up: Callable[[S, Chance], Facts[S]] | None = None,
        default_seats: int | None = None,
        teams: Sequence[str] = (),
        teams_from: int = 0,
        public_options: Sequence[str] = (),
        choices: Mapping[str, Sequence[str]] = {},
        check_options: Callable[[Options], None] = lambda options: None,
        protocol: Protocol[S, M, V] | None = None,
        terminal: TextTable[V] | None = None,
    ) -> None:
        """
        `about` is a line for the lobby, and `rules` are paragraphs for the rules sheet.
        `begin` deals. `leave` says what leaving costs; without it a bot plays on.
        `layout` describes the table; None if every client draws its own.
        `bots` stand beside `random`. With `slow_bots` they think in a thread.
        With `own_refusals`, `decide` also gets moves that are not in `legal`, and must refuse them.
        `sample` makes up a state that agrees with a view, and with the events seen before it.
        `encoding` gives views and moves as numbers, for learning.
        `begin_at` stands in for `begin` where a test has set a position, or refuses that position.

        With `presence`, the rules hear who is away and nobody's moves are made for them; unless
        there is a `leave`, whoever leaves is only away. With `time_up`, the clock is the game's.
        With `language`, the rules hear who changes theirs during a match; `Begin` has the first.
        Fewer than `teams_from` players are all in the first of the `teams`.
        `public_options` are shown to everybody; the others may be secret, so only to the host.
        `choices` are values of options that are known only at start-up.
        `check_options` raises `ValueError`, or `Refused` for a sentence and a reason of its own.
        It sees options when they are chosen, not stored ones.
        """
        if id == "lobby":
            raise ValueError("'lobby' cannot be an id: that namespace is the server's")
        if not _ID.fullmatch(id):
            raise ValueError(f"{id!r} cannot be an id: use a-z, then up to 31 of a-z, 0-9 and _")
        if isinstance(seats, int) or not seats or not all(map(_is_table_size, seats)):
            raise ValueError(f"seats= lists how many can play, from 1 to {MOST_SEATS}: (2, 3, 4)")
        declarations.check_texts(title=title, about=about, rules=rules)
        declarations.check_bots(bots)
        self.id, self.title = id, title or id.replace("_", " ").title()
        self.about, self.rules = about, inspect.cleandoc(rules)
        self.seats, self.teams, self.choices = tuple(sorted(set(seats))), tuple(teams), choices
        self.default_seats, self.teams_from = default_seats or max(seats), teams_from
        self.public_options = frozenset((*Options.__struct_fields__, *public_options))

        self.state_type, self.options = state, declarations.options_type(state)
        self._check_options = check_options
        self.facts = declarations.fact_types(state)
        self.view_type = declarations.view_type(view)
        self.moves = declarations.move_types(self.view_type)
        if protocol is None:  # which may turn a listed move into another
            declarations.check_decide(decide, self.moves)

        self.decide, self._view, self.layout, self.terminal = decide, view, layout, terminal
        self.begin, self.leave, self.presence, self.time_up = begin, leave, presence, time_up
        self.bots = bots if "random" in bots else {"random": self.any_legal_move, **bots}
        self.slow_bots, self.own_refusals, self.sample = slow_bots, own_refusals, sample
        self.encoding, self.language = encoding, language
        # It only ever gets a position of its own type, from `read_position`.
        self._begin_at = cast(Callable[[S, Position, Begin, Chance], Facts[S]] | None, begin_at)
        self.position: type[Position] | None = begin_at and declarations.position_type(begin_at)
        self.protocol = protocol or MoveEvents(self.moves)
        self.namespace = self.protocol.namespace or f"/{id}"
        caller = sys._getframe(1)
        if caller.f_globals.get("__name__") == "typing":  # by way of Game[State, Move, View](...)
            caller = sys._getframe(2)
        self.source = (caller.f_code.co_filename, caller.f_lineno)
        self.modules = declarations.modules_of(
            *(state, self.options, self.view_type, *self.facts, *self.moves, *bots.values()),
            *(decide, view, begin, leave, layout, begin_at),
        )
        """Where its code is."""
        self._storable = frozenset(self.facts)
        self.read_fact: Callable[[bytes], Fact[S]] = msgspec.json.Decoder(
            reduce(or_, self.facts)
        ).decode

    def __repr__(self) -> str:
        return f"<Game {self.id}>"

    @property
    def defined_at(self) -> str:
        return "{}, line {}".format(*self.source)

    @property
    def best_bot(self) -> str:
        """The first that is better than `random`."""
        return next((name for name in self.bots if name != "random"), "random")

    def teams_for(self, players: int) -> tuple[str, ...]:
        return self.teams if players >= self.teams_from else self.teams[:1]

    def read_options(self, given: Mapping[str, object]) -> Options:
        try:
            options = msgspec.convert(given, self.options)
            self._check_options(options)
        except (msgspec.ValidationError, ValueError) as error:
            cause = explain(error)
            message = f"Options of {self.id}: {cause}."
            raise Refused("bad_request", message, "bad_option", {"detail": cause}) from None
        for name, choices in self.choices.items():
            if (chosen := getattr(options, name)) not in (None, *choices):
                offer = ", ".join(choices)
                raise Refused(
                    "bad_request",
                    f"No {name} {quoted(chosen)}; try {offer}.",
                    "bad_option",
                    {"detail": offer},
                )
        return options

    def read_position(self, given: Mapping[str, object]) -> Position:
        if self.position is None:
            raise Refused("bad_request", f"{self.title} cannot begin at a set position.")
        try:
            return msgspec.convert(given, self.position, str_keys=True)
        except msgspec.ValidationError as error:
            raise Refused("bad_request", f"Position of {self.id}: {explain(error)}.") from None

    def check_position(self, position: Position, options: Options, seats: int) -> None:
        """Begins a match that nobody plays, so that the rules can refuse before people come."""
        if (meant := position.seat_count()) not in (None, seats):
            raise Refused("bad_request", f"The position is for {meant} seats, not for {seats}.")
        state, teams = self.new_state(options, seats), self.teams_for(seats) or (None,)
        players = [Player(f"Player {n + 1}", team=teams[n % len(teams)]) for n in range(seats)]
        begin = Begin(players, pictures=["" for _ in position.stored_pictures()])
        self.play(state, NOBODY, BeginAt(position, begin), Chance(0))
        if state.winners is not None:
            raise Refused("bad_request", "At this position the match is already over.")

    def new_state(self, options: Options, seats: int) -> S:
        return self.state_type(options=options, seats=seats)

    def play(self, state: S, seat: Seat, action: Action, chance: Chance) -> list[Fact[S]]:
        """Changes `state`, and returns the facts that did."""
        return self.apply(state, self._rule_for(state, seat, action, chance))

    def apply(self, state: S, facts: Facts[S]) -> list[Fact[S]]:
        """Checks them as `facts_for` does, but saves a generator's cost on every fact."""
        if facts is None:
            raise GameBug(_NO_FACTS)
        applied: list[Fact[S]] = []
        for fact in facts:
            if type(fact) not in self._storable or len(applied) == MOST_FACTS:
                raise self._not_storable(fact)
            fact.apply(state)
            applied.append(fact)
        return applied

    def facts_for(self, state: S, seat: Seat, action: Action, chance: Chance) -> Facts[S]:
        """The caller applies each fact before it takes the next."""
        return self._only_storable(self._rule_for(state, seat, action, chance))

    def _only_storable(self, facts: Facts[S]) -> Facts[S]:
        """A journal with any other fact in it could not be read again."""
        if facts is None:
            raise GameBug(_NO_FACTS)
        size = 0
        for count, fact in enumerate(facts):
            try:
                if type(fact) not in self._storable or count == MOST_FACTS:
                    raise self._not_storable(fact)
                size += self._stored_size(fact)
                if size > MOST_FACT_BYTES:
                    raise GameBug(f"One move's facts have at most {MOST_FACT_BYTES} bytes.")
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
            self.read_fact(stored)
        except msgspec.DecodeError as error:
            raise GameBug(f"{name} cannot be read back: {error}") from None
        return len(stored)

    def _not_storable(self, yielded: object) -> GameBug:
        if type(yielded) in self._storable:
            return GameBug(f"The rules yielded over {MOST_FACTS} facts for one move.")
        return GameBug(self._why_not_storable(yielded))

    def _why_not_storable(self, yielded: object) -> str:
        if isinstance(yielded, Fact):
            name, tag = type(yielded).__name__, declarations.tag_of(type(yielded))
            for kind in self.facts:
                if declarations.tag_of(kind) == tag:
                    return f"The rules yielded {name}, but {kind.__name__} has taken its tag."
        wanted = f"Fact[{self.state_type.__name__}] declared before the Game"
        return f"The rules yielded a {type(yielded).__name__}, which is no {wanted}."

    def _rule_for(self, state: S, seat: Seat, action: Action, chance: Chance) -> Facts[S]:
        if isinstance(action, Move):
            if not self.own_refusals:
                self._check_listed(state, seat, action)
            return self.decide(state, seat, cast(M, action), chance)
        match action:
            case Begin():
                return self.begin(state, action, chance)
            case BeginAt(position, begin) if self._begin_at:
                return self._begin_at(state, position, begin, chance)
            case Leave() if self.leave:
                return self.leave(state, seat, chance)
            case Leave() | Presence() if self.presence:
                here = isinstance(action, Presence) and action.here
                return self.presence(state, seat, here, chance)
            case Language(language) if self.language:
                return self.language(state, seat, language, chance)
            case TimeUp() if self.time_up:
                return self.time_up(state, chance)
        raise TypeError(f"{self.title} has no rule for {type(action).__name__}.")

    def view(self, state: S, seat: Seat) -> V:
        """The seat's view, which lists only optional moves unless that seat is awaited."""
        view = self._view(state, seat)
        if not view.legal or (state.winners is None and seat in state.awaited()):
            return view
        offered = state.winners is None and seat in state.seats_with_optional_moves()
        optional = [move for move in view.legal if offered and isinstance(move, OptionalMove)]
        return msgspec.structs.replace(view, legal=optional)

    def table(self, state: S, view: V, names: Names) -> TableView | None:
        if self.layout is None:
            return None
        awaited = state.awaited() if state.winners is None else ()
        return table_view(self.layout(view, names), view.legal, state.seats, awaited)

    def _check_listed(self, state: S, seat: Seat, move: Move) -> None:
        if state.winners is not None:
            raise Refused("illegal_move", "The game is over.", "game_over")
        if seat not in state.awaited() and not isinstance(move, OptionalMove):
            raise Refused("not_your_turn", "It is not your turn.", "out_of_turn")
        if move not in self.view(state, seat).legal:
            raise Refused(
                "illegal_move",
                f"{quoted(str(move))} is not one of your moves.",
                "move_not_offered",
                {"move": shortened(move)},
            )

    def any_legal_move(self, view: V, chance: Chance, memory: Memory) -> M:
        return cast(M, chance.choice(view.legal))


AnyGame = Game[State, Move, View]
"""A game to code that knows none in particular, and hands each only its own states and moves."""
AnyBot = Bot[View, Move]


def any_game(game: Game[S, M, V]) -> AnyGame:
    return cast(AnyGame, game)
