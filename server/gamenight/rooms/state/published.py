"""Keeps the clients of a game's published protocol away from tables that they cannot play."""

from collections.abc import Iterable

from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Options
from gamenight.rooms.state.party import Person
from gamenight.rooms.state.state import RoomState


def check_open_to_published(code: str, state: RoomState) -> None:
    if cause := state.beyond_protocol:
        raise Refused("room_full", f"Room {code} {cause}, which this client cannot play.")


def obstacle(
    game: AnyGame, seats: int, options: Options, people: Iterable[Person]
) -> Refused | None:
    """Why one of `people` could not play at such a table."""
    name = next((each.name for each in people if each.published_only), None)
    if name and (cause := game.protocol.cannot_play(seats, options)):
        message = f"{name}'s client cannot play at a table that {cause}."
        return Refused("illegal_move", message, "beyond_client", {"name": name, "detail": cause})
    return None


def table_sizes(state: RoomState, people: Iterable[Person]) -> list[int]:
    """Those at which all of `people` can play the room's next match."""
    game, options, people = state.game, state.options, list(people)
    asked_for = state.setup.seats or len(state.seats)
    published = not (state.beyond_protocol or game.protocol.cannot_play(asked_for, options))
    # A script that sat down at a published table does not expect it to shrink into another kind.
    if published and not all(each.bench for each in people):
        return [size for size in game.seats if not game.protocol.cannot_play(size, options)]
    people = [each for each in people if each.published_only]
    return [size for size in game.seats if not obstacle(game, size, options, people)]
