"""Moving a place to another device, as when a phone has died."""

from msgspec.structs import replace

from gamenight.adapters.messages import Record
from gamenight.kit.errors import Refused, quoted, shortened
from gamenight.rooms.base import identity
from gamenight.rooms.client import Client
from gamenight.rooms.commands import absence, entering, hosting
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.live.presence import place_in_use
from gamenight.rooms.messages import ClaimRequest, Name
from gamenight.rooms.requests import Command, Decision
from gamenight.rooms.state import facts
from gamenight.rooms.state.party import Key
from gamenight.rooms.tell import effects


class Claim(entering.Door, tag="room:claim"):
    """Ask for the place of somebody who is offline, by `room` and `name`. You get `room:seat` once
    that is approved, and otherwise `ERROR`. `bench`, `device` and `language` are as for
    `room:join`."""

    request: ClaimRequest

    def entry(self, client: Client, wants_views: bool) -> entering.Entry:
        return Claiming(client, self.request.room, self.request)


class Claiming(entering.ByCode):
    asked: ClaimRequest

    def decide(self, room: RoomContext) -> Decision:
        entering.check_game(room, self.client)
        entering.check_not_removed(room, identity.device_key(self.asked.device), None)
        key = hosting.person_named(room, self.asked.name).key
        if key not in room.presence.absent_since:
            raise place_in_use()
        other = _claimant(room, key)
        if other and other.claiming and other is not self.client:
            taken = Refused(
                "name_taken", "Somebody else has already asked for that place.", "claimed"
            )
            # An approval names only the place, so it must be clear who gets it.
            if not self.asked.device or other.claiming.device != self.asked.device:
                raise taken
            yield effects.Dismiss(other, taken)  # it has dropped, and the server has yet to notice
        yield effects.AdmitClaimant(self.client, key, self.asked)


class ApproveRequest(Record):
    name: Name
    approved: bool = True


class Approve(Command, tag="room:approve"):
    """Host: give a claimed place to its claimant, or refuse. For the host's own place, anybody in
    the room may. Its old token ends."""

    request: ApproveRequest

    def decide(self, room: RoomContext, client: Client) -> Decision:
        party, name = room.state.party, self.request.name
        person = hosting.person_named(room, name)
        if client.key != party.host and person.key not in (party.host, party.absent_host):
            raise hosting.not_host()
        claimant = _claimant(room, person.key)
        if claimant is None or claimant.claiming is None:
            message = f"Nobody has asked for the place of {quoted(name)}."
            raise Refused("illegal_move", message, "no_claim", {"name": shortened(name)})
        if not self.request.approved:
            refusal = Refused("forbidden", "You were not given that place.", "claim_refused")
            yield effects.Dismiss(claimant, refusal)
            return

        asked, secret = claimant.claiming, identity.new_id()
        moved = replace(
            person,
            key=identity.key_of(secret),
            device=identity.device_key(asked.device),
            language=identity.primary_subtag(asked.language) or person.language,
            bench=person.bench or asked.bench,
            published_only=False,
            untimed=False,
            former_key=person.key,
        )
        yield facts.PlaceMoved(person.key, moved)
        if silent := room.presence.online.get(person.key):
            yield effects.Dismiss(silent, entering.place_moved("replaced"))
        yield effects.Admit(claimant, secret, wants_views=True, by_approval=True)
        yield effects.TellOfClaim(person.name)
        if seat := room.state.seat_of(moved.key):
            yield from entering.resume_seat(room, claimant, seat, was_away=True)
        yield from entering.take_free_seat(room, moved)
        yield from absence.welcome_back(room, moved.key)


def _claimant(room: RoomContext, key: Key) -> Client | None:
    return next((each for each, claim in room.presence.claims.items() if claim.key == key), None)
