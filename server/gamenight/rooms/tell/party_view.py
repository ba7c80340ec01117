"""Building what clients are shown of a party: `people` in `room:view`, and `room:party`."""

from msgspec.structs import replace

from gamenight.rooms.client import Client
from gamenight.rooms.live import lineup
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import Leaver, Member, PartyChanged, PartyView, PersonView, Score


def people_views(room: RoomContext) -> list[PersonView]:
    seats, absent = room.state.seated_people(), room.presence.absent_since
    return [
        PersonView(each.name, seats.get(key), key not in absent, each.played, each.wins)
        for key, each in room.state.party.people.items()
    ]


def wants_party(room: RoomContext, client: Client) -> bool:
    """Everybody does but the clients of a published protocol."""
    return not (client.key and room.state.party.people[client.key].published_only)


def send_party(room: RoomContext) -> None:
    """To each who wants it and has not seen it as it is now."""
    clients = [client for client in room.presence.audience if wants_party(room, client)]
    if not clients:
        return
    view, party = _party_view(room), room.state.party
    news = []
    for client in clients:
        own = view
        if client.key:
            own = replace(own, you=party.people[client.key].name)
        if client.key == party.host:
            # Only for the host: a game's own options may hold its secrets, such as its words.
            games = [*room.state.other_options, room.state.game.id]
            own = replace(own, options=_options(room), games=games)
        if own != client.party_shown:
            client.party_shown = own
            news.append((client, PartyChanged(own)))
    room.services.backlog.spread(news)


def _options(room: RoomContext) -> dict[str, object]:
    """Content can hold answers, and the host may play, or pass the role on. So it is left out,
    unless it is a text for the host to edit."""
    withheld = {
        "seed",
        *(name for name, each in room.state.game.content.items() if not each.keeps_text),
    }
    return {name: value for name, value in room.state.setup.options.items() if name not in withheld}


def _party_view(room: RoomContext) -> PartyView:
    state, party, match = room.state, room.state.party, room.state.match
    claims = lineup.claims(room)
    if match is None:
        playing = set(state.seated_people())
    else:
        playing = {each.key for each in lineup.next_seats(room, with_unheard=True) or ()}
    seated, public = state.seated_people(), state.game.public_options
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
    return PartyView(
        you=None,
        host=party.people[party.host].name if party.host else None,
        locked=party.access.locked,
        seats=state.setup.seats or len(state.seats),
        options={"start": state.options.start}
        | {name: value for name, value in _options(room).items() if name in public},
        members=members,
        queue=[each.name for each in claims if each.key not in seated],
        left=[Leaver(seat, bot) for seat, bot in match.left.items()] if match else [],
        gone=[
            Score(each.name, each.played, each.wins)
            for each in party.leavers.values()
            if each.played
        ],
        removed=[each.name for each in party.access.removed],
        matches=party.matches,
        watching=len(room.presence.watchers),
        claims=[party.people[each.key].name for each in room.presence.claims.values()],
        absent_host=party.people[party.absent_host].name if party.absent_host else None,
        stalled=state.stalled,
        content=state.game.content_counts(state.options),
    )
