"""Dealing the cards that a seat cannot see, so that they agree with all that it has seen."""

from collections.abc import Sequence

import msgspec

from gamenight.games.uno import cards
from gamenight.games.uno.bots.deduction import ANY_CARD, Cards, Deduction
from gamenight.games.uno.cards import HELD_AS, Card
from gamenight.games.uno.state import Event, Options, State
from gamenight.games.uno.view import View
from gamenight.kit import Chance, Refused, Seat, quoted


def sample(view: View, seen: Sequence[object], chance: Chance) -> State:
    events = _history(view, seen)
    known = Deduction(view, events)
    state = _public_table(view, known)
    state.winners = _winners(view, events)
    unseen, discards = _unseen_and_discards(view, known)

    possible = {
        seat: known.hands[seat].newest_first(count)
        for seat, count in enumerate(view.counts, 1)
        if seat != view.seat
    }
    playable = _playable_on_turn(view, state, events)
    just_drew = playable and _just_drew(view, events)
    hands, rest = ({}, unseen) if just_drew else _deal(possible, unseen, chance)
    if playable and playable.isdisjoint(hands.get(view.turn, ())):
        newest, *older = possible.pop(view.turn)
        # Its hand comes first, as the first card's needs are always met.
        possible = {view.turn: [newest & playable or playable, *older], **possible}
        hands, rest = _deal(possible, unseen, chance)

    state.hands = {seat: hands.get(seat, view.hand[:]) for seat in state.every_seat()}
    state.pile, state.discards = rest[: view.pile], rest[view.pile :] + discards
    if just_drew:
        state.drawn = hands[view.turn][0]
    if colour := view.challenge_colour:
        state.colour_before = colour
        state.bluffed = any(card[0] == colour for card in _held_at_last_play(state, known))
    return state


def _history(view: View, seen: Sequence[object]) -> list[Event]:
    """`seen` may or may not end with the view's own events."""
    events = [event for event in seen if isinstance(event, Event)]
    if len(events) < len(seen):
        stranger = next(event for event in seen if not isinstance(event, Event))
        raise Refused("bad_request", f"seen= takes the events of views, not {quoted(stranger)}.")
    has_them = len(events) != view.first_event and events[-len(view.events) :] == view.events
    return events if has_them else events + view.events


def _public_table(view: View, known: Deduction) -> State:
    seats = range(1, len(view.counts) + 1)
    return State(
        options=Options(**msgspec.structs.asdict(view.rules)),
        seats=len(seats),
        turn=view.turn,
        playing=[seat for seat in seats if view.counts[seat - 1]],
        top=view.top,
        played_by=known.played_by,
        direction=view.direction,
        drawn=view.drawn,
        owed=view.owed,
        swapping=view.swapping,
        catchable=view.catchable,
        scores=dict(enumerate(view.scores, 1)),
        hand_number=view.hand_number,
        starter=known.starter,
        log=view.events[:],
        log_starts_at=view.first_event,
        last_moved_at=dict.fromkeys(seats, 0),
        new_cards={seat: view.new_cards if seat == view.seat else 0 for seat in seats},
    )


def _winners(view: View, events: list[Event]) -> list[Seat] | None:
    if events and events[-1].type in ("played", "scored") and not view.counts[events[-1].seat - 1]:
        return [events[-1].seat]
    holding = [seat for seat, count in enumerate(view.counts, 1) if count]
    return holding if len(holding) == 1 else None


def _unseen_and_discards(view: View, known: Deduction) -> tuple[list[Card], list[Card]]:
    """The cards whose place is open, and the discards that are known, with the top card last."""
    unseen, top = list(cards.DECK), HELD_AS.get(view.top, view.top)
    for card in (*view.hand, top):
        try:
            unseen.remove(card)
        except ValueError:
            raise Refused("bad_request", f"The view has one {quoted(card)} too many.") from None
    hidden = view.pile + sum(view.counts) - len(view.hand)
    if hidden > len(unseen):
        raise Refused("bad_request", f"The view counts more than {len(cards.DECK)} cards.")
    discards = [top]
    for card in reversed(known.discards[:-1]):
        # Events with a gap in them may have missed a refill.
        if len(unseen) > hidden and card in unseen:
            unseen.remove(card)
            discards.append(card)
    return unseen, discards[::-1]


def _just_drew(view: View, events: list[Event]) -> bool:
    """The seat on turn drew for its turn and has not passed, so that card plays."""
    of_turns = (
        event
        for event in reversed(events)
        if event.type not in ("left", "caught", "refilled") and event.reason != "caught"
    )
    last = next(of_turns, None)
    return last is not None and last.seat == view.turn and last.reason in ("stuck", "choice")


def _playable_on_turn(view: View, state: State, events: list[Event]) -> Cards:
    """Another seat that is on turn holds one of these. Empty if nothing is known."""
    if view.turn == view.seat or view.swapping or state.winners is not None:
        return frozenset()
    if view.owed:
        had_to_answer = view.rules.auto_draw and not (
            view.rules.challenge and view.top[2] == cards.DRAW_FOUR
        )
        return cards.ANSWERS[view.top[2]] if had_to_answer else frozenset()
    can_play = view.rules.auto_draw or _just_drew(view, events)
    return cards.GOES_ON[view.top] if can_play else frozenset()


def _held_at_last_play(state: State, known: Deduction) -> list[Card]:
    """Without the cards that a missed call has cost since."""
    last = known.last
    drawn_since = last.count if last and last.reason in ("no_uno", "caught") else 0
    return state.hands.get(state.played_by, [])[drawn_since:]


def _deal(
    possible: dict[Seat, list[Cards]], unseen: list[Card], chance: Chance
) -> tuple[dict[Seat, list[Card]], list[Card]]:
    """A hand for each seat, and the shuffled rest. What no deal can meet is dealt freely."""
    places = [place for hand in possible.values() for place in hand]
    rest, dealt = unseen[:], dict[int, Card]()

    def fill(at: int, tried: set[int]) -> bool:
        """If no card that is left will do, it takes another place's, and fills that again."""
        if choices := [card for card in rest if card in places[at]]:
            dealt[at] = chance.choice(choices)
            rest.remove(dealt[at])
            return True
        tried.add(at)
        for other, card in list(dealt.items()):
            if other not in tried and card in places[at] and fill(other, tried):
                dealt[at] = card
                return True
        return False

    for at, place in enumerate(places):
        if place is not ANY_CARD:
            fill(at, set())
    chance.shuffle(rest)
    in_order = (dealt.get(at) or rest.pop() for at in range(len(places)))
    return {seat: [next(in_order) for _ in hand] for seat, hand in possible.items()}, rest
