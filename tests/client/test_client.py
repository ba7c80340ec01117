import asyncio
import re

import msgspec
import pytest
from aiohttp import web

import gamenight_client as sdk
from gamenight.cluster.forwarding import between_servers
from gamenight.rooms.client import Call
from gamenight.settings import Limits
from gamenight_client import Client, uno
from tests.support.ports import free_port
from tests.support.programs import ROOT


async def restart_in_place(night):
    night.settings = msgspec.structs.replace(night.settings, port=night.server.port)
    await night.restart()


async def test_the_script_in_the_docs_runs(night, capsys):
    scripts = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/bots/bots.md").read_text(), re.DOTALL
    )
    [script] = [each for each in scripts if "async with Client" in each]
    await asyncio.to_thread(exec, script.replace("http://127.0.0.1:8080", night.url), {})
    assert re.match(r"Event\(name='BOARD', args=\(\['x', .*'o'", capsys.readouterr().out)


async def test_views_are_typed_and_leaving_the_block_frees_the_seat(night, transport):
    room, (ann,) = await night.table("uno", 1, seats=2)
    async with Client("uno", night.url, transport=transport) as client:
        view = await client.join("Bo", room)
        assert isinstance(view.state, uno.View)
        assert (await client.next_event("PC")).args == ("-".join(view.state.hand),)
    result = (await ann.sees(lambda view: view["result"]))["result"]
    assert result == {"winners": [1], "names": ["P1", "Bo"], "reason": "left", "scores": None}


async def test_a_language_reaches_the_room(night):
    room = await night.create("sketch")
    async with Client("sketch", night.url) as client:
        await client.join("Jörg", room, language="de-AT")
        assert night.server.hub.rooms[room].state.players()[1].language == "de"


async def test_refusals_are_typed_and_carry_the_code(night):
    room, _ = await night.table("uno", 1, seats=2, options={"seed": 1})
    async with Client("uno", night.url) as client:
        for attempt, kind, code in [
            (lambda: client.join("Bo", "12345678"), sdk.NoSuchRoom, "no_such_room"),
            (lambda: client.join("p1", room), sdk.NameTaken, "name_taken"),
            (lambda: client.emit("DC"), sdk.Refused, "not_seated"),
            (lambda: client.create_room(seats=11), sdk.Refused, "bad_request"),
        ]:
            with pytest.raises(kind) as raised:
                await attempt()
            assert raised.value.code == code
        await client.join("Bo", room)
        with pytest.raises(sdk.NotYourTurn, match="player 1's turn"):
            await client.emit("DC")


async def test_no_server_is_unreachable():
    with pytest.raises(sdk.Unreachable):
        async with Client("uno", f"127.0.0.1:{free_port()}"):
            pass


@pytest.mark.parametrize("mishap", ["drop", "restart"])
async def test_it_resumes_by_itself(night, mishap, transport):
    room = await night.create("uno", seats=2, bots=["random"], options={"seed": 1})
    async with Client("uno", night.url, transport=transport) as client:
        await client.join("Ann", room)
        before = await client.next_view()
        if mishap == "drop":
            await night.server.sockets.close_all()
        else:
            await restart_in_place(night)
        after = await client.next_view()
        assert (after.you, after.state) == (1, before.state)
        assert (await client.emit(*after.legal[0]))["seq"] == before.seq + 1


async def test_it_gives_up_on_a_server_that_stays_away(night):
    async with Client("uno", night.url, patience=0.1) as client:
        await night.stop()
        with pytest.raises(sdk.Unreachable, match="has not returned"):
            await client.next_view()


async def test_it_backs_off_when_rate_limited(serve):
    night = await serve(testing=False, limits=Limits(event_burst=1))
    async with Client("uno", night.url) as client:
        await client.emit("RR")
        second = asyncio.create_task(client.emit("RR"))
        assert (await client.next_event("ERROR")).args[1] == "rate_limited"
        await night.advance(1)
        assert await second == {"ok": True}


async def test_being_kicked_is_raised(night):
    room, (host,) = await night.table("uno", 1, seats=3)
    async with Client("uno", night.url) as client:
        await client.join("Bo", room)
        await client.next_view()
        await host.ok("room:kick", {"seat": 2})
        with pytest.raises(sdk.SeatLost) as raised:
            await client.next_view()
        assert raised.value.code == "kicked"
        with pytest.raises(sdk.SeatLost):
            await client.join("Bo", room)
        await host.ok("room:allow", {"name": "Bo"})
        assert (await client.join("Bo", room)).you == 2


async def test_it_follows_the_group_to_another_game(night):
    async with Client("uno", night.url) as client:
        await client.join("Ann", await client.create_room())
        await client.next_view()
        moved = await client.emit("room:switch", {"game": "mankomania"})
        view = await client.next_view()
        assert (view.room, view.game, view.you) == (moved["room"], "mankomania", 1)


CALLS = [
    lambda client: client.emit("RR"),
    lambda client: client.join("Ann"),
    lambda client: client.next_view(),
    lambda client: client.next_event("GO"),
    lambda client: client.rooms(),
    lambda client: client.create_room(),
    lambda client: client.fetch("/healthz"),
]


async def test_before_and_after_async_with_every_call_says_so(night):
    async with Client("uno", night.url) as used:
        waiting = asyncio.create_task(used.next_view())
        await used.emit("RR")
    never_entered = Client("uno", night.url)
    for call in [waiting, *(call(each) for each in (never_entered, used) for call in CALLS)]:
        with pytest.raises(sdk.GameNightError, match="async with"):
            await call


async def test_rooms_gives_every_page(night):
    made = [await night.create("uno") for _ in range(205)]
    await night.create("tictactoe")
    async with Client("uno", night.url) as client:
        assert [each["room"] for each in await client.rooms()] == made


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (502, b"<h1>Bad Gateway</h1>"),
        (502, b'{"detail": "no upstream"}'),
        (503, b""),
        (200, b"<h1>Sign in to this network \xe9</h1>"),
        (200, b"[]"),
    ],
)
async def test_an_answer_from_something_in_between_is_unreachable(
    night, aiohttp_raw_server, status, body
):
    async def answer(request):
        return web.Response(status=status, body=body)

    other = str((await aiohttp_raw_server(answer)).make_url("")).rstrip("/")
    async with Client("uno", night.url) as client:
        client.url = other
        for call in (client.rooms, client.create_room):
            with pytest.raises(sdk.Unreachable, match=f"HTTP {status}"):
                await call()
    with pytest.raises(sdk.Unreachable):
        async with Client("uno", other):
            pass


@pytest.mark.parametrize("was_made", [True, False])
async def test_a_move_whose_answer_was_lost_is_made_once(night, monkeypatch, was_made):
    def lose(call, *_):
        monkeypatch.undo()
        call.refuse(between_servers())

    async with Client("uno", night.url) as ann:
        room = await ann.create_room(seats=2, options={"seed": 1})
        await ann.join("Ann", room)
        bo = await night.join("uno", room, "Bo")
        while not (before := await ann.next_view()).legal:
            assert not bo.view["legal"]
        if was_made:
            monkeypatch.setattr(Call, "accept", lose)
        else:
            monkeypatch.setattr(night.server.hub, "handle", lose)
        assert (await ann.emit("DC"))["seq"] == before.seq + 1
        assert night.server.hub.rooms[room].seq == before.seq + 1
