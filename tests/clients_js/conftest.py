import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import ROOT, require

PACKAGE = ROOT / "clients/js"


def install(project, source, peer):
    """Sets up a user's project, offline: the dependencies are this checkout's copies."""
    require("node")

    def npm(*arguments):
        command = ["npm", *arguments, "--offline", "--cache", project / "cache"]
        subprocess.run(command, cwd=project, check=True, timeout=60)

    (project / "package.json").write_text('{"type": "module"}')
    flags = ["--legacy-peer-deps", "--no-audit", "--no-fund", "--install-links", "--ignore-scripts"]
    inflater = ROOT / "node_modules/fflate"
    if source == "tarball":
        npm("pack", PACKAGE)
        npm("install", *project.glob("*.tgz"), inflater, *flags)
    else:
        npm("install", PACKAGE, inflater, *flags)
    (project / "node_modules/socket.io-client").symlink_to(ROOT / "node_modules" / peer)
    for script in Path(__file__).parent.glob("*.[jt]s"):
        shutil.copy(script, project)
    return project


@pytest.fixture(scope="session")
def tarball_with_4(tmp_path_factory):
    project = install(tmp_path_factory.mktemp("app"), "tarball", "socket.io-client")
    for tool in ("playwright-core", "vitest"):
        (project / "node_modules" / tool).symlink_to(ROOT / "node_modules" / tool)
    return project


@pytest.fixture(scope="session")
def folder_with_3(tmp_path_factory):
    return install(tmp_path_factory.mktemp("app"), "folder", "socket.io-client-3")
