"""What the npm package's helper knows of each game without asking a server."""

import json
from collections.abc import Mapping

from gamenight.adapters.messages import event_name
from gamenight.engine.game import AnyGame

_HEAD = """\
// Written by `make generate` from the server's games. Do not edit.

/**
 * `leaving` lists the game's own events that give up a seat.
 * @type {Map<string, {namespace: string, leaving: string[]}>}
 */
"""


def game_table(games: Mapping[str, AnyGame]) -> str:
    rows = "".join(f"  {json.dumps([id, _entry(game)])},\n" for id, game in games.items())
    return f"{_HEAD}export const BUILT_IN = new Map([\n{rows}]);\n"


def _entry(game: AnyGame) -> dict[str, object]:
    events = map(event_name, game.protocol.incoming)
    leaving = [event for event in events if game.protocol.leaves([event])]
    return {"namespace": game.namespace, "leaving": leaving}
