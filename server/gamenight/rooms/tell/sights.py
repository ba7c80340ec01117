"""The part of `room:view` that the game makes, for each reader."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from gamenight.engine.tables import who_acts
from gamenight.engine.texts import Reader
from gamenight.kit.errors import GameBug, Refused
from gamenight.kit.rules import NOBODY, Seat, View
from gamenight.rooms.base.identity import primary_subtag
from gamenight.rooms.base.watchdog import Overran, Watch, report
from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import WaitingState
from gamenight.rooms.services import server_failed
from gamenight.rooms.state.state import RoomMatch
from gamenight.rooms.tell import bot_names

_encode = msgspec.json.Encoder().encode
_plain_reader = cache(Reader)


class Sight(NamedTuple):
    """JSON, so that it is sure to travel. The two together are the end of a view."""

    acting: bytes
    """The start of `table`, if there is one: who acts. Mostly it is the same for all."""
    own: bytes


class ViewTooLarge(GameBug):
    def __init__(self, limit: int) -> None:
        super().__init__(f"A view has at most {limit} bytes.")
        self.refusal = Refused("too_large", str(self), "view_too_large", {"limit": limit})


def refusal_for(bug: Exception) -> Refused:
    return bug.refusal if isinstance(bug, ViewTooLarge) else server_failed()


def reader_of(room: RoomContext, client: Client, seat: Seat) -> Reader:
    """The same for all who would be shown the same."""
    game, watching = room.state.game, None if client.key else client.watching
    names_bots = game.layout and room.state.match and room.state.match.bots
    if not (game.texts.messages or game.big_screen or names_bots):
        return _plain_reader(seat)
    if watching:
        seat, language = NOBODY, primary_subtag(watching.language)
    else:
        person = room.state.party.people.get(client.key)
        language = person.language if person else None
    own = language if names_bots and language in bot_names.NAMES else None
    return Reader(
        seat, game.texts.language_for(language), bool(watching and watching.big_screen), own
    )


class Sights:
    """Those of one moment, each made once."""

    __slots__ = ("_acting", "_made", "_planned", "_room", "_votes", "_waiting")

    def __init__(self, room: RoomContext) -> None:
        self._room = room
        self._made: dict[Reader, Sight | Refused] = {}
        self._planned: dict[Reader, bool] = {}
        """Each with whether the move is refused without it."""
        self._acting: dict[Seat, bytes] = {}
        self._waiting = b""
        self._votes: list[Seat] | None = None

    def plan(self, clients: Sequence[Client], seats_changed: bool, is_move: bool) -> None:
        """They are made before the commit, so that a move which leaves a player blind is
        refused."""
        room = self._room
        seats = room.state.seated_people() if seats_changed else None
        for client in reversed(clients):
            seat = client.seat if seats is None else seats.get(client.key, NOBODY)
            reader, is_needed = reader_of(room, client, seat), is_move and bool(seat)
            if is_needed or reader not in room.endless_views:  # a new match forgets those
                self._planned[reader] = is_needed

    def make_planned(self, has_to_wait: Callable[[], bool]) -> bool:
        """False if it has to be called again."""
        while self._planned:
            reader, is_needed = self._planned.popitem()
            self._made[reader] = self._make(reader) if is_needed else self._make_or_refuse(reader)
            if has_to_wait():
                return False
        return True

    def of(self, client: Client) -> Sight | Refused:
        reader = reader_of(self._room, client, client.seat)
        if reader not in self._made:
            self._made[reader] = self._make_or_refuse(reader)
        return self._made[reader]

    def _make_or_refuse(self, reader: Reader) -> Sight | Refused:
        room = self._room
        if reader in room.endless_views:
            return server_failed()
        try:
            with Watch():
                return self._make(reader)
        except Exception as error:
            report("a view failed", room.state.game, error, room=room.code)
            if isinstance(error, Overran):
                room.endless_views.add(reader)
            return refusal_for(error)

    def _make(self, reader: Reader) -> Sight:
        room, seat = self._room, reader.seat
        state, game, match = room.state, room.state.game, room.state.match
        you = b"%d" % seat if seat else b"null"
        if match is None:
            return Sight(b"", b'"legal":[],"you":%b,"state":%b}' % (you, self._waiting_state()))
        # Somebody who takes a seat after the match does not inherit its secrets.
        if seat and not state.occupant(seat).dealt_in:
            reader = reader._replace(seat=NOBODY)
        seen = game.view(match.state, reader.seat)
        shown = _encode(seen)
        if game.layout or (reader.big_screen and game.big_screen):
            acting = self._who_acts(match, reader.seat)
            offered = self._table_and_legal(match, reader, seen, shown)
        else:
            acting, offered = b"", self._legal(seen, seat)
        if match.state.winners is not None:
            shown = _encode(_with_votes(type(seen))(**asdict(seen) | {"rematch": self._voters()}))
        own = b'%b,"you":%b,"state":%b}' % (offered, you, shown)
        if len(acting) + len(own) > (limit := room.services.limits.view_bytes):
            raise ViewTooLarge(limit)
        return Sight(acting, own)

    def _who_acts(self, match: RoomMatch, seat: Seat) -> bytes:
        if not self._acting:
            self._forget_outdated_tables(match)
        phase = match.state.kit.phase
        viewer = seat if phase and phase.secret else NOBODY
        if viewer not in self._acting:
            awaited, shown = who_acts(match.state, viewer)
            self._acting[viewer] = b'"table":{"awaited":%b,' % _encode(awaited)
            if shown:
                self._acting[viewer] += b'"phase":%b,' % _encode(shown)
        return self._acting[viewer]

    def _forget_outdated_tables(self, match: RoomMatch) -> None:
        """`basis` is all that a table is made of, besides its reader's view and who acts."""
        room, rules = self._room, match.state
        kit, is_over = rules.kit, rules.winners is not None
        secret = kit.phase and kit.phase.secret
        basis = match.id, rules.turns, is_over, secret, kit.logs, kit.teams, dict(match.names)
        if basis != room.tables_basis:
            room.tables_basis, room.tables = basis, {}

    def _table_and_legal(self, match: RoomMatch, reader: Reader, seen: View, shown: bytes) -> bytes:
        """In a crowd most moves leave most readers' views as they were, and so these."""
        room = self._room
        if (last := room.tables.get(reader)) and last[0] == shown:
            return last[1]
        names = bot_names.names_in(reader.own_language, match)
        table = room.state.game.table(match.state, seen, names, reader)
        assert table
        rest = _encode(replace(table, awaited=msgspec.UNSET, phase=None))[1:]
        room.tables[reader] = shown, b"%b,%b" % (rest, self._legal(seen, reader.seat))
        return room.tables[reader][1]

    def _legal(self, seen: View, seat: Seat) -> bytes:
        spell, code = self._room.state.game.protocol.spell, self._room.code
        return b'"legal":' + _encode([spell(move, seen, code, seat) for move in seen.legal])

    def _waiting_state(self) -> bytes:
        if not self._waiting:
            players, seats = self._room.info.players, self._room.state.seats
            teams = [players[each].team if each in players else None for each in seats]
            self._waiting = _encode(WaitingState(teams, self._voters()))
        return self._waiting

    def _voters(self) -> list[Seat]:
        if self._votes is None:
            votes, seats = self._room.state.votes, self._room.state.seats
            self._votes = [seat for seat, each in seats.items() if each and votes.get(each.key)]
        return self._votes


@cache
def _with_votes(view: type[msgspec.Struct]) -> type[msgspec.Struct]:
    """The same view with one more field, which spares copying all that it holds into a dict."""
    votes = ("rematch", list[Seat], msgspec.field(name="rematch"))
    return msgspec.defstruct(view.__name__, [votes], bases=(view,), kw_only=True)
