"""What each seat knows of a contest, and how it is shown."""

from typing import Annotated

from gamenight.games.literals import one_of
from gamenight.games.quips.rules import PROMPTS, Contest, Vote, Write
from gamenight.kit import (
    NOBODY,
    Answered,
    Area,
    Ask,
    Bar,
    Bars,
    Cell,
    Choices,
    Heading,
    Layout,
    Names,
    Paragraph,
    Quote,
    Ranking,
    Say,
    Seat,
    View,
)


class ContestView(View):
    """`yours` and `picked` count the `answers` from 1. `votes` and `authors` are in their order:
    until they are revealed, the first is empty and the second has `NOBODY`."""

    phase: Annotated[str, one_of("write", "vote", "votes", "authors", "standings", "over")]
    round: int
    rounds: int
    language: str | None
    prompt: str
    answers: list[Quote]
    yours: int | None
    picked: int | None
    votes: list[int]
    authors: list[Seat]
    points: dict[Seat, int]
    legal: list[Write | Vote]


def view(contest: Contest, seat: Seat) -> ContestView:
    phase = contest.phase if contest.winners is None else "over"
    authors = contest.authors if phase in ("vote", "votes", "authors") else []
    numbers, votes = range(1, len(authors) + 1), list(contest.votes.values())
    yours = authors.index(seat) + 1 if seat in authors else None
    own_prompt = next((group.prompt for group in contest.groups if seat in group.seats), "")
    return ContestView(
        phase=phase,
        round=contest.round,
        rounds=contest.options.rounds,
        language=contest.language,
        prompt=contest.prompt if authors else own_prompt,
        answers=[contest.answers[each] for each in authors],
        yours=yours,
        picked=contest.votes.get(seat) if authors else None,
        votes=[] if phase == "vote" else [votes.count(n) for n in numbers],
        authors=[each if each in contest.named else NOBODY for each in authors],
        points={each: contest.points.get(each, 0) for each in contest.every_seat()},
        legal=[Write()] if phase == "write" else [Vote(n) for n in numbers if n != yours],
    )


def layout(view: ContestView, names: Names) -> Layout:
    progress = Say("progress", round=view.round, rounds=view.rounds)
    if view.phase in ("standings", "over"):
        return Layout([Heading(Say(view.phase, round=view.round)), Ranking(view.points)])
    prompt = Heading(PROMPTS.words(view.prompt) if view.prompt else Say("writing"))
    if view.phase == "write":
        return Layout([prompt, Ask(Write()), Answered(progress)], Say("write"))
    if view.phase == "vote":
        cells = [
            Cell(answer, Vote(n), marked=n == view.picked)
            for n, answer in enumerate(view.answers, 1)
        ]
        areas: list[Area] = [prompt, Choices(cells)]
        if view.yours:
            areas.append(Paragraph(Say("not_your_own")))
        return Layout([*areas, Answered(progress)], Say("vote"))
    most = max(view.votes)
    results = zip(view.answers, view.votes, view.authors, strict=True)
    return Layout(
        [
            prompt,
            Bars(
                [
                    Bar(answer, votes, seat, marked=votes == most > 0)
                    for answer, votes, seat in results
                ]
            ),
        ]
    )
