"""A finished match as JSON: its facts, and the view after each step.

It is made on the event loop, a few entries in each turn. A thread would be worse: it would keep the
interpreter's lock from the loop at every system call.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping

import msgspec

from gamenight.engine.game import AnyGame
from gamenight.engine.texts import Reader
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.hiding import Hidden, without
from gamenight.rooms.base.pacing import Stint
from gamenight.rooms.base.watchdog import Watch
from gamenight.rooms.messages import Result
from gamenight.rooms.state import facts
from gamenight.rooms.state.entries import Archive, Entry, decode, encode, fold, start_of
from gamenight.rooms.state.state import RoomState
from gamenight.rooms.tell import bot_names
from gamenight.rooms.tell.views import result_of

ENTRIES_A_TURN = 25
ENTRIES_SEARCHED_A_TURN = 2000


async def match_json(stored: bytes, games: Mapping[str, AnyGame], reader: Reader) -> list[bytes]:
    """In pieces, since even joining them would take long for a long match."""
    archive, game = _opened(stored, games)
    [first] = decode(game, archive.entries[:1])
    started = first.facts[0]
    assert isinstance(started, facts.Started)
    replay = _Replay(game, reader, await _hidden_in(archive, game))
    await replay.add([first])
    open_at_start = replay.room.is_open_to_all
    async for entries in _after_the_first(game, archive):
        await replay.add(entries)
    assert replay.room.match
    bots = {seat for seat, each in enumerate(started.seats, 1) if each.bot}
    if reader.seat > len(names := replay.room.match.names):
        message = f"This match had {len(names)} seats."
        raise Refused("bad_request", message, "no_such_seat", {"seats": len(names)})
    without_steps = {
        "match": started.match,
        "game": game.id,
        "room": archive.room if open_at_start and replay.room.is_open_to_all else None,
        "seats": [{"name": name, "bot": seat in bots} for seat, name in names.items()],
        "options": {
            name: value
            for name, value in started.setup.options.items()
            if name != "seed" and (name in game.public_options or value is None)
        },
        "result": result_of(game, replay.room.match),
        "left": replay.left,
    }
    return [encode(without_steps).removesuffix(b"}") + b',"steps":[', *replay.steps, b"]}"]


async def _hidden_in(archive: Archive, game: AnyGame) -> set[object]:
    """What the host hid at any time is hidden from the first step on."""
    hidden, start = set[object](), start_of(Hidden)
    for number, entry in enumerate(archive.entries, 1):
        if number % ENTRIES_SEARCHED_A_TURN == 0:
            await asyncio.sleep(0)
        if start in bytes(entry):
            [read] = decode(game, [entry])
            hidden.update(fact.work for fact in read.facts if isinstance(fact, Hidden))
    return hidden


async def match_result(stored: bytes, games: Mapping[str, AnyGame]) -> Result:
    """It makes no views, which are most of a replay's cost."""
    archive, game = _opened(stored, games)
    room = fold(game, decode(game, archive.entries[:1]))
    async for entries in _after_the_first(game, archive):
        fold(game, entries, room)
    assert room.match
    with Watch():
        return result_of(game, room.match)


def _opened(stored: bytes, games: Mapping[str, AnyGame]) -> tuple[Archive, AnyGame]:
    archive = msgspec.json.decode(stored, type=Archive)
    if archive.game not in games:
        raise Refused(
            "no_such_room",
            f"This server runs without the game {quoted(archive.game)}.",
            "match_without_game",
            {"game": archive.game},
        )
    return archive, games[archive.game]


async def _after_the_first(
    game: AnyGame, archive: Archive
) -> AsyncIterator[list[Entry[facts.AnyFact]]]:
    for start in range(1, len(archive.entries), ENTRIES_A_TURN):
        await asyncio.sleep(0)
        # With the entry before, so that a gap between two stretches is noticed too.
        yield decode(game, archive.entries[start - 1 : start + ENTRIES_A_TURN])[1:]


class _Replay:
    def __init__(self, game: AnyGame, reader: Reader, hidden: set[object]) -> None:
        self._game, self._reader, self._hidden = game, reader, hidden
        self.room = RoomState(game)
        self.left: list[dict[str, object]] = []
        self.steps: list[bytes] = []
        """Pieces of the JSON array's content."""

    async def add(self, entries: list[Entry[facts.AnyFact]]) -> None:
        steps, stint = [], Stint()
        for entry in entries:
            if stint.is_over():  # one step can show all that a large table has made
                await asyncio.sleep(0)
            with Watch():
                steps.append(self._step(entry))
        if piece := b",".join(filter(None, steps)):
            self.steps.append(b"," + piece if self.steps else piece)

    def _step(self, entry: Entry[facts.AnyFact]) -> bytes | None:
        game, room = self._game, self.room
        if self._hidden:
            entry.facts = without(self._hidden, entry.facts)
        for fact in entry.facts:
            if isinstance(fact, facts.Left) and room.phase == "playing":
                self.left.append({"seat": fact.seat, "seq": entry.seq, "bot": bool(fact.stand_in)})
            facts.apply(fact, room, {game.id: game})
        assert room.match
        # Room facts hold token hashes, so only the game's are shown.
        shown = [fact.in_a_replay() for fact in entry.facts if not isinstance(fact, facts.RoomFact)]
        if not shown:
            return None
        # Somebody who came late saw no more than a spectator until then.
        reader = (
            self._reader if self._reader.seat in room.match.names else self._reader._replace(seat=0)
        )
        view = game.view(room.match.state, reader.seat)
        step = {"seq": entry.seq, "at": entry.at, "facts": shown, "state": view}
        if room.match.made_for:
            step["made_for"] = list(room.match.made_for.values())
        names = bot_names.names_in(reader.language, room.match)
        if table := game.table(room.match.state, view, names, reader):
            step["table"] = table
        # Encoded now: a view may share a list with the state, which goes on changing.
        return encode(step)
