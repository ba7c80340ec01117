"""A match without a server: events go in and come out as a client would see them."""

from random import Random

import msgspec
import pytest

from gamenight.adapters.messages import Catalog
from gamenight.adapters.protocol import EVERYONE, RoomInfo
from gamenight.engine.blanks import png_in, with_stored_picture
from gamenight.games.registry import all_games
from gamenight.kit import Move
from gamenight.kit.errors import Refused
from gamenight.kit.people import Begin, Player
from gamenight.kit.rules import NOBODY

GAMES = all_games()
ROOM = "48151623"


def plain(value):
    """`value` after a trip through JSON. Bytes travel beside the JSON, so they stay bytes."""
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, bytes):
        return value
    builtins = msgspec.to_builtins(value, builtin_types=(bytes,))
    if isinstance(builtins, list | tuple) and any(isinstance(item, bytes) for item in builtins):
        return plain(builtins)
    return msgspec.json.decode(msgspec.json.encode(builtins))


def own_facts(game):
    return {kind for kind in game.facts if not kind.__module__.startswith("gamenight.kit.")}


def person(seat, **fields):
    usual = {"name": f"P{seat}", "id": f"id{seat}", "team": "BA"[seat % 2], "joined": seat}
    return Player(**usual | fields)


class Match:
    """Odd seats are Sketch's team A. `facts` and `told` are about the latest move."""

    def __init__(self, game, seats=2, *, seed=0, players=None, after=None, **options):
        self.game = GAMES[game]
        self.catalog = Catalog(self.game.protocol.incoming)
        self.chance = Random(seed)
        players = players or [person(seat) for seat in range(1, seats + 1)]
        self.state = self.game.new_state(msgspec.convert(options, self.game.options), len(players))
        self.info = RoomInfo(ROOM, dict(enumerate(players, 1)), self.state, {})
        self.seats = list(self.info.players)
        self.number = after.number + 1 if after else 0
        turns = [after.info.players[seat].name for seat in after.state.turns_had()] if after else []
        self.play(NOBODY, Begin(players, self.number, after and after.state, turns_had=turns))

    def read(self, seat, event):
        """The move that an event stands for."""
        move = self.game.protocol.interpret(self.catalog.parse(plain(event)), self.info, seat)
        if isinstance(move, Move) and (png := png_in(move)) is not None:
            picture = f"<picture {len(self.info.pictures)}>"
            self.info.pictures[picture] = png
            return with_stored_picture(move, picture)
        return move

    def play(self, seat, move):
        self.facts = self.game.play(self.state, seat, move, self.chance)

    def emit(self, seat, *event):
        self.play(seat, self.read(seat, event))

    def refusal(self, seat, *event):
        """The error code that an event gets. It must have changed nothing."""
        before = self.snapshot()
        with pytest.raises(Refused) as refused:
            self.emit(seat, *event)
        assert self.snapshot() == before
        return refused.value.code

    def snapshot(self):
        return msgspec.json.encode(self.state)

    def view(self, seat):
        return self.game.view(self.state, seat)

    def legal(self, seat):
        view = self.view(seat)
        return [plain(self.game.protocol.spell(move, view, ROOM, seat)) for move in view.legal]

    def told(self, seat=NOBODY):
        """What the latest move sends to a seat, or to a spectator."""
        told = self.game.protocol.announce(self.info, self.facts)
        return [plain(message) for audience, message in told if audience in (seat, EVERYONE)]

    def position(self, seat):
        return [plain(message) for message in self.game.protocol.position(self.info, seat)]
