"""One match between bots, on the server's rules."""

import asyncio
import inspect
import random
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import msgspec

from gamenight.adapters.actions import Action
from gamenight.engine import match
from gamenight.engine.game import FILLINGS, AnyBot, AnyGame
from gamenight.kit.errors import GameBug, Refused
from gamenight.kit.rules import Fact, Memory, Move, Options, Seat, State, View
from gamenight_client.arena.blame import authors_traceback
from gamenight_client.bots import declines, fills_at_random, is_on_offer, wait_for_move
from gamenight_client.ends import MatchEnd
from gamenight_client.history import EventReader, ViewWithEvents

MOVE_LIMIT = 20_000
STALLS_IN_A_ROW = 200


class Fault(NamedTuple):
    bot: int
    text: str


class Match(match.Match[State, Move, View]):
    """Bots are numbered from 0 in the order given. Bot `rotation` has seat 1, unless a `lineup`
    names the bot at each seat. Those in `may_retry` are asked again when the rules refuse how they
    filled a blank."""

    def __init__(
        self,
        game: AnyGame,
        options: Options,
        bots: Sequence[AnyBot],
        deal: str,
        rotation: int,
        number: int,
        may_retry: Collection[int] = (),
        lineup: Sequence[int] = (),
    ) -> None:
        self.number = number
        # With teams, each bot plays one: at the smallest table that has them all.
        size = max(game.seats[0], game.teams.least) if game.teams.names else len(bots)
        lineup = lineup or [(place + rotation) % len(bots) for place in range(size)]
        seats = range(1, len(lineup) + 1)
        super().__init__(game, game.new_state(options, len(seats)), random.Random(deal))
        self.picture_names = f"game-{number}-picture"
        self.bot_at = dict(enumerate(lineup, 1))
        self.steps: list[list[Fact[State]]] = []
        self.faults: list[Fault] = []
        self.raised: dict[int, BaseException] = {}
        """By bot, where that was its fault."""
        self._bots = list(bots)
        self._asked: dict[Seat, Memory] = {}
        self._may_retry, self._retries = set(may_retry), 0
        self._forfeited = False
        # Only the deal is shared within a block: equal bots must not mirror each other's moves.
        seeds = random.Random(f"{deal}/{rotation}")
        self._chance_and_memory: dict[Seat, tuple[random.Random, dict[str, Any]]] = {
            seat: (random.Random(seeds.getrandbits(64)), {}) for seat in seats
        }
        random.setstate(seeds.getstate())  # for bots that use the module, which threads share
        self._stalls = dict.fromkeys(seats, 0)
        self._histories: dict[Seat, EventReader] = {}

    def play(self) -> None:
        """A bot's mistakes go into `faults`. Whatever this raises is the game's."""
        self.begin()
        self._play_on()
        if not set(self.state.winners or ()) <= set(self.bot_at):
            raise GameBug(f"The winners {self.state.winners} are not all seats.")

    def winning_seats(self) -> list[Seat]:
        seats = self.bot_at if self._forfeited else self.state.winners or ()
        out = {fault.bot for fault in self.faults}
        return [seat for seat in seats if self.bot_at[seat] not in out]

    def winner(self) -> int | None:
        """A tie is nobody's win."""
        bots = {self.bot_at[seat] for seat in self.winning_seats()}
        return bots.pop() if len(bots) == 1 else None

    def ends(self) -> Iterator[tuple[int, MatchEnd, Memory]]:
        """For each seat that was asked to move: its bot, what to tell it, and its memory."""
        out = {fault.bot for fault in self.faults}
        for seat, memory in sorted(self._asked.items()):
            bot, scores = self.bot_at[seat], self.game.scores(self.state)
            by_forfeit = self._forfeited or bot in out
            end = MatchEnd(seat, self.winning_seats(), scores, "forfeit" if by_forfeit else None)
            yield bot, end, memory

    def run(self, seat: Seat, action: Action, listed: bool) -> None:
        self.steps.append(self.game.play(self.state, seat, action, self.chance, listed))

    def _play_on(self) -> None:
        state, passed = self.state, set[Seat]()
        for moves in count():
            if moves >= MOVE_LIMIT and moves >= MOVE_LIMIT * (1 + state.hands_played_out()):
                break
            if state.winners is not None or self._forfeited:
                return
            # From here on they may be shown an event twice, as they need not move in between.
            for seat in state.seats_with_optional_moves():
                self._histories.setdefault(seat, EventReader())
            seat, steps = self.next_seat(passed), len(self.steps)
            self._ask(seat)
            passed = passed | {seat} if len(self.steps) == steps else set()
        text = f"The game had not ended after {moves} moves."
        playing = set(self.bot_at.values()) - {fault.bot for fault in self.faults}
        self.faults += [Fault(bot, text) for bot in sorted(playing)]

    def _ask(self, seat: Seat) -> None:
        view: Any = self.bots_view(seat)
        if seat in self._histories and isinstance(view, ViewWithEvents):
            view = self._histories[seat].without_old_events(view)
        offered = view.legal[:]
        if not offered:
            raise GameBug(f"Seat {seat} is awaited, but its view lists no move.")
        chance, memory = self._chance_and_memory[seat]
        self._asked.setdefault(seat, memory)
        try:
            move: Any = self._bots[self.bot_at[seat]](view, chance, memory)
            if not isinstance(move, msgspec.Struct) and inspect.isawaitable(move):
                move = wait_for_move(move)
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            self.raised[self.bot_at[seat]] = error
            self._fault(seat, authors_traceback(error))
            return
        if declines(move, offered):
            return
        try:
            checked, listed = self._checked(move, offered)
            self._count_stalls(seat, checked)
        except Exception as reason:  # a bot may return anything, even what cannot be compared
            self._refuse(seat, move, reason)
            return
        try:
            self.act(seat, checked, listed)
        except Refused as reason:
            if listed:
                raise GameBug(f"{move!r:.80} is in `legal`, yet was refused.") from reason
            if self.bot_at[seat] in self._may_retry and self._retries < FILLINGS:
                self._retries += 1
                return
            self._refuse(seat, move, reason)
        self._retries = 0

    def _checked(self, move: Move, offered: list[Move]) -> tuple[Move, bool]:
        """The move as the rules get it, and whether the view listed it just so."""
        if (listed := self.as_listed(move, offered)) is not None:
            return listed, True
        if not is_on_offer(move, offered):
            raise Refused("illegal_move", "It is not one of view.legal.")
        return self.judged(move), False

    def _count_stalls(self, seat: Seat, move: Move) -> None:
        self._stalls[seat] = self._stalls[seat] + 1 if move.stalls else 0
        if self._stalls[seat] >= STALLS_IN_A_ROW:
            raise Refused("illegal_move", f"It stalled: {STALLS_IN_A_ROW} such moves in a row.")

    def _refuse(self, seat: Seat, move: object, reason: Exception) -> None:
        self._fault(seat, f"The move {move!r:.80} was refused: {reason}")

    def _fault(self, seat: Seat, text: str) -> None:
        bot = self.bot_at[seat]
        self.faults.append(Fault(bot, text))
        # The others play on against a stand-in, until only one of them is left.
        self._bots[bot], self._stalls[seat] = self.game.bots["random"], 0
        if fills_at_random(self.game, self._bots[bot]):
            self._may_retry.add(bot)
        self._chance_and_memory[seat] = (self._chance_and_memory[seat][0], {})
        self._forfeited = len(self.faults) >= len(self._bots) - 1
