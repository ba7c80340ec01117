"""One move's information-set Monte Carlo tree search.

Each simulation samples a state from the bot's view, follows the tree, and plays on at random.

A decision is known by the view of the seat that makes it, so no seat acts on what it cannot see,
and each plays for its own result. As long as nothing is hidden and no dice are rolled, a move leads
to one decision only. There the search proves wins and losses, and it samples the last decision's
view instead of playing the moves that lead to it.
"""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import NamedTuple

from msgspec.msgpack import encode

from gamenight.engine.game import AnyGame
from gamenight.engine.match import detached
from gamenight.engine.search.guess import EVEN, Dice, Guess
from gamenight.engine.search.tree import LOSS, Branch, Node, Outcome
from gamenight.kit.errors import GameBug, quoted
from gamenight.kit.rules import Chance, Move, Seat, V, View

Evaluation = Callable[[V, Seat], float]
"""From a seat's view, its prospects from 0 to 1."""

DOUBT = 20
"""The losses that a move starts with if it stalls, or if the game's own `random` avoids it."""
HABIT_TRIES = 8
"""How often that bot is asked, for each listed move."""
PATIENCE = 0.999
"""With each step an end counts for less, so that it wins soon and loses late."""
EVENTS_A_STEP = 10
"""A sample costs about a step more for so many events."""
STEPS_A_PICTURE = 100
TRAP_MOVES = 5
"""Enough for a threat, the forced answer, a fork, any answer, and the win."""


class Budget(NamedTuple):
    simulations: int
    steps: int
    rollout: int


class Visit(NamedTuple):
    node: Node
    seat: Seat
    branch: Branch


class Thinking:
    def __init__(
        self,
        game: AnyGame,
        view: View,
        seen: Sequence[object],
        chance: Chance,
        budget: Budget,
        evaluate: Evaluation[View] | None,
    ) -> None:
        self._game, self._view, self._seen = game, view, seen
        self._budget, self._evaluate = budget, evaluate
        self._chance, self._dice = Chance(chance.getrandbits(64)), Dice(chance.getrandbits(64))
        self._steps, self._move_cost = 0, STEPS_A_PICTURE if game.has_pictures else 1
        self._by_view: dict[tuple[Seat, bytes], Node | None] = {}
        """The decisions that hidden things or dice lead to. None if one has come up only once."""
        guess, seat = self._guess_root()
        branches = self._branches(guess, seat, view, self._habits())
        self._root = Node(branches, view, seat) if guess.is_certain else Node(branches)

    def best_move(self) -> Move:
        for _ in range(self._budget.simulations):
            self._simulate()
            if self._steps >= self._budget.steps or self._root.is_settled():
                break
        # Random rollouts overlook a narrow trap, so the favourite is checked move by move.
        root, checked, most_steps = self._root, None, 2 * self._steps
        while not root.is_settled() and (favourite := root.best()) is not checked:
            self._loses(root, favourite, TRAP_MOVES, most_steps)
            checked = favourite
        return root.best().move

    def _loses(self, node: Node, branch: Branch, moves: int, most_steps: int) -> bool:
        """Whether the bot can be proven to lose within so many `moves` after this one."""
        own = self._root.seat
        if (
            node.view is not None
            and not (branch.child or branch.proven)
            and self._steps < most_steps
        ):
            guess = self._guess(node.view, node is self._root)
            if not self._take(guess, node.seat, node, branch) and moves:
                self._follow(guess, node, branch)
        if (child := branch.child) and moves and not branch.proven:
            replies = sorted(child.branches, key=lambda it: (it.move != node.refutation, -it.mean))
            for reply in replies:  # until one saves the bot, or one of the others' beats it
                if self._loses(child, reply, moves - 1, most_steps) != (child.seat == own):
                    break
            node.learn_from(branch)
        return branch.proven is not None and branch.proven[own] == LOSS

    def _simulate(self) -> None:
        path: list[Visit] = []
        node, branch = self._root, self._root.visit()
        while branch.child and not branch.proven:
            path.append(Visit(node, node.seat, branch))
            node, branch = branch.child, branch.child.visit()
        if branch.proven:
            path.append(Visit(node, node.seat, branch))
            outcome = branch.proven
        else:
            outcome = self._play_from(node, branch, path)
        for node, seat, branch in reversed(path):
            branch.total += outcome[seat]
            node.learn_from(branch)

    def _play_from(self, node: Node, branch: Branch, path: list[Visit]) -> Outcome:
        """Adds the decisions on its way to `path`."""
        if node.view is None:
            guess, seat = self._guess_root()
        else:
            guess, seat = self._guess(node.view, node is self._root), node.seat
        began = self._steps
        while True:
            path.append(Visit(node, seat, branch))
            if outcome := self._take(guess, seat, node, branch):
                return outcome
            # A game may go round in a circle of decisions that are all known.
            if branch.visits == 1 or self._steps - began >= self._budget.steps:
                break
            seat, following = self._follow(guess, node, branch)
            if following is None:
                break
            node, branch = following, following.visit()
        return self._roll_out(guess, path)

    def _take(self, guess: Guess, seat: Seat, node: Node, branch: Branch) -> Outcome | None:
        """Makes the move. An end that it is certain to bring is proven."""
        self._dice.rolled = False
        self._play(guess, seat, branch.move)
        outcome = guess.outcome(self._standing)
        if node.view is not None and not self._dice.rolled:
            branch.proven = outcome
        return outcome

    def _follow(self, guess: Guess, node: Node, branch: Branch) -> tuple[Seat, Node | None]:
        """The decision after the move just taken, and who makes it."""
        view = guess.look(seat := guess.next_seat())
        if (
            node.view is not None
            and not self._dice.rolled
            and self._guess(view, is_root=False).is_certain
        ):
            branch.child = Node(self._branches(guess, seat, view), detached(view), seat)
            return seat, branch.child
        key = seat, encode(view)
        if key not in self._by_view:
            self._by_view[key] = None
        elif self._by_view[key] is None:
            self._by_view[key] = Node(self._branches(guess, seat, view))
        return seat, self._by_view[key]

    def _roll_out(self, guess: Guess, path: list[Visit]) -> Outcome:
        bot, weight = self._game.bots["random"], 1.0
        for _ in range(self._budget.rollout):
            seat = guess.next_seat()
            self._play(guess, seat, bot(guess.look(seat), self._chance, {}))
            weight *= PATIENCE
            if outcome := guess.outcome(self._standing):
                return {seat: EVEN + (value - EVEN) * weight for seat, value in outcome.items()}
        if self._evaluate is None:
            return guess.estimate()
        seats = sorted({visit.seat for visit in path})
        self._steps += len(seats)
        return {seat: _checked(self._evaluate(guess.view(seat), seat)) for seat in seats}

    def _play(self, guess: Guess, seat: Seat, move: Move) -> None:
        self._steps += self._move_cost
        guess.play(seat, move)

    def _guess(self, view: View, is_root: bool) -> Guess:
        seen = self._seen if is_root else ()
        self._steps += 1 + len(seen) // EVENTS_A_STEP
        return Guess(self._game, view, seen, self._dice)

    def _guess_root(self) -> tuple[Guess, Seat]:
        guess = self._guess(self._view, is_root=True)
        self._standing = guess.standing()
        return guess, guess.seat_with(self._view)

    def _habits(self) -> list[Move]:
        """The moves of the game's own `random`, which knows more than a few rollouts can show."""
        bot, view = self._game.bots["random"], self._view
        if bot == self._game.any_legal_move or any(map(self._game.has_blanks, view.legal)):
            return []
        return [bot(view, self._chance, {}) for _ in range(HABIT_TRIES * len(view.legal))]

    def _branches(
        self, guess: Guess, seat: Seat, view: View, habits: Sequence[Move] = ()
    ) -> list[Branch]:
        branches = []
        for listed in view.legal:
            moves = [listed]
            if self._game.has_blanks(listed):
                moves, tries = guess.fillings(seat, listed, self._chance)
                self._steps += tries * self._move_cost
            is_doubtful = listed not in habits if habits else listed.stalls
            branches += [Branch(move, DOUBT if is_doubtful else 0) for move in moves]
        if not branches:
            raise GameBug(f"Seat {seat} is awaited, but its view lists no move.")
        self._chance.shuffle(branches)
        return branches


def _checked(value: object) -> float:
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise GameBug(f"evaluate= must give a number from 0 to 1, not {quoted(value)}.")
    return float(value)
