"""UNO's built-in bots. Asked while it is not their turn, they can only catch."""

from gamenight.games.uno import cards
from gamenight.games.uno.bots import network, search
from gamenight.games.uno.bots.beliefs import CardNotes
from gamenight.games.uno.bots.inputs import features
from gamenight.games.uno.bots.planning import Notes, Planner, rivals_in_order
from gamenight.games.uno.cards import PLAYED_AS
from gamenight.games.uno.moves import Catch, Challenge, Draw, Move, Play
from gamenight.games.uno.view import View
from gamenight.kit import NOBODY, Chance, Memory

PLANS_PER_MOVE = 60
MOST_SEATS_LEARNED = 6


def random(view: View, chance: Chance, memory: Memory) -> Move:
    """Any playable card and any colour. It always calls UNO, and draws only if it must.

    It also takes the turns of people who are away, so on its turn it never challenges or catches.
    """
    if view.turn != view.seat:
        return Catch()
    if view.swapping:
        return chance.choice(view.legal)
    fits = cards.fitting(view.top, view.owed > 0, view.rules.stack)
    playable = [card for card in view.hand if card in fits]
    if not playable:
        return Draw()
    card = view.drawn or chance.choice(playable)
    return Play(chance.choice(PLAYED_AS[card]), len(view.hand) == 2)


def smart(view: View, chance: Chance, memory: Memory) -> Move:
    """Saves wilds, chains skips, and leaves a card that the next player is unlikely to match."""
    if not isinstance(notes := memory.get("notes"), Notes):
        notes = memory["notes"] = Notes()
    notes.read(view)
    if view.catchable not in (NOBODY, view.seat):
        return Catch()
    if view.swapping:
        return view.legal[0]  # the smallest hand
    fits = cards.fitting(view.top, view.owed > 0, view.rules.stack)
    playable = [view.drawn] if view.drawn else sorted(fits.intersection(view.hand))
    options = [card for held in playable for card in PLAYED_AS[held]]
    if view.rules.seven_zero:
        planner = Planner(view, notes)
        options = [card for card in options if not planner.swaps_badly(card)]
    if not options:
        suspects = Challenge() in view.legal and Planner(view, notes).suspects_bluff()
        return Challenge() if suspects else Draw()
    if len(options) > 1:
        planner, budget = Planner(view, notes), PLANS_PER_MOVE // len(options)
        options = [max(options, key=lambda card: planner.worth_now(card, budget))]
    return Play(options[0], len(view.hand) == 2)


def expert(view: View, chance: Chance, memory: Memory) -> Move:
    """Heads for the end of its turn that it has learned to rate highest.

    It is `smart` at bigger tables than it has trained at, and where cards do other things.
    """
    rules = view.rules
    unusual = rules.stack or rules.challenge or rules.seven_zero or rules.draw_until_playable
    if unusual or len(view.counts) > MOST_SEATS_LEARNED:
        return smart(view, chance, memory)
    if not isinstance(notes := memory.get("cards"), CardNotes):
        notes = memory["cards"] = CardNotes(view)
    notes.read(view)
    if view.catchable not in (NOBODY, view.seat):
        return Catch()
    rivals = tuple(rivals_in_order(view))
    if win := search.winning_play(view, rivals):
        return win
    lines = search.lines(view, rivals)
    moves = list(lines.values())
    if len(set(moves)) == 1:
        return moves[0]
    ratings = list(map(network.trained(len(rivals) == 1).rate, features(lines, view, notes)))
    return moves[ratings.index(max(ratings))]
