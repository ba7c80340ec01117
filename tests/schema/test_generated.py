import json
import re
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from gamenight.cli.main import app
from gamenight.schema.files import generated
from tests.support.programs import ROOT, require

HERE = Path(__file__).parent
FILES = generated(ROOT)


def node(*arguments, stdin=None):
    command = [require("node"), *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=ROOT)


def parsed(*documents):
    result = node(HERE / "parse.js", stdin=json.dumps(documents))
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_generated_file_is_not_stale(path):
    assert path.read_text("utf-8") == FILES[path], "Run: make generate"


async def test_the_route_and_the_command_give_the_same_document(night):
    printed = CliRunner().invoke(app, ["schema"])
    assert printed.exit_code == 0
    assert await night.get("/asyncapi.json") == (200, json.loads(printed.stdout))


def test_the_command_prints_the_packages_types():
    printed = CliRunner().invoke(app, ["schema", "--typescript"])
    assert printed.stdout == FILES[ROOT / "clients/js/events.d.ts"]


@pytest.mark.slow
def test_tsc_fails_exactly_the_wrong_lines_of_a_typed_client():
    client = HERE / "typed_client.ts"
    lines = enumerate(client.read_text().splitlines(), 1)
    wrong = {(client.name, str(number)) for number, line in lines if line.endswith("// wrong")}
    flags = ["--ignoreConfig", "--noEmit", "--strict", "--pretty", "false"]
    result = node("node_modules/typescript/bin/tsc", *flags, client)
    failed = set(re.findall(r"([\w.]+)\((\d+),\d+\): error", result.stdout))
    assert result.returncode != 0
    assert failed == wrong, result.stdout + result.stderr
