"""The requests that the passing of time makes, each with the time when it is due.

Those for bots' moves are in `bots.driver`.
"""

from collections.abc import Iterator

from gamenight.kit.errors import Refused
from gamenight.kit.rules import RunningPhase
from gamenight.rooms.commands import voting
from gamenight.rooms.commands.absence import Disconnect, GoOnWithout
from gamenight.rooms.commands.closing import Abandon, Expire, Rest
from gamenight.rooms.commands.hosting import PassHost
from gamenight.rooms.commands.playing import CatchUp, EndTime
from gamenight.rooms.commands.seating import FreeSeat, GiveUpPlace
from gamenight.rooms.commands.stopping import LiftPause
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import Request
from gamenight.rooms.state.party import Key

Deadline = tuple[float, Request]
AT_ONCE = 0
UNATTENDED_SECONDS = 3
"""How long a phase lasts in which nobody who is there has anything to do."""
LAST_VOTES_SECONDS = 15
"""How long after the latest vote a rematch waits for the last few."""


def deadlines(room: RoomContext) -> Iterator[Deadline]:
    presence, state, limits = room.presence, room.state, room.services.limits
    for client, hold in presence.holds.items():
        too_late = Refused("not_seated", "No team was chosen in time, so the place is free.")
        yield hold.until, Disconnect(client, too_late)
    for client, claim in presence.claims.items():
        unanswered = Refused("not_seated", "Nobody has answered in time.", "claim_unanswered")
        yield claim.until, Disconnect(client, unanswered)
    if room.views_owed_at is not None:
        yield room.views_owed_at, CatchUp()
    waiting = state.match is None and not state.stalled
    # On a party's break nobody is kept waiting, so every seat is kept.
    if waiting and (presence.awake or not state.is_party):
        patient = state.options.start == "host"
        kept = limits.party_seat_seconds if patient else limits.waiting_seat_seconds
        for key, since in presence.absent_since.items():
            if state.seat_of(key):
                since = max(since, presence.awake_changed) if state.is_party else since
                yield since + kept, FreeSeat(key)
    if not presence.awake:
        yield from _while_deserted(room, waiting)
        return
    yield from _absent_host(room)
    yield from _published_host(room)
    if state.paused:
        return
    yield from _absences(room)
    if state.phase == "over":
        yield from _end_of_vote(room)
    if phase := state.game_phase:
        yield from _end_of_phase(room, phase)


def _while_deserted(room: RoomContext, waiting: bool) -> Iterator[Deadline]:
    state, limits, since = room.state, room.services.limits, room.presence.awake_changed
    party = state.is_party
    lasts = limits.empty_party_seconds if party else limits.empty_room_seconds
    yield since + lasts, Expire()
    if state.party.people and state.listed:
        listed_for = limits.away_seconds if waiting else limits.empty_room_seconds
        yield since + listed_for, Abandon()
    elif party and not (room.packed or room.presence.connections()):
        yield max(since, room.unpacked_at) + limits.empty_room_seconds, Rest()


def _absences(room: RoomContext) -> Iterator[Deadline]:
    presence, state, limits = room.presence, room.state, room.services.limits
    # In a phase, many wait for one who is absent. A script gets its full time to reconnect.
    live = state.game_phase is not None
    for key, since in presence.absent_since.items():
        if key not in presence.away:
            brief = live and (key in presence.silent or state.is_party_for(key))
            seconds = (
                min(limits.live_away_seconds, limits.away_seconds) if brief else limits.away_seconds
            )
            yield (
                max(since, presence.awake_changed, presence.resumed_at) + seconds,
                GoOnWithout(key),
            )
    for key in presence.idle_since.keys() - presence.away:
        yield AT_ONCE, _pass_over(room, key)


def _absent_host(room: RoomContext) -> Iterator[Deadline]:
    presence, limits, host = room.presence, room.services.limits, room.state.party.host or ""
    offline = presence.absent_since.get(host)
    if (offline is None and host not in presence.idle_since) or not presence.attentive():
        return
    if offline is None:
        yield presence.idle_since[host] + limits.host_away_seconds, PassHost()
    else:
        seconds = limits.host_away_seconds if room.state.is_party_for(host) else limits.away_seconds
        yield max(offline, presence.awake_changed) + seconds, PassHost()


def _published_host(room: RoomContext) -> Iterator[Deadline]:
    """Its protocol has none of the host's commands."""
    party = room.state.party
    if not (party.host and party.people[party.host].published_only):
        return
    if party.absent_host:
        if any(not party.people[key].published_only for key in room.presence.attentive()):
            yield AT_ONCE, PassHost()
    elif room.state.paused:
        yield AT_ONCE, LiftPause()


def _end_of_vote(room: RoomContext) -> Iterator[Deadline]:
    if voting.waits_only_for_the_bench(room):
        yield room.committed_at + room.services.limits.away_seconds, voting.CloseVote()
    elif voting.waits_only_for_a_few(room):
        yield room.committed_at + LAST_VOTES_SECONDS, voting.CloseVote()


def _pass_over(room: RoomContext, key: Key) -> Request:
    """No move can be made for an untimed person, so they are put out, and then lose their place."""
    if not room.state.party.people[key].untimed:
        return GoOnWithout(key)
    if client := room.presence.online.get(key):
        return Disconnect(client, Refused("kicked", "The others have passed over you."))
    return GiveUpPlace(key)


def _end_of_phase(room: RoomContext, phase: RunningPhase) -> Iterator[Deadline]:
    if room.clock.deadline is not None:
        yield room.clock.deadline, EndTime()
    if _nobody_left_to_act(room, phase):
        # The rules may ask the same absent player again and again, and in a secret phase an end
        # that comes at once would tell who was asked.
        unhurried = phase.secret or len(phase.awaited) == len(phase.asked)
        yield room.committed_at + UNATTENDED_SECONDS if unhurried else AT_ONCE, EndTime()


def _nobody_left_to_act(room: RoomContext, phase: RunningPhase) -> bool:
    state, presence = room.state, room.presence
    is_pause = not (phase.asked or phase.secret)
    # Ending a secret phase before its time would tell that those who are away act in it.
    if is_pause or (phase.secret and phase.seconds):
        return False
    occupants = map(state.occupant, phase.awaited)
    all_away = all(each.left or each.key in presence.away for each in occupants)
    # With no player left to hold up, the match must not race to its end.
    return all_away and any(map(state.seat_of, presence.attentive()))
