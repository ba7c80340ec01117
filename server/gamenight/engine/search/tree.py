"""What a search has found out about each decision, and which move it tries next."""

from collections.abc import Mapping
from math import log, sqrt

from gamenight.kit.rules import NOBODY, Move, Seat, View

Outcome = Mapping[Seat, float]
"""What an end is worth to each seat, from `LOSS` to `WIN`."""
LOSS, WIN = 0.0, 1.0
EXPLORATION = 0.7


class Branch:
    __slots__ = ("child", "move", "proven", "total", "visits", "weight")

    def __init__(self, move: Move, doubt: int = 0) -> None:
        """It starts as if it had lost `doubt` simulations."""
        self.move, self.visits = move, 0
        self.total, self.weight = 0.0, doubt
        self.child: Node | None = None
        """Only where the move is certain to lead there."""
        self.proven: Outcome | None = None

    @property
    def mean(self) -> float:
        return self.total / (self.weight or 1)


class Node:
    """One seat's decision. It keeps its `view` and `seat` only if that view hides nothing."""

    __slots__ = ("branches", "refutation", "seat", "view", "visits")

    def __init__(
        self, branches: list[Branch], view: View | None = None, seat: Seat = NOBODY
    ) -> None:
        self.branches, self.view, self.seat, self.visits = branches, view, seat, 0
        self.refutation: Move | None = None
        """The last reply that was proven to win. It is likely to beat the other moves too."""

    def visit(self) -> Branch:
        """Each move once, and then by UCB1. It counts as a loss until its result is added."""
        if self.visits < len(self.branches):
            branch = self.branches[self.visits]
        else:
            seat, bonus = self.seat, EXPLORATION * sqrt(log(self.visits))
            branch = max(
                self.branches,
                key=lambda it: (
                    it.proven[seat] if it.proven else it.total / it.weight + bonus / sqrt(it.weight)
                ),
            )
        self.visits += 1
        branch.visits += 1
        branch.weight += 1
        return branch

    def learn_from(self, branch: Branch) -> None:
        """Takes over what has been proven below it."""
        if (child := branch.child) and not branch.proven and (outcome := child.proven()):
            branch.proven = outcome
            if outcome[child.seat] == WIN:
                self.refutation = child.best().move

    def proven(self) -> Outcome | None:
        """How it ends with best play, once one move is known to win or all are known."""
        known = [branch.proven for branch in self.branches if branch.proven]
        best = max(known, key=lambda outcome: outcome[self.seat], default=None)
        return (
            best if best and (best[self.seat] == WIN or len(known) == len(self.branches)) else None
        )

    def is_settled(self) -> bool:
        """More simulations would not change `best`."""
        lost = sum(bool(it.proven and it.proven[self.seat] == LOSS) for it in self.branches)
        return lost >= len(self.branches) - 1 or self.proven() is not None

    def best(self) -> Branch:
        """Of equal proven moves the most visited, whose proof is the hardest for others to find."""

        def worth(branch: Branch) -> tuple[float, bool, int]:
            if branch.proven:
                value = branch.proven[self.seat]
                return value, value != LOSS, branch.visits
            return branch.mean, True, branch.visits

        candidates = [branch for branch in self.branches if branch.proven]
        if unproven := [branch for branch in self.branches if not branch.proven]:
            candidates.append(max(unproven, key=lambda branch: (branch.visits, branch.mean)))
        return max(candidates, key=worth)
