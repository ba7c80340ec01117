"""Matches as files, in the form of `GET /api/matches/ID`."""

import functools
import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from http.client import HTTPException
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import urlopen

import msgspec

from gamenight.engine.game import AnyGame
from gamenight.engine.tables import TableView
from gamenight.engine.texts import Reader
from gamenight.kit.blanks import Picture
from gamenight.kit.errors import quoted
from gamenight.kit.people import SeatAdded
from gamenight.kit.rules import NOBODY, Fact, State, View
from gamenight_client.arena.match import Match
from gamenight_client.bots import short_name
from gamenight_client.errors import GameNightError
from gamenight_client.history import EventReader, ViewWithEvents
from gamenight_client.views import Result

ON_A_SERVER = ("http://", "https://")


class RecordedSeat(msgspec.Struct):
    name: str
    bot: bool = False


class Printed(msgspec.Struct):
    bot: str
    text: str


class Left(msgspec.Struct):
    seat: int
    seq: int
    bot: bool


class Step(msgspec.Struct):
    facts: list[Any]
    seq: int = 0
    at: float = 0
    state: Any = None
    table: TableView | msgspec.UnsetType = msgspec.UNSET
    made_for: list[Any] | msgspec.UnsetType = msgspec.UNSET
    printed: list[Printed] | msgspec.UnsetType = msgspec.UNSET
    """By the bots, while they chose this move."""


class Recording(msgspec.Struct, kw_only=True):
    match: str = ""
    game: str
    room: str | None = ""
    seats: list[RecordedSeat]
    options: dict[str, Any]
    result: Result
    steps: list[Step]
    left: list[Left] = []
    faults: list[str] = []


class Frame(NamedTuple):
    view: View
    table: TableView | None
    events: Sequence[object]
    """The view's new events, or the step's facts where views have none."""


class Replay(NamedTuple):
    game: AnyGame
    recording: Recording
    seat: int
    frames: list[Frame]
    locate: Callable[[str], str]
    """From a picture's path in a view to its address or file."""


def save(match: Match, specs: Sequence[str], folder: Path) -> None:
    """As the arena does: with a spectator's view at each step."""
    seats = [f"{short_name(specs[bot])} {seat}" for seat, bot in match.bot_at.items()]
    recording = record(match, f"game-{match.number}", seats, specs)
    state = match.game.new_state(match.state.options, len(seats))
    for step in recording.steps:
        for fact in step.facts:
            fact.apply(state)
        step.state = msgspec.to_builtins(match.game.view(state, 0))
    write(recording, match.pictures, folder)


def record(match: Match, name: str, seats: Sequence[str], bots: Sequence[str]) -> Recording:
    """Only the facts, from which a replay makes the views. `seats` and `bots` are their names."""
    game, options = match.game, match.state.options
    return Recording(
        match=name,
        game=game.id,
        seats=[RecordedSeat(seat, bot=True) for seat in seats],
        options={k: v for k, v in game.stored_options(options).items() if k != "seed"},
        result=Result(match.winning_seats(), scores=game.scores(match.state)),
        steps=[Step(facts, seq) for seq, facts in enumerate(match.steps, 1)],
        faults=[f"{bots[fault.bot]}: {fault.text}" for fault in match.faults],
    )


def write(recording: Recording, pictures: Mapping[str, bytes], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{recording.match}.json").write_bytes(msgspec.json.encode(recording))
        for picture, png in pictures.items():
            (folder / f"{picture}.png").write_bytes(png)
    except OSError as error:
        raise cannot_save(folder, error) from None


def cannot_save(folder: Path, error: OSError) -> GameNightError:
    return GameNightError(f"Cannot save in {folder}: {error.strerror}.")


def discard(number: int, folder: Path) -> None:
    for file in (folder / f"game-{number}.json", *folder.glob(f"game-{number}-picture-*.png")):
        file.unlink(missing_ok=True)


def load(
    source: str, seat: int, games: Mapping[str, AnyGame], language: str | None = None
) -> Replay:
    try:
        if source.startswith(ON_A_SERVER):
            address = re.split("[?&]", source.replace("/?match=", "/api/matches/"))[0]
            query = f"seat={seat}" + (f"&language={language}" if language else "")
            with urlopen(f"{address}?{query}", timeout=10) as response:
                data = response.read()
        else:
            data = Path(source).read_bytes()
    except (OSError, ValueError, HTTPException) as error:
        reason = getattr(error, "strerror", None) or getattr(error, "reason", error)
        raise GameNightError(f"Cannot read {source}: {reason}.") from None
    try:
        recording = msgspec.json.decode(data, type=Recording)
        seats = range(1, len(recording.seats) + 1)
        if seat and seat not in seats:
            raise GameNightError(f"This match had {len(seats)} seats.")
        if not recording.steps or not set(recording.result.winners) <= set(seats):
            raise ValueError("it has no steps, or a winner with no seat")
        game = games.get(recording.game)
        if game is None:
            raise GameNightError(
                f"This is a match of {quoted(recording.game)}, which is neither built in nor "
                "installed. Pass its file: --game FILE.py"
            )
    except (ValueError, RecursionError) as error:
        raise GameNightError(f"{source} is not a saved match: {error}.") from None
    try:
        frames = list(_frames(game, recording, Reader(seat, language)))
        return Replay(game, recording, seat, frames, functools.partial(_locate, source))
    except Exception as error:  # the facts are anyone's, and the game may have changed since
        cause = f"{type(error).__name__}: {error}"
        raise GameNightError(
            f"{source} is not a saved match that this {game.title} can show: {cause}."
        ) from None


def as_served(replay: Replay) -> dict[str, object]:
    """As a server would give it to this seat."""
    recording, replace = replay.recording, msgspec.structs.replace
    steps = [
        replace(step, state=frame.view, table=frame.table or msgspec.UNSET)
        for step, frame in zip(recording.steps, replay.frames, strict=True)
    ]
    result = replace(recording.result, names=[seat.name for seat in recording.seats])
    return msgspec.structs.asdict(replace(recording, steps=steps, result=result))


def _locate(source: str, picture: str) -> str:
    if source.startswith(ON_A_SERVER):
        return re.split(r"/\?match=|/api/matches/", source)[0] + picture
    return str(Path(source).parent / f"{Picture(picture).id}.png")


def _frames(game: AnyGame, recording: Recording, reader: Reader) -> Iterator[Frame]:
    """A server keeps back the options that only the host may see. Without them the facts could
    fold into another match, so the views that it sent are shown."""
    kept_back = {*game.options.__struct_encode_fields__} - {*recording.options, "seed"}
    if not (kept_back and recording.steps[0].table):
        return _refold(game, recording, reader)
    return (
        Frame(_as_sent(step.state, game.view_type), step.table or None, ())
        for step in recording.steps
    )


def _refold(game: AnyGame, recording: Recording, reader: Reader) -> Iterator[Frame]:
    kinds: Any = functools.reduce(operator.or_, game.facts)
    steps: list[list[Fact[State]]] = [_as_sent(each.facts, list[kinds]) for each in recording.steps]
    latecomers = sum(isinstance(fact, SeatAdded) for facts in steps for fact in facts)
    options = _as_sent(recording.options, game.options)
    state, history = game.new_state(options, len(recording.seats) - latecomers), EventReader()
    for facts in steps:
        for fact in facts:
            fact.apply(state)
        names = {seat: recording.seats[seat - 1].name for seat in state.every_seat()}
        # Somebody who came late saw no more than a spectator until then.
        present = reader if reader.seat in names else reader._replace(seat=NOBODY)
        view = _as_sent(game.view(state, present.seat), game.view_type)
        table = _as_sent(game.table(state, view, names, present), TableView | None)
        yield Frame(
            view, table, history.unread(view) if isinstance(view, ViewWithEvents) else facts
        )


def _as_sent(value: object, kind: Any) -> Any:
    """Checked, and sharing nothing with the state, which goes on changing."""
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)
