"""Building `room:view`."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from gamenight.engine.game import AnyGame
from gamenight.engine.texts import Reader
from gamenight.kit.errors import GameBug, Refused
from gamenight.kit.rules import NOBODY, Seat
from gamenight.kit.texts import Say
from gamenight.rooms.base.identity import primary_subtag
from gamenight.rooms.base.watchdog import Overran, Watch, report
from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import Result, RoomView, SeatView, ViewChanged, WaitingState
from gamenight.rooms.services import server_failed
from gamenight.rooms.state.state import Occupant, RoomMatch
from gamenight.rooms.tell import bot_names

_encode = msgspec.json.Encoder().encode
_plain_reader = cache(Reader)


class Sight(NamedTuple):
    """The fields of one seat's view that the game makes, as JSON: so they are sure to travel."""

    state: Any
    legal: Any
    table: Any


class ViewTooLarge(GameBug):
    def __init__(self, limit: int) -> None:
        super().__init__(f"A view has at most {limit} bytes.")
        self.refusal = Refused("too_large", str(self), "view_too_large", {"limit": limit})


def refusal_for(bug: Exception) -> Refused:
    return bug.refusal if isinstance(bug, ViewTooLarge) else server_failed()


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


def _reader(room: RoomContext, client: Client, seat: Seat) -> Reader:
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


def in_own_words(room: RoomContext, client: Client, refusal: Refused) -> str:
    """A game's `texts` may have a message under the refusal's reason."""
    game, match = room.state.game, room.state.match
    if not (match and refusal.reason and refusal.reason in game.texts):
        return refusal.message
    line = Say(refusal.reason, None, **refusal.values)
    reader = _reader(room, client, client.seat)
    return game.texts.say(line, reader, bot_names.names_in(reader.own_language, match))


def players_sights(
    room: RoomContext, clients: Sequence[Client], seats_changed: bool
) -> dict[Reader, Sight]:
    """Made before a move is committed, so that one which leaves a player blind is refused."""
    sights = {}
    for client in clients:
        if seat := room.state.seat_of(client.key) if seats_changed else client.seat:
            reader = _reader(room, client, seat)
            sights[reader] = _sight(room, reader)
    return sights


def send_views(room: RoomContext, clients: Sequence[Client], sights: dict[Reader, Sight]) -> None:
    """If a view fails, only those who it was for hear of it."""
    shared, views = _shared_view(room), dict[Reader, ViewChanged | Refused]()
    news, secret_phase = [], _secret_phase(room)
    for client in clients:
        if (reader := _reader(room, client, client.seat)) not in views:
            sight = sights.get(reader) or _sight_or_refusal(room, reader)
            views[reader] = _view(shared, reader.seat, sight)
        if isinstance(view := views[reader], Refused):
            client.warn(view)
            continue
        if secret_phase is not None:
            client.secret_view = secret_phase, (view.view.state, view.view.legal, view.view.table)
        if shared.phase == "playing":
            room.services.backlog.send(client, view)
        else:
            news.append((client, view))
    room.services.backlog.spread(news)  # a finished match may be long to show, as with a gallery


def has_changed(room: RoomContext, client: Client, sights: dict[Reader, Sight]) -> bool:
    """Since the last view that it was sent in this secret phase. Adds to `sights`."""
    reader = _reader(room, client, client.seat)
    sight = sights.get(reader) or _sight_or_refusal(room, reader)
    if isinstance(sight, Sight):
        sights[reader] = sight
    return client.secret_view != (_secret_phase(room), sight)


def _secret_phase(room: RoomContext) -> tuple[str, int] | None:
    """Tells the present one from any other."""
    match = room.state.match
    if match and (phase := match.state.kit.phase) and phase.secret:
        return match.id, match.state.turns
    return None


def _view(shared: RoomView, seat: Seat, sight: Sight | Refused) -> ViewChanged | Refused:
    if isinstance(sight, Refused):
        return sight
    state, legal, table = sight
    return ViewChanged(replace(shared, you=seat or None, state=state, legal=legal, table=table))


def _sight_or_refusal(room: RoomContext, reader: Reader) -> Sight | Refused:
    if reader in room.endless_views:
        return server_failed()
    try:
        with Watch():
            return _sight(room, reader)
    except Exception as error:
        report("a view failed", room.state.game, error, room=room.code)
        if isinstance(error, Overran):
            room.endless_views.add(reader)
        return refusal_for(error)


def _sight(room: RoomContext, reader: Reader) -> Sight:
    state, game, match, seat = room.state, room.state.game, room.state.match, reader.seat
    if match is None:
        players = room.info.players
        teams = [players[each].team if each in players else None for each in state.seats]
        return Sight(WaitingState(teams, _votes(room)), [], None)
    # Somebody who takes a seat after the match does not inherit its secrets.
    if seat and not state.occupant(seat).dealt_in:
        reader = reader._replace(seat=NOBODY)
    seen = game.view(match.state, reader.seat)
    legal = [game.protocol.spell(move, seen, room.code, seat) for move in seen.legal]
    table = game.table(match.state, seen, bot_names.names_in(reader.own_language, match), reader)
    shown: object = seen
    if match.state.winners is not None:
        shown = _with_votes(type(seen))(**asdict(seen) | {"rematch": _votes(room)})
    parts = _encode(shown), _encode(legal), _encode(table) if table else b""
    if sum(map(len, parts)) > (limit := room.services.limits.view_bytes):
        raise ViewTooLarge(limit)
    return Sight(*(msgspec.Raw(part) if part else None for part in parts))


def _votes(room: RoomContext) -> list[Seat]:
    state = room.state
    return sorted(filter(None, (state.seat_of(key) for key, yes in state.votes.items() if yes)))


def _shared_view(room: RoomContext) -> RoomView:
    """What is the same for everybody."""
    state, left = room.state, room.clock.left(room.services.clock.now())
    made_for, phase = state.match.made_for if state.match else None, state.phase
    return RoomView(
        room=room.code,
        game=state.game.id,
        match=state.match.id if state.match else None,
        seq=room.view_seq,
        phase=phase,
        you=None,
        host=room.host_seat,
        seats=room.seat_views,
        people=room.people_views,
        seconds_left=None if left is None else round(left, 2),
        paused=state.paused,
        state=None,
        legal=[],
        result=result_of(state.game, state.match) if state.match and phase == "over" else None,
        made_for=list(made_for.values()) if made_for else None,
        stand_ins=room.stand_ins,
    )


@cache
def _with_votes(view: type[msgspec.Struct]) -> type[msgspec.Struct]:
    """The same view with one more field, which spares copying all that it holds into a dict."""
    votes = ("rematch", list[Seat], msgspec.field(name="rematch"))
    return msgspec.defstruct(view.__name__, [votes], bases=(view,), kw_only=True)
