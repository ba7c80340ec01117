"""Decisions that reach a game's rules."""

from collections.abc import Callable, Generator
from copy import deepcopy
from functools import partial
from itertools import chain

import msgspec
from msgspec.structs import replace

from gamenight.adapters.actions import Action, BeginAt, TimeUp
from gamenight.adapters.messages import Catalog
from gamenight.engine import blanks, clock, pictures
from gamenight.engine.game import FILLINGS
from gamenight.kit.errors import Refused
from gamenight.kit.people import Begin, Change, ChangeKind
from gamenight.kit.rules import NOBODY, Move, Position, Seat
from gamenight.rooms import facts, identity, requests
from gamenight.rooms.context import RoomContext
from gamenight.rooms.effects import (
    AskResident,
    CheckPicture,
    CountTimeout,
    Decision,
    Effect,
    StorePicture,
    Think,
)
from gamenight.rooms.questions import Question
from gamenight.rooms.services import picture_limits


def act(room: RoomContext, seat: Seat, action: Action) -> Decision:
    state = room.state
    assert state.match
    return state.game.facts_for(state.match.state, seat, action, room.chance())


def tell_rules(room: RoomContext, seat: Seat, kind: ChangeKind) -> Decision:
    """What has happened to the seat's person, if the game has asked to hear of that."""
    state = room.state
    if seat and state.phase == "playing" and (state.game.people or kind == "joined"):
        yield from act(room, seat, Change(kind, state.players()[seat]))


def begin(room: RoomContext, start: Begin, position: Position | None) -> Decision:
    if position is None:
        yield from act(room, NOBODY, start)
        return
    stored = [StorePicture(identity.new_id(), png) for png in position.stored_pictures()]
    start = replace(start, pictures=[each.id for each in stored])
    yield from act(room, NOBODY, BeginAt(position, start))
    yield from stored


def play(room: RoomContext, request: requests.Play) -> Decision:
    move = request.move
    if not request.picture_checked and (png := blanks.png_in(move)) is not None:
        pictures.check_header(png, picture_limits(room.services.limits))
        return iter([CheckPicture(png)])
    client = request.client
    decision = _make(room, client.seat, move)
    assert room.state.match
    # So that a page which lost its connection can find out whether the move was made.
    if room.state.party.people[client.key].bench or client.seat in room.state.match.made_for:
        return chain(decision, [facts.MovedItself(client.seat, room.seq + 1)])
    return decision


def end_time(room: RoomContext, request: requests.EndTime) -> Decision:
    return act(room, NOBODY, TimeUp())


def end_pause(room: RoomContext, request: requests.EndPause) -> Decision:
    phase = room.state.game_phase
    assert room.state.match
    if request.number not in (None, room.state.match.state.turns):
        raise Refused("illegal_move", "That pause is already over.", "pause_over")
    if phase is None or phase.asked or phase.secret:
        raise Refused("illegal_move", "There is no pause to end.", "pause_over")
    return act(room, NOBODY, TimeUp())


def move_for(room: RoomContext, request: requests.MoveFor) -> Decision:
    game, match, seat = room.state.game, room.state.match, request.seat
    assert match
    room.bots.asked_at.pop(seat, None)
    key = room.state.occupant(seat).key
    if key and request.timed_out and room.clock.countdown:
        yield CountTimeout(key, room.clock.countdown)
    if thought := room.bots.thoughts.pop(seat, None):
        yield from _make_for(room, request, thought.move.result())
        return
    name = room.state.occupant(seat).bot or "random"
    if seat in room.bots.residents:
        if (yield from _leave_to_resident(room, seat)):
            return
        name = game.best_bot
    bot = game.bots[name]
    if seat in room.bots.broken:
        bot = game.any_legal_move if name == "random" else game.bots["random"]
    if bot == game.any_legal_move:
        move = game.any_accepted_move(match.state, seat, room.chance("bot"))
        yield from _make_for(room, request, move)
        return
    view, memory = game.view(match.state, seat), room.bots.memories[seat]
    if not view.detached:
        view = deepcopy(view)
    if game.slow_bots:
        chance = room.chance(f"bot {seat}")
        yield Think(seat, match.state.question(seat), view, lambda seen: bot(seen, chance, memory))
    else:
        yield from _make_for(room, request, bot(view, room.chance("bot"), memory))


def _leave_to_resident(
    room: RoomContext, seat: Seat
) -> Generator[facts.AnyFact | Effect, None, bool]:
    """Asks the seat's resident bot, or makes its move. False if a built-in bot has to."""
    bots, services, match = room.bots, room.services, room.state.match
    assert match
    question = bots.questions.get(seat)
    if question is None:
        resident = services.residents.playing(room.state.game, room.state.occupant(seat))
        if resident is None:
            bots.faults.pop(seat, None)
            return False
        behind = seat in bots.overdue and bots.overdue[seat].unanswered
        if behind or len(resident.unanswered) >= services.limits.resident_questions:
            bots.faults[seat] = "slow"
            return False
        # A code is a way into the room, which the bot's author has not been given.
        place = room.code if room.state.is_open_to_all else match.id
        yield AskResident(seat, Question(resident, place, match, seat, services))
        return True

    if question.fault is None and question.move is None:
        question.fail("slow", f"No answer came within {services.limits.resident_move_seconds:g} s.")
        bots.overdue[seat] = question
    elif question.fault is None and question.move is not None:
        question.fault = "failed"  # stays, should the move make the rules raise
        overtaken = room.state.game.view(match.state, seat).legal != question.view.legal
        try:
            yield from _make_as_a_person(room, seat, question.move, question)
        except Refused as refusal:
            if overtaken:  # by another seat's move, so it is asked again
                del bots.questions[seat]
                return True
            # The rules may refuse what fits a blank, for reasons that the bot cannot know.
            was_filled_in = any(blanks.fills(question.move, each) for each in question.view.legal)
            if was_filled_in and refusal.code == "illegal_move" and question.refusals < FILLINGS:
                question.move, question.fault = None, None
                question.refusals += 1
                yield AskResident(seat, question)
                return True
            question.fail("failed", refusal.message)
        else:
            question.fault = None
    del bots.questions[seat]
    if question.fault in (None, "offline"):
        bots.faults.pop(seat, None)
    else:
        bots.faults[seat] = question.fault
    return question.fault is None


def _make_as_a_person(room: RoomContext, seat: Seat, move: Move, question: Question) -> Decision:
    """By way of the game's events, whose checks the rules rely on."""
    protocol = room.state.game.protocol
    catalog = Catalog(protocol.incoming)
    for event in protocol.spell_all(move, question.view, room.code, seat):
        message = catalog.parse(msgspec.to_builtins(event, builtin_types=(bytes,)))
        action = protocol.interpret(message, room.scene, seat)
        if not isinstance(action, Move):
            raise Refused("illegal_move", "That is no move.")
        yield from _make(room, seat, action)


def _make_for(room: RoomContext, request: requests.MoveFor, move: Move) -> Decision:
    seat, deadline = request.seat, room.clock.deadline
    yield from _make(room, seat, move)
    if room.state.occupant(seat).key:
        late = deadline is not None and deadline <= room.services.clock.now()
        yield facts.MovedFor(seat, room.seq + 1, "clock" if late else "away")


def _make(room: RoomContext, seat: Seat, move: Move) -> Decision:
    png = blanks.png_in(move)
    decide = (
        partial(act, room, seat, move) if png is None else partial(_upload, room, seat, move, png)
    )
    return _in_its_phase(room, decide) if room.state.game_phase else decide()


def _in_its_phase(room: RoomContext, decide: Callable[[], Decision]) -> Decision:
    assert room.state.match
    with clock.after(room.clock.elapsed(room.services.clock.now()), room.state.match.state):
        yield from decide()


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
    yield StorePicture(picture, png)
