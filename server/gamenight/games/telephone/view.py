"""What each seat knows of the chains, and how it is shown."""

from typing import Annotated

from msgspec.structs import replace

from gamenight.games.literals import one_of
from gamenight.games.telephone.rules import IDEAS, Draw, Line, Step, Write
from gamenight.kit import (
    NOBODY,
    Answered,
    Area,
    Ask,
    Cell,
    Heading,
    Layout,
    Names,
    Say,
    Seat,
    Strip,
    View,
    Words,
)


class LineView(View):
    """`handed` is the step to go on from, without its author; `idea` suggests a first sentence.
    In the reveal `chains` is the `number`th of `count` so far as it is shown; at the end, all."""

    phase: Annotated[str, one_of("write", "draw", "reveal", "over")]
    round: int
    language: str | None
    handed: Step | None
    idea: str
    chains: list[list[Step]]
    number: int
    count: int
    legal: list[Write | Draw]


def view(line: Line, seat: Seat) -> LineView:
    phase = line.phase if line.winners is None else "over"
    chain = line.chains[line.holding[seat]] if seat in line.holding and phase != "over" else None
    number, chains = _revealed(line)
    return LineView(
        phase=phase,
        round=line.round,
        language=line.language,
        handed=replace(chain.steps[-1], seat=NOBODY) if chain and chain.steps else None,
        idea=line.ideas[seat] if chain and not chain.steps else "",
        chains=chains,
        number=number,
        count=len(line.begun()) if line.shown else 0,
        legal=[] if chain is None else [Draw() if chain.task == "draw" else Write()],
    )


def _revealed(line: Line) -> tuple[int, list[list[Step]]]:
    if line.winners is not None:
        return 0, [chain.steps[:] for chain in line.begun()]
    left = line.shown
    for number, chain in enumerate(line.begun() if left else (), 1):
        if left <= len(chain.steps):
            return number, [chain.steps[:left]]
        left -= len(chain.steps)
    return 0, []


def layout(view: LineView, names: Names) -> Layout:
    if view.phase in ("reveal", "over"):
        numbered = enumerate(view.chains, view.number or 1)
        strips = [_strip(steps, Say("chain", number=n, count=view.count)) for n, steps in numbered]
        return Layout(strips or [Heading(Say("nothing"))])
    progress = Answered(Say("progress", round=view.round))
    if not view.legal:
        return Layout([Heading(Say(f"all_{view.phase}")), progress])
    areas: list[Area]
    if view.handed is None:
        task, areas = (
            "open",
            [Heading(Say("open")), Ask(Write(), suggestion=IDEAS.words(view.idea))],
        )
    elif view.handed.picture:
        task, areas = "describe", [view.handed.picture, Ask(Write())]
    else:
        task, areas = "draw", [Heading(_sentence(view.handed)), Ask(Draw())]
    return Layout(areas, Say(f"prompt.{task}"))


def _sentence(step: Step) -> Words:
    return step.text or IDEAS.words(step.idea)


def _strip(steps: list[Step], title: Words) -> Strip:
    return Strip(
        [Cell(_sentence(step), seat=step.seat, picture=step.picture) for step in steps], title
    )
