"""A match as learning sees it: one seat acts at a time, and the end brings rewards."""

from collections.abc import Mapping
from typing import Any

from gamenight.kit import NOBODY, Game, Move, Seat, View
from gamenight.kit.errors import GameBug
from gamenight_client import sim
from gamenight_client.ends import MatchEnd
from gamenight_client.envs.encoder import AnyEncoding, Choices, Encoder, Mask, Observation
from gamenight_client.errors import GameNightError
from gamenight_client.games import GameName, game_named

MAX_MOVES = 5_000
GameOrName = GameName | Game[Any, Any, Any]


class Episode:
    def __init__(self, simulation: sim.Simulation, encoder: Encoder, max_moves: int) -> None:
        self.simulation, self._encoder, self._max_moves = simulation, encoder, max_moves
        self.terminated = self.truncated = self.over = False
        self._moves = 0
        self._offender = NOBODY
        self._waited: set[Seat] = set()
        self.seat: Seat = 1
        """Who acts next, or acted last."""
        self._go_on()

    def observe(self, seat: Seat) -> tuple[Observation, Mask]:
        view = self.view if seat == self.seat else self.simulation.view(seat)
        return self._encoder.observation(view), self.mask(seat)

    def mask(self, seat: Seat) -> Mask:
        return self._encoder.mask(self._choices() if seat == self.seat and not self.over else {})

    def act(self, action: Any) -> None:
        """An action outside the mask loses the episode."""
        number, choices = self._encoder.number(action), self._choices()
        if number not in choices:
            self._offender, self.terminated, self.over = self.seat, True, True
        elif (move := choices[number]) is None:
            self.wait()
        else:
            self.play(move)

    def play(self, move: Move) -> None:
        self.simulation.play(self.seat, move)
        self._moves += 1
        self._waited.clear()
        self._go_on()

    def wait(self) -> None:
        """Lets the seat's optional moves go by."""
        self._waited.add(self.seat)
        self._go_on()

    def reward(self, seat: Seat) -> float:
        if self._offender:
            return -1.0 if seat == self._offender else 0.0
        if winners := self.simulation.winners:
            return 1.0 if seat in winners else -1.0
        return 0.0

    def end_for(self, seat: Seat) -> MatchEnd:
        """Also of an episode that is cut short."""
        winners, scores = self.simulation.winners, self.simulation.scores
        if self._offender:
            seats = self.simulation._match.state.every_seat()
            return MatchEnd(seat, [n for n in seats if n != self._offender], scores, "forfeit")
        return MatchEnd(seat, winners or [], scores, "ended" if winners is None else None)

    def info(self, seat: Seat) -> dict[str, Any]:
        return {"illegal_action": True} if seat == self._offender else {}

    def _go_on(self) -> None:
        match = self.simulation._match  # for whose go it is; no observation is made from it
        state = match.state
        if state.winners is not None:
            self.terminated = self.over = True
        elif self._moves >= self._max_moves * (1 + state.hands_played_out()):
            self.truncated = self.over = True
        else:
            try:
                self.seat = match.next_seat(self._waited)
            except GameBug as bug:
                raise GameNightError(str(bug)) from None
        self.view: View = self.simulation.view(self.seat)
        self._known_choices: Choices | None = None

    def _choices(self) -> Choices:
        if self._known_choices is None:
            self._known_choices = self._encoder.choices(self.view)
        return self._known_choices


class Episodes:
    """Starts the episodes of one environment. Whatever is wrong with its terms is raised here."""

    def __init__(
        self,
        game: GameOrName,
        seats: int,
        options: Mapping[str, Any] | None,
        encoding: AnyEncoding | None,
        max_moves: int = MAX_MOVES,
    ) -> None:
        if not isinstance(max_moves, int) or max_moves < 1:
            raise ValueError(f"max_moves= is a whole number from 1, not {max_moves!r:.80}.")
        self.game, self.seats = game if isinstance(game, Game) else game_named(game), seats
        if self.game.is_timed:
            raise GameNightError(
                f"{self.game.title} has no environment, since it is played against its own clock."
            )
        opening = sim.new_game(self.game, seats, options, seed=0).view(1)
        self.encoder = Encoder(self.game, encoding, opening)
        self._options, self._max_moves = dict(options or {}), max_moves
        self._current: Episode | None = None

    def start(self, seed: int) -> Episode:
        simulation = sim.Simulation.new_game(self.game, self.seats, self._options, seed)
        self._current = Episode(simulation, self.encoder, self._max_moves)
        return self._current

    @property
    def current(self) -> Episode:
        if self._current is None:
            raise RuntimeError("There is no episode yet: call reset().")
        return self._current
