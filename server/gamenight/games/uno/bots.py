"""UNO's built-in bots."""

from typing import Any

from gamenight.games.game import Chance
from gamenight.games.uno.cards import GOES_ON, PLAYED_AS
from gamenight.games.uno.rules import Play, View


def random(view: View, chance: Chance, memory: dict[str, Any]) -> Play:
    """Any playable card and any colour. It always calls UNO and never draws by choice."""
    fits = GOES_ON[view.top]
    card = view.drawn or chance.choice([card for card in view.hand if card in fits])
    return Play(chance.choice(PLAYED_AS[card]), len(view.hand) == 2)
