"""Sending `room:view`, in three pieces: what the room shows to all, the moment, and a sight."""

from collections.abc import Sequence
from functools import partial

import msgspec

from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused
from gamenight.kit.texts import Say
from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import Result, SeatView, SharedView, ViewChanged
from gamenight.rooms.state.state import Occupant, RoomMatch
from gamenight.rooms.tell import bot_names
from gamenight.rooms.tell.secrecy import secret_phase, seq_for
from gamenight.rooms.tell.sights import Sights, reader_of

_encode = msgspec.json.Encoder().encode


def seat_views(room: RoomContext) -> list[SeatView]:
    game, absent = room.state.game, room.presence.absent_since

    def seat_view(each: Occupant | None) -> SeatView:
        if each is None:
            return SeatView(None, False, False)
        online = not each.left and each.key not in absent
        # A game that draws its own table shows teams in its own view.
        team = each.team if game.layout else None
        return SeatView(each.name, bool(each.bot), online, team, each.built_in(game))

    return list(map(seat_view, room.state.seats.values()))


def result_of(game: AnyGame, match: RoomMatch) -> Result:
    names, scores = list(match.names.values()), game.scores(match.state)
    return Result(match.state.winners or [], names, match.reason, scores, match.built_in())


def in_own_words(room: RoomContext, client: Client, refusal: Refused) -> str:
    """A game's `texts` may have a message under the refusal's reason."""
    game, match = room.state.game, room.state.match
    if not (match and refusal.reason and refusal.reason in game.texts):
        return refusal.message
    line = Say(refusal.reason, None, **refusal.values)
    reader = reader_of(room, client, client.seat)
    return game.texts.say(line, reader, bot_names.names_in(reader.own_language, match))


def send_views(room: RoomContext, clients: Sequence[Client], sights: Sights) -> None:
    """If a view fails, only those who it was for hear of it."""
    shared, left = _shared_piece(room), room.clock.left(room.services.clock.now())
    seconds = b"null" if left is None else b"%r" % round(float(left), 2)
    news, moments, phase = [], dict[tuple[int, bytes], bytes](), secret_phase(room)
    seq = room.view_seq
    for client in clients:
        if isinstance(sight := sights.of(client), Refused):
            client.warn(sight)
            continue
        if phase:
            client.secret_view, seq = (phase, sight), seq_for(room, client)
        if (moment := moments.get((seq, sight.acting))) is None:
            moment = b'"seq":%d,"seconds_left":%b,%b' % (seq, seconds, sight.acting)
            moments[seq, sight.acting] = moment
        news.append((client, partial(ViewChanged.of, shared, moment, sight.own)))
    room.services.backlog.spread(news)


def _shared_piece(room: RoomContext) -> bytes:
    """It seldom changes. While it does not, every view holds the very same bytes."""
    state, match, phase = room.state, room.state.match, room.state.phase
    shared = SharedView(
        room.code,
        state.game.id,
        match.id if match else None,
        phase,
        room.host_seat,
        room.seat_views,
        room.people_views,
        state.paused,
        result_of(state.game, match) if match and phase == "over" else None,
        list(match.made_for.values()) if match and match.made_for else None,
        room.stand_ins,
    )
    if shared != room.shared_view:
        room.shared_view, room.shared_piece = shared, _encode(shared)[:-1] + b","
    return room.shared_piece
