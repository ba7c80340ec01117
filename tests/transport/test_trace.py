import pytest
import socketio

from tests.support.player import Player
from tests.support.process import serving


@pytest.mark.slow
async def test_trace_prints_each_event_as_one_harmless_line(tmp_path):
    with serving("--data", tmp_path, "--trace", "--testing") as server:
        player = await Player("uno").connect(server.url)
        seat = await player.ok("room:join", {"name": "Ann"})
        await player.ok("room:ping")
        await player.refused("\x1b[2J\n", b"abc")
        lines = [server.process.stdout.readline().rstrip("\n") for _ in range(8)]
        await player.drop()
    assert lines[0].endswith(' - -> room:join({"name": "Ann"})')
    assert f"{seat['room']}/1 <- room:seat(" in lines[1]
    assert lines[5].endswith(r'-> \u001b[2J\n("<3 bytes>")')
    assert '<= {"ok": false, "error": "unknown_event"' in lines[7]
    assert seat["token"] not in "".join(lines)


@pytest.mark.slow
async def test_trace_prints_who_was_turned_away(tmp_path):
    with serving("--data", tmp_path, "--trace", "--testing") as server:
        with pytest.raises(socketio.exceptions.ConnectionError):
            await Player("/\x1b[2Jé").connect(server.url)
        line = server.process.stdout.readline()
    assert r" turned away a connection to the namespace '/\x1b[2J\xe9', which does not" in line


async def test_the_inspector_needs_testing(serve):
    assert (await (await serve(testing=False)).get("/api/inspector"))[0] == 404
