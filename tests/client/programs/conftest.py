import base64
import json
import sys
from itertools import count

import pytest

from tests.rooms.helpers import png

RECORDER = """
import json, sys
if {asks}:
    print('{{"want":"end"}}', flush=True)
for line in sys.stdin:
    with open({log!r}, "a") as log:
        log.write(line)
    sent = json.loads(line)
    {body}
    move = sent.get("legal", [{{}}])[0]
    filling = {{"write": {{"text": "a cat"}}, "draw": {{"png": {{"png": {png!r}}}}}}}
    if "chains" in sent:
        move |= filling[move["type"]]
    print(json.dumps(move), flush=True)
"""


class Recorder:
    """A `cmd:` bot that makes its first legal move, and keeps every line that it gets."""

    def __init__(self, file, asks, body):
        self.log = file.with_suffix(".log")
        self.log.touch()
        picture = base64.b64encode(png()).decode()
        file.write_text(RECORDER.format(asks=asks, log=str(self.log), body=body, png=picture))
        self.spec = f"cmd:{sys.executable} -IS {file}"

    def take(self):
        lines = self.log.read_text().splitlines()
        self.log.write_text("")
        return lines

    def ends(self):
        lines = map(json.loads, self.log.read_text().splitlines())
        return [line["end"] for line in lines if "legal" not in line]


@pytest.fixture
def recorder(tmp_path):
    files = (tmp_path / f"ada{number or ''}.py" for number in count())
    return lambda asks=True, body="pass": Recorder(next(files), asks, body)
