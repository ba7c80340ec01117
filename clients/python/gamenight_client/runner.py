"""Seats a bot at a live server."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import msgspec

from gamenight.engine.game import FILLINGS, AnyBot
from gamenight.kit.rules import Move, OptionalMove, View
from gamenight_client.bots import UserBot, close_bot, fills_at_random, short_name
from gamenight_client.client import DEFAULT_URL, Client
from gamenight_client.ends import MatchEnd
from gamenight_client.errors import (
    BotFailed,
    ConnectionLost,
    GameNightError,
    IllegalMove,
    NameTaken,
    NoSuchRoom,
    Refused,
    SeatLost,
    Unreachable,
)
from gamenight_client.games import GameName
from gamenight_client.hosting import pass_role_on
from gamenight_client.live_bot import BotInMatch, load_live, try_out
from gamenight_client.views import RoomView

NAME_LENGTH = 20
STANDS_IN = "A built-in bot finishes the match for it."

log = logging.getLogger(__name__)


class MatchResult(NamedTuple):
    room: str
    match: str
    seat: int
    winners: list[int]

    @property
    def won(self) -> bool:
        return self.seat in self.winners


def log_stand_in(failure: BotFailed) -> None:
    log.warning("%s\n%s", failure, STANDS_IN)


async def run_bot(
    game: GameName,
    bot: UserBot | str,
    url: str = DEFAULT_URL,
    *,
    room: str | None = None,
    name: str | None = None,
    matches: int = 1,
    password: str | None = None,
) -> list[MatchResult]:
    """Play `matches` matches with a function, or a bot as a command names it."""
    client = Client(game, url, password=password)
    player = load_live(client.rules, bot)
    name = name or (short_name(bot) if isinstance(bot, str) else getattr(bot, "__name__", "bot"))
    try:
        await try_out(player)
        async with client:
            await sit_down(client, name, room)
            return await play(client, player, matches, on_stand_in=log_stand_in)
    finally:
        close_bot(player)


async def sit_down(client: Client, name: str, room: str | None) -> RoomView:
    """Without `room`, in the oldest public room that has a seat and the default rules. Quick match
    will not do: it passes over each room that has the name, so equal bots would sit alone."""
    if room:
        return await _join(client, name, room)
    refused: set[str] = set()
    while True:
        for code in await _waiting_rooms(client, refused):
            try:
                return await _join(client, name, code)
            except Refused:  # it has filled up or closed meanwhile, or is locked
                refused.add(code)
        view = await _join(client, name, None)
        # Bots that start together each open a room, and all but the first give theirs up.
        waiting = await _waiting_rooms(client, refused)
        if view.room not in waiting[1:] or len((client.view or view).people) > 1:
            return view
        await client.emit("room:leave")


async def _waiting_rooms(client: Client, besides: set[str]) -> list[str]:
    return [
        each["room"]
        for each in await client.rooms()
        if each["phase"] == "waiting"
        and each["taken"] < each["seats"]
        and each["room"] not in besides
        and not each.get("house_rules")
    ]


async def _join(client: Client, name: str, room: str | None) -> RoomView:
    for number in count(1):
        with suppress(NameTaken):
            return await client.join(name[:NAME_LENGTH] + (f" {number}" * (number > 1)), room)
    raise AssertionError


async def play(
    client: Client,
    bot: AnyBot,
    matches: int,
    report: Callable[[MatchResult], None] | None = None,
    on_stand_in: Callable[[BotFailed], None] | None = None,
) -> list[MatchResult]:
    """With `on_stand_in`, a failure at a table with other people goes there first, and is raised
    only once a built-in bot has finished the match."""
    hosting = asyncio.create_task(pass_role_on(client))
    # `_play` meets the same failures. Awaiting this task would only put off reporting them.
    hosting.add_done_callback(lambda task: task.cancelled() or task.exception())
    try:
        return await _play(client, bot, matches, report, on_stand_in)
    finally:
        hosting.cancel()


class _Seat:
    """In one match: the bot, or after its failure the stand-in."""

    def __init__(
        self, bot: AnyBot, match: str, on_stand_in: Callable[[BotFailed], None] | None
    ) -> None:
        self.match, self._on_stand_in = match, on_stand_in
        self._own = self._player = BotInMatch(bot, match)
        self._number: int | None = None
        """Once the bot has been asked to move."""
        self._failure: BotFailed | None = None

    async def take_turn(self, client: Client, view: RoomView) -> None:
        self._number = view.you
        try:
            await _take_turn(client, view, self._player)
        except BotFailed as failure:
            others = [each for number, each in enumerate(view.seats, 1) if number != view.you]
            if self._failure or not self._on_stand_in or all(each.bot for each in others):
                raise
            self._failure, game = failure, client.rules
            self._on_stand_in(failure)
            self._player = BotInMatch(game.bots[game.best_bot], self.match, in_threads=True)
            await _take_turn(client, view, self._player)

    async def finish(self, view: RoomView) -> None:
        """`view` has the match's result, or else is of a later one."""
        if self._number is None:
            return
        end = MatchEnd(self._number, [], reason="unknown")
        if view.match == self.match and (result := view.result):
            reason = "forfeit" if self._failure else result.reason
            end = MatchEnd(self._number, result.winners[:], result.scores, reason)
        try:
            await self._own.tell_end(end)
        finally:
            if self._failure:
                raise self._failure


async def _play(
    client: Client,
    bot: AnyBot,
    matches: int,
    report: Callable[[MatchResult], None] | None,
    on_stand_in: Callable[[BotFailed], None] | None,
) -> list[MatchResult]:
    game = client.game
    results: dict[str, MatchResult] = {}
    seat: _Seat | None = None
    while len(results) < matches:
        view = await client.next_view()
        if seat and (view.result or view.match != seat.match):
            await seat.finish(view)
            seat = None
        if view.game != game:
            raise GameNightError(f"The room has moved on to {view.game}, so the bot has left.")
        if not view.match:
            continue
        # After a drop the view comes again, and shows whether the event counted.
        with suppress(ConnectionLost):
            if view.result is None:
                seat = seat or _Seat(bot, view.match, on_stand_in)
                if view.legal:
                    await seat.take_turn(client, view)
                elif view.pause and view.seconds_left is None and client.is_host:
                    with suppress(Refused):  # a pause with no clock waits for the host
                        await client.end_pause()
                continue
            counts = client.played(view) and view.result.reason != "ended"
            if view.you and counts and view.match not in results:
                results[view.match] = MatchResult(
                    view.room, view.match, view.you, view.result.winners
                )
                if report:
                    report(results[view.match])
            if len(results) < matches and _has_a_vote(client):
                with suppress(IllegalMove):  # the host has started the next one already
                    await client.emit("room:rematch")
    return list(results.values())


def _has_a_vote(client: Client) -> bool:
    """From the bench too, unless the host has it sit out."""
    if (party := client.party) is None:  # it came by the game's own events
        return client.token is not None
    return any(each.name == party.you and not each.sitting_out for each in party.members)


async def make_move(client: Client, view: RoomView, move: Move, wait: bool = True) -> int:
    """Sends the events for one of `view.state.legal`, and returns the `seq` that it made."""
    ack = {}
    for event in client.rules.protocol.spell_all(move, view.state, view.room, view.you or 0):
        ack = await client.emit(*msgspec.to_builtins(event, builtin_types=(bytes,)), wait=wait)
    return int(ack.get("seq", view.seq))


def was_stopped(refusal: Refused) -> bool:
    """The match was paused or over when the move came. The view of that may still be on its way."""
    return refusal.reason in ("paused", "game_over")


async def _with_pictures(client: Client, state: View) -> View:
    protocol = client.rules.protocol
    if not (client.rules.has_pictures and (urls := protocol.pictures_in(state))):
        return state
    pngs = {}
    try:
        for url in urls:
            with suppress(NoSuchRoom):  # the host has just hidden it
                pngs[url] = await client.fetch(url)
    except Unreachable as error:
        raise ConnectionLost(str(error)) from None
    return protocol.with_pictures(state, pngs) if pngs else state


async def _take_turn(client: Client, view: RoomView, player: BotInMatch) -> None:
    state = await _with_pictures(client, view.state)
    retries = FILLINGS if fills_at_random(client.rules, player.bot) else 0
    while (move := await player.choose(state)) is not None:
        try:
            await make_move(client, view, move)
            return
        except Refused as refusal:
            latest = client.view
            overtaken = isinstance(move, OptionalMove) or (latest and latest.seq != view.seq)
            # A clock or another player may have moved while the bot was thinking. That is no fault.
            if was_stopped(refusal) or (
                overtaken and refusal.code in ("not_your_turn", "illegal_move")
            ):
                return
            if not retries or move in state.legal or isinstance(refusal, SeatLost):
                raise BotFailed(f"The bot's move {move!r:.80} was refused: {refusal}") from None
            retries -= 1
