"""In a crowd, showing everybody each answer, vote and arrival would cost the square of its size.
So its sender sees it at once, and the others get the newest state a moment later."""

from gamenight.kit.hiding import Hidden
from gamenight.kit.phases import Hurried, Phase
from gamenight.kit.rules import RunningPhase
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


def is_one_of_many(room: RoomContext, outcome: Outcome, before: RunningPhase | None) -> bool:
    """`before` is the game's phase before the outcome."""
    if len(room.presence.viewers) <= CROWD:
        return False
    if outcome.moves:
        phase = room.state.game_phase
        if before is None or phase is None or phase.secret:
            return False
    return all(
        isinstance(fact, _ONE_PERSONS)
        if isinstance(fact, facts.RoomFact)
        else not isinstance(fact, Phase | Hurried | Hidden)
        for fact in outcome.facts
    )
