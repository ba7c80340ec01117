"""A game: its rules, and a default for everything else."""

import inspect
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, cast, get_args

import msgspec

from gamenight import kit
from gamenight.adapters.actions import Action, BeginAt, Leave, TimeUp
from gamenight.adapters.messages import explain
from gamenight.adapters.move_events import MoveEvents
from gamenight.adapters.protocol import Protocol
from gamenight.engine import blanks, declarations
from gamenight.engine.content import ContentOption, content_options
from gamenight.engine.facts import NO_FACTS, FactChecker
from gamenight.engine.tables import TableView, plain_layout, table_view
from gamenight.engine.texts import SPECTATOR, Catalogue, Reader
from gamenight.kit.blanks import blanks_in
from gamenight.kit.content import ContentReader, Unusable
from gamenight.kit.encoding import Encoding
from gamenight.kit.errors import GameBug, Refused, quoted, shortened
from gamenight.kit.hiding import without
from gamenight.kit.layout import Colour, Layout, Names
from gamenight.kit.people import Absence, Begin, Change, Player, SeatAdded, Teamed, Teams
from gamenight.kit.phases import Pace
from gamenight.kit.rules import (
    NOBODY,
    Chance,
    Fact,
    Facts,
    M,
    Memory,
    Move,
    OptionalMove,
    Options,
    P,
    Position,
    S,
    Seat,
    State,
    Turn,
    V,
    View,
)

MOST_SEATS = 100
USUAL_SEATS = 6
LONGEST_COVER = 12
FILLINGS = 100
"""How often `random` tries to fill a move in so that the rules take it."""

Bot = Callable[[V, Chance, Memory], M]
"""Gives one of `view.legal`, with any blanks filled in."""

Sampler = Callable[[V, Sequence[object], Chance], S]
"""From a view and the events seen before it, a state that gives that view."""

_ID = re.compile(r"[a-z][a-z0-9_]{0,31}")


def _is_table_size(size: object) -> bool:
    return type(size) is int and 1 <= size <= MOST_SEATS


def seat_one_starts(state: State, begin: Begin, chance: Chance) -> Facts[State]:
    yield Turn(1)


def _new_members(seat: Seat, action: Action) -> dict[Seat, str]:
    match action:
        case Begin(players) | BeginAt(begin=Begin(players)):
            return {number: each.team or "" for number, each in enumerate(players, 1)}
        case Change("joined", player):
            return {seat: player.team or ""}
    return {}


def _after(first: Fact[S], facts: Facts[S]) -> Facts[S]:
    yield first
    yield from facts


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
        texts: Mapping[str, Mapping[str, str]] = {},
        colour: Colour | None = None,
        cover: str = "",
        seats: Sequence[int] = (2,),
        default_seats: int | None = None,
        teams: Teams | None = None,
        late_joins: bool = False,
        begin: Callable[[S, Begin, Chance], Facts[S]] = seat_one_starts,
        phase_over: Callable[[S, Chance], Facts[S]] | None = None,
        leave: Callable[[S, Seat, Chance], Facts[S]] | None = None,
        people: Callable[[S, Seat, Change, Chance], Facts[S]] | None = None,
        scores: Callable[[S], Mapping[Seat, float] | None] | None = None,
        layout: Callable[[V, Names], Layout] | None = plain_layout,
        big_screen: Callable[[V, Names], Layout] | None = None,
        public_options: Sequence[str] = (),
        choices: Mapping[str, Sequence[str]] = {},
        readers: Mapping[str, ContentReader] = {},
        check_options: Callable[[Options], None] = lambda options: None,
        bots: Mapping[str, "Bot[V, M] | kit.Search[V]"] = {},
        slow_bots: bool = False,
        own_refusals: bool = False,
        sample: Sampler[V, S] | None = None,
        encoding: Encoding[M, V] | None = None,
        begin_at: Callable[[S, P, Begin, Chance], Facts[S]] | None = None,
        protocol: Protocol[S, M, V] | None = None,
    ) -> None:
        """The kit's page in the docs describes each argument. Only `protocol` is not public: it
        is the adapter of a published protocol."""
        if id == "lobby":
            raise ValueError("'lobby' cannot be an id: that namespace is the server's")
        if not _ID.fullmatch(id):
            raise ValueError(f"{id!r} cannot be an id: use a-z, then up to 31 of a-z, 0-9 and _")
        if isinstance(seats, int) or not seats or not all(map(_is_table_size, seats)):
            raise ValueError(f"seats= lists how many can play, from 1 to {MOST_SEATS}: (2, 3, 4)")
        declarations.check_texts(title=title, about=about, rules=rules, cover=cover)
        # A search plays a game's rules, so this module can name it only through the kit.
        searches = declarations.searches_among(bots, kit.Search)
        if colour not in (None, *get_args(Colour)):
            raise ValueError(f"colour= is one of {', '.join(get_args(Colour))}")
        if len(cover) > LONGEST_COVER:
            raise ValueError("cover= is an emoji or two, or a few letters")
        if default_seats not in (None, *seats):
            raise ValueError("default_seats= must be one of seats=")
        if not isinstance(teams, Teams | None):
            raise TypeError('teams= takes Teams("Red", "Blue")')
        self.id, self.texts = id, Catalogue(texts)
        self.title = title or self.texts.text("title", None, id.replace("_", " ").title())
        self.about = about or self.texts.text("about", None, "")
        self.rules = inspect.cleandoc(rules or self.texts.text("rules", None, ""))
        self.colour, self.cover = colour, cover
        self.seats = tuple(sorted(set(seats)))
        usual = max((size for size in seats if size <= USUAL_SEATS), default=min(seats))
        self.default_seats, self.late_joins = default_seats or usual, late_joins
        self.teams = teams or Teams()
        self.choices = choices

        self.state_type, self.options = state, declarations.options_type(state)
        shared = Pace if issubclass(self.options, Pace) else Options
        self.public_options = frozenset((*shared.__struct_fields__, *public_options))
        self._check_options = check_options
        if unknown := {*public_options, *choices} - {*self.options.__struct_fields__}:
            raise ValueError(f"{self.options.__name__} has no option {min(unknown)}")
        self.content = content_options(self.options, readers)
        if public := {each.field_name for each in self.content.values()} & {*public_options}:
            raise ValueError(f"the option {min(public)} is Content, which is never public")
        self.facts = declarations.fact_types(state)
        self.view_type = declarations.view_type(view)
        self.moves = declarations.move_types(self.view_type)
        if protocol is None:  # which may turn a listed move into another
            declarations.check_decide(decide, self.moves)

        fillable = {kind: blanks.blanks_of(kind).values() for kind in self.moves}
        self._fillable = frozenset(kind for kind in self.moves if fillable[kind])
        self.has_pictures = any(b.kind == "picture" for each in fillable.values() for b in each)

        self.decide, self._view, self.begin, self.phase_over = decide, view, begin, phase_over
        self.leave, self.people, self._scores = leave, people, scores
        self.follows_people = bool(people or late_joins)
        """Its rules know who is there, so no bot has to take a leaver's seat."""
        self.layout, self.big_screen = layout, big_screen
        # A bot's pictures are read from the store, which the event loop must not wait for.
        self.slow_bots = slow_bots or self.has_pictures
        self.own_refusals, self.sample, self.encoding = own_refusals, sample, encoding
        self.bots = cast(Mapping[str, Bot[V, M]], bots)
        if "random" not in bots:
            self.bots = {"random": self.any_legal_move, **self.bots}
        self.declared_bots = tuple(self.bots)
        """Without the `search` that comes with a `sample`."""
        if sample and "search" not in bots:
            searches["search"] = kit.Search()
        if searches:
            self.bots = {**self.bots, **{name: it.bot_for(self) for name, it in searches.items()}}
        self.searches = frozenset(searches)
        """These bots think in a thread, whatever `slow_bots` says."""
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
            *(decide, view, begin, phase_over, leave, people, scores, layout, big_screen, begin_at),
            *(sample, *(each.evaluate for each in searches.values())),
            *(part for each in readers.values() for part in (each.read, each.played, each.write)),
        )
        """Where its code is."""
        self._checker = FactChecker(state, self.facts, self.texts, has_phases=bool(phase_over))
        self.read_fact, self.apply = self._checker.read, self._checker.apply

    def __repr__(self) -> str:
        return f"<Game {self.id}>"

    @property
    def defined_at(self) -> str:
        return "{}, line {}".format(*self.source)

    @property
    def best_bot(self) -> str:
        """The first that is better than `random`. `search` comes after the game's own."""
        return next((name for name in self.bots if name != "random"), "random")

    @property
    def is_timed(self) -> bool:
        """It has phases, whose clocks a match with no server can only imitate."""
        return self.phase_over is not None

    def stand_in_players(self, seats: int, bot: bool = True) -> list[Player]:
        """For a match that no room has seated."""
        teams, stem = self.teams.at(seats) or (None,), "Seat" if bot else "Player"
        return [
            Player(f"{stem} {seat}", bot=bot, team=teams[(seat - 1) % len(teams)], joined=seat)
            for seat in range(1, seats + 1)
        ]

    def read_options(self, given: Mapping[str, object]) -> Options:
        try:
            options = self.checked_options(given)
        except Unusable as error:
            raise error.refusal(f"Options of {self.id}") from None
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

    def checked_options(self, given: Mapping[str, object]) -> Options:
        """Raises `ValueError`. Content may be given as text, and None is its starter pack."""
        values = dict(given)
        for name, option in self.content.items():
            if (value := values.pop(name, None)) is not None:
                values[name] = option.chosen(value)
        options = msgspec.convert(values, self.options)
        self._check_options(options)
        for option, value in self._own_content(options):
            option.check_size(value)
        return options

    def stored_options(self, options: Options) -> dict[str, object]:
        """Each option's value, but for a starter pack, which is large and comes with the game."""
        own = {option.name for option, _ in self._own_content(options)}
        packs = [o for o in self.content.values() if o.starter_pack is not None]
        left_out = {option.name for option in packs} - own
        values = zip(
            options.__struct_encode_fields__, msgspec.structs.astuple(options), strict=True
        )
        return {name: msgspec.to_builtins(value) for name, value in values if name not in left_out}

    def content_counts(self, options: Options) -> dict[str, int]:
        """By option, how many entries a host has brought."""
        return {option.name: option.count(value) for option, value in self._own_content(options)}

    def _own_content(self, options: Options) -> list[tuple[ContentOption, object]]:
        values = ((option, getattr(options, option.field_name)) for option in self.content.values())
        return [(option, value) for option, value in values if option.is_own(value)]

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
        state, players = self.new_state(options, seats), self.stand_in_players(seats, bot=False)
        begin = Begin(players, pictures=["" for _ in position.stored_pictures()])
        self.play(state, NOBODY, BeginAt(position, begin), Chance(0))
        if state.winners is not None:
            raise Refused("bad_request", "At this position the match is already over.")

    def new_state(self, options: Options, seats: int) -> S:
        return self.state_type(options=options, seats=seats)

    def play(
        self, state: S, seat: Seat, action: Action, chance: Chance, listed: bool = False
    ) -> list[Fact[S]]:
        """Changes `state`, and returns the facts that did. Nothing is checked for being stored."""
        return self._checker.apply(self._rules(state, seat, action, chance, listed), state)

    def facts_for(self, state: S, seat: Seat, action: Action, chance: Chance) -> Facts[S]:
        """Facts that can be stored. The caller applies each before it takes the next."""
        return self._checker.storable(self._rules(state, seat, action, chance))

    def _rules(
        self, state: S, seat: Seat, action: Action, chance: Chance, listed: bool = False
    ) -> Facts[S]:
        if isinstance(action, Move):
            move = action if listed or self.own_refusals else self._offered(state, seat, action)
            facts = self.decide(state, seat, cast(M, move), chance)
        else:
            facts = self._rule_for(state, seat, action, chance)
        if facts is None:
            raise GameBug(NO_FACTS)
        if self.teams.names and (teams := _new_members(seat, action)):
            facts = _after(Teamed(teams), facts)
        return self._through_phases(state, facts, chance) if self.phase_over else facts

    def _rule_for(self, state: S, seat: Seat, action: Action, chance: Chance) -> Facts[S]:
        match action:
            case Begin():
                return self.begin(state, action, chance)
            case BeginAt(position, begin) if self._begin_at:
                return self._begin_at(state, position, begin, chance)
            case Leave() if self.leave:
                return self.leave(state, seat, chance)
            case Change():
                return self._tell_of(state, seat, action, chance)
            case TimeUp() if state.kit.phase:
                return self._end_phase(state, chance)
        raise TypeError(f"{self.title} has no rule for {type(action).__name__} now.")

    def _tell_of(self, state: S, seat: Seat, change: Change, chance: Chance) -> Facts[S]:
        if change.kind == "joined":
            yield SeatAdded()
        elif change.kind != "language":
            absence = None if change.kind == "back" else change.kind
            if absence != state.kit.absent.get(seat):
                yield Absence(seat, absence)
        if self.people:
            yield from self.people(state, seat, change, chance) or ()

    def _through_phases(self, state: S, facts: Facts[S], chance: Chance) -> Facts[S]:
        yield from facts
        while state.winners is None and (phase := state.kit.phase):
            if phase.awaited or not (phase.asked or phase.seconds == 0):
                return
            yield from self._end_phase(state, chance)

    def _end_phase(self, state: S, chance: Chance) -> Facts[S]:
        assert self.phase_over and state.kit.phase
        name, turns = state.kit.phase.name, state.turns
        yield from self.phase_over(state, chance) or ()
        if state.winners is None and state.turns == turns:
            raise GameBug(
                f"The phase {name!r} cannot end: phase_over yields no Phase, Turn or Ended for it."
            )

    def view(self, state: S, seat: Seat) -> V:
        """The seat's view, which lists only optional moves unless that seat is awaited."""
        view = self._view(state, seat)
        if state.kit.hidden:
            view = without(state.kit.hidden, view)
        if not view.legal or (state.winners is None and seat in state.awaited()):
            return view
        offered = state.winners is None and seat in state.seats_with_optional_moves()
        optional = [move for move in view.legal if offered and isinstance(move, OptionalMove)]
        return msgspec.structs.replace(view, legal=optional)

    def table(
        self, state: S, view: V, names: Names, reader: Reader = SPECTATOR
    ) -> TableView | None:
        layout = (self.big_screen if reader.big_screen else None) or self.layout
        if layout is None:
            return None
        return table_view(layout(view, names), view.legal, state, self.texts, reader, names)

    def scores(self, state: S) -> list[float] | None:
        """Seat 1's first."""
        scores = self._scores(state) if self._scores else None
        if scores is None:
            return None
        try:
            return msgspec.convert(
                [scores.get(n, 0) for n in state.every_seat()], list[int | float]
            )
        except (AttributeError, msgspec.ValidationError):
            raise GameBug("scores= must give a number for each seat: {1: 10, 2: 0}.") from None

    def has_blanks(self, listed: Move) -> bool:
        return type(listed) in self._fillable and bool(blanks_in(listed))

    def _offered(self, state: S, seat: Seat, move: Move) -> Move:
        """`move` as the rules get it, if it is listed or fills in one that is."""
        if state.winners is not None:
            raise Refused("illegal_move", "The game is over.", "game_over")
        if seat not in state.awaited() and not isinstance(move, OptionalMove):
            raise Refused("not_your_turn", "It is not your turn.", "out_of_turn")
        legal = self.view(state, seat).legal
        if move in legal and not self.has_blanks(move):
            return move
        if listed := next((each for each in legal if blanks.fills(move, each)), None):
            return blanks.checked(move, listed)
        raise Refused(
            "illegal_move",
            f"{quoted(str(move))} is not one of your moves.",
            "move_not_offered",
            {"move": shortened(move)},
        )

    def any_legal_move(self, view: V, chance: Chance, memory: Memory) -> M:
        """The bot `random`."""
        move = chance.choice(view.legal)
        return cast(M, blanks.filled_at_random(move, chance) if self.has_blanks(move) else move)

    def any_accepted_move(self, state: S, seat: Seat, chance: Chance) -> M:
        """The same, where the state is at hand: the rules may refuse much that fits a blank."""
        view = self.view(state, seat)
        for _ in range(FILLINGS):
            move = self.any_legal_move(view, chance, {})
            if move in view.legal or self.accepts(state, seat, move):
                break
        return move

    def accepts(self, state: S, seat: Seat, move: Move) -> bool:
        """Rules refuse before their first fact, so asking for that one changes nothing."""
        if blanks.png_in(move) is not None:
            move = blanks.with_stored_picture(move, "picture")
        try:
            next(iter(self._rules(state, seat, move, Chance(0))), None)
        except Refused:
            return False
        return True


AnyGame = Game[State, Move, View]
"""A game to code that knows none in particular, and hands each only its own states and moves."""
AnyBot = Bot[View, Move]


def any_game(game: Game[S, M, V]) -> AnyGame:
    return cast(AnyGame, game)
