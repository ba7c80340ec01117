"""Matches as files, in the form of `GET /api/matches/ID`."""

import functools
import operator
from collections.abc import Sequence
from http.client import HTTPException
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import urlopen

import msgspec

from gamenight.kit.game import AnyGame
from gamenight.kit.rules import Fact, State
from gamenight_client.arena.match import Match
from gamenight_client.bots import short_name
from gamenight_client.errors import GameNightError
from gamenight_client.games import game_named
from gamenight_client.views import Result


class RecordedSeat(msgspec.Struct):
    name: str
    bot: bool = False


class Step(msgspec.Struct):
    facts: list[Any]
    seq: int = 0
    at: float = 0
    state: Any = None


class Recording(msgspec.Struct, kw_only=True):
    match: str = ""
    game: str
    room: str = ""
    seats: list[RecordedSeat]
    options: dict[str, Any]
    result: Result
    steps: list[Step]
    faults: list[str] = []


class Frame(NamedTuple):
    view: Any
    events: list[Any]


def save(match: Match, specs: Sequence[str], folder: Path) -> None:
    game, options = match.game, match.game.options()
    state, steps = game.new_state(options, len(match.bot_at)), []
    for seq, facts in enumerate(match.steps, 1):
        for fact in facts:
            fact.apply(state)
        steps.append(Step(facts, seq, state=msgspec.to_builtins(game.view(state, 0))))
    names = {seat: f"{short_name(specs[bot])} {seat}" for seat, bot in match.bot_at.items()}
    recording = Recording(
        match=f"game-{match.number}",
        game=game.id,
        seats=[RecordedSeat(name, bot=True) for name in names.values()],
        options={k: v for k, v in msgspec.structs.asdict(options).items() if k != "seed"},
        result=Result(match.winning_seats()),
        steps=steps,
        faults=[f"{specs[fault.bot]}: {fault.text}" for fault in match.faults],
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{recording.match}.json").write_bytes(msgspec.json.encode(recording))
        for picture, png in match.pictures.items():
            (folder / f"{picture}.png").write_bytes(png)
    except OSError as error:
        raise GameNightError(f"Cannot save in {folder}: {error.strerror}.") from None


def load(source: str, seat: int) -> tuple[Recording, list[Frame]]:
    try:
        if source.startswith(("http://", "https://")):
            with urlopen(source.replace("/?match=", "/api/matches/"), timeout=10) as response:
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
        return recording, _refold(game_named(recording.game), recording, seat)
    except (ValueError, LookupError, AssertionError, TypeError, RecursionError) as error:
        raise GameNightError(f"{source} is not a saved match: {error}.") from None


def _refold(game: AnyGame, recording: Recording, seat: int) -> list[Frame]:
    kinds: Any = functools.reduce(operator.or_, game.facts)
    state = game.new_state(msgspec.convert(recording.options, game.options), len(recording.seats))
    frames, seen = [], 0
    for step in recording.steps:
        facts: list[Fact[State]] = [msgspec.convert(fact, kinds) for fact in step.facts]
        for fact in facts:
            fact.apply(state)
        view = msgspec.convert(msgspec.to_builtins(game.view(state, seat)), game.view_type)
        frame = Frame(view, facts)
        if hasattr(view, "events"):
            frame = Frame(view, frame.view.events[max(0, seen - frame.view.first_event) :])
            seen = frame.view.first_event + len(frame.view.events)
        frames.append(frame)
    return frames
