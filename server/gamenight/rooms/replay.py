"""A finished match as JSON: its facts, and the view after each step."""

from collections.abc import Mapping
from typing import Any

import msgspec

from gamenight.kit.errors import Refused
from gamenight.kit.game import AnyGame
from gamenight.rooms.entries import Archive, decode, encode
from gamenight.rooms.ledger import Ledger, RoomFact


def match_json(stored: bytes, games: Mapping[str, AnyGame], seat: int) -> bytes:
    archive = msgspec.json.decode(stored, type=Archive)
    game = games[archive.game]
    ledger = Ledger(game)
    steps = []
    seats: list[dict[str, Any]] = []
    for entry in decode(game, archive.entries):
        for fact in entry.facts:
            ledger.apply(fact)
        seats = seats or [
            {"name": each.name, "bot": each.bot} for each in ledger.players().values()
        ]
        if seat > len(seats):
            raise Refused("bad_request", f"This match had {len(seats)} seats.")
        # Room facts hold token hashes, so only the game's are shown.
        if facts := [fact for fact in entry.facts if not isinstance(fact, RoomFact)]:
            assert ledger.state
            state = game.view(ledger.state, seat)
            names = {n: each["name"] for n, each in enumerate(seats, 1)}
            table = game.table(ledger.state, state, names)
            drawn = {"table": table} if table else {}
            steps.append({"seq": entry.seq, "at": entry.at, "facts": facts, "state": state} | drawn)
    assert ledger.state is not None
    return encode(
        {
            "match": ledger.match,
            "game": game.id,
            "room": archive.room,
            "seats": seats,
            "options": {name: v for name, v in ledger.setup.options.items() if name != "seed"},
            "result": {"winners": ledger.state.winners},
            "steps": steps,
        }
    )
