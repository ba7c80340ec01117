"""A game for the largest table: two teams answer at once, and then there is a pause."""

from gamenight import kit


class Poll(kit.State):
    answers: dict[kit.Seat, int] = {}


class Answer(kit.Move):
    number: int


class Answered(kit.Fact[Poll], tag="answered"):
    seat: kit.Seat
    number: int

    def apply(self, poll: Poll) -> None:
        poll.answers[self.seat] = self.number


def begin(poll: Poll, start: kit.Begin, chance: kit.Chance) -> kit.Facts[Poll]:
    yield kit.Phase("question", poll.every_seat(), 3600)


def decide(poll: Poll, seat: kit.Seat, move: Answer, chance: kit.Chance) -> kit.Facts[Poll]:
    yield Answered(seat, move.number)
    yield kit.Done(seat)


def phase_over(poll: Poll, chance: kit.Chance) -> kit.Facts[Poll]:
    if poll.phase == "question":
        yield kit.Phase("reveal", seconds=3600)
    else:
        yield kit.Ended(list(poll.answers))


class PollView(kit.View):
    answered: int
    legal: list[Answer]


def view(poll: Poll, seat: kit.Seat) -> PollView:
    return PollView(len(poll.answers), [Answer(number) for number in range(1, 5)])


GAME = kit.Game(
    id="poll",
    seats=range(4, 101),
    late_joins=True,
    teams=kit.Teams("A", "B", least=4),
    state=Poll,
    begin=begin,
    decide=decide,
    phase_over=phase_over,
    scores=lambda poll: poll.answers,
    view=view,
)
