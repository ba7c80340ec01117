"""UNO's rule book: what each move needs, and what it causes."""

from gamenight.games.uno import cards, facts
from gamenight.games.uno.cards import GOES_ON, HELD_AS, Card
from gamenight.games.uno.moves import Catch, Challenge, Move, Play, Swap
from gamenight.games.uno.state import Reason, State
from gamenight.kit import NOBODY, Begin, Chance, Facts, Refused, Seat, quoted

HAND_SIZE = 7
MISSED_CALL_CARDS = 2
LOST_CHALLENGE_CARDS = 2


def begin(state: State, start: Begin, chance: Chance) -> Facts[State]:
    yield deal([HAND_SIZE] * len(start.players), chance)
    yield from give_turn(state, 1, chance)


def deal(hand_sizes: list[int], chance: Chance) -> facts.Dealt:
    pile = list(cards.DECK)
    chance.shuffle(pile)
    hands = [[pile.pop() for _ in range(size)] for size in hand_sizes]
    # Ten hands leave 38 cards, and only 32 are no numbers.
    discards = [pile.pop()]
    while not discards[-1][2].isdigit():
        discards.append(pile.pop())
    return facts.Dealt(hands, discards, pile)


def decide(state: State, seat: Seat, move: Move, chance: Chance) -> Facts[State]:
    if isinstance(move, Play) and seat == state.turn and not state.swapping:
        return play(state, seat, move, chance)
    if isinstance(move, Catch):
        return catch(state, seat, chance)
    if seat != state.turn:
        raise Refused(
            "not_your_turn",
            f"It is player {state.turn}'s turn.",
            "out_of_turn",
            {"detail": state.turn},
        )
    if isinstance(move, Swap):
        return choose_swap(state, seat, move.seat, chance)
    if state.swapping:
        raise Refused("illegal_move", "You played a 7: choose whom to swap hands with.", "swap_due")
    if isinstance(move, Challenge):
        return challenge(state, seat, chance)
    return give_in(state, seat, chance) if state.owed else draw_by_choice(state, seat, chance)


# Playing a card


def play(state: State, seat: Seat, move: Play, chance: Chance) -> Facts[State]:
    check_playable(state, seat, move.card)
    hand, value = state.hands[seat], move.card[2]

    yield facts.Played(seat, move.card)
    if not hand:
        yield from go_out(state, seat, chance)
    elif state.rules.seven_zero and value in (cards.SEVEN, cards.ZERO):
        # The hand is given away, so no call is due.
        yield from seven_or_zero(state, seat, value, chance)
    else:
        challengeable = state.rules.challenge and value == cards.DRAW_FOUR
        bluffed = any(card[0] == state.colour_before for card in hand) if challengeable else None
        if len(hand) == 1 and not move.uno:
            yield from miss_call(state, seat, chance)
        if value in cards.PENALTIES:
            yield from make_draw(state, state.after(seat), bluffed, chance)
        elif value in (cards.SKIP, cards.REVERSE):
            yield from skip_or_reverse(state, seat, value, chance)
        else:
            yield from give_turn(state, state.after(seat), chance)


def check_playable(state: State, seat: Seat, card: Card) -> None:
    if card in cards.WILDS:
        raise Refused("illegal_move", f"Play a wild with its colour: R{card[1:]}, not {card}.")
    held = HELD_AS.get(card)
    if held not in state.hands[seat]:
        raise Refused(
            "illegal_move",
            f"You do not hold {held or card}.",
            "card_not_held",
            {"detail": held or quoted(card)},
        )
    if state.drawn and held != state.drawn:
        raise Refused(
            "illegal_move",
            f"You drew {state.drawn}: play that card or pass.",
            "drawn_card_only",
            {"detail": state.drawn},
        )
    if state.owed and held not in cards.fitting(state.top, owing=True, stack=state.rules.stack):
        why = f"You owe {state.owed} cards, and {card} does not answer {state.top}."
        raise Refused("illegal_move", why, "cards_owed", {"count": state.owed, "detail": state.top})
    if held not in GOES_ON[state.top]:
        raise Refused(
            "illegal_move",
            f"{card} does not go on {state.top}.",
            "card_does_not_fit",
            {"detail": state.top},
        )


def skip_or_reverse(state: State, seat: Seat, value: str, chance: Chance) -> Facts[State]:
    if value == cards.REVERSE:
        yield facts.Reversed()
    if value == cards.SKIP or len(state.playing) == 2:
        yield from skip(state, state.after(seat), chance)
    else:
        yield from give_turn(state, state.after(seat), chance)


def skip(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    yield facts.Skipped(seat)
    yield from give_turn(state, state.after(seat), chance)


# Drawing instead


def draw_by_choice(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    """Also for a seat that cannot play and draws for itself: the others cannot tell which."""
    keeps_card = state.drawn is not None
    if not keeps_card:
        yield from draw_for_turn(state, seat, "choice", chance)
        if state.drawn in GOES_ON[state.top]:
            return
    yield facts.Passed(seat, keeps_card)
    yield from give_turn(state, state.after(seat), chance)


# Draw Two and Wild Draw Four, with `stack` and `challenge`


def make_draw(state: State, target: Seat, bluffed: bool | None, chance: Chance) -> Facts[State]:
    """The target gets a turn only if it has something to decide, or draws for itself."""
    rules, value = state.rules, state.top[2]
    count = state.owed + cards.PENALTIES[value]
    has_answer = rules.stack and not cards.ANSWERS[value].isdisjoint(state.hands[target])
    if bluffed is not None or has_answer or (rules.stack and not rules.auto_draw):
        yield facts.Owed(count, bluffed)
        yield facts.Turn(target)
    else:
        yield from draw(state, target, count, "card", chance)
        yield from skip(state, target, chance)


def give_in(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    yield facts.GaveIn(seat)
    yield from draw(state, seat, state.owed, "card", chance)
    yield from skip(state, seat, chance)


def challenge(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    if not state.rules.challenge:
        raise Refused("illegal_move", "This table plays without challenges.")
    if state.bluffed is None:
        raise Refused(
            "illegal_move", "There is no Wild Draw Four to challenge.", "nothing_to_challenge"
        )
    count, guilty = state.owed, state.bluffed

    yield facts.Challenged(seat, guilty)
    if guilty:
        yield from draw(state, state.played_by, count, "bluff", chance, by=seat)
        yield from give_turn(state, seat, chance)
    else:
        yield from draw(state, seat, count + LOST_CHALLENGE_CARDS, "challenge", chance)
        yield from skip(state, seat, chance)


# The UNO call, with `catch`


def miss_call(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    if state.rules.catch:
        yield facts.MissedCall(seat)
    else:
        yield from draw(state, seat, MISSED_CALL_CARDS, "no_uno", chance)


def catch(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    """The turn stays where it is."""
    caught = state.catchable
    if not state.rules.catch:
        raise Refused("illegal_move", "This table plays without catching.")
    if seat == caught:
        raise Refused("illegal_move", "You cannot catch yourself.", "catching_yourself")
    if seat not in state.seats_with_optional_moves():
        raise Refused(
            "illegal_move", "There is nobody to catch, or it is too late.", "nobody_to_catch"
        )

    yield facts.Caught(seat, caught)
    yield from draw(state, caught, MISSED_CALL_CARDS, "caught", chance, by=seat)


# `seven_zero`


def seven_or_zero(state: State, seat: Seat, value: str, chance: Chance) -> Facts[State]:
    others = state.others(seat)
    if value == cards.SEVEN and len(others) > 1:
        yield facts.SwapDue()
        return
    yield facts.Swapped(seat, others[0]) if value == cards.SEVEN else facts.Rotated()
    yield from give_turn(state, state.after(seat), chance)


def choose_swap(state: State, seat: Seat, other: Seat, chance: Chance) -> Facts[State]:
    if not state.swapping:
        raise Refused(
            "illegal_move",
            "Hands are swapped only after a 7, and with seven_zero.",
            "move_outdated",
            {"detail": "seven_zero"},
        )
    if other not in state.others(seat):
        raise Refused(
            "illegal_move",
            f"Swap with another player, not with seat {quoted(other)}.",
            "move_outdated",
            {"detail": quoted(other)},
        )

    yield facts.Swapped(seat, other)
    yield from give_turn(state, state.after(seat), chance)


# The end, with `target`


def go_out(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    """The last card has no effect: nobody draws for it, and no hands move."""
    target = state.rules.target
    if target:
        left = (card for hand in state.hands.values() for card in hand)
        yield facts.Scored(seat, sum(map(cards.points, left)))
    if not target or state.scores[seat] >= target:
        yield facts.Won(seat)
        return
    starter = next((each for each in state.playing if each > state.starter), state.playing[0])
    hand_sizes = [HAND_SIZE if each in state.playing else 0 for each in state.hands]
    yield facts.DealtAgain(deal(hand_sizes, chance), starter)
    yield from give_turn(state, starter, chance)


def scores(state: State) -> dict[Seat, int] | None:
    """Only a match to a target has them."""
    return state.scores or None


def leave(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    yield facts.Left(seat)
    if len(state.playing) == 1:
        yield facts.Won(state.playing[0])
    elif seat == state.turn:
        yield from give_turn(state, state.after(seat), chance)


# Drawing, and passing over seats that cannot play


def give_turn(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    """With `auto_draw`, to the first seat from this one on that can play."""
    # This ends: once both piles are empty the wilds are in hands, and wilds always play.
    while state.rules.auto_draw and not state.can_play(seat):
        yield from draw_for_turn(state, seat, "stuck", chance)
        if state.can_play(seat):
            yield facts.Turn(seat, drawn=state.hands[seat][0])
            return
        yield facts.Passed(seat)
        seat = state.after(seat)
    yield facts.Turn(seat)


def draw_for_turn(state: State, seat: Seat, reason: Reason, chance: Chance) -> Facts[State]:
    """One card. With `draw_until_playable`, up to one that plays, or all that there are."""
    if state.rules.draw_until_playable:
        return _draw_until_playable(state, seat, reason, chance)
    return draw(state, seat, 1, reason, chance)


def _draw_until_playable(state: State, seat: Seat, reason: Reason, chance: Chance) -> Facts[State]:
    fitting = GOES_ON[state.top]
    if fitting.isdisjoint(state.pile):
        yield from _refill(state, chance)
    depths = (n for n, card in enumerate(reversed(state.pile), 1) if card in fitting)
    yield from draw(state, seat, next(depths, len(state.pile) or 1), reason, chance)


def draw(
    state: State, seat: Seat, count: int, reason: Reason, chance: Chance, by: Seat = NOBODY
) -> Facts[State]:
    """Cards that neither pile has are not drawn, now or later."""
    if len(state.pile) < count:
        yield from _refill(state, chance)
    yield facts.Drew(seat, state.pile[-count:], reason, by)


def _refill(state: State, chance: Chance) -> Facts[State]:
    if under_top := state.discards[:-1]:
        chance.shuffle(under_top)
        yield facts.Refilled(under_top)
