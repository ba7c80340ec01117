"""A game's events, as an adapter over a few general room operations.

Coming in, an event is a `Door` (it needs no seat), a `RoomOperation` or a move. Going out, events
follow from the game's facts and from notices about the room, once those are committed.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic

import msgspec

from gamenight.adapters.codec import Codec
from gamenight.adapters.messages import Message, RoomCode, room_code
from gamenight.adapters.scenario import Advice, Scenario, Subject
from gamenight.adapters.terminal import TextTable
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.people import Player
from gamenight.kit.rules import Fact, Frozen, M, Move, Options, S, Seat, V

EVERYONE = 0
Told = Iterable[tuple[Seat, Message]]
"""Messages, each for a seat or for `EVERYONE`."""
Spelt = Message | tuple[object, ...]
"""An event, as a plain tuple where it leaves arguments out."""


class RoomInfo(msgspec.Struct, Generic[S]):
    """A room as its game may see it. `state` is None until a match starts."""

    room: str
    players: Mapping[Seat, Player]
    state: S | None
    pictures: Mapping[str, bytes]

    def check_room(self, named: RoomCode) -> None:
        if named != self.room and room_code(named) != self.room:
            raise Refused("bad_request", f"You are in room {self.room}, not {quoted(named)}.")

    def started(self) -> S:
        if self.state is None:
            raise Refused("illegal_move", "The game has not started yet.", "not_started")
        return self.state

    def running(self) -> S:
        state = self.started()
        if state.winners is not None:
            raise Refused("illegal_move", "The game is over.", "game_over")
        return state


class Listing(Frozen, omit_defaults=True):
    """A room as the lobby shows it. If `extended`, its game's published protocol cannot play it.
    With `house_rules`, an option of its game's own is not the server's default."""

    room: str
    game: str
    phase: str
    seats: int
    taken: int
    extended: bool = False
    house_rules: bool = False
    locked: bool = False
    full: bool = False
    """Even its bench has no place."""
    held_up: bool = False
    """Quick match would get the seat of somebody who is offline."""


class Open(Frozen):
    """Open a room, sit down, and make `move` if there is one."""

    seats: int
    private: bool = False
    bots: tuple[str, ...] = ()
    options: Mapping[str, object] = {}
    move: Move | None = None


class Enter(Frozen):
    """Sit down in `room`, or in any. With `hold`, only keep a place until a team is chosen.
    `defaults` are options for a room that has to be opened."""

    room: RoomCode | None
    name: str | None = None
    team: str | None = None
    hold: bool = False
    defaults: Mapping[str, object] = {}


class ListRooms(Frozen):
    limit: int


class Ignore(Frozen):
    pass


Door = Open | Enter | ListRooms | Ignore


class RoomOperation(Frozen):
    """The event stands for one of a room's commands, such as `room:leave`. `first_move` opens the
    match that the command starts."""

    command: str
    arguments: tuple[object, ...] = ()
    first_move: Move | None = None


class Connected(Frozen):
    """To a new connection, or to one that has to start over."""


class KeepAlive(Frozen):
    """To each connection, every so often."""


class Accepted(Frozen):
    """To the sender, before anything that its event causes."""

    message: Message


class Rejected(Frozen, Generic[S]):
    """To the sender."""

    event: str
    info: RoomInfo[S] | None
    seat: Seat


class RoomsListed(Frozen):
    """To whoever asked by `ListRooms`."""

    rooms: Sequence[Listing]


class PlaceHeld(Frozen):
    """To whoever entered with `hold`."""


class Seated(Frozen):
    """To a new player. `full_team` is the one that they asked for in vain."""

    full_team: str | None


class RosterChanged(Frozen, Generic[S]):
    """To the room: somebody has come, gone, or changed team or name."""

    info: RoomInfo[S]
    only_a_name: bool = False


class IdChanged(Frozen):
    """To the room: a player has resumed on a new connection. If the protocol has something to say
    to that, it names players by connection id, and the room stores the new one."""

    old: str
    new: str


class RematchDeclined(Frozen):
    """To the room."""


Notice = (
    Connected
    | KeepAlive
    | Accepted
    | Rejected[S]
    | RoomsListed
    | PlaceHeld
    | Seated
    | RosterChanged[S]
    | IdChanged
    | RematchDeclined
)


class Protocol(Generic[S, M, V]):
    incoming: Sequence[type[Message]] = ()
    outgoing: Sequence[type[Message]] = ()
    namespace: str | None = None
    """If not `/` and the game's id."""
    type_name: str | None = None
    """What its TypeScript types start with, if not the game's id with a capital."""
    codec: type[Codec] | None = None
    """The same events as bytes, for a TCP port."""
    scenarios: Sequence[Scenario[S]] = ()
    """For `gamenight check`. The first is a plain match."""
    subjects: Mapping[str, Subject[S]] = {}
    """The events that `check` has to deliver both about the client and about somebody else."""
    advice: Advice[S] = Advice()
    material: Mapping[str, object] = {}
    """Fixed data for clients to draw from, such as a board."""
    dialects: Sequence[str] = ()
    """The options that choose among forms of the events, and change no rule."""
    terminal: TextTable[V] | None = None
    """The table as text, for a game that has no layout."""

    def pictures_in(self, view: V) -> Sequence[str]:
        """The URLs of those that a bot is given."""
        return ()

    def with_pictures(self, view: V, pngs: Mapping[str, bytes]) -> V:
        return view

    def pictures_to_send(self, state: S) -> Iterable[str]:
        """The ids of those that its events may carry, which the room then keeps at hand."""
        return ()

    def door(self, message: Message, seated: bool) -> Door | None:
        return None

    def cannot_play(self, seats: int, options: Options) -> str | None:
        """What keeps a client that knows only the published events from such a table, in words
        that go on from "a table that": `has 5 seats`."""
        return None

    def interpret(self, message: Message, info: RoomInfo[S], seat: Seat) -> M | RoomOperation:
        raise NotImplementedError

    def spell(self, move: M, view: V, room: str, seat: Seat) -> Spelt:
        """The next event to send for a move of `view.legal`."""
        raise NotImplementedError

    def spell_all(self, move: M, view: V, room: str, seat: Seat) -> Sequence[Spelt]:
        """Every event that it takes to make the move."""
        return [self.spell(move, view, room, seat)]

    def leaves(self, event: Sequence[object]) -> bool:
        """Whether a client gives up its seat by this event, `[name, *arguments]`."""
        return False

    def announce(self, info: RoomInfo[S], facts: Sequence[Fact[S]]) -> Told:
        return ()

    def position(self, info: RoomInfo[S], seat: Seat) -> Iterable[Message]:
        """What a seat that resumes during or after a match needs in order to go on."""
        return ()

    def tell(self, notice: Notice[S]) -> Sequence[Message]:
        return ()
