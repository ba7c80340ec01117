"""The matches that a report steps through, drawn as the terminal draws them."""

import base64
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from rich.console import Console, RenderableType
from rich.segment import Segment

from gamenight.kit.blanks import Picture
from gamenight_client.arena import recording
from gamenight_client.arena.match import Match
from gamenight_client.terminal.tables import describe, new_lines, render
from gamenight_client.tournament.pairing import Played
from gamenight_client.tournament.standings import Standing, ranked

MOST_CLEAN, MOST_FORFEITED = 12, 8
MOST_STEPS = 300
MOST_PICTURE_BYTES = 400_000
"""For one match."""
COLUMNS = 44

Runs = list[tuple[str, int]]
"""Pieces of text, each with one of the terminal's eight colours; 0 is the text's own."""


class Step(msgspec.Struct):
    news: list[str]
    tables: list[Runs]
    """As each of the two bots saw it."""
    pictures: list[str]


class Shown(msgspec.Struct):
    title: str
    viewers: list[str]
    skipped: int
    steps: list[Step]
    ending: str


def chosen(table: Sequence[Standing], games: Sequence[Played]) -> list[Played]:
    """Games of neighbours in the ranking, from the top down, and then each bot's first fault."""
    order = ranked(table)
    place = {standing.bot: place for place, standing in enumerate(order)}

    def priority(game: Played) -> tuple[int, int, int]:
        higher, lower = sorted(place[bot] for bot in game.pair)
        return game.number, lower - higher, higher

    clean = sorted((game for game in games if game.match and not game.faults), key=priority)
    first_faults = [each.faults[0][0] for each in order if each.faults]
    forfeited = {id(game): game for game in first_faults if game.match}
    return clean[:MOST_CLEAN] + list(forfeited.values())[:MOST_FORFEITED]


def shown(played: Played, names: Sequence[str]) -> Shown:
    match = played.match
    assert match
    # Short, to fit the table; `viewers` says who they are.
    letters = ["AB"[side % 2] for side in range(len(played.lineup))]
    with TemporaryDirectory() as folder:
        recording.save(match, letters, Path(folder))
        [file] = Path(folder).glob("*.json")
        replays = [recording.load(str(file), seat, {match.game.id: match.game}) for seat in (1, 2)]
    seats = [seat.name for seat in replays[0].recording.seats]
    first = max(0, len(match.steps) - MOST_STEPS)
    console = Console(width=COLUMNS, highlight=False, markup=False, emoji=False)
    pictures, steps = _pictures(match, first), []
    for index in range(first, len(match.steps)):
        frames = [replay.frames[index] for replay in replays]
        news = describe(match.game, frames[0].events, seats)
        if frames[0].table and frames[0].table.news:
            news.append(frames[0].table.news)
        news += new_lines(replays[0].frames[index - 1].table if index else None, frames[0].table)
        tables = [
            _runs(console, render(match.game, frame.view, frame.table, seats, seat, _named))
            for seat, frame in enumerate(frames, 1)
        ]
        steps.append(Step(news, tables, pictures.get(index, [])))
    one, other = (names[bot] for bot in played.lineup[:2])
    ending = [f"{names[fault.bot]} forfeited." for fault in played.faults]
    ending.append("Nobody won." if played.winner is None else f"{names[played.winner]} won.")
    title = f"{one} v {other}, game {played.number}{' (forfeit)' * bool(played.faults)}"
    return Shown(title, [f"A: {one}", f"B: {other}"], first, steps, " ".join(ending))


def _named(picture: str) -> str:
    return f"number {Picture(picture).id.rpartition('-')[2]}"


def _runs(console: Console, table: RenderableType) -> Runs:
    runs: Runs = []
    for text, style, _ in Segment.simplify(console.render(table)):
        colour = style and (style.bgcolor or style.color)
        number = colour.number % 8 if colour and colour.number and colour.number < 16 else 0
        if runs and runs[-1][1] == number:
            text = runs.pop()[0] + text
        runs.append((text, number))
    return runs


def _pictures(match: Match, first: int) -> dict[int, list[str]]:
    """By the step whose facts first name them."""
    unseen, room = dict(match.pictures), MOST_PICTURE_BYTES
    found: dict[int, list[str]] = {}
    for index, facts in enumerate(match.steps):
        text = msgspec.json.encode(facts).decode() if unseen else ""
        named = [name for name in unseen if f'"{name}"' in text or f"/{name}.png" in text]
        for png in map(unseen.pop, named):
            if index >= first and len(png) <= room:
                room -= len(png)
                found.setdefault(index, []).append(base64.b64encode(png).decode())
    return found
