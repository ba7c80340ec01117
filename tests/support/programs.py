"""System programs that some tests need. Without one they are skipped, but fail in CI."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MISSING = "Missing: "
# The commands to look for, and how to get one.
PROGRAMS = {
    "node": (["node"], "apt install nodejs npm, or brew install node"),
    "git": (["git"], "apt install git, or brew install git"),
    "chromium": (
        # The shell is the lighter one.
        ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
        "apt install chromium, or brew install chromium",
    ),
    "webkit": (["WebKitWebDriver"], "apt install webkit2gtk-driver (Linux only)"),
    "firefox": (["firefox", "firefox-esr"], "apt install firefox-esr, or brew install firefox"),
    "xvfb": (["Xvfb"], "apt install xvfb"),
    "nginx": (["nginx", "/usr/sbin/nginx"], "apt install nginx-light, or brew install nginx"),
    "openssl": (["openssl"], "apt install openssl, or brew install openssl"),
    "bash": (["bash"], "apt install bash, or brew install bash"),
    "zsh": (["zsh"], "apt install zsh, or brew install zsh"),
    "fish": (["fish"], "apt install fish, or brew install fish"),
    "cc": (["cc"], "apt install gcc libc6-dev"),
    "redis": (["redis-server", "valkey-server"], "apt install redis-server, or brew install redis"),
}


def require(program):
    """The program's path."""
    commands, install = PROGRAMS[program]
    path = next(filter(None, map(shutil.which, commands)), None)
    if path is None:
        missing(program, install)
    if program == "node" and not (ROOT / "node_modules").is_dir():
        missing("the npm packages", "npm ci, under Node 20.19+ or 22.12+")
    return path


def missing(what, install):
    reason = f"{MISSING}{what}. Install with: {install}"
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def pytest_terminal_summary(terminalreporter):
    # Read from the reports, which are all that xdist's workers send back.
    reasons = [str(report.longrepr[-1]) for report in terminalreporter.stats.get("skipped", [])]
    lines = [reason[reason.index(MISSING) :] for reason in reasons if MISSING in reason]
    for line in sorted(set(lines)):
        terminalreporter.write_line(f"{lines.count(line)} skipped. {line}", yellow=True)
