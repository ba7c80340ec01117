"""Shows a recording step by step."""

import sys

import typer
from rich.console import Console
from rich.text import Text

from gamenight_client.arena.recording import Replay
from gamenight_client.terminal.tables import describe, new_lines, ranking, render

FORWARD = ("\r", "\n", " ", "\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB", "\xe0M", "\xe0P")
BACK = ("b", "\x7f", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "\xe0K", "\xe0H")


def step_through(replay: Replay) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        for index in range(len(replay.frames)):
            _show(console, replay, index)
        return
    index = 0
    while True:
        console.clear()
        _show(console, replay, index)
        console.print("Enter or → next, ← back, q quits", style="dim")
        try:
            key = typer.getchar()
        except EOFError:
            return
        index = max(0, index + (key in FORWARD) - (key in BACK))
        if key == "q" or index == len(replay.frames):
            return


def printable(text: str) -> str:
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in text)


def _show(console: Console, replay: Replay, index: int) -> None:
    game, recording, viewer, frames, locate = replay
    view, table, events = frames[index]
    names = [printable(seat.name) for seat in recording.seats]
    console.rule(Text(f"Step {index + 1} of {len(frames)}"))
    for each in recording.steps[index].printed or ():
        console.print(printable(f"{each.bot} printed: {each.text}".expandtabs()), style="dim")
    before = frames[index - 1].table if index else None
    for line in describe(game, events, names) + new_lines(before, table):
        console.print(printable(line))
    console.print(render(game, view, table, names, viewer, locate), crop=False)
    if index == len(frames) - 1:
        if recording.result.reason == "ended":
            console.print("The host ended the match.", style="bold")
            return
        for line in recording.faults + ranking(recording.result.scores, names):
            console.print(printable(line))
        winners = " and ".join(names[seat - 1] for seat in recording.result.winners)
        console.print(f"{winners or 'Nobody'} won.", style="bold")
