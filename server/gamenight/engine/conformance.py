"""The test that every game must pass, for its author's own test suite."""

import pickle
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from typing import Generic

import msgspec
from msgspec.json import decode, encode
from msgspec.structs import replace

from gamenight.adapters.actions import Action, Leave, TimeUp
from gamenight.adapters.messages import Catalog
from gamenight.adapters.move_events import MoveEvents
from gamenight.adapters.protocol import RoomInfo
from gamenight.engine import blanks, clock
from gamenight.engine.blame import authors_line
from gamenight.engine.declarations import KITS_OWN
from gamenight.engine.game import FILLINGS, Game, Sampler
from gamenight.engine.match import Match
from gamenight.engine.tables import TableView
from gamenight.engine.texts import Reader
from gamenight.kit.errors import GameBug, Refused
from gamenight.kit.people import Begin, Change
from gamenight.kit.rules import (
    NOBODY,
    Chance,
    Fact,
    M,
    Memory,
    Move,
    Options,
    S,
    Seat,
    Stopped,
    Turn,
    V,
)

__tracebackhide__ = True  # pytest then shows the author's frames, not these

ROOM = "10000000"
SLOW_BOT_MOVES = 3
"""How often in a match a slow bot is asked."""
MOST_SIZES = 10
"""Of a game with more table sizes, the smallest and a few larger ones are played."""
MOST_VIEWERS = 12
"""At a larger table, so many seats are looked at after each move."""
STEPS_BETWEEN_ENDS = 7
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
    - views survive JSON, and their tables can be drawn, also if the host ends the match;
    - every phase can end, every blank can be filled, and every language has every text;
    - a secret phase shows in no view but those of the seats that act in it;
    - bots choose listed moves;
    - a sample gives the view that it was made from, and can be played.
    """
    if matches < 1:
        raise ValueError("matches= must be at least 1")
    chosen = game.checked_options(options)
    _check_languages(game)
    for seats in _sizes_to_play(game.seats):
        movers: set[Seat] = set()
        joined = False
        for seed in range(matches if seats <= MOST_VIEWERS else min(matches, 2)):
            trial = _Trial(game, chosen, seats, seed)
            trial.play(most_moves * -(-seats // MOST_VIEWERS))
            trial.play_again()
            movers |= trial.movers
            joined |= trial.state.seats > seats
        if joined and max(movers) <= seats:
            raise NotConforming(
                f"{game.id}, {seats} seats: whoever joins late never gets to move; "
                "put them into the next `Phase`, or leave `late_joins` out"
            )
        if seats > 1 and len(movers) == 1:
            raise NotConforming(
                f"{game.id}, {seats} seats: only seat {movers.pop()} ever moves; yield `Turn`"
            )


def _sizes_to_play(sizes: Sequence[int]) -> Sequence[int]:
    return sizes if len(sizes) <= MOST_SIZES else [*sizes[:4], sizes[len(sizes) // 3], sizes[-1]]


def _check_languages(game: Game[S, M, V]) -> None:
    keys = {key for messages in game.texts.messages.values() for key in messages}
    for language, messages in game.texts.messages.items():
        if missing := keys - messages.keys():
            raise NotConforming(f"{game.id}: the text {min(missing)!r} is missing in {language}")


class _Step(msgspec.Struct, Generic[S]):
    """`stored` holds each of `facts` as it was when the rules yielded it."""

    name: str
    seat: Seat
    action: Action
    elapsed: float
    facts: list[Fact[S]] = []
    stored: list[bytes] = []


class _Trial(Match[S, M, V]):
    """One match. Its players choose at random, ask the game's bots, or leave.

    `state` is as a running server has it. `_folded` sees only the stored facts, as a
    restarted server does.
    """

    def __init__(self, game: Game[S, M, V], options: Options, seats: int, seed: int) -> None:
        self.movers: set[Seat] = set()
        self.game, self._options, self._seed, self._first_seats = game, options, seed, seats
        self._players = dict(enumerate(game.stand_in_players(seats, bot=False), 1))
        self._luck = Chance(f"players {seed}")
        self._global_random = random.getstate()
        self._steps: list[_Step[S]] = []
        self._place = "at the start"
        self._memories: dict[Seat, Memory] = {}
        self._away: set[Seat] = set()
        self._offered: dict[bytes, Move] = {}
        self._bot_moves = 0
        self._events = Catalog(game.protocol.incoming)
        with self._blaming("the state cannot be made"):
            live, self._folded = (game.new_state(options, seats) for _ in range(2))
        super().__init__(game, live, Chance(seed))
        if name := _first_difference(self.state, self._folded):
            raise self._failure(
                f"two new states differ in `{name}`; a default must be plain data, "
                "and what is random belongs in `begin`"
            )

    def play(self, most_moves: int) -> None:
        with self._blaming("the rules fail"):
            self.begin(list(self._players.values()))
            while self.state.winners is None:
                if len(self._steps) > most_moves:
                    raise self._endless(most_moves)
                if len(self._steps) % STEPS_BETWEEN_ENDS == 1:
                    self._check_host_can_end()
                self.act(*self._choose())
        if not set(self.state.winners) <= set(self._players):
            raise self._failure(f"the winners {self.state.winners} are not all seats")
        for step in self._steps:
            self._check_unchanged(step)

    def _check_host_can_end(self) -> None:
        live, self.state = self.state, _copier(self.state)()
        self._place = f"ended by the host, with no winners, after {self._steps[-1].name}"
        Stopped([]).apply(self.state)
        for viewer in (NOBODY, 1):
            self._check_view(viewer)
        with self._blaming("the scores fail"):
            self.game.scores(self.state)
        self.state = live

    def play_again(self) -> None:
        state, chance = self.game.new_state(self._options, self._first_seats), Chance(self._seed)
        for step in self._steps:
            self._place = f"at {step.name}"
            with (
                self._blaming("the same seed gave another match"),
                clock.after(step.elapsed, state),
            ):
                again = encode(self.game.play(state, step.seat, step.action, chance)).decode()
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
        game, luck = self.game, self._luck
        self._place = f"after {self._steps[-1].name}"
        with self._blaming("`awaited` fails"):
            awaited = list(self.awaited())
        if self.state.kit.phase and luck.random() < 0.3 / max(6, len(awaited)):
            return NOBODY, TimeUp()
        if not awaited:
            raise self._failure("the match is not over, yet no seat is awaited")
        present = [seat for seat in self._players if seat not in self.gone]
        for seat in awaited:
            if seat not in present:
                why = "has left" if seat in self.gone else "does not exist"
                raise self._failure(f"the match waits for seat {seat!r}, which {why}")
        # Every other match is played out with just its first players.
        if self._seed % 2 and len(self._steps) == 1 and self._has_room():
            return self._latecomer()
        if self._seed % 2 and luck.random() < 0.05 and (accident := self._accident(present)):
            return accident

        self.movers.update(awaited)
        new_copy = _copier(self.state)
        may_move = list(dict.fromkeys([*awaited, *self.state.seats_with_optional_moves()]))
        seat = luck.choice(may_move)
        for each in may_move if len(may_move) <= MOST_VIEWERS else [seat]:
            self._try_listed_moves(each, new_copy)
        if game.own_refusals:
            self._try_any_move(luck.choice(present), new_copy())
        view = game.view(self.state, seat)
        if game.sample:
            self._check_sample(game.sample, seat)
        move = luck.choice(view.legal)
        are_slow = game.slow_bots or not game.searches.isdisjoint(game.declared_bots)
        if luck.random() < 0.5 and not (are_slow and self._bot_moves >= SLOW_BOT_MOVES):
            move = self._ask_bot(seat, view)
        elif game.has_blanks(move):
            move = game.any_accepted_move(self.state, seat, luck)
            move = move if game.accepts(self.state, seat, move) else self._ask_bot(seat, view)
        return seat, move if blanks.png_in(move) is None else self.judged(move)

    def _accident(self, present: list[Seat]) -> tuple[Seat, Action] | None:
        """Somebody leaves, comes late, goes away or is back, where the rules hear of that."""
        game, seat = self.game, self._luck.choice(present)
        kinds = ["left"] * bool(game.leave or (game.follows_people and len(present) > 1))
        kinds += ["back" if seat in self._away else "away", "language"] * game.follows_people
        kinds += ["joined"] * self._has_room()
        match self._luck.choice(kinds) if kinds else None:
            case "left":
                self.gone |= {seat}
                return seat, Leave() if game.leave else Change("left", self._players[seat])
            case "joined":
                return self._latecomer()
            case "language":
                return seat, Change("language", replace(self._players[seat], language="de"))
            case "away" | "back" as kind:
                self._away ^= {seat}
                return seat, Change("away" if kind == "away" else "back", self._players[seat])
        return None

    def _has_room(self) -> bool:
        return self.game.late_joins and len(self._players) + 1 in self.game.seats

    def _latecomer(self) -> tuple[Seat, Action]:
        seat = len(self._players) + 1
        self._players[seat] = self.game.stand_in_players(seat, bot=False)[-1]
        return seat, Change("joined", self._players[seat])

    def _try_listed_moves(self, seat: Seat, new_copy: Callable[[], S]) -> None:
        legal = self.game.view(self.state, seat).legal
        if not legal:
            undealt = len(self._steps) == 1 and all(
                isinstance(fact, Turn) for fact in self._steps[0].facts
            )
            hint = "; if it has to be dealt something first, pass `begin=`" * undealt
            raise self._failure(f"seat {seat} is awaited, but its view lists no move{hint}")
        for move in legal:
            if self.game.has_blanks(move):
                self._check_fillable(seat, move, legal)
                continue
            self._offered[encode(move)] = move
            offer = f"seat {seat} is offered {move!r:.80}, which"
            facts, refusal = self._try(new_copy(), seat, move, offer)
            if refusal:
                raise self._failure(f"{offer} is refused: {refusal}") from refusal
            if not facts:
                raise self._failure(f"{offer} yields no fact")
            self._check_no_global_random(offer)

    def _check_fillable(self, seat: Seat, listed: Move, legal: Sequence[Move]) -> None:
        """Beside other moves it may be out of reach, as a higher bid is at the top."""
        game = self.game
        what = f"seat {seat} is offered {repr(listed).replace('UNSET', 'BLANK'):.80}, which"
        with self._blaming(f"{what} fails when it is filled in"):
            for _ in range(FILLINGS if len(legal) == 1 else 1):
                move = blanks.filled_at_random(listed, self._luck)
                if game.accepts(self.state, seat, move):
                    self._offered[encode(listed)] = move
                    return
            view = self.bots_view(seat)
            others = (game.bots[name](view, self._luck, {}) for name in game.declared_bots)
            if len(legal) == 1 and not any(game.accepts(self.state, seat, m) for m in others):
                raise self._failure(
                    f"{what} nobody can fill: the rules refuse all that chance and the bots try; "
                    "if only a few answers will do, add a bot that gives one"
                )

    def _try_any_move(self, seat: Seat, state: S) -> None:
        """One that somebody was offered at some time, and so is likely to be refused now."""
        if not self._offered:
            return
        move = self._luck.choice(list(self._offered.values()))
        self._try(state, seat, move, f"seat {seat} sends {move!r:.80}, which")

    def _try(
        self, state: S, seat: Seat, move: Move, what: str
    ) -> tuple[list[Fact[S]], Refused | None]:
        facts, refusal = [], None
        with self._blaming(f"{what} fails"):
            try:
                for fact in self.game.facts_for(state, seat, _as_stored(move), self._luck):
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
        game, what = self.game, f"the sample of seat {seat}'s view"
        view = game.view(self.state, seat)
        with self._blaming(f"{what} fails"):
            state = sample(deepcopy(view), (), Chance(len(self._steps)))
            shown = game.view(state, seat)
        self._check_no_global_random("the sample")
        if name := _first_difference(view, shown):
            raise self._failure(
                f"{what} shows `{name}` as {getattr(shown, name)!r:.200}, "
                f"not {getattr(view, name)!r:.200}"
            )
        move = blanks.filled_at_random(view.legal[0], self._luck)
        _, refusal = self._try(state, seat, move, f"{what} is played on, which")
        if refusal and move == view.legal[0]:
            raise self._failure(f"{what} refuses a listed move: {refusal}") from refusal

    def _ask_bot(self, seat: Seat, view: V) -> Move:
        game, legal = self.game, list(view.legal)
        name = self._luck.choice(game.declared_bots)
        self._bot_moves += 1
        with self._blaming(f"the bot {name} fails"):
            if game.bots[name] == game.any_legal_move and len(game.declared_bots) > 1:
                name = game.best_bot if any(map(game.has_blanks, legal)) else name
            if game.bots[name] == game.any_legal_move:
                return game.any_accepted_move(self.state, seat, self._luck)
            # Uncopied unless it has pictures, so that a change to the state shows.
            view = self.for_a_bot(view) if self.pictures else view
            move = game.bots[name](view, self._luck, self._memories.setdefault(seat, {}))
        self._check_no_global_random(f"the bot {name}")
        self._compare_states(f"the bot {name} has changed the state through its view")
        fills_in = isinstance(move, Move) and any(blanks.fills(move, each) for each in legal)
        # Where `decide` refuses for itself, a bot may send any move of a listed kind.
        if not (
            move in legal or fills_in or (game.own_refusals and type(move) in map(type, legal))
        ):
            raise self._failure(f"the bot {name} chose {move!r:.80}, which is not in `legal`")
        return move

    # A move, and after it

    def run(self, seat: Seat, action: Action, listed: bool) -> None:
        if isinstance(action, Move) and self.state.kit.phase:  # never 0, so that a use of it shows
            self.state.kit = replace(self.state.kit, elapsed=self.state.elapsed + 0.5)
        name = _describe(len(self._steps), seat, action)
        step: _Step[S] = _Step(name, seat, action, self.state.elapsed)
        turns, unseen = self.state.turns, self._outside_a_secret()
        self._steps.append(step)
        self._place = f"at {step.name}"
        with self._blaming("the rules fail"):
            for fact in self.game.facts_for(self.state, seat, action, self.chance):
                step.stored.append(encode(fact))
                step.facts.append(fact)
                fact.apply(self.state)
        self.state.kit = replace(self.state.kit, elapsed=0.0)
        self._check_no_global_random("a rule")
        self._check_unchanged(step)
        for fact, stored in zip(step.facts, step.stored, strict=True):
            with self._blaming(f"{fact!r:.80} fails when the facts are folded"):
                self.game.read_fact(stored).apply(self._folded)
        self._compare_states("change the state only in a fact's `apply`, from the fact's fields")

        for viewer in self._viewers():
            self._check_view(viewer)
        with self._blaming("the scores fail"):
            self.game.scores(self.state)
        if isinstance(action, Move) and turns == self.state.turns and self.state.winners is None:
            self._check_secret(unseen, f"seat {seat} has moved")
        self._check_awaited_are_secret()
        self._check_no_global_random("the view or the layout")
        self._compare_states("the view or the layout has changed the state")

    def _viewers(self) -> list[Seat]:
        seats = list(self._players)
        return [NOBODY, *seats[: MOST_VIEWERS - 1], *seats[MOST_VIEWERS - 1 :][-1:]]

    def _outside_a_secret(self) -> dict[Seat, V]:
        """The views of those who do not act in the present phase, if that is secret."""
        phase = self.state.kit.phase
        if not (phase and phase.secret) or self.state.winners is not None:
            return {}
        outsiders = (seat for seat in self._viewers() if seat not in phase.asked)
        return {seat: deepcopy(self.game.view(self.state, seat)) for seat in outsiders}

    def _check_secret(self, before: Mapping[Seat, V], secret: str) -> None:
        for seat, view in before.items():
            if name := _first_difference(view, self.game.view(self.state, seat)):
                raise self._failure(
                    f"the phase {self.state.phase!r} is secret, "
                    f"yet `{name}` in {_whose(seat)} view shows that {secret}"
                )

    def _check_awaited_are_secret(self) -> None:
        kit, views = self.state.kit, self._outside_a_secret()
        if views and kit.phase:
            self.state.kit = replace(kit, phase=replace(kit.phase, awaited=()))
            with self._blaming("a view fails once nobody is awaited"):
                self._check_secret(views, f"seats {list(kit.phase.awaited)} are awaited")
            self.state.kit = kit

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
        if name := _first_difference(self.state, self._folded):
            live, folded = getattr(self.state, name), getattr(self._folded, name)
            raise self._failure(
                f"`{name}` is {live!r:.200}, but folding the facts gives {folded!r:.200}; {advice}"
            )

    def _check_view(self, seat: Seat) -> None:
        game, whose = self.game, _whose(seat)
        with self._blaming(f"{whose} view fails"):
            view = game.view(self.state, seat)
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
            names = {number: player.name for number, player in self._players.items()}
            languages = list(game.texts.messages) or [""]
            language = languages[len(self._steps) % len(languages)]
            for big_screen in {False, bool(game.big_screen) and not seat}:
                table = game.table(self.state, view, names, Reader(seat, language, big_screen))
                decode(encode(table), type=TableView | None)
        if table and len(languages) > 1:
            self._check_buttons_are_translated(table, view)
        if isinstance(game.protocol, MoveEvents):
            self._check_events(seat, view)

    def _check_buttons_are_translated(self, table: TableView, view: V) -> None:
        buttons = [(each.label, each.move) for each in table.buttons]
        buttons += [(each.ask.button, each.ask.move) for each in table.areas if each.ask]
        for label, number in buttons:
            move = view.legal[number]
            key = f"move.{move.__struct_config__.tag}"
            if label == Move.__str__(move) and key not in self.game.texts:
                raise self._failure(f"a button says {label!r} in every language; add {key!r}")

    def _check_events(self, seat: Seat, view: V) -> None:
        protocol, info = self.game.protocol, RoomInfo(ROOM, {}, self.state, {})
        for move in view.legal:
            with self._blaming(f"{move!r:.80} cannot be sent as an event"):
                filled = blanks.filled_at_random(move, Chance(0))
                event = protocol.spell(filled, view, ROOM, seat)  # type: ignore[arg-type]
                codec = msgspec.json if blanks.png_in(move) is None else msgspec.msgpack
                protocol.interpret(
                    self._events.parse(codec.decode(codec.encode(event))), info, seat
                )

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
            raise self._failure(f"{what}: {cause}{authors_line(error, KITS_OWN)}") from error

    def _failure(self, cause: str) -> NotConforming:
        seats = f"{self._first_seats} seat{'s' * (self._first_seats > 1)}"
        return NotConforming(f"{self.game.id}, {seats}, seed {self._seed}, {self._place}: {cause}")


def _whose(seat: Seat) -> str:
    return f"seat {seat}'s" if seat else "a spectator's (seat 0)"


def _describe(number: int, seat: Seat, action: Action) -> str:
    if isinstance(action, Begin):
        return "the start"
    return f"move {number}, {action!r:.80}" + (f" by seat {seat}" if seat else "")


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
    return move if blanks.png_in(move) is None else blanks.with_stored_picture(move, "picture")
