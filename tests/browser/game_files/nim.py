"""A game file for the tests, with as little as a game can have: no title, rules or layout."""

from gamenight.kit import Ended, Fact, Game, Move, State, Turn, View


class Heap(State):
    sticks: int = 7
    taken: list[int] = []


class Taken(Fact[Heap], tag="taken"):
    count: int

    def apply(self, heap):
        heap.sticks -= self.count
        heap.taken.append(self.count)


class Take(Move):
    count: int


class Seen(View):
    sticks_left: int
    taken: list[int]
    legal: list[Take]


def decide(heap, seat, move, chance):
    yield Taken(move.count)
    yield Turn(heap.after(seat)) if heap.sticks else Ended([seat])


def view(heap, seat) -> Seen:
    return Seen(heap.sticks, list(heap.taken), [Take(n) for n in (1, 2, 3) if n <= heap.sticks])


GAME = Game(id="nim", state=Heap, decide=decide, view=view)
