"""Many matches between the same bots, each decided by the seed and its number."""

import math
import random
from asyncio import CancelledError
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from gamenight.engine.game import AnyBot, AnyGame
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Options
from gamenight_client.arena.blame import authors_traceback
from gamenight_client.arena.match import Fault, Match
from gamenight_client.arena.recording import save
from gamenight_client.arena.watch import NO_BOT, THE_END, Activity, Halt, Halts, watched
from gamenight_client.bots import close_bot, fills_at_random, load_bot, tell_end
from gamenight_client.ends import ListeningBot
from gamenight_client.errors import GameFailed, GameNightError
from gamenight_client.games import game_named
from gamenight_client.programs.command_bot import CommandBot
from gamenight_client.programs.process import CannotStart
from gamenight_client.programs.program import BrokeDown, DidNotLoad, Limits

MOVE_SECONDS = 30.0
LOAD_SECONDS = 30.0
"""What a bot has for loading, on top of a move's time."""


class Contest(NamedTuple):
    game: str
    """An id or a file, for each worker to load."""
    bots: tuple[str, ...]
    seed: int
    folder: Path | None = None
    which: str = "all"
    options: Mapping[str, object] = {}
    """The game's, as a room takes them."""
    move_seconds: float = MOVE_SECONDS
    """0 is no limit. For a Python bot, it takes a `Pool` to keep it."""


class Order(NamedTuple):
    number: int
    halts: Halts = {}


class Outcome(NamedTuple):
    winner: int | None
    faults: list[Fault]
    saved: bool
    breakdowns: Halts
    """Those of `cmd:` bots, which the worker outlives."""
    end_faults: list[Fault]
    """Made on being told the end, and so of no effect on the result."""


class _Player(NamedTuple):
    bot: AnyBot
    activity: Activity


def read_options(game: AnyGame, given: Mapping[str, object]) -> Options:
    if "seed" in given:
        raise GameNightError("The arena has a seed of its own: use --seed, not the option seed.")
    try:
        return game.read_options(given)
    except Refused as refusal:
        raise GameNightError(refusal.message) from None


def play_games(contest: Contest, numbers: range) -> list[Outcome]:
    """In this process. Games are numbered from 1."""
    return list(play_each(contest, map(Order, numbers), Activity()))


def play_each(contest: Contest, orders: Iterable[Order], activity: Activity) -> Iterator[Outcome]:
    game = game_named(contest.game)
    options, bots = read_options(game, contest.options), []
    seconds = contest.move_seconds or math.inf
    random.seed(contest.seed)
    with ExitStack() as loaded:
        for index, spec in enumerate(contest.bots):
            activity.bot = index
            bots.append(load_bot(game, spec, Limits(seconds, seconds + LOAD_SECONDS)))
            loaded.callback(close_bot, bots[-1])
        activity.bot = NO_BOT
        # A command is timed where it is asked, so the pool need not see what it is doing.
        players = [
            _Player(it, Activity() if isinstance(it, CommandBot) else activity) for it in bots
        ]
        for order in orders:
            activity.game = order.number
            try:
                yield _play_game(contest, game, options, players, order)
            except GameNightError:
                raise
            except (Exception, SystemExit) as error:
                where = f"in game {order.number} of seed {contest.seed}"
                message = f"{game.title} itself failed {where}. No bot is at fault."
                raise GameFailed(message, authors_traceback(error)) from None


def _play_game(
    contest: Contest, game: AnyGame, options: Options, players: Sequence[_Player], order: Order
) -> Outcome:
    number, halts = order
    bots = [watched(it.bot, n, it.activity, halts.get(n)) for n, it in enumerate(players)]
    block, place = divmod(number - 1, len(bots))
    deal = f"{contest.seed}/{block}"
    # Blocks start at a random rotation, so an unfinished last one favours nobody.
    rotation = (random.Random(f"{deal}/first").randrange(len(bots)) + place) % len(bots)
    may_retry = [n for n, it in enumerate(contest.bots) if fills_at_random(game, game.bots.get(it))]
    match = Match(game, options, bots, deal, rotation, number, may_retry)
    match.play()
    breakdowns = {}
    for bot, error in match.raised.items():
        if isinstance(error, DidNotLoad | CannotStart):
            raise error
        if isinstance(error, BrokeDown):
            breakdowns[bot] = Halt(0, error.reason)
    # The game may have ended short of that move, as with a bot that goes by the clock.
    out = {fault.bot for fault in match.faults}
    late = {bot: halt for bot, halt in halts.items() if halt.move == THE_END}
    match.faults += [Fault(bot, it.text) for bot, it in halts.items() if bot not in {*out, *late}]
    end_faults = [Fault(bot, halt.text) for bot, halt in late.items()]
    for bot, error in _tell_ends(match, players, besides=halts):
        end_faults.append(Fault(bot, authors_traceback(error)))
        if isinstance(error, BrokeDown):
            breakdowns[bot] = Halt(THE_END, error.reason)
    winner = match.winner()
    kinds = {"all": True, "losses": winner != 0, "faults": bool(match.faults)}
    saved = False
    if contest.folder and (saved := kinds.get(contest.which, contest.which == str(number))):
        save(match, contest.bots, contest.folder)
    return Outcome(winner, match.faults, saved, breakdowns, end_faults)


def _tell_ends(
    match: Match, players: Sequence[_Player], besides: Halts
) -> Iterator[tuple[int, BaseException]]:
    """Yields what the bots raise."""
    if not any(isinstance(each.bot, ListeningBot) for each in players):
        return
    for index, end, memory in match.ends():
        bot, activity = players[index]
        if isinstance(bot, ListeningBot) and index not in besides:
            told = ListeningBot(bot, watched(bot.on_end, index, activity, None, first=THE_END))
            try:
                tell_end(told, end, random.Random(0), memory)
            except (Exception, SystemExit, CancelledError) as error:
                yield index, error
