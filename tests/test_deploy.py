"""The files in deploy/ stay true to the command."""

import asyncio
import json
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from gamenight.cli.main import load_command
from tests.support.ports import free_port
from tests.support.process import PATIENCE, environment
from tests.support.programs import ROOT

FILES = ["Dockerfile", "compose.yaml", "compose.cluster.yaml", "gamenight.service"]


def read(name):
    return (ROOT / "deploy" / name).read_text().replace("\\\n", "")


def instruction(name):
    """The arguments of one of the Dockerfile's instructions."""
    return json.loads(re.search(rf"^{name} .*?(\[.*\])$", read("Dockerfile"), re.M)[1])


def parsed_by_serve(name, monkeypatch, command):
    assert (Path(command[0]).name, command[1]) == ("gamenight", "serve")
    for variable, value in re.findall(r"(GAMENIGHT_\w+)(?:=|: )(\S+)", read(name)):
        monkeypatch.setenv(variable, value)
    return load_command("serve").make_context("serve", command[2:]).params


@pytest.mark.parametrize("name", FILES)
def test_every_variable_is_one_of_serves(name):
    named = set(re.findall(r"GAMENIGHT_\w+", read(name)))
    assert named and named <= {flag.envvar for flag in load_command("serve").params}
    if name != "Dockerfile":
        assert named >= {"GAMENIGHT_PASSWORD", "GAMENIGHT_ADMIN_TOKEN"}


def test_the_image_serves_where_the_other_files_expect_it(monkeypatch):
    flags = parsed_by_serve(
        "Dockerfile", monkeypatch, instruction("ENTRYPOINT") + instruction("CMD")
    )
    assert flags["host"] == "0.0.0.0"
    assert f"\nVOLUME {flags['data']}\nEXPOSE {flags['port']}\n" in read("Dockerfile")
    assert f"- data:{flags['data']}\n" in read("compose.yaml")
    assert f':{flags["port"]}"\n' in read("compose.yaml")
    nodes = re.findall(r"(\w+): \*node", read("compose.cluster.yaml"))
    upstreams = re.findall(r"server (\S+);", read("nginx.cluster.conf"))
    assert nodes and upstreams == [f"{node}:{flags['port']}" for node in nodes]


def test_the_unit_serves_from_its_state_directory_to_the_documented_proxy(monkeypatch):
    unit = dict(re.findall(r"^(\w+)=(.*)$", read("gamenight.service"), re.M))
    flags = parsed_by_serve("gamenight.service", monkeypatch, shlex.split(unit["ExecStart"]))
    assert Path(flags["data"]) == Path("/var/lib", unit["StateDirectory"])
    assert f"server {flags['host']}:{flags['port']};" in (ROOT / "docs/host/nginx.conf").read_text()


def test_the_image_is_built_from_all_that_the_wheel_names():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project, wheel = settings["project"], settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    let_in = re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.M)
    assert {*wheel["packages"], project["readme"], *project["license-files"]} <= set(let_in)
    assert [path for path in let_in if not (ROOT / path).exists()] == []


def healthy(port):
    _, *arguments = instruction("HEALTHCHECK")
    env = environment({"GAMENIGHT_PORT": port})
    run = subprocess.run(
        [sys.executable, *arguments], env=env, capture_output=True, timeout=PATIENCE
    )
    return run.returncode == 0


@pytest.mark.slow
async def test_the_health_check_passes_only_while_moves_can_be_saved(night, monkeypatch):
    assert await asyncio.to_thread(healthy, night.server.port)
    monkeypatch.setattr(night.server.journal, "fault", AsyncMock(return_value="a full disk"))
    assert not await asyncio.to_thread(healthy, night.server.port)
    assert not healthy(free_port())
