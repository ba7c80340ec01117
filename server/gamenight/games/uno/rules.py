"""UNO's moves, what they cause, and what a seat may know. The seat on turn can always play."""

from typing import ClassVar

from gamenight import kit
from gamenight.games.uno import cards
from gamenight.games.uno.cards import GOES_ON, HELD_AS, PLAYED_AS, Card
from gamenight.games.uno.table import (
    Dealt,
    Drew,
    Event,
    Left,
    Passed,
    Played,
    Reason,
    Refilled,
    Reversed,
    Skipped,
    Table,
    Turn,
    Won,
)
from gamenight.kit.errors import Refused
from gamenight.kit.rules import (
    Begin,
    Chance,
    Facts,
    Seat,
)

HAND_SIZE = 7
SPECTATOR_EVENTS = 24


class Play(kit.Move, tag="play"):
    """Play `card`, a wild with its chosen colour (`R-C`). `uno` calls UNO."""

    card: Card
    uno: bool = False

    @property
    def colour(self) -> str:
        return self.card[0]

    @property
    def value(self) -> str:
        return self.card[2]

    @property
    def wild(self) -> bool:
        return HELD_AS[self.card] != self.card


class Draw(kit.Move, tag="draw"):
    """Draw one card by choice, or keep the card just drawn and pass."""

    stalls: ClassVar[bool] = True


Move = Play | Draw


def decide(table: Table, seat: Seat, move: Move, chance: Chance) -> Facts[Table]:
    if seat != table.turn:
        raise Refused("not_your_turn", f"It is player {table.turn}'s turn.")
    if isinstance(move, Play):
        return play(table, seat, move, chance)
    return draw_by_choice(table, seat, chance)


def deal(table: Table, start: Begin, chance: Chance) -> Facts[Table]:
    pile = list(cards.DECK)
    chance.shuffle(pile)
    hands = [[pile.pop() for _ in range(HAND_SIZE)] for _ in start.players]
    discards = [pile.pop()]
    while not discards[-1][2].isdigit():
        discards.append(pile.pop())
    yield Dealt(hands, discards, pile)
    yield from give_turn(table, 1, chance)


def play(table: Table, seat: Seat, move: Play, chance: Chance) -> Facts[Table]:
    card, hand = move.card, table.hands[seat]
    if card in cards.WILDS:
        raise Refused("illegal_move", f"Play a wild with its colour: R{card[1:]}, not {card}.")
    held = HELD_AS.get(card)
    if held not in hand:
        raise Refused("illegal_move", f"You do not hold {held or card}.")
    if table.drawn and held != table.drawn:
        raise Refused("illegal_move", f"You drew {table.drawn}: play that card or pass.")
    if held not in GOES_ON[table.top]:
        raise Refused("illegal_move", f"{card} does not go on {table.top}.")

    yield Played(seat, card)
    if not hand:
        yield Won(seat)
        return
    if len(hand) == 1 and not move.uno:
        yield from draw(table, seat, 2, "no_uno", chance)

    value = card[2]
    if value == cards.REVERSE:
        yield Reversed()
    following = table.after(seat)
    penalty = cards.PENALTIES.get(value)
    if penalty:
        yield from draw(table, following, penalty, "card", chance)
    if penalty or value == cards.SKIP or (value == cards.REVERSE and len(table.playing) == 2):
        yield Skipped(following)
        following = table.after(following)
    yield from give_turn(table, following, chance)


def draw_by_choice(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    keeps_card = table.drawn is not None
    if not keeps_card:
        yield from draw(table, seat, 1, "choice", chance)
        if table.drawn in GOES_ON[table.top]:
            return
    yield Passed(seat, keeps_card)
    yield from give_turn(table, table.after(seat), chance)


def leave(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    yield Left(seat)
    if len(table.playing) == 1:
        yield Won(table.playing[0])
    elif seat == table.turn:
        yield from give_turn(table, table.after(seat), chance)


def give_turn(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    # This ends: once both piles are empty the wilds are in hands, and wilds always play.
    while not table.can_play(seat):
        yield from draw(table, seat, 1, "stuck", chance)
        if table.can_play(seat):
            break
        yield Passed(seat)
        seat = table.after(seat)
    yield Turn(seat)


def draw(table: Table, seat: Seat, count: int, reason: Reason, chance: Chance) -> Facts[Table]:
    if len(table.pile) < count and len(table.discards) > 1:
        under_top = table.discards[:-1]
        chance.shuffle(under_top)
        yield Refilled(under_top)
    yield Drew(seat, table.pile[-count:], reason)


class View(kit.View, gc=False):
    """`counts[0]` is seat 1's. `events` start with this seat's last move, and are numbered from
    `first_event`. A spectator has seat 0 and no hand."""

    detached: ClassVar[bool] = True

    seat: Seat
    hand: list[Card]
    top: Card
    turn: Seat
    direction: int
    counts: list[int]
    pile: int
    drawn: Card | None
    events: list[Event]
    first_event: int
    legal: list[Move]


def view(table: Table, seat: Seat) -> View:
    on_turn = seat == table.turn and table.winners is None
    first = table.last_moved_at[seat] if seat else max(0, len(table.log) - SPECTATOR_EVENTS)
    return View(
        seat=seat,
        hand=table.hands[seat][:] if seat else [],
        top=table.top,
        turn=table.turn,
        direction=table.direction,
        counts=list(map(len, table.hands.values())),
        pile=len(table.pile),
        drawn=table.drawn if on_turn else None,
        events=table.log[first:],
        first_event=first,
        legal=legal_moves(table, seat) if on_turn else [],
    )


_PLAYS = {held: [Play(card) for card in played] for held, played in PLAYED_AS.items()}


def legal_moves(table: Table, seat: Seat) -> list[Move]:
    hand = table.hands[seat]
    playable = [table.drawn] if table.drawn else sorted(GOES_ON[table.top].intersection(hand))
    plays = [move for card in playable for move in _PLAYS[card]]
    if len(hand) == 2:
        return [*(Play(move.card, uno=True) for move in plays), *plays, Draw()]
    return [*plays, Draw()]
