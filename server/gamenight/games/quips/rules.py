"""Each round, small groups answer a prompt each. Then everybody votes on each group's answers."""

from typing import Annotated

from msgspec import Meta, Struct

from gamenight.kit import (
    BLANK,
    Begin,
    Chance,
    Content,
    Done,
    Ended,
    Fact,
    Facts,
    Move,
    Pace,
    Pack,
    Quote,
    Seat,
    State,
    Text,
    leaders,
    least_used,
)

PROMPTS = Pack(__file__, "prompts")
LARGEST_GROUP = 5
"""So many answers can be read at a glance."""
PROMPTS_REMEMBERED = 500


class Rules(Pace):
    rounds: Annotated[int, Meta(ge=1, le=100)] = 3
    prompts: Content[Annotated[str, Meta(max_length=200)]] = PROMPTS.texts


class Group(Struct, frozen=True):
    """`place` is the prompt's in the list. The answers are shown in the order of `seats`."""

    place: int
    prompt: str
    seats: list[Seat]


class Contest(State):
    options: Rules
    language: str | None = None
    used: list[int] = []
    round: int = 0
    groups: list[Group] = []
    """Those of this round that have yet to be voted on."""
    answers: dict[Seat, Quote] = {}
    prompt: str = ""
    authors: list[Seat] = []
    """Of the answers that are being voted on."""
    votes: dict[Seat, int] = {}
    named: list[Seat] = []
    points: dict[Seat, int] = {}

    def votes_for(self, author: Seat) -> int:
        return list(self.votes.values()).count(self.authors.index(author) + 1)


class Begun(Fact[Contest], tag="begun"):
    language: str | None
    used: list[int]

    def apply(self, contest: Contest) -> None:
        contest.language, contest.used = self.language, list(self.used)


class Dealt(Fact[Contest], tag="dealt"):
    groups: list[Group]

    def apply(self, contest: Contest) -> None:
        contest.used += [group.place for group in self.groups]
        contest.round, contest.groups, contest.answers = contest.round + 1, list(self.groups), {}


class Wrote(Fact[Contest], tag="wrote"):
    seat: Seat
    answer: Quote

    def apply(self, contest: Contest) -> None:
        contest.answers[self.seat] = self.answer


class Shown(Fact[Contest], tag="shown"):
    """The next group's answers are up."""

    def apply(self, contest: Contest) -> None:
        group = contest.groups.pop(0)
        contest.authors = [seat for seat in group.seats if seat in contest.answers]
        contest.prompt, contest.votes, contest.named = group.prompt, {}, []


class Voted(Fact[Contest], tag="voted"):
    seat: Seat
    n: int

    def apply(self, contest: Contest) -> None:
        contest.votes[self.seat] = self.n


class Named(Fact[Contest], tag="named"):
    """An author is revealed. Only now do they score, or the points would give them away."""

    seat: Seat
    points: int

    def apply(self, contest: Contest) -> None:
        contest.named.append(self.seat)
        contest.points[self.seat] = contest.points.get(self.seat, 0) + self.points


class Write(Move):
    """Answer your prompt."""

    text: Annotated[Text, Meta(max_length=80)] = BLANK


class Vote(Move):
    """Vote for an answer, counted from 1."""

    n: int


def begin(contest: Contest, start: Begin, chance: Chance) -> Facts[Contest]:
    had = start.previous.used if isinstance(start.previous, Contest) else []
    yield Begun(start.language, had[-PROMPTS_REMEMBERED:])
    yield from deal(contest, chance)


def deal(contest: Contest, chance: Chance) -> Facts[Contest]:
    seats, present, prompts = contest.remaining(), contest.present(), contest.options.prompts
    # Those who are away are spread evenly, since they may not answer.
    chance.shuffle(seats)
    seats.sort(key=lambda seat: seat not in present)
    count, groups = -(-len(seats) // LARGEST_GROUP), list[Group]()
    for number in range(count):
        place = least_used(len(prompts), [*contest.used, *(each.place for each in groups)], chance)
        members = seats[number::count]
        groups.append(Group(place, prompts[place], chance.sample(members, len(members))))
    yield Dealt(groups)
    yield contest.options.phase("write", sorted(seats), grace=1 / 8)


def decide(contest: Contest, seat: Seat, move: Write | Vote, chance: Chance) -> Facts[Contest]:
    yield Wrote(seat, Quote(move.text)) if isinstance(move, Write) else Voted(seat, move.n)
    yield Done(seat)


def phase_over(contest: Contest, chance: Chance) -> Facts[Contest]:
    if contest.phase == "vote":
        yield contest.options.reveal("votes")
    elif len(contest.named) < len(contest.authors):
        yield from name_next(contest)
    elif contest.phase == "standings":
        yield from deal(contest, chance)
    else:
        yield from show_next(contest)


def name_next(contest: Contest) -> Facts[Contest]:
    """The favourite comes last."""
    author = min((s for s in contest.authors if s not in contest.named), key=contest.votes_for)
    is_hidden = contest.is_hidden(contest.answers[author])
    yield Named(author, 0 if is_hidden else contest.votes_for(author))
    yield contest.options.reveal("authors")


def show_next(contest: Contest) -> Facts[Contest]:
    while contest.groups:
        yield Shown()
        if len(contest.authors) > 1:
            yield contest.options.phase("vote", contest.remaining(), grace=1 / 15)
            return
        if contest.authors:  # there is nothing to choose, but it was written to be read
            yield from name_next(contest)
            return
    if contest.round < contest.options.rounds:
        yield contest.options.reveal("standings")
    else:
        yield Ended(leaders(contest.points))
