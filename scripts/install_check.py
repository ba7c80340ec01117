"""Makes an environment in which `python -m gamenight check` runs from this clone.

python scripts/install_check.py FOLDER

`pip install .` would fetch Deno and the npm packages to build the browser app, which the check
does not use. This installs only the pinned dependencies.
"""

import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def install(folder: Path) -> int:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    venv.create(folder, symlinks=sys.platform != "win32")
    packages = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    site = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    sources = "".join(f"{(ROOT / package).parent}\n" for package in packages)
    (site / "gamenight.pth").write_text(sources, encoding="utf-8")
    pip = [sys.executable, "-m", "pip", "--python", str(folder), "install", "--quiet"]
    # Most modules are never imported, so compiling them all would be time lost.
    flags = ["--no-compile", "--disable-pip-version-check", "-c", str(ROOT / "constraints.txt")]
    return subprocess.call([*pip, *flags, *settings["project"]["dependencies"]])


if __name__ == "__main__":
    sys.exit(install(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
