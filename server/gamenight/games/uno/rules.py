"""UNO's rule book: what each move needs, and what it causes."""

from gamenight.games.uno import cards, facts
from gamenight.games.uno.cards import GOES_ON, HELD_AS, Card
from gamenight.games.uno.drawing import draw, draw_for_turn, give_turn
from gamenight.games.uno.moves import Catch, Challenge, Move, Play, Swap
from gamenight.games.uno.table import Table
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.people import Begin
from gamenight.kit.rules import Chance, Facts, Seat

HAND_SIZE = 7
MISSED_CALL_CARDS = 2
LOST_CHALLENGE_CARDS = 2


def begin(table: Table, start: Begin, chance: Chance) -> Facts[Table]:
    yield deal([HAND_SIZE] * len(start.players), chance)
    yield from give_turn(table, 1, chance)


def deal(hand_sizes: list[int], chance: Chance) -> facts.Dealt:
    pile = list(cards.DECK)
    chance.shuffle(pile)
    hands = [[pile.pop() for _ in range(size)] for size in hand_sizes]
    # Ten hands leave 38 cards, and only 32 are no numbers.
    discards = [pile.pop()]
    while not discards[-1][2].isdigit():
        discards.append(pile.pop())
    return facts.Dealt(hands, discards, pile)


def decide(table: Table, seat: Seat, move: Move, chance: Chance) -> Facts[Table]:
    if isinstance(move, Play) and seat == table.turn and not table.swapping:
        return play(table, seat, move, chance)
    if isinstance(move, Catch):
        return catch(table, seat, chance)
    if seat != table.turn:
        raise Refused(
            "not_your_turn",
            f"It is player {table.turn}'s turn.",
            "out_of_turn",
            {"detail": table.turn},
        )
    if isinstance(move, Swap):
        return choose_swap(table, seat, move.seat, chance)
    if table.swapping:
        raise Refused("illegal_move", "You played a 7: choose whom to swap hands with.", "swap_due")
    if isinstance(move, Challenge):
        return challenge(table, seat, chance)
    return give_in(table, seat, chance) if table.owed else draw_by_choice(table, seat, chance)


# Playing a card


def play(table: Table, seat: Seat, move: Play, chance: Chance) -> Facts[Table]:
    check_playable(table, seat, move.card)
    hand, value, colour_before = table.hands[seat], move.card[2], table.top[0]

    yield facts.Played(seat, move.card)
    if not hand:
        yield from go_out(table, seat, chance)
    elif table.rules.seven_zero and value in (cards.SEVEN, cards.ZERO):
        # The hand is given away, so no call is due.
        yield from seven_or_zero(table, seat, value, chance)
    else:
        challengeable = table.rules.challenge and value == cards.DRAW_FOUR
        bluffed = any(card[0] == colour_before for card in hand) if challengeable else None
        if len(hand) == 1 and not move.uno:
            yield from miss_call(table, seat, chance)
        if value in cards.PENALTIES:
            yield from make_draw(table, table.after(seat), bluffed, chance)
        elif value in (cards.SKIP, cards.REVERSE):
            yield from skip_or_reverse(table, seat, value, chance)
        else:
            yield from give_turn(table, table.after(seat), chance)


def check_playable(table: Table, seat: Seat, card: Card) -> None:
    if card in cards.WILDS:
        raise Refused("illegal_move", f"Play a wild with its colour: R{card[1:]}, not {card}.")
    held = HELD_AS.get(card)
    if held not in table.hands[seat]:
        raise Refused(
            "illegal_move",
            f"You do not hold {held or card}.",
            "card_not_held",
            {"detail": held or quoted(card)},
        )
    if table.drawn and held != table.drawn:
        raise Refused(
            "illegal_move",
            f"You drew {table.drawn}: play that card or pass.",
            "drawn_card_only",
            {"detail": table.drawn},
        )
    if table.owed and held not in cards.fitting(table.top, owing=True, stack=table.rules.stack):
        why = f"You owe {table.owed} cards, and {card} does not answer {table.top}."
        raise Refused("illegal_move", why, "cards_owed", {"count": table.owed, "detail": table.top})
    if held not in GOES_ON[table.top]:
        raise Refused(
            "illegal_move",
            f"{card} does not go on {table.top}.",
            "card_does_not_fit",
            {"detail": table.top},
        )


def skip_or_reverse(table: Table, seat: Seat, value: str, chance: Chance) -> Facts[Table]:
    if value == cards.REVERSE:
        yield facts.Reversed()
    if value == cards.SKIP or len(table.playing) == 2:
        yield from skip(table, table.after(seat), chance)
    else:
        yield from give_turn(table, table.after(seat), chance)


def skip(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    yield facts.Skipped(seat)
    yield from give_turn(table, table.after(seat), chance)


# Drawing instead


def draw_by_choice(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    """Also for a seat that cannot play and draws for itself: the others cannot tell which."""
    keeps_card = table.drawn is not None
    if not keeps_card:
        yield from draw_for_turn(table, seat, "choice", chance)
        if table.drawn in GOES_ON[table.top]:
            return
    yield facts.Passed(seat, keeps_card)
    yield from give_turn(table, table.after(seat), chance)


# Draw Two and Wild Draw Four, with `stack` and `challenge`


def make_draw(table: Table, target: Seat, bluffed: bool | None, chance: Chance) -> Facts[Table]:
    """The target gets a turn only if it has something to decide, or draws for itself."""
    rules, value = table.rules, table.top[2]
    count = table.owed + cards.PENALTIES[value]
    has_answer = rules.stack and not cards.ANSWERS[value].isdisjoint(table.hands[target])
    if bluffed is not None or has_answer or (rules.stack and not rules.auto_draw):
        yield facts.Owed(count, bluffed)
        yield facts.Turn(target)
    else:
        yield from draw(table, target, count, "card", chance)
        yield from skip(table, target, chance)


def give_in(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    yield facts.GaveIn(seat)
    yield from draw(table, seat, table.owed, "card", chance)
    yield from skip(table, seat, chance)


def challenge(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    if not table.rules.challenge:
        raise Refused("illegal_move", "This table plays without challenges.")
    if table.bluffed is None:
        raise Refused(
            "illegal_move", "There is no Wild Draw Four to challenge.", "nothing_to_challenge"
        )
    count, guilty = table.owed, table.bluffed

    yield facts.Challenged(seat, guilty)
    if guilty:
        yield from draw(table, table.played_by, count, "bluff", chance, by=seat)
        yield from give_turn(table, seat, chance)
    else:
        yield from draw(table, seat, count + LOST_CHALLENGE_CARDS, "challenge", chance)
        yield from skip(table, seat, chance)


# The UNO call, with `catch`


def miss_call(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    if table.rules.catch:
        yield facts.MissedCall(seat)
    else:
        yield from draw(table, seat, MISSED_CALL_CARDS, "no_uno", chance)


def catch(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    """The turn stays where it is."""
    caught = table.catchable
    if not table.rules.catch:
        raise Refused("illegal_move", "This table plays without catching.")
    if seat == caught:
        raise Refused("illegal_move", "You cannot catch yourself.", "catching_yourself")
    if seat not in table.seats_with_optional_moves():
        raise Refused(
            "illegal_move", "There is nobody to catch, or it is too late.", "nobody_to_catch"
        )

    yield facts.Caught(seat, caught)
    yield from draw(table, caught, MISSED_CALL_CARDS, "caught", chance, by=seat)


# `seven_zero`


def seven_or_zero(table: Table, seat: Seat, value: str, chance: Chance) -> Facts[Table]:
    others = table.others(seat)
    if value == cards.SEVEN and len(others) > 1:
        yield facts.SwapDue()
        return
    yield facts.Swapped(seat, others[0]) if value == cards.SEVEN else facts.Rotated()
    yield from give_turn(table, table.after(seat), chance)


def choose_swap(table: Table, seat: Seat, other: Seat, chance: Chance) -> Facts[Table]:
    if not table.swapping:
        raise Refused(
            "illegal_move",
            "Hands are swapped only after a 7, and with seven_zero.",
            "move_outdated",
            {"detail": "seven_zero"},
        )
    if other not in table.others(seat):
        raise Refused(
            "illegal_move",
            f"Swap with another player, not with seat {quoted(other)}.",
            "move_outdated",
            {"detail": quoted(other)},
        )

    yield facts.Swapped(seat, other)
    yield from give_turn(table, table.after(seat), chance)


# The end, with `target`


def go_out(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    """The last card has no effect: nobody draws for it, and no hands move."""
    target = table.rules.target
    if target:
        left = (card for hand in table.hands.values() for card in hand)
        yield facts.Scored(seat, sum(map(cards.points, left)))
    if not target or table.scores[seat] >= target:
        yield facts.Won(seat)
        return
    starter = next((each for each in table.playing if each > table.starter), table.playing[0])
    hand_sizes = [HAND_SIZE if each in table.playing else 0 for each in table.hands]
    yield facts.DealtAgain(deal(hand_sizes, chance), starter)
    yield from give_turn(table, starter, chance)


def leave(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    yield facts.Left(seat)
    if len(table.playing) == 1:
        yield facts.Won(table.playing[0])
    elif seat == table.turn:
        yield from give_turn(table, table.after(seat), chance)
