"""Checks an install: starts a server, loads its app, and plays a match of each game.

The arguments are the command to check, as in `python scripts/smoke.py python run.py`. This script
needs only the standard library. Deprecation warnings are errors.
"""

import json
import os
import re
import subprocess
import sys
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

PATIENCE = 120
QUICK = {"bot_delay": 0, "seed": 1}
OPTIONS: dict[str, dict[str, int]] = {
    "tictactoe": QUICK,
    "uno": QUICK,
    "mankomania": QUICK,
    "sketch": QUICK | {"countdown": 0, "seconds": 10},
    "telephone": QUICK | {"reveal_seconds": 0},
    "quips": QUICK | {"reveal_seconds": 0, "rounds": 1},
    "quiz": QUICK | {"reveal_seconds": 0, "rounds": 1},
}
WARNINGS = {"PYTHONWARNINGS": "error::DeprecationWarning,error::PendingDeprecationWarning"}


def fetch(url: str, body: dict[str, Any] | None = None) -> bytes:
    data = json.dumps(body).encode() if body else None
    request = Request(url, data, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
        return bytes(response.read())


def load_app(url: str) -> None:
    assets = re.findall(r'"\.(/assets/[^"]+)"', fetch(url).decode())
    assert {asset.rpartition(".")[2] for asset in assets} >= {"js", "css"}, assets
    assert all(fetch(url + asset) for asset in assets)


def play(command: list[str], url: str, game: str) -> None:
    bots = ["random"] * (2 if "reveal_seconds" in OPTIONS[game] else 1)
    plan = {"game": game, "seats": len(bots) + 1, "bots": bots, "options": OPTIONS[game]}
    room = json.loads(fetch(f"{url}/api/rooms", plan))["room"]
    bot = [*command, "bot", game, "random", "--url", url, "--room", room]
    done = subprocess.run(bot, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    [match] = re.findall(r"\?match=(\S+)", done.stdout)
    print(game, json.loads(fetch(f"{url}/api/matches/{match}"))["result"], flush=True)


def main(command: list[str]) -> None:
    # Where the command installs, it does so here: pip's own warnings are not ours to mend.
    subprocess.run([*command, "--version"], check=True)
    os.environ.update(WARNINGS)
    serve = [*command, "serve", "--port", "0", "--temporary", "--testing"]
    pipe = subprocess.PIPE
    with subprocess.Popen(serve, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as server:
        try:
            assert server.stdout
            [url] = re.findall(r"http://\S+", server.stdout.readline())
            load_app(url)
            for game in OPTIONS:
                play(command, url, game)
        finally:
            _, log = server.communicate(timeout=PATIENCE)  # the end of its input stops it
            print(log, end="", file=sys.stderr)
    assert server.returncode == 0, server.returncode
    assert not re.search(r'Traceback|Warning|"stack":', log), "The server logged a fault."


if __name__ == "__main__":
    main(sys.argv[1:])
