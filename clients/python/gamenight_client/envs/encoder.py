"""A game's `Encoding`, checked, and as the arrays and spaces that learning libraries take."""

import operator
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gamenight.engine.game import AnyGame
from gamenight.kit import Encoding, Move, View
from gamenight.kit.rules import OptionalMove
from gamenight_client.envs.board import board_encoding
from gamenight_client.errors import GameNightError

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]
Choices = dict[int, Move | None]
"""The legal actions, each with its move. None lets an optional move go by."""
AnyEncoding = Encoding[Any, Any]


class Encoder:
    def __init__(self, game: AnyGame, encoding: AnyEncoding | None, opening: View) -> None:
        self._title = game.title
        self._encoding = encoding or game.encoding or board_encoding(game, opening)
        if not isinstance(self._encoding, Encoding):
            raise TypeError(f"encoding= takes a gamenight.kit.Encoding, not {encoding!r:.80}.")
        self._wait = self._encoding.actions
        self.actions = self._wait + any(issubclass(kind, OptionalMove) for kind in game.moves)
        self._shape = (len(self._encoding.observe(opening)),)
        if not self.observation_space().contains(self.observation(opening)):
            raise self._broken("observes numbers that are not from 0 to 1")
        self.choices(opening)

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, self._shape, np.float32)

    def observation(self, view: View) -> Observation:
        numbers = np.array(self._encoding.observe(view), np.float32)
        if numbers.shape != self._shape:
            raise self._broken(f"observes the shape {numbers.shape} in place of {self._shape}")
        return numbers

    def choices(self, view: View) -> Choices:
        choices: Choices = {}
        action, must_move = self._encoding.action, False
        for move in view.legal:
            number = action(view, move)
            must_move = must_move or not isinstance(move, OptionalMove)
            if not 0 <= number < self._wait:
                raise self._broken(f"numbers {move!r} {number}, not from 0 to {self._wait - 1}")
            choices.setdefault(number, move)
        if choices and not must_move:
            choices[self._wait] = None
        return choices

    def mask(self, choices: Choices) -> Mask:
        mask = bytearray(self.actions)  # quicker to fill than an array
        for number in choices:
            mask[number] = 1
        return np.frombuffer(mask, np.int8)

    def number(self, action: Any) -> int:
        """Libraries give an action as an int, or as NumPy's or a tensor's kind of one."""
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < self.actions:
            last = self.actions - 1
            raise ValueError(f"An action is a whole number from 0 to {last}, not {action!r:.80}.")
        return number

    def _broken(self, what: str) -> GameNightError:
        return GameNightError(f"The encoding of {self._title} {what}.")
