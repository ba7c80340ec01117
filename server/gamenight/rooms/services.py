"""What all rooms share."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import msgspec

from gamenight.adapters.messages import Message
from gamenight.engine import pictures
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.rules import Options, Position
from gamenight.rooms.base import watchdog
from gamenight.rooms.base.clock import Clock
from gamenight.rooms.base.metrics import Metrics
from gamenight.rooms.base.pacing import Backlog, Quota
from gamenight.rooms.base.secret import Secret
from gamenight.rooms.client import Client
from gamenight.rooms.residents import BotId, Residents
from gamenight.settings import Limits, Settings
from gamenight.storage.journal import Journal

WORKERS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="rooms")
"""For work that a person waits for, and that would hold up the event loop: pictures."""
BOT_WORKERS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="bots")
"""The same for resident bots' pictures, so that no person waits behind them."""
CONTENT_WORKER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="content")
"""The same for options with a host's own content. One, since it takes the GIL from the loop."""
CONTENT_SECONDS = 10
"""A game's reader gets longer than its rules, since it has a thread, and may follow a workbook."""
THOUGHTS_AT_ONCE = 2
BOT_MOVES_A_TURN = 4
WAKE_UPS_A_TURN = 25


def _send_if_still_there(client: Client, message: Message) -> None:
    if client.room:
        client.link.send(message)


class Services:
    def __init__(
        self, games: Mapping[str, AnyGame], journal: Journal, clock: Clock, settings: Settings
    ) -> None:
        self.games, self.journal, self.clock = games, journal, clock
        self.settings, self.limits, self.metrics = settings, settings.limits, Metrics()
        self.residents = Residents()
        tries = self.limits.wrong_secrets_per_minute
        self.password = Secret(settings.password, "password", tries, clock)
        self.bot_moves = Quota(BOT_MOVES_A_TURN)
        self.thinking = asyncio.Semaphore(THOUGHTS_AT_ONCE)
        self.searching = asyncio.Semaphore(1)
        """A search is all Python, so a second at once would only take time from the event loop."""
        self.wake_ups = Quota(WAKE_UPS_A_TURN)
        """All rooms can be woken at once: by a resident, or by timers that a restart has set."""
        self.backlog = Backlog(_send_if_still_there)
        self._usual: dict[str, Options] = {}
        watchdog.watch_over(games.values())

    def game(self, id: str) -> AnyGame:
        if id not in self.games:
            known = ", ".join(self.games)
            raise Refused(
                "bad_request",
                f"There is no game {quoted(id)}; there are {known}.",
                "unknown_game",
                {"detail": known},
            )
        return self.games[id]

    def bots(self, game: AnyGame) -> list[str]:
        """Those that can be seated now: the built-in ones, then the residents."""
        return [*game.bots, *self.residents.names(game)]

    def bot(self, game: AnyGame, bot: str) -> BotId:
        if bot not in (bots := self.bots(game)):
            offer = ", ".join(bots)
            raise Refused(
                "bad_request",
                f"There is no bot {quoted(bot)}; this game has: {offer}.",
                "unknown_bot",
                {"detail": offer},
            )
        return BotId(bot) if bot in game.bots else self.residents.bot(game, bot)

    def options(
        self, game: AnyGame, chosen: Mapping[str, Any], defaults: Mapping[str, Any] = {}
    ) -> dict[str, Any]:
        """Every option's value. What was chosen beats the server's defaults, and those a door's."""
        given = {**defaults, **self.settings.options.get(game.id, {}), **chosen}
        seconds = CONTENT_SECONDS if has_content(game, chosen) else watchdog.PATIENCE_SECONDS
        with bugs_refused("the game failed at its options", game), watchdog.Watch(seconds):
            options: dict[str, Any] = game.stored_options(game.read_options(given))
        if options["seed"] is not None and not self.settings.testing:
            raise Refused("bad_request", "A seed reveals the deck, so it needs serve --testing.")
        return options

    def usual_options(self, game: AnyGame) -> Options:
        if game.id not in self._usual:
            self._usual[game.id] = msgspec.convert(self.options(game, {}), game.options)
        return self._usual[game.id]

    def position(self, game: AnyGame, given: Mapping[str, Any]) -> Position:
        if not self.settings.testing:
            raise Refused("bad_request", "A position fixes the game, so it needs serve --testing.")
        with bugs_refused("the game failed at a position", game):
            return game.read_position(given)


def has_content(game: AnyGame, options: Mapping[str, Any]) -> bool:
    """Then they take too long for the loop, and are for `CONTENT_WORKER` to read."""
    return any(map(options.get, game.content))


def server_failed() -> Refused:
    return Refused("unavailable", "The server could not do that.", "server_failed")


@contextmanager
def bugs_refused(event: str, game: AnyGame) -> Iterator[None]:
    """For a call into a game that is no room's request."""
    try:
        with watchdog.Watch():
            yield
    except Refused:
        raise
    except Exception as error:
        watchdog.report(event, game, error)
        raise server_failed() from None


def counts(sizes: Sequence[int]) -> str:
    """`4 or 6`, `2 to 10`."""
    unbroken = len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1
    return f"{sizes[0]} to {sizes[-1]}" if unbroken else " or ".join(map(str, sizes))


def check_seats(game: AnyGame, seats: int) -> None:
    if seats not in game.seats:
        sizes = counts(game.seats)
        raise Refused("bad_request", f"{game.title} has {sizes} seats, not {quoted(seats)}.")


def picture_limits(limits: Limits) -> pictures.Limits:
    return pictures.Limits(limits.picture_bytes, limits.picture_side)
