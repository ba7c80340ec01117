"""Building what clients are shown of a party: `people` in `room:view`, and `room:party`."""

from collections.abc import Sequence
from functools import partial

import msgspec

from gamenight.rooms.client import Client
from gamenight.rooms.live import lineup
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import Leaver, Member, PartyChanged, PersonView, Score, SharedParty

_encode = msgspec.json.Encoder().encode


def people_views(room: RoomContext) -> list[PersonView]:
    seats, absent = room.state.seated_people(), room.presence.absent_since
    return [
        PersonView(each.name, seats.get(key), key not in absent, each.played, each.wins)
        for key, each in room.state.party.people.items()
    ]


def wants_party(room: RoomContext, client: Client) -> bool:
    """Everybody does but the clients of a published protocol."""
    return not (client.key and room.state.party.people[client.key].published_only)


def send_party(room: RoomContext, clients: Sequence[Client]) -> None:
    """To each who wants it and has not seen it as it is now. Its pieces are what is the same for
    all, the past matches, and what is the client's own."""
    clients = [client for client in clients if wants_party(room, client)]
    if not clients:
        return
    state, party, options = room.state, room.state.party, _options(room)
    shared = _encode(_shared_party(room))[:-1] + b","
    past = b'"matches":%b,' % _encode(party.matches)
    public = {name: value for name, value in options.items() if name in state.game.public_options}
    for_guests = b'"options":%b}' % _encode({"start": state.options.start} | public)
    news = []
    for client in clients:
        name, rest = party.people[client.key].name if client.key else None, for_guests
        if client.key == party.host:
            # Only for the host: a game's own options may hold its secrets, such as its words.
            rest = _encode({"options": options, "games": [*state.other_options, state.game.id]})[1:]
        pieces = shared, past, b'"you":%b,%b' % (_encode(name), rest)
        if pieces != client.party_shown:
            client.party_shown = pieces
            news.append((client, partial(PartyChanged.of, *pieces)))
    room.services.backlog.spread(news)


def _options(room: RoomContext) -> dict[str, object]:
    """Content can hold answers, and the host may play, or pass the role on. So it is left out,
    unless it is a text for the host to edit."""
    withheld = {
        "seed",
        *(name for name, each in room.state.game.content.items() if not each.keeps_text),
    }
    return {name: value for name, value in room.state.setup.options.items() if name not in withheld}


def _shared_party(room: RoomContext) -> SharedParty:
    state, party, match = room.state, room.state.party, room.state.match
    claims = lineup.claims(room)
    if match is None:
        playing = set(state.seated_people())
    else:
        playing = {each.key for each in lineup.next_seats(room, with_unheard=True) or ()}
    seated = state.seated_people()
    members = [
        Member(
            name=each.name,
            away=key in room.presence.away,
            sitting_out=each.is_out,
            muted=each.muted,
            vote=state.votes.get(key),
            plays_next=key in playing,
        )
        for key, each in party.people.items()
    ]
    return SharedParty(
        host=party.people[party.host].name if party.host else None,
        locked=party.access.locked,
        seats=state.setup.seats or len(state.seats),
        members=members,
        queue=[each.name for each in claims if each.key not in seated],
        left=[Leaver(seat, bot) for seat, bot in match.left.items()] if match else [],
        gone=[
            Score(each.name, each.played, each.wins)
            for each in party.leavers.values()
            if each.played
        ],
        removed=[each.name for each in party.access.removed],
        watching=len(room.presence.watchers),
        claims=[party.people[each.key].name for each in room.presence.claims.values()],
        absent_host=party.people[party.absent_host].name if party.absent_host else None,
        stalled=state.stalled,
        content=state.game.content_counts(state.options),
    )
