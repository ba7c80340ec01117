"""Relay Sketch as text, for replays: a terminal cannot draw."""

from rich.console import RenderableType
from rich.text import Text

from gamenight.adapters.terminal import TextTable, harmless, plural
from gamenight.games.sketch import state as facts
from gamenight.games.sketch.view import View


def render(view: View, names: list[str]) -> RenderableType:
    lines = [f"Category: {harmless(view.category)}"]
    for letter, team in view.teams.items():
        if not team.order:
            continue
        seats = team.relay or team.order
        relay = " > ".join(
            names[seat - 1] + f" (to {team.task})" * (seat == team.holder) for seat in seats
        )
        if others := [names[seat - 1] for seat in team.order if seat not in seats]:
            relay += f"; also {', '.join(others)}"
        lines.append(f"Team {letter}, {plural(team.score, 'point')}: {relay}")
    if view.best:
        lines.append(f"To beat: {plural(view.best, 'point')}")
    if view.close:
        again = " Answer once more." if view.task == "guess" else ""
        lines.append(f'Your answer "{harmless(view.close)}" was close.{again}')
    return Text("\n".join(lines))


def sentence(fact: object, names: list[str]) -> str | None:
    match fact:
        case facts.Started():
            return "The clock starts."
        case facts.WordDrawn(team, word):
            return f'Team {team} gets the word "{word}".'
        case facts.Drew(_, seat):
            return f"{names[seat - 1]} hands on a picture."
        case facts.CameClose(_, seat, answer):
            return f'{names[seat - 1]} answers "{answer}": close, so there is a second try.'
        case facts.Answered(_, seat, answer, correct, close):
            verdict = "right" if correct else "close, but wrong" if close else "wrong"
            return f'{names[seat - 1]} answers "{answer}": {verdict}.'
        case facts.MovedOn(team, first):
            return f"Team {team}'s relay moves on to {names[first - 1]}."
        case facts.PresenceChanged(seat, here):
            return f"{names[seat - 1]} is {'back' if here else 'away'}."
        case facts.SetAside(team, seat):
            return f"Team {team}'s word waits for {names[seat - 1] if seat else 'a player'}."
        case facts.TakenUp(team, word):
            return f'Team {team} goes on with the word "{word}".'
        case facts.Paused(team):
            return f"Team {team} waits for a player."
        case facts.Ended():
            return "The time is up."
    return None


TERMINAL = TextTable(render, sentence)
