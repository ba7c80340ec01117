"""The GitHub Action's own steps, with the inputs of the workflow in the docs."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.check.mutants import EXAMPLES
from tests.support.process import PATIENCE, environment
from tests.support.programs import ROOT, require

ACTION = (ROOT / "action.yml").read_text()
PAGE = (ROOT / "docs/clients/check.md").read_text(encoding="utf-8")


def run_steps(inputs, project, variables):
    values = {f"inputs.{name}": value for name, value in inputs.items()}
    values["steps.python.outputs.python-path"] = sys.executable
    for step in ACTION.split("\n    - name: ")[1:]:
        named = re.findall(r"^ {8}(\w+): \$\{\{ (\S+) \}\}$", step, re.MULTILINE)
        env = environment(variables | {name: values[source] for name, source in named})
        shell = require("bash"), "-eo", "pipefail", "-c", step.split("run: |\n")[1]
        subprocess.run(shell, cwd=project, env=env, check=True, timeout=PATIENCE)


@pytest.mark.slow
def test_the_action_installs_and_checks_a_project(tmp_path):
    require("node")
    given = re.search(r"/gamenight@.*\n +with:\n((?: {10}.*\n)+)", PAGE)[1]
    inputs = dict(re.findall(r"([\w-]+): (.*)", given))
    assert set(inputs) <= set(re.findall(r"^  ([\w-]+):\n    description", ACTION, re.MULTILINE))
    inputs["options"] += " --scenario wild"

    project, at_hand = tmp_path / "my project", tmp_path / "packages"
    project.mkdir()
    shutil.copy(EXAMPLES / "uno.js", project / "client.mjs")
    (project / "node_modules").symlink_to(ROOT / "node_modules")
    (project / "gamenight.py").write_text("raise SystemExit('The project shadows the check.')")
    # Pip finds the dependencies here and fetches nothing. Game Night must come from the action.
    at_hand.mkdir()
    for package in Path(sysconfig.get_path("purelib")).iterdir():
        if "gamenight" not in package.name:
            (at_hand / package.name).symlink_to(package)
    runner = {"GITHUB_ACTION_PATH": ROOT, "RUNNER_TEMP": tmp_path / "runner"}

    run_steps(inputs, project, runner | {"PYTHONPATH": at_hand, "PIP_NO_INDEX": 1})
    suite = ElementTree.parse(project / "check.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures"), suite.get("skipped")) == ("1", "0", "0")
