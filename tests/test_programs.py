import subprocess
import sys

import pytest

from tests.support.programs import ROOT

NEEDS_REDIS = """
from tests.support.programs import require

def test_needs_redis():
    require("redis")
"""


@pytest.mark.parametrize(("ci", "status", "outcome"), [("", 0, "skipped"), ("true", 1, "failed")])
def test_a_missing_program_skips_with_advice_but_fails_in_ci(tmp_path, ci, status, outcome):
    (tmp_path / "test_it.py").write_text(NEEDS_REDIS)
    plugins = ["-p", "xdist.plugin", "-p", "tests.support.programs"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-n", "1", *plugins],
        cwd=tmp_path,
        env={"PATH": "", "CI": ci, "PYTHONPATH": ROOT, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == status, run.stdout + run.stderr
    assert "Install with: apt install redis-server" in run.stdout
    assert run.stdout.splitlines()[-1].startswith(f"1 {outcome}")
