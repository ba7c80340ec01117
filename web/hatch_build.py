"""Builds the browser app into the wheel, so that the wheel runs without Node."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebBuild(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # the Makefile builds it in place
            return
        npm = shutil.which("npm")
        if npm is None:
            self.app.display_warning("Node is missing, so this build has no browser app.")
            return
        # In a copy, so that a developer's node_modules and running server are left alone.
        self._scratch = tempfile.TemporaryDirectory()
        root, copy = Path(self.root), Path(self._scratch.name)
        shutil.copytree(root / "web", copy / "web")
        for name in ("package.json", "package-lock.json"):
            shutil.copy(root / name, copy)
        install = ("ci", "--omit=dev", "--prefer-offline", "--no-audit", "--no-fund")
        for command in (install, ("run", "build")):
            subprocess.run([npm, *command], cwd=copy, check=True)
        build_data["force_include"][str(copy / "server/gamenight/static")] = "gamenight/static"
