"""Counts cards: plays towards the colour that it holds most of and the table has seen most of."""

from collections import Counter
from typing import Any

from gamenight_client.uno import Move, Play, View


def bot(view: View, memory: dict[str, Any]) -> Move:
    seen = memory.setdefault("seen", Counter())
    for event in view.events:
        if event.type == "refilled":
            seen.clear()
        elif event.card:
            seen[event.card[0]] += 1
    held = Counter(card[0] for card in view.hand)
    plays = [move for move in view.legal if isinstance(move, Play)]
    if not plays:  # only under house rules: draw, swap or catch
        return view.legal[0]
    return max(plays, key=lambda play: (not play.wild, held[play.colour], seen[play.colour]))
