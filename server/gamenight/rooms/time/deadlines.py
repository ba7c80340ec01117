"""The requests that the passing of time makes, each with the time when it is due."""

from collections.abc import Iterator
from operator import itemgetter

from gamenight.kit.errors import Refused
from gamenight.kit.rules import RunningPhase, State
from gamenight.rooms import requests
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.state.party import Key

Deadline = tuple[float, requests.Request]
AT_ONCE = 0
PEOPLE_FIRST = 3
"""Bots take this many times as long while a person could make an optional move."""


def next_deadline(room: RoomContext) -> Deadline | None:
    return min(_deadlines(room), key=itemgetter(0), default=None)


def _deadlines(room: RoomContext) -> Iterator[Deadline]:
    presence, state, limits = room.presence, room.state, room.services.limits
    running = state.match.state if state.match and state.phase == "playing" else None
    room.bots.drop_stale_thoughts(running if presence.awake else None)
    if room.bots.questions:
        room.bots.drop_stale_questions(state.match if running and presence.awake else None)
    for client, hold in presence.holds.items():
        too_late = Refused("not_seated", "No team was chosen in time, so the place is free.")
        yield hold.until, requests.Disconnect(client, too_late)
    waiting = state.match is None and not (state.moved_to or state.stalled)
    # On a party's break nobody is kept waiting, so every seat is kept.
    if waiting and (presence.awake or not state.is_party):
        patient = state.options.start == "host"
        kept = limits.host_away_seconds if patient else limits.waiting_seat_seconds
        for key, since in presence.absent_since.items():
            if state.seat_of(key):
                since = max(since, presence.awake_changed) if state.is_party else since
                yield since + kept, requests.FreeSeat(key)
    if not presence.awake:
        room.bots.asked_at.clear()
        yield from _while_deserted(room, waiting)
        return
    yield from _absences(room)
    if running:
        yield from _moves_due(room, running)


def _while_deserted(room: RoomContext, waiting: bool) -> Iterator[Deadline]:
    state, limits, since = room.state, room.services.limits, room.presence.awake_changed
    party = state.is_party and not state.moved_to
    lasts = limits.empty_party_seconds if party else limits.empty_room_seconds
    yield since + lasts, requests.Expire()
    if state.party.people and state.listed:
        listed_for = limits.away_seconds if waiting else limits.empty_room_seconds
        yield since + listed_for, requests.Abandon()
    elif party and not (room.packed or room.presence.connections()):
        yield max(since, room.unpacked_at) + limits.empty_room_seconds, requests.Rest()


def _absences(room: RoomContext) -> Iterator[Deadline]:
    presence, state, limits = room.presence, room.state, room.services.limits
    # In a phase, many wait for one who is absent.
    live = state.game_phase is not None
    for key, since in presence.absent_since.items():
        if key not in presence.away:
            brief = live and (key in presence.silent or state.party.people[key].bench)
            seconds = (
                min(limits.live_away_seconds, limits.away_seconds) if brief else limits.away_seconds
            )
            yield max(since, presence.awake_changed) + seconds, requests.GoOnWithout(key)
    for key in presence.idle_since.keys() - presence.away:
        yield AT_ONCE, _pass_over(room, key)

    host = state.party.host
    if host in presence.away and presence.attentive():
        offline = presence.absent_since.get(host)
        if offline is not None and not state.is_party_for(host):
            yield AT_ONCE, requests.PassHost()
        else:
            since = (
                presence.idle_since[host]
                if offline is None
                else max(offline, presence.awake_changed)
            )
            yield since + limits.host_away_seconds, requests.PassHost()


def _pass_over(room: RoomContext, key: Key) -> requests.Request:
    """No move can be made for an untimed person, so they are put out, and then lose their place."""
    if not room.state.party.people[key].untimed:
        return requests.GoOnWithout(key)
    if client := room.presence.online.get(key):
        return requests.Disconnect(client, Refused("kicked", "The others have passed over you."))
    return requests.GiveUpPlace(key)


def _nobody_left_to_act(room: RoomContext, phase: RunningPhase) -> bool:
    """Ending a secret phase for somebody's absence would tell that they act in it."""
    if not phase.awaited or (phase.secret and phase.seconds) or not room.presence.attentive():
        return False
    occupants = map(room.state.occupant, phase.awaited)
    return all(each.left or each.key in room.presence.away for each in occupants)


def _moves_due(room: RoomContext, match: State) -> Iterator[Deadline]:
    state, bots, awaited = room.state, room.bots, match.awaited()
    if phase := match.kit.phase:
        if room.clock.deadline is not None:
            yield room.clock.deadline, requests.EndTime()
        if _nobody_left_to_act(room, phase):
            yield AT_ONCE, requests.EndTime()
    elif room.clock.deadline is not None and awaited and not bots.is_thinking(awaited[0]):
        yield room.clock.deadline, requests.MoveFor(awaited[0], timed_out=True)

    for seat, question in bots.questions.items():
        if not question.declined:
            settled = question.move is not None or question.fault
            yield AT_ONCE if settled else question.deadline, requests.MoveFor(seat)

    offered = match.seats_with_optional_moves()
    patience = 1.0
    if offered and any(state.seat_of(key) in offered for key in room.presence.attentive()):
        patience = PEOPLE_FIRST
    for seat in offered:
        if seat not in awaited and seat not in bots.questions and state.occupant(seat).bot:
            yield room.committed_at + patience * match.bot_waits(seat), requests.MoveFor(seat)

    asked_at, bots.asked_at = bots.asked_at, {}
    for seat in awaited:
        occupant = state.occupant(seat)
        # With nobody left who is being held up, the clock sets the pace.
        away = occupant.key in room.presence.away or occupant.left
        stood_in_for = away and not phase and room.presence.attentive()
        if thought := bots.thoughts.get(seat):
            if thought.move.done():
                yield AT_ONCE, requests.MoveFor(seat)
        elif (stood_in_for or occupant.bot) and seat not in bots.questions:
            bots.asked_at[seat] = asked_at.get(seat) or room.services.clock.now()
            yield bots.asked_at[seat] + patience * match.bot_waits(seat), requests.MoveFor(seat)
