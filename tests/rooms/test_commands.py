"""A command is declared once, and deciding and looking ahead change nothing by themselves."""

import gc
import weakref

import pytest

from gamenight.adapters.messages import Record
from gamenight.rooms import requests
from gamenight.rooms.state import facts
from gamenight.rooms.state.party import ChatLine
from gamenight.rooms.tell import effects
from tests.rooms.helpers import party, resume, sync, watch


@pytest.fixture
async def night(serve, monkeypatch):
    monkeypatch.setattr(requests, "COMMANDS", requests.COMMANDS[:])

    class Announcement(Record):
        text: str

    class Announce(requests.Command, tag="room:announce"):
        """Host: say something in the room's name."""

        request: Announcement

        who = "host"
        phases = {"waiting"}

        def decide(self, room, client):
            line = ChatLine(None, "Room", self.request.text)
            yield facts.Said(line)
            yield effects.PassOnChat(line)

    return await serve()


async def test_one_declaration_makes_a_hosts_command(night):
    room, (ann, bo) = await party(night, "tictactoe", 2)
    event, line = ("room:announce", {"text": "Pizza"}), {"seat": None, "name": "Room"}
    assert await bo.refused(*event) == "not_host"
    assert await (await watch(night, "tictactoe", room)).refused(*event) == "not_seated"
    assert await ann.refused("room:announce", {"text": 7}) == "bad_request"
    await ann.ok(*event)
    assert await bo.next("room:chat") == (line | {"text": "Pizza"},)
    await ann.ok("room:start")
    assert (await ann.call(*event))["reason"] == "during_match"

    await night.restart()
    back = await resume(night, "tictactoe", bo.token)
    assert back.all("room:chat_so_far") == [([line | {"text": "Pizza"}],)]
    _, document = await night.get("/asyncapi.json")
    assert "Host: say something in the room's name." in str(document)


async def test_a_command_that_only_a_published_protocol_has_is_no_event(night):
    _, (ann,) = await party(night, "mankomania", 1)
    assert await ann.refused("ready") == "unknown_event"


async def test_looking_for_the_next_deadline_changes_nothing(night):
    code, (ann,) = await party(night, "tictactoe", 1, bots=["random"])
    await ann.ok("room:start")
    await ann.ok(*(await sync(ann))["legal"][0])
    room = night.server.hub.rooms[code]
    before = repr(vars(room.bots))
    room.presence.awake = False  # which makes the bot's move stale
    assert room.next_deadline()
    assert repr(vars(room.bots)) == before


async def test_a_closed_room_is_freed_without_a_collection(night):
    code, (ann,) = await party(night, "tictactoe", 1, bots=["random"])
    await ann.ok("room:start")
    room = weakref.ref(night.server.hub.rooms[code])
    gc.disable()
    try:
        await ann.ok("room:leave")
        await night.eventually(lambda: room() is None)
    finally:
        gc.enable()
