"""What has been released, as lines of text by subject. Lines are only ever added."""

import json
from pathlib import Path

FILE = Path(__file__).with_name("released.json")
RELEASED = json.loads(FILE.read_text("utf-8"))


def assert_nothing_lost(section, today):
    lost = [
        f"{subject}: {line}"
        for subject, lines in RELEASED[section].items()
        for line in lines
        if line not in today.get(subject, ())
    ]
    assert not lost, "Released, and now gone:\n" + "\n".join(lost)
