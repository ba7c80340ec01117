"""Runs the scripts in tests/js, which play with the official socket.io-client."""

import asyncio
import json
from asyncio.subprocess import PIPE

import pytest

from tests.games.own_door import picture
from tests.support.programs import ROOT, require


@pytest.mark.parametrize("game", ["mankomania", "uno", "sketch", "tictactoe"])
async def test_a_whole_game_under_node(serve, tmp_path, game, transport):
    node = require("node")
    night = await serve(options={game: {"seed": 11}})
    pictures = [tmp_path / f"{n}.png" for n in range(2)]
    for file in pictures:
        file.write_bytes(picture(file.name))

    script = await asyncio.create_subprocess_exec(
        node, ROOT / f"tests/js/{game}.js", night.url, transport, *pictures, stdout=PIPE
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
