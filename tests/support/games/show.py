"""A round of each kind of blank, with a reveal after each: all that the kit has for a party."""

from typing import Annotated

from msgspec import Meta

from gamenight import kit
from gamenight.kit import BLANK, Chance, Done, Facts, Phase, Picture, Say, Seat, Text

ROUNDS = ("write", "draw", "guess", "vote")


class Pace(kit.Options):
    seconds: float = 20
    reveal_seconds: float = 5


class Stage(kit.State):
    options: Pace
    played: int = 0
    lines: dict[Seat, str] = {}
    pictures: dict[Seat, Picture] = {}
    votes: dict[Seat, Seat] = {}
    points: dict[Seat, int] = {}
    changes: list[tuple[Seat, str]] = []


class Wrote(kit.Fact[Stage], tag="wrote"):
    seat: Seat
    text: str

    def apply(self, stage: Stage) -> None:
        stage.lines[self.seat] = self.text


class Drew(kit.Fact[Stage], tag="drew"):
    seat: Seat
    picture: Picture

    def apply(self, stage: Stage) -> None:
        stage.pictures[self.seat] = self.picture


class Voted(kit.Fact[Stage], tag="voted"):
    seat: Seat
    target: Seat

    def apply(self, stage: Stage) -> None:
        stage.votes[self.seat] = self.target


class Scored(kit.Fact[Stage], tag="scored"):
    seat: Seat
    points: int

    def apply(self, stage: Stage) -> None:
        stage.points[self.seat] = stage.points.get(self.seat, 0) + self.points


class Revealed(kit.Fact[Stage], tag="revealed"):
    def apply(self, stage: Stage) -> None:
        stage.played += 1


class Changed(kit.Fact[Stage], tag="changed"):
    seat: Seat
    kind: str

    def apply(self, stage: Stage) -> None:
        stage.changes.append((self.seat, self.kind))


class Write(kit.Move):
    text: Annotated[Text, Meta(max_length=80)] = BLANK


class Draw(kit.Move):
    picture: Picture = BLANK


class Guess(kit.Move):
    count: Annotated[int, Meta(ge=1, le=40)] = BLANK
    face: Annotated[int, Meta(ge=1, le=6)] = BLANK


class Vote(kit.Move):
    target: Seat


Move = Write | Draw | Guess | Vote


def begin(stage: Stage, start: kit.Begin, chance: Chance) -> Facts[Stage]:
    yield next_round(stage)


def next_round(stage: Stage) -> Phase:
    return Phase(ROUNDS[stage.played], stage.every_seat(), stage.options.seconds)


def decide(stage: Stage, seat: Seat, move: Move, chance: Chance) -> Facts[Stage]:
    match move:
        case Write(text):
            yield Wrote(seat, text)
        case Draw(picture):
            yield Drew(seat, picture)
        case Guess(count, face):
            if count < face:
                raise kit.Refused("illegal_move", "Too few.", "too_few", {"least": face})
            yield Scored(seat, 100 - round(stage.elapsed))
        case Vote(target):
            yield Voted(seat, target)
            yield Scored(target, 10)
    yield Done(seat)


def phase_over(stage: Stage, chance: Chance) -> Facts[Stage]:
    if stage.phase != "reveal":
        yield Revealed()
        yield Say("revealed", count=stage.played)
        yield Phase("reveal", seconds=stage.options.reveal_seconds)
    elif stage.played < len(ROUNDS):
        yield next_round(stage)
    else:
        best = max(stage.points.values(), default=None)
        yield kit.Ended([seat for seat, points in stage.points.items() if points == best])


def people(stage: Stage, seat: Seat, change: kit.Change, chance: Chance) -> Facts[Stage]:
    yield Changed(seat, change.kind)
    if change.kind == "joined":
        yield Say("joined", name=seat)


class View(kit.View):
    phase: str
    played: int
    lines: dict[Seat, str]
    pictures: dict[Seat, Picture]
    votes: list[Seat]
    points: dict[Seat, int]
    changes: list[tuple[Seat, str]]
    legal: list[Move]


def view(stage: Stage, seat: Seat) -> View:
    votes: list[Move] = [Vote(each) for each in list(stage.every_seat())[:6] if each != seat]
    legal = {"write": [Write()], "draw": [Draw()], "guess": [Guess()]}.get(stage.phase, votes)
    return View(
        stage.phase,
        stage.played,
        dict(stage.lines) if stage.played > 0 else {},
        dict(stage.pictures) if stage.played > 1 else {},
        sorted(stage.votes.values()) if stage.played > 3 else [],
        {each: stage.points.get(each, 0) for each in stage.every_seat()},
        stage.changes[:],
        legal,
    )


def layout(view: View, names: kit.Names) -> kit.Layout:
    areas: list[kit.Area] = [kit.Heading(Say(view.phase))]
    if view.phase == "write":
        areas.append(kit.Ask(Write(), suggestion="A walrus at the dentist"))
    elif view.phase == "vote":
        cells = [
            kit.Cell(view.lines.get(n, "…"), Vote(n), picture=view.pictures.get(n))
            for n in list(names)[:6]
        ]
        areas.append(kit.Choices(cells))
    elif view.phase == "reveal":
        areas += reveal(view, names)
    return kit.Layout([*areas, kit.Answered()])


def reveal(view: View, names: kit.Names) -> list[kit.Area]:
    match view.played:
        case 1:
            return [kit.Paragraph(text, seat) for seat, text in list(view.lines.items())[:6]]
        case 2:
            return list(view.pictures.values())[:1]
        case 3:
            return [kit.Ranking(view.points)]
    most = max(map(view.votes.count, view.votes), default=0)
    counts = {seat: view.votes.count(seat) for seat in view.votes}
    return [kit.Bars([kit.Bar(names[s], n, s, marked=n == most) for s, n in counts.items()])]


def big_screen(view: View, names: kit.Names) -> kit.Layout:
    return kit.Layout([*layout(view, names).areas, kit.Paragraph(Say("phones"))])


def looks(view: View, chance: Chance, memory: kit.Memory) -> Move:
    """Votes for the largest picture, which it can only know from the PNGs."""
    if view.phase == "vote" and view.pictures:
        assert all(each.png for each in view.pictures.values())
        sizes = {seat: len(each.png) for seat, each in view.pictures.items()}
        return max(view.legal, key=lambda vote: sizes.get(vote.target, 0))
    return Guess(6, 6) if view.phase == "guess" else GAME.bots["random"](view, chance, memory)


ENGLISH = {
    "title": "The Show",
    "write": "Write a line that would make everybody in this room laugh out loud",
    "draw": "Draw it",
    "guess": "How many dice show which face?",
    "vote": "Which is best?",
    "reveal": "Look!",
    "phones": "Answer on your phones.",
    "revealed": "{count, plural, one {# round is} other {# rounds are}} over.",
    "joined": "{yours, select, true {You join.} other {{name} joins.}}",
    "too_few": "Say at least {least}.",
    "move.write": "Send",
    "move.draw": "Send",
    "move.guess": "Send",
    "blank.count": "Dice",
    "option.seconds": "Seconds to answer",
}
GERMAN = {
    "title": "Die Show",
    "write": "Schreib einen Satz, über den alle in diesem Raum laut lachen würden",
    "draw": "Zeichne es",
    "guess": "Wie viele Würfel zeigen welche Zahl?",
    "vote": "Was ist am besten?",
    "reveal": "Schaut!",
    "phones": "Antwortet auf euren Handys.",
    "revealed": "{count, plural, one {# Runde ist} other {# Runden sind}} vorbei.",
    "joined": "{yours, select, true {Du kommst dazu.} other {{name} kommt dazu.}}",
    "too_few": "Sag mindestens {least}.",
    "move.write": "Senden",
    "move.draw": "Senden",
    "move.guess": "Senden",
    "blank.count": "Würfel",
    "option.seconds": "Sekunden zum Antworten",
}

GAME = kit.Game(
    id="show",
    texts={"en": ENGLISH, "de": GERMAN},
    colour="orange",
    cover="🎤",
    seats=range(2, 101),
    late_joins=True,
    state=Stage,
    begin=begin,
    decide=decide,
    phase_over=phase_over,
    people=people,
    scores=lambda stage: stage.points,
    view=view,
    layout=layout,
    big_screen=big_screen,
    public_options=("seconds", "reveal_seconds"),
    bots={"looks": looks},
)
