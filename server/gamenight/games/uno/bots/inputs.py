"""A position as numbers of about 0 to 1, the same whichever colour is which."""

from collections.abc import Collection

from gamenight.games.uno import cards
from gamenight.games.uno.bots.beliefs import Beliefs, CardNotes
from gamenight.games.uno.bots.search import STOPS, Position
from gamenight.games.uno.cards import COLOURS, GOES_ON
from gamenight.games.uno.view import View

MOST_COUNTED = 16
"""Training rarely sees a bigger hand."""


def features(positions: Collection[Position], view: View, notes: CardNotes) -> list[list[float]]:
    """A list for each position. The weights fit these very lists: train again after any change."""
    seen = notes.discards + view.hand
    movers = [position.rivals[position.skipping] for position in positions]
    beliefs = {seat: Beliefs(seen, notes.hands[seat].cards) for seat in set(movers)}
    return [
        _against_next(position, beliefs[mover]) + _round_the_table(position, view.counts)
        for position, mover in zip(positions, movers, strict=True)
    ]


def _against_next(position: Position, beliefs: Beliefs) -> list[float]:
    hand, top, _, dealt, skipping, drawing = position
    dealt = 0 if skipping else dealt
    colour, fresh = top[0], beliefs.fresh
    mine, theirs = min(len(hand), MOST_COUNTED) or 1, min(beliefs.count + dealt, MOST_COUNTED)

    held, stops = dict.fromkeys(COLOURS, 0), dict.fromkeys(COLOURS, 0)
    coloured = [card for card in hand if card[0] != "W"]
    for card in coloured:
        held[card[0]] += 1
        stops[card[0]] += card[2] in STOPS
    distinct = set(coloured)
    values = [card[2] for card in distinct]
    stop_values = [value for value in values if value in STOPS]
    wilds = len(hand) - len(coloured)
    my_colours = [each for each in COLOURS if held[each]]
    longest, second, shortest = sorted(
        [
            (held[each], stops[each], beliefs.lacks(each, dealt))
            for each in COLOURS
            if each != colour
        ],
        reverse=True,
    )

    no_colour, no_wild = beliefs.lacks(colour, dealt), beliefs.lacks("W", dealt)
    no_match = no_colour * beliefs.cannot_switch(top, dealt)
    stuck = 0.0 if drawing else no_match * no_wild
    return [
        # Who moves
        drawing,
        drawing and not GOES_ON[top].isdisjoint(hand),
        drawing * (fresh[colour] + fresh["W"] + beliefs.fresh_switch(top)),
        # The race
        mine / 8,
        1 / mine,
        mine == 2,
        theirs / 8,
        1 / theirs,
        theirs == 2,
        mine / (mine + theirs),
        # The hand
        wilds / 2,
        wilds > 0,
        hand.count(cards.WILDS[1]) / 2,
        1 / (1 + len(coloured) - sum(stops.values())),
        sum(stops.values()) / 3,
        sum([card[2] == cards.DRAW_TWO for card in coloured]) / 2,
        sum([held[each] == stops[each] for each in my_colours]) / 2,
        (len(stop_values) - len(set(stop_values))) / 2,
        (len(values) - len(set(values))) / 3,
        len(my_colours) / 4,
        sum([fresh[each] for each in my_colours]),
        sum([beliefs.expected[each] for each in my_colours]) / beliefs.count,
        # The colour in force
        held[colour] / 3,
        held[colour] > 0,
        stops[colour] / 2,
        values.count(top[2]) > (top in distinct),
        fresh[colour] * 4,
        # The other colours
        longest[0] / 3,
        longest[1] / 2,
        longest[2] * (longest[0] > 0),
        second[0] / 3,
        second[2] * (second[0] > 0),
        max(longest[2], second[2], shortest[2]),
        # The rival's answer
        no_colour,
        no_wild,
        0.0 if drawing else no_match,
        stuck,
        (not drawing) * (1 - stuck) * (theirs == 1),
        beliefs.expected[colour] / beliefs.count,
        fresh["W"] * 10,
    ]


def _round_the_table(position: Position, counts: list[int]) -> list[float]:
    held = [counts[seat - 1] for seat in position.rivals]
    held[0] += position.dealt
    nearness = [1 / count for count in held]
    return [
        position.skipping,
        position.skipping * nearness[0],
        position.dealt / 4,
        1 / len(held),
        nearness[0],
        nearness[-1],
        nearness[(position.skipping + 1) % len(held)],
        max(nearness),
        sum(nearness) / 2,
        min(sum(held) / len(held), MOST_COUNTED) / 8,
    ]
