"""Both sides of a Python bot's pipes. It answers as a `cmd:` bot does, with two additions: it says
when it has loaded, and it is told when a game begins.

As a program, this is the supervisor of a tournament's bots. It imports the SDK and the game once.
"""

import inspect
import os
import random
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import msgspec

from gamenight.engine.game import AnyBot, AnyGame
from gamenight.kit.rules import Memory, View
from gamenight_client.arena.blame import authors_traceback
from gamenight_client.bots import is_on_offer, load_bot, tell_end, wait_for_move
from gamenight_client.ends import ListeningBot, MatchEnd
from gamenight_client.errors import BotFailed
from gamenight_client.games import game_named
from gamenight_client.programs.commands import command_of
from gamenight_client.programs.process import WANT_END, BotProcess, Breakdown, Launcher
from gamenight_client.programs.program import (
    WARM_UP_SECONDS,
    EndLine,
    ErrorLine,
    Limits,
    Program,
    ProgramFailed,
    error_in,
)

LONGEST_REASON = 2000


class Request(msgspec.Struct, array_like=True):
    view: msgspec.Raw
    seed: int | None
    """For the bot's own choices. Only a game's first request has one."""


def launcher(game: str, specs: Sequence[str]) -> Launcher:
    """For Python bots as well as commands."""
    return Launcher(specs, (__name__, game))


class PythonProgram(Program):
    _if_never_heard = ""  # the reading and flushing are ours

    def __init__(
        self, name: str, start: Callable[[], BotProcess], limits: Limits, is_built_in: bool
    ) -> None:
        super().__init__(name, start, limits)
        self.seed: int | None = None
        """Goes with the next view."""
        self._is_built_in = is_built_in

    def _line_for(self, view: View) -> bytes:
        return msgspec.json.encode(Request(msgspec.Raw(super()._line_for(view)), self.seed))

    def _spare_seconds(self) -> float:
        """The game's own bots load what they need when they first need it."""
        return WARM_UP_SECONDS * self._is_built_in

    def _load(self, process: BotProcess, first_line: bytes) -> None:
        seconds = self._limits.load_seconds
        try:
            line = process.receive(seconds)
        except TimeoutError:
            raise Breakdown(f"It had not loaded after {seconds:g} s.") from None
        if line:
            raise Breakdown(error_in(line) or "It wrote to the tournament's own pipe.")
        self._has_loaded = True
        process.send(first_line)

    def _unreadable(self, reason: str) -> Exception:
        """Such as a move with a value of the wrong type. The pipes are in step all the same."""
        return ProgramFailed(self._name, reason)


def _serve(game: AnyGame, spec: str) -> None:
    sys.argv = [spec]
    # Out of the bot's way: its stdin is empty, and what it prints goes to stderr.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def say(line: bytes) -> None:
        answers.write(line + b"\n")
        answers.flush()

    random.seed(0)
    try:
        bot = load_bot(game, spec)
    except BotFailed as reason:
        say(_failure(str(reason)))
        return
    if isinstance(bot, ListeningBot):
        say(WANT_END)
    say(b"")
    chance = random.Random()
    memory: Memory = {}
    for line in requests:
        if line.startswith(b"{"):
            say(_after_end(bot, msgspec.json.decode(line, type=EndLine).end, chance, memory))
            continue
        request = msgspec.json.decode(line, type=Request)
        if request.seed is not None:
            random.seed(request.seed)
            chance, memory = random.Random(random.getrandbits(64)), {}
        view = msgspec.json.decode(request.view, type=game.view_type)
        say(_answer(bot, view, chance, memory))


def _answer(bot: AnyBot, view: Any, chance: random.Random, memory: Memory) -> bytes:
    offered = list(view.legal)  # the bot may reorder its own
    try:
        move: object = bot(view, chance, memory)
        if inspect.isawaitable(move):
            move = wait_for_move(move)
        if move is not None and not is_on_offer(move, offered):
            return _failure(f"The move {move!r:.80} was refused: It is not one of view.legal.")
        return msgspec.json.encode(offered.index(move) if move in offered else move)
    except BaseException as error:
        return _failure(authors_traceback(error))


def _after_end(bot: AnyBot, end: MatchEnd, chance: random.Random, memory: Memory) -> bytes:
    try:
        tell_end(bot, end, chance, memory)
    except BaseException as error:
        return _failure(authors_traceback(error))
    return b"null"


def _failure(reason: str) -> bytes:
    if len(reason) > LONGEST_REASON:
        reason = f"{reason[: LONGEST_REASON // 2]} … {reason[-LONGEST_REASON // 2 :]}"
    return msgspec.json.encode(ErrorLine(reason.encode(errors="replace").decode()))


def _supervise(game: AnyGame, specs: list[str]) -> None:
    from gamenight_client.programs import supervisor  # which Windows cannot import

    serve = partial(_serve, game)
    supervisor.main(specs, lambda it: (supervisor.become_command if command_of(it) else serve)(it))


if __name__ == "__main__":
    _supervise(game_named(sys.argv[1]), sys.argv[2:])
