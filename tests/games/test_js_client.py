"""Runs the scripts in tests/js, which play with the official socket.io-client."""

import asyncio
import json
import os
from asyncio.subprocess import PIPE

import pytest

from tests.games.own_door import picture
from tests.support.programs import ROOT, require

TRANSPORTS = ["websocket", "polling", "upgrade"]
PACKAGES = ["socket.io-client-3", "socket.io-client"]
# Each pair of game, package and transport. Only Relay Sketch sends binary, so it has every triple.
CASES = [
    (game, package, transport)
    for row, game in enumerate(["mankomania", "uno", "tictactoe", "sketch"])
    for column, transport in enumerate(TRANSPORTS)
    for package in (PACKAGES if game == "sketch" else [PACKAGES[(row + column) % 2]])
]


@pytest.mark.parametrize(("game", "package", "transport"), CASES)
async def test_a_whole_game_under_node(serve, tmp_path, game, package, transport):
    node = require("node")
    night = await serve(options={game: {"seed": 11}})
    pictures = [tmp_path / f"{n}.png" for n in range(2)]
    for file in pictures:
        file.write_bytes(picture(file.name))

    script = await asyncio.create_subprocess_exec(
        node,
        ROOT / f"tests/js/{game}.js",
        night.url,
        transport,
        *pictures,
        stdout=PIPE,
        env={**os.environ, "CLIENT_PACKAGE": package},
    )
    said = {}
    try:
        async with asyncio.timeout(60):
            async for line in script.stdout:
                said = json.loads(line)
                await night.advance(said.get("advance", 0))
            assert await script.wait() == 0
    finally:
        if script.returncode is None:
            script.kill()

    assert (await night.get(f"/api/rooms/{said['finished']}"))[1]["phase"] == "over"
    assert said["used"] == ["polling" if transport == "polling" else "websocket"]


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_a_version_2_client_is_turned_away_at_the_handshake(night, transport):
    script = await asyncio.create_subprocess_exec(
        require("node"), ROOT / "tests/js/version_2.js", night.url, transport, stdout=PIPE
    )
    said, _ = await asyncio.wait_for(script.communicate(), 30)

    message, status = "xhr poll error", 400
    if transport == "websocket":
        message, status = "websocket error", "Unexpected server response: 400"
    assert json.loads(said) == {"event": "connect_error", "message": message, "status": status}
    async with night.http.get("/socket.io/?EIO=3&transport=polling") as response:
        assert "unsupported version" in await response.text()
