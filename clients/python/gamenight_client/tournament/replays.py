"""The matches that a report steps through, drawn as the terminal draws them."""

import base64
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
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
    """As each of two bots saw it."""
    pictures: list[str]


class Shown(msgspec.Struct):
    title: str
    legend: str
    viewers: list[str]
    skipped: int
    steps: list[Step]
    ending: str


Pair = tuple[int, int]


def chosen(table: Sequence[Standing], games: Sequence[Played]) -> list[tuple[Played, Pair]]:
    """Games of neighbours in the ranking, from the top down, and then each bot's first fault.
    Each comes with the two bots whose views to show."""
    order = ranked(table)
    place = {standing.bot: place for place, standing in enumerate(order)}
    seen, clean = Counter[Pair](), []
    for game in sorted(games, key=lambda game: game.number):
        if game.match and not game.faults:
            places = sorted(place[bot] for bot in game.bots)
            gap, _, pair = min((b - a, seen[a, b], (a, b)) for a, b in pairwise(places))
            seen[pair] += 1
            clean.append(((seen[pair], gap, pair), game))
    clean.sort(key=lambda each: each[0])
    forfeited = {}
    for each in order:
        if each.faults and (game := each.faults[0][0]).match and len(game.bots) > 1:
            other = next(bot for bot in game.bots if bot != each.bot)
            forfeited[game.number] = game, (each.bot, other)
    neighbours = [(game, (order[a].bot, order[b].bot)) for (_, _, (a, b)), game in clean]
    return neighbours[:MOST_CLEAN] + list(forfeited.values())[:MOST_FORFEITED]


def letters(place: int) -> str:
    """As a spreadsheet's columns."""
    return (letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def shown(played: Played, pair: Pair, names: Sequence[str]) -> Shown:
    match = played.match
    assert match
    # Short, to fit the table; the legend says who they are.
    letter = {bot: letters(place) for place, bot in enumerate(played.bots)}
    viewers = {played.lineup.index(bot) + 1: bot for bot in played.bots if bot in pair}
    with TemporaryDirectory() as folder:
        recording.save(match, list(letter.values()), Path(folder))
        [file] = Path(folder).glob("*.json")
        replays = [recording.load(str(file), seat, {match.game.id: match.game}) for seat in viewers]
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
            for seat, frame in zip(viewers, frames, strict=True)
        ]
        steps.append(Step(news, tables, pictures.get(index, [])))
    ending = [f"{names[fault.bot]} forfeited." for fault in played.faults]
    winners = [names[bot] for bot in played.bots if bot in played.winners]
    ending.append(f"{winners[0]} won." if len(winners) == 1 else f"{' and '.join(winners)} drew.")
    captions = {bot: f"{letter[bot]}: {names[bot]}" for bot in played.bots}
    title = " v ".join(names[bot] for bot in viewers.values())
    return Shown(
        f"{title}, game {played.number}{' (forfeit)' * bool(played.faults)}",
        ", ".join(captions.values()) if len(captions) > len(viewers) else "",
        [captions[bot] for bot in viewers.values()],
        first,
        steps,
        " ".join(ending),
    )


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
