"""Decisions that reach a game's rules."""

from itertools import chain

import msgspec
from msgspec.structs import replace

from gamenight.adapters.actions import Action, BeginAt, TimeUp
from gamenight.adapters.messages import Catalog, Record
from gamenight.engine import blanks, clock, pictures
from gamenight.kit.errors import Refused
from gamenight.kit.people import Begin, Change, ChangeKind
from gamenight.kit.phases import Hurried
from gamenight.kit.rules import NOBODY, Move, Position, RunningPhase, Seat, View
from gamenight.rooms.base import identity
from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import Command, Decision, FromClient, Request
from gamenight.rooms.services import picture_limits
from gamenight.rooms.state import facts
from gamenight.rooms.tell import effects

ONE_IN = 5
"""A phase hurries its last people once they are at most one in so many."""


def is_paused() -> Refused:
    return Refused("illegal_move", "The host has paused the match.", "paused")


class Play(FromClient):
    move: Move
    sent_at: float
    picture_checked: bool = False

    phases = {"playing"}

    def decide(self, room: RoomContext) -> Decision:
        client, move, state = self.client, self.move, room.state
        if state.paused and not state.party.people[client.key].published_only:
            raise is_paused()
        assert state.match
        if client.aim not in (None, (state.match.id, state.match.state.turns)):
            raise Refused("illegal_move", "That came too late for its phase.", "too_late")
        png = blanks.png_in(move)
        if png is not None and not self.picture_checked:
            pictures.check_header(png, picture_limits(room.services.limits))
            return iter([effects.CheckPicture(png)])
        decision = _make(room, client.seat, move, png, self.sent_at)
        # So that a client which lost its connection can find out whether the move was made.
        if not state.party.people[client.key].published_only or client.seat in state.match.made_for:
            return chain(decision, [facts.MovedItself(client.seat, room.seq + 1)])
        return decision


class MoveFor(Request):
    """A bot's move: for its own seat, for an absent player, or as the turn clock runs out.
    There is no `move` while the bot is still thinking."""

    seat: Seat
    move: Move | None
    timed_out: bool

    phases = {"playing"}

    def decide(self, room: RoomContext) -> Decision:
        seat, deadline = self.seat, room.clock.deadline
        key = room.state.occupant(seat).key
        if key and self.timed_out and room.clock.countdown:
            yield effects.CountTimeout(key, room.clock.countdown)
        if self.move is None:
            return
        yield from _make(room, seat, self.move, blanks.png_in(self.move))
        if key:
            late = deadline is not None and deadline <= room.services.clock.now()
            yield facts.MovedFor(seat, room.seq + 1, "clock" if late else "away")


class ResidentsMove(Request):
    """It goes by way of the game's events, whose checks the rules rely on."""

    seat: Seat
    move: Move
    seen: View

    phases = {"playing"}

    def decide(self, room: RoomContext) -> Decision:
        adapter, seat = room.state.game.protocol, self.seat
        catalog = Catalog(adapter.incoming)
        for event in adapter.spell_all(self.move, self.seen, room.code, seat):
            message = catalog.parse(msgspec.to_builtins(event, builtin_types=(bytes,)))
            action = adapter.interpret(message, room.info, seat)
            if not isinstance(action, Move):
                raise Refused("illegal_move", "That is no move.")
            yield from _make(room, seat, action, blanks.png_in(action))


class EndTime(Request):
    """A phase's clock has run out, or all who have yet to act in it are away."""

    phases = {"playing"}

    def decide(self, room: RoomContext) -> Decision:
        return act(room, NOBODY, TimeUp())


class AimRequest(Record):
    number: int


class Aim(Command, tag="room:aim"):
    """Your next event is meant for the phase with this `number`. If it is a move, and a slow line
    brings it into a later phase, it is refused. Send both without waiting."""

    request: AimRequest

    who = "player"
    phases = {"playing"}

    def decide(self, room: RoomContext, client: Client) -> Decision:
        assert room.state.match
        if not 0 <= self.request.number <= room.state.match.state.turns:
            raise Refused("bad_request", "This match has had no phase with that number.")
        yield effects.NoteAim(client, room.state.match.id, self.request.number)


class CatchUp(Request):
    """A crowd has waited long enough to see its own moves."""

    def decide(self, room: RoomContext) -> Decision:
        yield effects.ShowOwedViews()


class NextRequest(Record):
    number: int | None = None


class EndPause(Command, tag="room:next"):
    """Host: end a pause early. With the phase's `number`, it cannot end a later one by mistake."""

    request: NextRequest | None = None

    who = "host"
    phases = {"playing"}

    def decide(self, room: RoomContext, client: Client) -> Decision:
        phase = room.state.game_phase
        assert room.state.match
        if room.state.paused:
            raise is_paused()
        if self.request and self.request.number not in (None, room.state.match.state.turns):
            raise Refused("illegal_move", "That pause is already over.", "pause_over")
        if phase is None or phase.asked or phase.secret:
            raise Refused("illegal_move", "There is no pause to end.", "pause_over")
        return act(room, NOBODY, TimeUp())


def act(room: RoomContext, seat: Seat, action: Action) -> Decision:
    state = room.state
    assert state.match
    return state.game.facts_for(state.match.state, seat, action, room.chance())


def tell_rules(room: RoomContext, seat: Seat, kind: ChangeKind) -> Decision:
    """What has happened to the seat's person, if the game has asked to hear of that."""
    state = room.state
    if seat and state.phase == "playing" and state.game.follows_people:
        yield from act(room, seat, Change(kind, state.players()[seat]))


def begin(room: RoomContext, start: Begin, position: Position | None) -> Decision:
    if position is None:
        yield from act(room, NOBODY, start)
        return
    stored = [effects.StorePicture(identity.new_id(), png) for png in position.stored_pictures()]
    start = replace(start, pictures=[each.id for each in stored])
    yield from act(room, NOBODY, BeginAt(position, start))
    yield from stored


def _make(
    room: RoomContext, seat: Seat, move: Move, png: bytes | None, at: float | None = None
) -> Decision:
    if room.state.game_phase:
        return _in_its_phase(room, seat, move, png, room.services.clock.now() if at is None else at)
    return act(room, seat, move) if png is None else _upload(room, seat, move, png)


def _in_its_phase(
    room: RoomContext, seat: Seat, move: Move, png: bytes | None, at: float
) -> Decision:
    assert room.state.match
    rules = room.state.match.state
    number = rules.turns
    with clock.after(room.clock.elapsed(at), rules):
        yield from act(room, seat, move) if png is None else _upload(room, seat, move, png)
    if rules.turns == number and (phase := room.state.game_phase):
        yield from _hurry_the_last(room, phase)


def _hurry_the_last(room: RoomContext, phase: RunningPhase) -> Decision:
    """Bots do not count, or one person among them would always be the last."""
    if phase.hurry is None or not phase.seconds or phase.secret:
        return
    people = {
        seat for key, seat in room.state.seated_people().items() if key not in room.presence.away
    }
    asked, awaited = people.intersection(phase.asked), people.intersection(phase.awaited)
    seconds = round(room.clock.elapsed(room.services.clock.now()) + phase.hurry, 2)
    if 0 < len(awaited) <= len(asked) // ONE_IN and seconds < phase.seconds:
        yield Hurried(seconds)


def _upload(room: RoomContext, seat: Seat, move: Move, png: bytes) -> Decision:
    limit = room.services.limits.match_picture_bytes
    if room.picture_bytes + len(png) > limit:
        raise Refused(
            "too_large",
            f"This match has its {limit} bytes of pictures.",
            "too_many_pictures",
            {"limit": limit},
        )
    picture = identity.new_id()
    yield from act(room, seat, blanks.with_stored_picture(move, picture))
    yield effects.StorePicture(picture, png)
