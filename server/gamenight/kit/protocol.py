"""How a game's own events map onto rooms and rules.

Coming in, an event is either a `Door` (it needs no seat), a request to the room, or a move.
Going out, each hook yields `(audience, message)`, and runs only after the facts are committed.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import msgspec

from gamenight.kit.errors import Refused, quoted
from gamenight.kit.messages import Message, RoomCode, room_code

EVERYONE = 0
Told = Iterable[tuple[int, Message]]
Spelt = Message | tuple[str, ...]
"""An event, as a plain tuple where it leaves arguments out."""


class Player(msgspec.Struct, frozen=True):
    name: str
    id: str = ""
    bot: bool = False
    team: str | None = None
    joined: int = 0
    left: bool = False


class Scene(msgspec.Struct):
    """A room as its game may see it. `state` is None until a match starts."""

    room: str
    players: Mapping[int, Player]
    state: Any
    pictures: Mapping[str, bytes]

    def check_room(self, named: RoomCode) -> None:
        if named != self.room and room_code(named) != self.room:
            raise Refused("bad_request", f"You are in room {self.room}, not {quoted(named)}.")

    def running(self) -> Any:
        if self.state is None:
            raise Refused("illegal_move", "The game has not started yet.")
        if self.state.winners is not None:
            raise Refused("illegal_move", "The game is over.")
        return self.state


class Listing(msgspec.Struct, frozen=True):
    """A room as the lobby shows it."""

    room: str
    game: str
    phase: str
    seats: int
    taken: int


class Open(msgspec.Struct, frozen=True):
    """Open a room, sit down, and make `move` if there is one."""

    seats: int
    private: bool = False
    bots: tuple[str, ...] = ()
    options: dict[str, Any] = {}
    move: object = None


class Enter(msgspec.Struct, frozen=True):
    """Sit down in `room`, or in any. With `hold`, only keep a place until a team is chosen."""

    room: RoomCode | None
    name: str | None = None
    team: str | None = None
    hold: bool = False
    defaults: dict[str, Any] = {}


class ListRooms(msgspec.Struct, frozen=True):
    limit: int


class Ignore(msgspec.Struct, frozen=True):
    pass


Door = Open | Enter | ListRooms | Ignore


class Quit(msgspec.Struct, frozen=True):
    pass


class Ready(msgspec.Struct, frozen=True):
    pass


class PickTeam(msgspec.Struct, frozen=True):
    team: str


class Vote(msgspec.Struct, frozen=True):
    """For or against a rematch, with the first `move` of it if this vote starts it."""

    yes: bool
    move: object = None


class Wire:
    incoming: ClassVar[tuple[type[Message], ...]]
    outgoing: ClassVar[tuple[type[Message], ...]]
    greeting: ClassVar[Message | None] = None
    heartbeat: ClassVar[Message | None] = None
    shows_ids: ClassVar[bool] = False
    """Whether events name players by connection id, which must then survive a restart."""

    def door(self, message: Message, seated: bool) -> Door | None:
        raise NotImplementedError

    def interpret(self, message: Message, scene: Scene, seat: int) -> object:
        """A move for `decide`, or `Quit`, `Ready`, `PickTeam` or `Vote`."""
        raise NotImplementedError

    def spell(self, move: Any, view: Any, room: str, seat: int) -> Spelt:
        """The event that makes a move of `view.legal`."""
        raise NotImplementedError

    def announce(self, scene: Scene, facts: Sequence[Any]) -> Told:
        raise NotImplementedError

    def position(self, scene: Scene, seat: int) -> Iterable[Message]:
        """What a seat that resumes needs in order to go on."""
        raise NotImplementedError

    def accepted(self, message: Message) -> Message | None:
        """Goes to the sender before anything that its event causes."""
        return None

    def refused(self, event: str, scene: Scene | None, seat: int) -> Message | None:
        return None

    def room_list(self, rooms: Sequence[Listing]) -> Iterable[Message]:
        return ()

    def held(self) -> Iterable[Message]:
        return ()

    def seated(self, full_team: str | None) -> Iterable[Message]:
        return ()

    def roster(self, scene: Scene) -> Told:
        return ()

    def id_changed(self, old: str, new: str) -> Told:
        return ()

    def rematch_declined(self) -> Told:
        return ()
