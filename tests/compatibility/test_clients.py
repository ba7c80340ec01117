"""The Python and npm packages."""

import subprocess

import pytest

from gamenight_client import Client, Refused
from tests.compatibility import surface
from tests.compatibility.released import RELEASED, assert_nothing_lost
from tests.support.process import PATIENCE
from tests.support.programs import ROOT, require


def test_python_keeps_its_names_parameters_and_fields():
    assert_nothing_lost("sdk", surface.sdk())


def test_python_objects_keep_their_attributes():
    assert {"game", "url", "view", "token"} <= set(dir(Client("uno")))
    assert {"code", "message"} <= set(dir(Refused("room_full", "Full.")))


@pytest.fixture
def project(tmp_path):
    require("node")
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/gamenight-client").symlink_to(ROOT / "clients/js")
    return tmp_path


def run(project, *command):
    done = subprocess.run(command, cwd=project, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_npm_keeps_its_exports(project):
    names = ", ".join(RELEASED["npm"]["values"])
    (project / "use.mjs").write_text(f'import {{ {names} }} from "gamenight-client";')
    run(project, require("node"), "use.mjs")


@pytest.mark.slow
def test_npm_keeps_its_types(project):
    npm = RELEASED["npm"]
    names, members = ", ".join(npm["values"] + npm["types"]), ", ".join(npm["members"])
    source = f'import type {{ {names} }} from "gamenight-client";\ntype Members = [{members}];'
    (project / "use.mts").write_text(source)
    flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"]
    run(project, ROOT / "node_modules/.bin/tsc", *flags, "use.mts")
