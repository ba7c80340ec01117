"""The requests that the passing of time makes, each with the time when it is due."""

from collections.abc import Iterator
from operator import itemgetter

from gamenight.kit.errors import Refused
from gamenight.kit.rules import State
from gamenight.rooms import requests
from gamenight.rooms.context import RoomContext

Deadline = tuple[float, requests.Request]
AT_ONCE = 0


def next_deadline(room: RoomContext) -> Deadline | None:
    return min(_deadlines(room), key=itemgetter(0), default=None)


def _deadlines(room: RoomContext) -> Iterator[Deadline]:
    presence, state, limits = room.presence, room.state, room.services.limits
    running = state.match.state if state.match and state.phase == "playing" else None
    room.bots.drop_stale_thoughts(running if presence.awake else None)
    for client, hold in presence.holds.items():
        too_late = Refused("not_seated", "No team was chosen in time, so the place is free.")
        yield hold.until, requests.Disconnect(client, too_late)
    if state.match is None and not state.moved_to:
        for key, since in presence.absent_since.items():
            yield since + limits.waiting_seat_seconds, requests.GiveUpPlace(key)
    if not presence.awake:
        room.bots.asked_at.clear()
        yield presence.awake_changed + limits.empty_room_seconds, requests.Expire()
        return
    for key, since in presence.absent_since.items():
        if key not in presence.away:
            away_at = max(since, presence.awake_changed) + limits.away_seconds
            yield away_at, requests.GoOnWithout(key)
    if state.party.host in presence.away:
        yield AT_ONCE, requests.PassHost()
    if running:
        yield from _moves_due(room, running)


def _moves_due(room: RoomContext, match: State) -> Iterator[Deadline]:
    state, bots, awaited = room.state, room.bots, match.awaited()
    if room.clock.deadline is not None:
        if state.game.time_up:
            yield room.clock.deadline, requests.EndTime()
        elif awaited and awaited[0] not in bots.thoughts:
            yield room.clock.deadline, requests.MoveFor(awaited[0])

    asked_at, bots.asked_at = bots.asked_at, {}
    for seat in awaited:
        occupant = state.occupant(seat)
        stood_in_for = occupant.key in room.presence.away and not state.game.presence
        if thought := bots.thoughts.get(seat):
            if thought.move.done():
                yield AT_ONCE, requests.MoveFor(seat)
        elif stood_in_for or occupant.bot:
            bots.asked_at[seat] = asked_at.get(seat) or room.services.clock.now()
            yield bots.asked_at[seat] + state.options.bot_delay, requests.MoveFor(seat)
