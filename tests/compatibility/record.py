"""Pins what a new release has added: `python -m tests.compatibility.record`, then `make format`.

It never removes a line. Add new commands, limits, npm exports and samples to the file by hand.
"""

import json
import tempfile

from tests.compatibility import surface
from tests.compatibility.released import FILE, RELEASED
from tests.support.process import serving

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, serving("--data", data) as server:
        today = {
            "commands": surface.commands(RELEASED["commands"]),
            "events": surface.events(server.url),
            "routes": surface.routes(server.url),
            "games": surface.games(server.url),
            "sdk": surface.sdk(),
            "arena": surface.arena(),
        }
    for section, subjects in today.items():
        pinned = RELEASED.setdefault(section, {})
        for subject, lines in subjects.items():
            pinned[subject] = sorted({*pinned.get(subject, ()), *lines})
    FILE.write_text(json.dumps(RELEASED, indent=2) + "\n", "utf-8")
