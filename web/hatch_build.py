"""Builds the browser app with the Deno that pyproject.toml pins, so that no install needs Node."""

import json
import os
import re
import shutil
import subprocess
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STATIC = "server/gamenight/static"
DENO_SETTINGS = {
    "NO_COLOR": "1",
    "DENO_NO_UPDATE_CHECK": "1",
    # As pip does, trust a company's own certificates too.
    "DENO_TLS_CA_STORE": "mozilla,system",
}


class CannotBuild(SystemExit):
    """Ends the build with one line and no traceback. run.py looks for its first word."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"gamenight: The browser app was not built. {reason}")


class WebBuild(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # In a copy, so that a developer's node_modules are left alone.
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        root, copy = Path(self.root), Path(self._scratch.name)
        try:
            shutil.copytree(root / "web", copy / "web")
            shutil.copytree(root / "clients/js", copy / "clients/js")
            copy_packages(root, copy)
            run_deno(copy, "install", "--quiet", failure="Its npm packages could not be fetched")
            vite = ("node_modules/vite/bin/vite.js", "build", "web", "--logLevel", "error")
            run_deno(copy, "run", "--allow-all", *vite, failure="Vite failed")
            if version == "editable":
                shutil.rmtree(root / STATIC, ignore_errors=True)
                shutil.copytree(copy / STATIC, root / STATIC, dirs_exist_ok=True)
            else:
                build_data["force_include"][str(copy / STATIC)] = "gamenight/static"
        except OSError as error:
            raise CannotBuild(str(error)) from None

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def copy_packages(root: Path, copy: Path) -> None:
    """Without the tests' packages: Deno cannot read a lock file that has their aliases."""
    manifest = json.loads((root / "package.json").read_bytes())
    lock = json.loads((root / "package-lock.json").read_bytes())
    del manifest["devDependencies"], lock["packages"][""]["devDependencies"]
    lock["packages"] = {at: each for at, each in lock["packages"].items() if not each.get("dev")}
    (copy / "package.json").write_text(json.dumps(manifest), "utf-8")
    (copy / "package-lock.json").write_text(json.dumps(lock), "utf-8")


def find_deno() -> str:
    """Not by the package's own function, which misses it in pip's build environment."""
    for package in metadata.distributions(name="deno"):
        for file in package.files or ():
            if file.name in ("deno", "deno.exe"):
                return str(file.locate())
    raise CannotBuild("Deno is missing. Install the build requirements in pyproject.toml.")


def run_deno(folder: Path, *arguments: str, failure: str) -> None:
    done = subprocess.run(
        [find_deno(), *arguments],
        cwd=folder,
        env=DENO_SETTINGS | dict(os.environ),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode:
        # ASCII fits every console, and leaves out the frame that Vite draws around an error.
        said = done.stdout.decode("ascii", "ignore")
        cause = re.split(r"\n\s+at |Stack backtrace", said)[0]
        raise CannotBuild(f"{failure}: {' '.join(cause.split())[:400] or done.returncode}")
