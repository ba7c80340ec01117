"""Chains of sentences and drawings go round, and are then revealed step by step."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from gamenight.kit import (
    BLANK,
    NOBODY,
    Begin,
    Chance,
    Done,
    Ended,
    Fact,
    Facts,
    Move,
    Pace,
    Pack,
    Picture,
    Quote,
    Seat,
    Seconds,
    State,
    Text,
)

IDEAS = Pack(__file__, "ideas")


class Rules(Pace):
    seconds: Seconds = 75
    rounds: Annotated[int, Meta(ge=1, le=32)] = 5


class Step(Struct, frozen=True, omit_defaults=True):
    """A player's `text` or `picture`, or an `idea` of the game's own that opens a chain."""

    seat: Seat = NOBODY
    text: Quote | None = None
    picture: Picture | None = None
    idea: str = ""


class Chain(Struct):
    steps: list[Step] = []
    had: list[Seat] = []
    """Everybody who has been handed it, whether or not they added to it."""

    @property
    def task(self) -> str:
        return "draw" if self.steps and not self.steps[-1].picture else "write"

    @property
    def is_begun(self) -> bool:
        return any(step.seat for step in self.steps)


class Line(State):
    options: Rules
    language: str | None = None
    round: int = 0
    chains: list[Chain] = []
    holding: dict[Seat, int] = {}
    """By seat, the place in `chains` of the one that it adds to in this round."""
    ideas: dict[Seat, str] = {}
    shown: int = 0
    """How many steps have been revealed, of all chains."""

    def begun(self) -> list[Chain]:
        return [chain for chain in self.chains if chain.is_begun]


class Begun(Fact[Line], tag="begun"):
    language: str | None

    def apply(self, line: Line) -> None:
        line.language = self.language


class Passed(Fact[Line], tag="passed"):
    """A round begins. Whoever gets an idea instead of a chain opens a new one: by drawing the
    idea if the others `draw`, and otherwise with a sentence of their own."""

    chains: dict[Seat, int]
    ideas: dict[Seat, str]
    draw: bool

    def apply(self, line: Line) -> None:
        line.round, line.holding, line.ideas = line.round + 1, dict(self.chains), dict(self.ideas)
        for seat, idea in self.ideas.items():
            line.holding[seat] = len(line.chains)
            line.chains.append(Chain([Step(idea=idea)] if self.draw else []))
        for seat, place in line.holding.items():
            line.chains[place].had.append(seat)


class Added(Fact[Line], tag="added"):
    step: Step

    def apply(self, line: Line) -> None:
        line.chains[line.holding.pop(self.step.seat)].steps.append(self.step)


class Shown(Fact[Line], tag="shown"):
    def apply(self, line: Line) -> None:
        line.shown, line.holding = line.shown + 1, {}


class Write(Move):
    """Open a chain with a sentence, or say what a drawing shows."""

    text: Annotated[Text, Meta(max_length=80)] = BLANK


class Draw(Move):
    """Draw the sentence that you were handed."""

    png: Picture = BLANK


def begin(line: Line, start: Begin, chance: Chance) -> Facts[Line]:
    yield Begun(start.language)
    yield from pass_on(line, {}, chance)


def decide(line: Line, seat: Seat, move: Write | Draw, chance: Chance) -> Facts[Line]:
    yield Added(
        Step(seat, Quote(move.text)) if isinstance(move, Write) else Step(seat, None, move.png)
    )
    yield Done(seat)


def phase_over(line: Line, chance: Chance) -> Facts[Line]:
    if not line.shown and line.round < line.options.rounds:
        chains = next_holders(line, chance)
        # A small group runs out of chains that it has not had. New ones would be dull.
        is_used_up = 2 * len(chains) < min(len(line.begun()), len(line.present()))
        if not is_used_up:
            yield from pass_on(line, chains, chance)
            return
    if line.shown < sum(len(chain.steps) for chain in line.begun()):
        yield Shown()
        yield line.options.reveal("reveal")
    else:
        yield Ended([])


def next_task(line: Line) -> str:
    return "draw" if line.round % 2 else "write"


def pass_on(line: Line, chains: dict[Seat, int], chance: Chance) -> Facts[Line]:
    task, seats = next_task(line), line.remaining()
    without = [seat for seat in seats if seat not in chains]
    ideas = dict(zip(without, chance.sample(IDEAS.texts, len(without)), strict=True))
    yield Passed(chains, ideas, draw=task == "draw")
    yield line.options.phase(task, seats, grace=1 / 5 if task == "draw" else 1 / 8)


def next_holders(line: Line, chance: Chance) -> dict[Seat, int]:
    """A chain that somebody left lying goes on from its last step, so none has a hole. If there
    are more chains than players, it rests until its task is everybody's again."""
    places = [place for place, chain in enumerate(line.chains) if chain.is_begun]
    places.sort(
        key=lambda at: (line.chains[at].task != next_task(line), len(line.chains[at].steps))
    )
    present = line.present()
    holders = matched(line, places, chance.sample(present, len(present)))
    # Somebody who is away gets only what is left over, in case they come back in time.
    away = [seat for seat in line.remaining() if seat not in present]
    return holders | matched(line, [at for at in places if at not in holders.values()], away)


def matched(line: Line, places: Sequence[int], seats: Sequence[Seat]) -> dict[Seat, int]:
    """As many chains as can be, the first ones first, each to a seat that has not had it."""
    holders: dict[Seat, int] = {}

    def hand_out(place: int, asked: set[Seat]) -> bool:
        able = (seat for seat in seats if seat not in line.chains[place].had)
        for seat in sorted(able, key=holders.__contains__):
            if seat not in asked:
                asked.add(seat)
                if seat not in holders or hand_out(holders[seat], asked):
                    holders[seat] = place
                    return True
        return False

    for place in places:
        hand_out(place, set())
    return holders
