"""A Python bot's side of the pipes. It answers as a `cmd:` bot does, with three additions: it
says when it has loaded, it is told when a game begins, and it can report a failure."""

import inspect
import os
import random
from typing import Any

import msgspec

from gamenight.engine.game import AnyBot, AnyGame
from gamenight.kit.rules import Memory
from gamenight_client.arena.blame import authors_traceback
from gamenight_client.bots import is_on_offer, load_bot, wait_for_move
from gamenight_client.errors import BotFailed

FAILURE = b"!"
"""Starts a line that goes on with the reason, as a JSON string."""
LONGEST_REASON = 2000


class Request(msgspec.Struct, array_like=True):
    view: msgspec.Raw
    seed: int | None
    """For the bot's own choices. Only a game's first request has one."""


def serve(game: AnyGame, spec: str) -> None:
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
    say(b"")
    chance = random.Random()
    memory: Memory = {}
    for line in requests:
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


def _failure(reason: str) -> bytes:
    if len(reason) > LONGEST_REASON:
        reason = f"{reason[: LONGEST_REASON // 2]} … {reason[-LONGEST_REASON // 2 :]}"
    return FAILURE + msgspec.json.encode(reason.encode(errors="replace").decode())
