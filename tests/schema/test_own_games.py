"""The document of a server that hosts games which are not built in."""

import json
import subprocess
import sys

import pytest
from jsonschema import Draft7Validator

from gamenight.games.registry import all_games, built_in_games
from gamenight.schema.asyncapi import document
from gamenight.schema.typescript import declarations
from tests.rooms.helpers import png
from tests.schema.test_generated import parsed
from tests.support.own_games import (
    OWN_GAMES,
    SEALED_CARDS,
    SHOW,
    WEREWOLF,
    changed,
    installed,
    show_with,
)
from tests.support.process import PATIENCE, environment, gamenight
from tests.support.programs import ROOT

ODD_TYPES = ROOT / "tests/support/games/odd_types.py"
FILES = {**OWN_GAMES, "table": ODD_TYPES}


def faults(spec, game, message, arguments):
    payload = spec["channels"][game]["messages"][f"{game}.{message}"]["payload"]
    errors = Draft7Validator(spec).evolve(schema=payload).iter_errors(arguments)
    return [error.message for error in errors]


async def test_the_route_describes_what_is_hosted_and_the_parser_accepts_it(serve):
    # The parser is slow, and the built-in party games are described as any added game is.
    files = {"table": ODD_TYPES}
    status, spec = await (await serve(games=tuple(files.values()))).get("/asyncapi.json")
    printed = gamenight("schema", *(f"--game={file}" for file in files.values()))
    assert (status, spec) == (200, json.loads(printed.stdout))
    verdict, broken = parsed(spec, {"asyncapi": "3.0.0", "info": {"title": "Broken"}})
    assert verdict["errors"] == []
    built_in = {"/", "/uno", "/sketch", "/tictactoe", "/telephone", "/quips", "/quiz", "/lobby"}
    assert set(verdict["addresses"]) == built_in | {f"/{game}" for game in files}
    assert "version" in broken["errors"][0]
    _, plain = await (await serve()).get("/asyncapi.json")
    assert not set(FILES) & set(plain["channels"])


@pytest.mark.parametrize("game", FILES)
async def test_views_and_moves_fit_the_document(serve, game):
    night = await serve(games=tuple(FILES.values()))
    _, spec = await night.get("/asyncapi.json")
    _, (ann, _) = await night.table(game, 2)
    view = await ann.sees(lambda view: view["legal"])
    event, *arguments = view["legal"][0]
    assert faults(spec, game, f"client.{event}", arguments) == []
    assert faults(spec, game, f"client.{event}", ["x"] * len(arguments))
    await ann.ok(event, *arguments)
    after = await ann.sees(lambda later: later["seq"] > view["seq"])
    for each in (view, after):
        assert faults(spec, game, "server.room.view", [each]) == []
    for field in view["state"].keys() - {"anything"}:
        doctored = {**view, "state": {**view["state"], field: 0.5}}
        assert faults(spec, game, "server.room.view", [doctored]), field


async def test_a_party_games_views_and_filled_moves_fit_the_document(serve):
    night = await serve(games=(SHOW, WEREWOLF))
    _, spec = await night.get("/asyncapi.json")
    room, (ann, _) = await night.table("show", 2)
    await night.join("show", room, "Late")
    for event, *blanks in (["write", "Mine"], ["draw", png("red")], ["guess", 3, 2], ["vote", 2]):
        view = await ann.sees(
            lambda view, event=event: view["legal"][:1] and view["legal"][0][0] == event
        )
        assert faults(spec, "show", f"client.{event}", [])
        assert event == "draw" or faults(spec, "show", f"client.{event}", blanks) == []
        await ann.ok(event, *blanks)
        await night.advance(20)
        pause = await ann.sees(lambda view: view["table"]["phase"].get("pause"))
        for each in (view, pause):
            assert faults(spec, "show", "server.room.view", [each]) == []
        await night.advance(5)
    assert faults(spec, "show", "server.room.view", [await ann.sees(lambda it: it["result"])]) == []
    assert faults(spec, "show", "client.write", ["x" * 81])
    assert faults(spec, "show", "client.guess", [41, 1])


def test_a_blank_is_described_and_a_picture_is_binary_also_with_a_title(tmp_path):
    titled = 'picture: Annotated[Picture, Meta(title="Cat")] = BLANK'
    games = all_games([SHOW, show_with(tmp_path, "titled", "picture: Picture = BLANK", titled)])
    for game in ("show", "titled"):
        draw = document(games)["channels"][game]["messages"][f"{game}.client.draw"]
        assert draw["payload"]["items"][0]["format"] == "binary"
        assert "`legal` lists it without `picture`" in draw["summary"]
    types = declarations(games)
    assert types.count('"draw": Answered<[picture: Binary]>;') == 2
    assert '"guess": Answered<[count: number, face: number]>;' in types


def test_other_games_change_no_schema_of_a_built_in_one():
    ours, more = (
        document(games)["components"]["schemas"]
        for games in (built_in_games(), all_games(FILES.values()))
    )
    assert [name for name in ours if ours[name] != more[name]] == ["GameId"]
    # The game `table` has two classes called Cell, and the kit has a TableCell.
    assert {"Connect4State", "SealedCardsPlay", "TableCell2", "TableCell3"} <= set(more)


def test_names_are_the_same_for_a_file_and_a_package(tmp_path):
    as_package = gamenight("schema", env=installed(tmp_path, SEALED_CARDS))
    assert json.loads(as_package.stdout) == document(all_games([SEALED_CARDS]))


def test_a_type_that_cannot_be_described_is_left_open(tmp_path):
    nested = (
        'class Note(kit.View):\n    text: "Undefined"\n\n\nclass View(kit.View):\n    note: Note\n'
    )
    spec = document(all_games([changed(tmp_path, "class View(kit.View):\n", nested)]))
    _, playing, _ = spec["components"]["schemas"]["SealedCardsView"]["allOf"][2]["anyOf"]
    assert playing["properties"]["state"] == {}


UP_TO_DATE = """
from pathlib import Path
from gamenight.schema.files import generated
assert all(path.read_text("utf-8") == text for path, text in generated(Path()).items())
"""


def test_the_generated_files_leave_out_installed_games(tmp_path):
    env = environment(installed(tmp_path, SEALED_CARDS))
    command = [sys.executable, "-c", UP_TO_DATE]
    subprocess.run(command, cwd=ROOT, env=env, check=True, timeout=PATIENCE)
