"""The server runs on the test's own loop, so the blocking calls are made in a thread."""

import re
import subprocess
import sys
import threading
from asyncio import run, to_thread

import pytest

import gamenight_client as sdk
from gamenight_client import BlockingClient
from tests.support.ports import free_port
from tests.support.programs import ROOT


async def test_the_script_in_the_docs_plays_a_match(night, capsys):
    scripts = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/bots/bots.md").read_text(), re.DOTALL
    )
    [script] = [each for each in scripts if "BlockingClient" in each]
    await to_thread(exec, script.replace("http://127.0.0.1:8080", night.url), {})
    assert re.fullmatch(r"Seat [12] wins\n", capsys.readouterr().out)


async def test_it_works_inside_a_running_loop_as_in_a_notebook(night, transport):
    async def cell():
        client = BlockingClient("tictactoe", night.url, transport=transport)
        room = client.create_room(bots=["random"], options={"bot_delay": 0, "wins": 1})
        client.join("Ann", room)
        assert client.next_view().legal
        [result] = client.play("smart")
        client.close()
        return result

    assert (await to_thread(run, cell())).won


async def test_a_timeout_loses_no_event_and_refusals_are_typed(night):
    def script():
        with BlockingClient("uno", night.url) as client:
            with pytest.raises(TimeoutError):
                client.next_event("RL", timeout=0.01)
            client.emit("RR")
            assert client.next_event("RL").args == ("",)
            with pytest.raises(sdk.NoSuchRoom):
                client.join("Ann", "12345678")
            with pytest.raises(sdk.GameNightError, match="Join a room"):
                client.play("random")
        client.close()
        with pytest.raises(sdk.GameNightError, match="closed"):
            client.rooms()

    await to_thread(script)


def test_no_server_is_unreachable_and_leaves_no_thread():
    with pytest.raises(sdk.Unreachable):
        BlockingClient("uno", f"127.0.0.1:{free_port()}")
    assert "gamenight" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.slow
async def test_a_script_that_never_closes_it_still_leaves_its_room(night):
    room, [ann] = await night.table("uno", 1, seats=2)
    script = (
        "from gamenight_client import BlockingClient\n"
        f"BlockingClient('uno', {night.url!r}).join('Bo', {room!r})"
    )
    done = await to_thread(subprocess.run, [sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert (await ann.sees(lambda view: view["result"]))["result"]["reason"] == "left"
