import json
import signal
import socket
import sys
import tomllib

import pytest
import requests

from tests.support.player import Player
from tests.support.process import PATIENCE, gamenight, serving
from tests.support.programs import ROOT


def reason(run):
    """The one line of a refusal to start."""
    assert (run.returncode, run.stdout) == (1, ""), run.stderr
    [line] = run.stderr.splitlines()
    return line


def test_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert gamenight("--version").stdout == f"gamenight {version}\n"


@pytest.mark.parametrize("given_as", ["flags", "variables"])
async def test_every_setting_reaches_the_server(tmp_path, given_as):
    (tmp_path / "office.txt").write_text("stapler\nłóżko", "cp1250")
    settings = {
        "host": ["localhost"],
        "data": [tmp_path / "new" / "data"],
        "words": [tmp_path],
        "words-encoding": ["windows-1250"],
        "public-url": ["https://party.example/games"],
        "set": ["sketch.words=ice cream, cat", "uno.turn_seconds=17", "uno.seed=1"],
        "limit": ["name_length=3", "chat_length=5"],
        "cors-origin": ["https://one.example", "https://two.example"],
        "trusted-proxy": ["127.0.0.1", "::1"],
    }
    flags = ["--testing", *(f"--{name}={v}" for name, values in settings.items() for v in values)]
    variables = {"GAMENIGHT_TESTING": "1"} | {
        f"GAMENIGHT_{name.upper().replace('-', '_')}": " ".join(map(str, values))
        for name, values in settings.items()
    }
    variables["PYTHONIOENCODING"] = "ascii"
    word = "łóżko" if given_as == "flags" else r"\u0142\xf3\u017cko"
    with serving(*flags) if given_as == "flags" else serving(env=variables) as server:
        told = server.process.stdout.readline()
        assert told.startswith(f"Read 2 words from office.txt as cp1250: {word}, stapler")
        assert server.url.startswith("http://localhost:")
        assert any((tmp_path / "new" / "data").iterdir())
        assert "office" in requests.get(f"{server.url}/api/games").text

        def handshake(origin):
            url = f"{server.url}/socket.io/?EIO=4&transport=polling"
            return requests.get(url, headers={"Origin": origin}).ok

        assert handshake("https://two.example")
        assert not handshake("https://three.example")

        made = requests.post(
            f"{server.url}/api/rooms",
            json={"game": "uno", "seats": 2, "bots": ["random"], "options": {"seed": 2}},
            headers={"X-Forwarded-Proto": "https"},
        ).json()
        assert made["url"].startswith("https://")

        player = await Player("uno").connect(server.url)
        await player.ok("room:join", {"room": made["room"], "name": "Kim"})
        assert (
            0 < (await player.sees(lambda view: view["phase"] == "playing"))["seconds_left"] <= 17
        )
        assert await player.refused("room:chat", {"text": "sixsix"}) == "too_large"
        await player.drop()


@pytest.mark.skipif(sys.platform != "linux", reason="the folder differs by system")
def test_by_default_it_serves_this_computer_from_the_user_data_folder(tmp_path):
    with serving(env={"XDG_DATA_HOME": tmp_path}) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert any((tmp_path / "gamenight").iterdir())
        seeded = {"game": "uno", "options": {"seed": 1}}
        assert requests.post(f"{server.url}/api/rooms", json=seeded).status_code == 400


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_quietly(tmp_path, stop):
    with serving("--data", tmp_path) as server:
        server.process.send_signal(stop)
        assert server.process.wait(PATIENCE) == 0
        assert [json.loads(line)["event"] for line in server.stderr.splitlines()] == [
            "serving",
            "stopping",
        ]


@pytest.mark.parametrize(
    ("flag", "value", "named"),
    [
        ("--port", "eighty", "--port"),
        ("--port", "70000", "65535"),
        ("--set", "turn_seconds\n=3", "GAME.OPTION=VALUE"),
        ("--set", "chess.clock=3", "chess"),
        ("--set", "uno.colour=red", "colour"),
        ("--set", "uno.turn_seconds=soon", "turn_seconds"),
        ("--set", "uno.seed=1", "--testing"),
        ("--limit", "speed=3", "chat_length"),
        ("--limit", "chat_length=0", "chat_length"),
        ("--trusted-proxy", "not/an/address", "not/an/address"),
        ("--words", "no-such\nfolder", r"no-such\nfolder"),
        ("--words-encoding", "polish\n", r"--words-encoding: there is no encoding 'polish\n'"),
    ],
)
def test_a_bad_value_gets_one_line(tmp_path, flag, value, named):
    assert named in reason(gamenight("serve", "--port", 0, "--data", tmp_path, flag, value))


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = reason(gamenight("serve", "--data", tmp_path, env={"GAMENIGHT_PORT": port}))
    assert str(port) in line
    assert "in use" in line


def test_an_unwritable_folder_gets_one_line(tmp_path):
    # Under a file, because permissions do not stop root.
    (tmp_path / "file").touch()
    data = tmp_path / "file" / "data"
    assert str(data) in reason(gamenight("serve", "--port", 0, "--data", data))


def test_a_second_server_on_one_folder_gets_one_line(tmp_path):
    with serving("--data", tmp_path) as first:
        assert str(tmp_path) in reason(gamenight("serve", "--port", 0, "--data", tmp_path))
        assert requests.get(f"{first.url}/healthz").ok
