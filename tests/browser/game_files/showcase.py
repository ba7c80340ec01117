"""A game file for the tests: the option `table` picks a layout that is hard to fit."""

from gamenight.kit import Cell, Fact, Game, Grid, Layout, Move, Options, Row, State, Turn, View

WORDS = ["Lighthouse", "Ox", "Ice cream", "Submarine", "Piano"]
LONG = "Take two gold from each player who has more cards than you"


class Choices(Options):
    table: str = "small"


class Marks(State):
    options: Choices
    owners: dict[int, int] = {}


class Marked(Fact[Marks], tag="marked"):
    seat: int
    place: int

    def apply(self, marks):
        marks.owners[self.place] = self.seat


class Mark(Move):
    place: int


class Seen(View):
    table: str
    owners: dict[int, int]
    legal: list[Mark]


PLACES = {"small": 9, "large": 225, "words": 25, "mixed": 67, "buttons": 40}


def decide(marks, seat, move, chance):
    yield Marked(seat, move.place)
    yield Turn(marks.after(seat))


def view(marks, seat) -> Seen:
    table = marks.options.table
    free = [Mark(place) for place in range(PLACES[table]) if place not in marks.owners]
    return Seen(table, dict(marks.owners), free)


def layout(seen, names):
    def cell(place, text="", colour=None):
        return Cell(text, Mark(place), seen.owners.get(place, 0), colour)

    def grid(side, make=cell):
        return Grid([[make(row * side + n) for n in range(side)] for row in range(side)])

    def chequered(place):
        dark = (place + place // 8) % 2
        return cell(place, "K" if place in seen.owners else "", "grey" if dark else None)

    areas = {
        "small": [grid(3)],
        "large": [grid(15)],
        "words": [grid(5, lambda place: cell(place, WORDS[place * 3 % 7 % 5]))],
        "mixed": [
            grid(8, chequered),
            Row([Cell(), Cell(), Cell()], "Deck"),
            Row([cell(64, LONG, "purple"), cell(65, "Build a road"), cell(66, "7♥")], "Your hand"),
        ],
        "buttons": [Row([Cell("40")], "Sticks")],
    }
    wordy = seen.table == "mixed"
    notes = dict.fromkeys(names, LONG if wordy else "12 points")
    return Layout(areas[seen.table], prompt=LONG if wordy else "Mark a place", notes=notes)


GAME = Game(id="showcase", seats=range(1, 9), state=Marks, decide=decide, view=view, layout=layout)
