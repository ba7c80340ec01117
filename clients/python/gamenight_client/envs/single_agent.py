"""The Gymnasium environment: one seat learns, and bots have the others."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from gamenight.kit import Seat
from gamenight_client.bots import close_bot
from gamenight_client.envs.encoder import AnyEncoding, Observation
from gamenight_client.envs.episodes import MAX_MOVES, Episodes, GameOrName
from gamenight_client.envs.opponents import BotName, Opponent, load_opponents
from gamenight_client.envs.text import RENDER_MODES, check_render_mode, render
from gamenight_client.errors import GameNightError

MOST_DEALS = 100


def gym_env(
    game: GameOrName,
    opponent: BotName | Sequence[BotName] = "random",
    seats: int = 2,
    options: Mapping[str, Any] | None = None,
    *,
    seat: Seat | None = None,
    encoding: AnyEncoding | None = None,
    max_moves: int = MAX_MOVES,
    render_mode: str | None = None,
) -> "SeatEnv":
    """A Gymnasium environment against one bot in all other seats, or a list with one for each.

    Without `seat`, the learner gets a random one in each episode.
    """
    episodes = Episodes(game, seats, options, encoding, max_moves)
    return SeatEnv(episodes, opponent, seat, render_mode)


class SeatEnv(gymnasium.Env[Observation, Any]):
    # Gymnasium asks for a frame rate even for text.
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        episodes: Episodes,
        opponent: BotName | Sequence[BotName],
        seat: Seat | None,
        render_mode: str | None,
    ) -> None:
        if seat is not None and seat not in range(1, episodes.seats + 1):
            raise ValueError(f"seat= is from 1 to {episodes.seats}, not {seat!r:.80}.")
        self._episodes, self._fixed_seat = episodes, seat
        self._bots = load_opponents(episodes.game, opponent, episodes.seats - 1)
        self._opponents: dict[Seat, Opponent] = {}
        self.render_mode = check_render_mode(render_mode)
        self.observation_space = episodes.encoder.observation_space()
        self.action_space = gymnasium.spaces.Discrete(episodes.encoder.actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` is Gymnasium's, and is not used."""
        super().reset(seed=seed)
        self._dismiss_opponents()
        chance = random.Random(int(self.np_random.integers(2**63)))
        seats = self._episodes.seats
        # Gymnasium has no way to say that an episode ended before its first step.
        for _ in range(MOST_DEALS):
            episode = self._episodes.start(chance.getrandbits(64))
            self._seat = self._fixed_seat or chance.randint(1, seats)
            self._opponents = {
                (self._seat + place) % seats + 1: Opponent(bot, chance)
                for place, bot in enumerate(self._bots)
            }
            self._let_opponents_move()
            if not episode.over:
                return self._observe()
        raise GameNightError(f"{MOST_DEALS} matches in a row ended before the learner's turn.")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._episodes.current
        if episode.over:
            raise RuntimeError("The episode is over: call reset().")
        episode.act(action)
        self._let_opponents_move()
        observation, info = self._observe()
        return observation, episode.reward(self._seat), episode.terminated, episode.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that Stable Baselines3's MaskablePPO looks for."""
        return self._episodes.current.mask(self._seat).astype(np.bool_)

    def render(self) -> Any:
        """The table as the learner sees it."""
        return render(self._episodes, self._seat) if self.render_mode else None

    def close(self) -> None:
        """Ends the processes of `cmd:` opponents."""
        for bot in self._bots:
            close_bot(bot)

    def _let_opponents_move(self) -> None:
        episode = self._episodes.current
        while not episode.over and episode.seat != self._seat:
            self._opponents[episode.seat].move(episode)
        if episode.over:
            self._dismiss_opponents()

    def _dismiss_opponents(self) -> None:
        while self._opponents:
            self._opponents.popitem()[1].finish(self._episodes.current)

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        episode = self._episodes.current
        observation, mask = episode.observe(self._seat)
        return observation, {"action_mask": mask, "seat": self._seat, **episode.info(self._seat)}
