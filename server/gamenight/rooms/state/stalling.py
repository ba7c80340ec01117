"""A room whose game cannot read what it once stored, as after an edit to the game's file.

The party is folded from the room's own facts, and waits. Nothing is stored meanwhile that changes
a seat, so the match returns once the game is mended. Or the host goes on without it, by starting
another match or choosing a game, either of which restates the room.
"""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from gamenight.engine.game import AnyGame, Game, any_game
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Ended, Move, Options, Seat, State, View
from gamenight.rooms.state import entries
from gamenight.rooms.state.state import RoomState


class _AnyOptions(Options, forbid_unknown_fields=False):
    pass


class _NoState(State, kw_only=True):
    options: _AnyOptions


class _NoMove(Move):
    pass


class _NoView(View):
    legal: list[_NoMove]


def _no_view(state: _NoState, seat: Seat) -> _NoView:
    return _NoView([])


_NO_GAME = any_game(Game(id="none", state=_NoState, decide=lambda *_: iter(()), view=_no_view))


def _needs_no_game(fact: bytes) -> bool:
    """The kit's own `Ended` is kept, so that a finished match still counts."""
    with suppress(msgspec.ValidationError):
        return entries.is_room_fact(fact) or isinstance(_NO_GAME.read_fact(fact), Ended)
    return False


def fold_without_match(game: AnyGame, stored: list[bytes]) -> RoomState:
    """If this fails too, it is the data that is damaged."""
    readable = (entries.only(entry, _needs_no_game) for entry in stored)
    room = entries.fold(_NO_GAME, entries.decode(_NO_GAME, readable))
    stand_ins = room.match.left if room.match else {}
    room.seats |= dict.fromkeys([*room.free_seats(), *stand_ins])
    room.game, room.match, room.previous, room.position = game, None, None, None
    room.votes, room.stalled = {}, True
    try:
        room.set_up(room.setup)
    except Exception:
        room.set_up(replace(room.setup, options=msgspec.to_builtins(room.options)))
    return room


def not_while_stalled() -> Refused:
    message = "The match waits for its game to be mended. The host can go on without it."
    return Refused("unavailable", message, "match_stalled")
