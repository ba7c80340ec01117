"""In a crowd, showing everybody each answer, vote and arrival would cost the square of its size.
So whoever it concerns sees it at once, and the others get the newest state a moment later."""

from collections.abc import Sequence

from gamenight.kit.hiding import Hidden
from gamenight.kit.phases import Hurried, Phase
from gamenight.kit.rules import Seat
from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.state import facts
from gamenight.rooms.tell.effects import Outcome

CROWD = 16
VIEWS_A_SECOND = 100
CROWD_SECONDS = 1
"""The longest that the others wait."""
_ONE_PERSONS = (
    facts.Answered,
    facts.MovedFor,
    facts.MovedItself,
    facts.PersonChanged,
    facts.SeatTaken,
)


def shown_at(room: RoomContext) -> float:
    """When the others see what has just happened. The more they are, the longer they wait."""
    seconds = min(len(room.presence.viewers) / VIEWS_A_SECOND, CROWD_SECONDS)
    return room.services.clock.now() + seconds


def is_large(room: RoomContext) -> bool:
    """Whether or not they are online: all may be about to come back at once."""
    return len(room.state.party.people) + len(room.presence.watchers) > CROWD


def awaited_in_phase(room: RoomContext) -> Sequence[Seat] | None:
    """None outside a phase."""
    match = room.state.match
    return tuple(match.state.awaited()) if match and room.state.game_phase else None


def shown_first(
    room: RoomContext, outcome: Outcome, awaited: Sequence[Seat] | None
) -> set[Client] | None:
    """Those who cannot wait to see it, or None if nobody waits. `awaited` is from before it."""
    if not _is_one_of_many(room, outcome, awaited is not None):
        return None
    first, seated = {outcome.sender} if outcome.sender else set(), room.presence.seated
    if not outcome.moves:
        return first
    if len(seated) <= CROWD:  # an audience must not slow a small table
        return first | {*seated.values()}
    newly_awaited = set(awaited_in_phase(room) or ()).difference(awaited or ())
    return first | {seated[seat] for seat in newly_awaited if seat in seated}


def _is_one_of_many(room: RoomContext, outcome: Outcome, was_in_a_phase: bool) -> bool:
    if len(room.presence.viewers) <= CROWD:
        return False
    if outcome.moves:
        phase = room.state.game_phase
        if not was_in_a_phase or phase is None or phase.secret:
            return False
    return all(
        isinstance(fact, _ONE_PERSONS)
        if isinstance(fact, facts.RoomFact)
        else not isinstance(fact, Phase | Hurried | Hidden)
        for fact in outcome.facts
    )
