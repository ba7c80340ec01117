"""Many matches between the same bots, each decided by the seed and its number."""

import random
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from gamenight.engine.game import AnyBot, AnyGame
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Options
from gamenight_client.arena.blame import authors_traceback
from gamenight_client.arena.match import Fault, Match
from gamenight_client.arena.recording import save
from gamenight_client.arena.watch import NO_BOT, Activity, Halts, watched
from gamenight_client.bots import fills_at_random, load_bot
from gamenight_client.errors import GameFailed, GameNightError
from gamenight_client.games import game_named

MOVE_SECONDS = 30.0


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
    """0 is no limit. It takes a `Pool` to keep it."""


class Order(NamedTuple):
    number: int
    halts: Halts = {}


class Outcome(NamedTuple):
    winner: int | None
    faults: list[Fault]
    saved: bool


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
    random.seed(contest.seed)
    for index, spec in enumerate(contest.bots):
        activity.bot = index
        bots.append(load_bot(game, spec))
    activity.bot = NO_BOT
    for number, halts in orders:
        activity.game = number
        players = [watched(bot, n, activity, halts.get(n)) for n, bot in enumerate(bots)]
        try:
            yield _play_game(contest, game, options, players, Order(number, halts))
        except GameNightError:
            raise
        except (Exception, SystemExit) as error:
            where = f"in game {number} of seed {contest.seed}"
            message = f"{game.title} itself failed {where}. No bot is at fault."
            raise GameFailed(message, authors_traceback(error)) from None


def _play_game(
    contest: Contest, game: AnyGame, options: Options, bots: list[AnyBot], order: Order
) -> Outcome:
    number, halts = order
    block, place = divmod(number - 1, len(bots))
    deal = f"{contest.seed}/{block}"
    # Blocks start at a random rotation, so an unfinished last one favours nobody.
    rotation = (random.Random(f"{deal}/first").randrange(len(bots)) + place) % len(bots)
    may_retry = [n for n, it in enumerate(contest.bots) if fills_at_random(game, game.bots.get(it))]
    match = Match(game, options, bots, deal, rotation, number, may_retry)
    match.play()
    # The game may have ended short of that move, as with a bot that goes by the clock.
    out = {fault.bot for fault in match.faults}
    match.faults += [Fault(bot, halt.text) for bot, halt in halts.items() if bot not in out]
    winner = match.winner()
    kinds = {"all": True, "losses": winner != 0, "faults": bool(match.faults)}
    saved = False
    if contest.folder and (saved := kinds.get(contest.which, contest.which == str(number))):
        save(match, contest.bots, contest.folder)
    return Outcome(winner, match.faults, saved)
