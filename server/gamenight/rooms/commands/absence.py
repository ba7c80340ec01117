"""People who drop out, fall silent, are passed over, and come back."""

from msgspec.structs import replace

from gamenight.kit.errors import Refused
from gamenight.rooms.client import Client
from gamenight.rooms.commands import hosting, playing, seating
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import Named
from gamenight.rooms.requests import Command, Decision, Request
from gamenight.rooms.state import facts
from gamenight.rooms.state.party import Key
from gamenight.rooms.tell import effects


class PassOver(Command, tag="room:pass_over"):
    """Count somebody as away until they act. The host and team-mates may at any time; others
    once the room has stood still for 30 s."""

    request: Named

    def decide(self, room: RoomContext, client: Client) -> Decision:
        state, players = room.state, room.info.players
        key = hosting.person_named(room, self.request.name).key
        if state.paused and client.key != state.party.host:
            raise playing.is_paused()
        sides = {players[seat].team if seat else None for seat in (client.seat, state.seat_of(key))}
        team_mates = len(sides) == 1 and None not in sides
        patience = room.services.limits.away_seconds
        stood_still = room.services.clock.now() >= room.committed_at + patience
        if not (client.key == state.party.host or team_mates or stood_still):
            raise Refused(
                "not_host",
                f"Only the host can do that before {patience:g} s have passed.",
                "host_only_so_soon",
                {"seconds": patience},
            )
        yield effects.MarkIdle(key)


class Back(Command, tag="room:back"):
    """You are no longer away. Any other event to the room says so too."""

    def decide(self, room: RoomContext, client: Client) -> Decision:
        if client.key in room.presence.away:
            yield from playing.tell_rules(room, client.seat, "back")
        yield effects.MarkBack(client.key)
        yield from welcome_back(room, client.key)


def welcome_back(room: RoomContext, key: Key) -> Decision:
    access = room.state.party.access
    if key == room.state.party.absent_host:
        yield facts.HostChosen(key)
    if access.abandoned:
        yield facts.AccessChanged(replace(access, abandoned=False))
    if room.state.phase != "playing" or room.state.game.late_joins:
        yield effects.FollowUp(seating.Recheck())  # a start or a seat may be due now


class Disconnect(Request):
    """The connection is gone, or with `reason` is turned away."""

    client: Client
    reason: Refused | None = None

    def decide(self, room: RoomContext) -> Decision:
        # It stores nothing itself, so that it holds even while commits fail.
        client = self.client
        if client.room != room.code:
            return
        # A client of a published protocol knows no token, so it will not be back.
        for_good = client.key and not client.wants_views and room.state.phase == "waiting"
        yield effects.Dismiss(client, self.reason)
        yield effects.FollowUp(seating.GiveUpPlace(client.key) if for_good else seating.Recheck())


class FallSilent(Request):
    """The connection is open, but does not answer."""

    client: Client

    def decide(self, room: RoomContext) -> Decision:
        if self.client.room == room.code and self.client.key:
            yield effects.MarkSilent(self.client.key)


class GoOnWithout(Request):
    """They have been offline or idle for so long that nobody waits for them."""

    key: Key

    def decide(self, room: RoomContext) -> Decision:
        yield from playing.tell_rules(room, room.state.seat_of(self.key), "away")
        yield effects.MarkAway(self.key)
        yield effects.FollowUp(seating.Recheck())
