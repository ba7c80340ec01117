"""What the client has to do next, in words and as code."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from gamenight.adapters.messages import event_name, signature
from gamenight.adapters.scenario import Advice, Event
from gamenight.check.stage import Stage
from gamenight.rooms.messages import ViewChanged
from gamenight.transport.tracing import event_text

VIEW = event_name(ViewChanged)


@dataclass(frozen=True)
class Owed:
    expected: str
    lapse: str
    """The cause, if it never comes."""
    hint: str = ""
    name: str | None = None
    """That of the event to send."""
    code: str | None = None
    asked: Event | None = None
    """The event that asks for it."""


def resuming() -> Owed:
    return Owed(
        "a new connection, then room:resume with the token from room:seat",
        "The client did not take its seat back after its connection ended",
        "Keep the token from room:seat, and send room:resume on each new connection.",
        "room:resume",
        'socket.emit("room:resume", { token })',
    )


def as_code(event: Event, variables: Sequence[str] = ()) -> str:
    arguments = (msgspec.json.format(msgspec.json.encode(each), indent=0) for each in event)
    return f"socket.emit({', '.join([*(each.decode() for each in arguments), *variables])})"


def next_owed(stage: Stage, got_in: bool) -> Owed:
    match = stage.match
    if not (match.begun or got_in):
        return _way_in(stage)
    if not match.begun:
        return Owed("no move, since the match has not begun", "The client gave up its seat")
    if match.over:
        return Owed("no move, since the match is over", "The match is over")
    if not match.view(match.state, match.client).legal:
        return Owed("no move, since it is not the client's turn", "The match stood still")
    return _move(stage)


def _way_in(stage: Stage) -> Owed:
    game, match, room = stage.game, stage.match, stage.room.code
    by_room_events = any(name.startswith("room:") for name in stage.transcript.tried)
    advice = Advice() if by_room_events else game.protocol.advice
    event = advice.entry(room, match)
    name, hint = str(event[0]), f"{event_text(event)} takes a seat."
    code = as_code(event).replace(f'"{room}"', "process.env.GAMENIGHT_ROOM")
    if not any(each.game is game for each in stage.connections()):
        place = f"the namespace {game.namespace} at GAMENIGHT_URL"
        lapse = f"The client is not connected to {place}"
        return Owed(f"a connection to {place}", lapse, f"There, {hint}", name, code)
    if "name_taken" in match.heard and not any(each.room for each in stage.connections()):
        expected = "another name, since the first was taken"
        return Owed(expected, "The client tried no other name after name_taken", "", name, code)
    expected = signature(stage.hub.catalogs[game.id].kinds[name])
    return Owed(expected, "The client connected, but never joined", hint, name, code)


def _move(stage: Stage) -> Owed:
    game, match, room = stage.game, stage.match, stage.room.code
    move = match.view(match.state, match.client).legal[0]
    example = stage.scenario.example(stage.spell(move, match.client))
    name = str(example[0])
    kind = stage.hub.catalogs[game.id].kinds[name]
    blanks = [f.name for f in msgspec.structs.fields(kind)[len(example) - 1 :] if f.required]
    expected = signature(kind)
    if len(example) > 1 and not blanks:
        expected += f", such as {event_text(example)}"
    # The room's code is another in each run, so code to copy must not spell it out.
    code = as_code(example, blanks).replace(f'"{room}"', "room").replace(f'"{room}-', 'room + "-')

    asked, hint = _question(stage)
    names = [str(asked[0])] if asked else []
    client = stage.seated()
    if client and client.wants_views:
        names.append(VIEW)
        asked = asked or stage.transcript.latest.get(VIEW)
        hint += f" The view's `legal` has the moves of the client's seat, which is {match.client}."
    lapse = f"No answer to {' or '.join(names)}" if names else f"The client never sent {name}"
    return Owed(expected, lapse, hint.strip(), name, code, asked)


def _question(stage: Stage) -> tuple[Event | None, str]:
    """The latest of the game's events that asks for an answer, with what to know about it."""
    for event in reversed(stage.transcript.latest.values()):
        if hint := stage.game.protocol.advice.asks(event, stage.match):
            return event, hint
    return None, ""
