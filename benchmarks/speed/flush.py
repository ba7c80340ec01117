"""What the flush costs a move: `gamenight load` with real flushes, and with ones that do nothing.

    python -m benchmarks.speed.flush [--rounds 5] [--seconds 4]

The data is in the temporary folder, so set TMPDIR to one on the disk in question.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.disk import Disk
from benchmarks.harness import Json, print_heading, print_row, serving

LOADS = {"1 room, 20 moves a second": (1, 20), "40 rooms, 200 moves a second": (40, 200)}
FIGURES = ("p50_ms", "p99_ms", "moves_per_second")


def bare_flush_ms(file: Path) -> float:
    times = []
    with file.open("wb", buffering=0) as log:
        for _ in range(200):
            log.write(bytes(8192))
            began = time.perf_counter()
            os.fdatasync(log)
            times.append(time.perf_counter() - began)
    return median(times) * 1000


def load(rooms: int, rate: int, seconds: float, variables: dict[str, str]) -> Json:
    with patch.dict(os.environ, variables), serving("--testing") as server:
        command = [sys.executable, "-m", "gamenight", "load", server.url, "--json"]
        command += [f"--rooms={rooms}", f"--rate={rate}", f"--seconds={seconds}"]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=4)
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch, (disk := Disk(Path(scratch))).flushes("instant"):
        print(f"Appending 8 KB and flushing it takes {bare_flush_ms(disk.root / 'log'):.2f} ms.\n")
        print_heading("Load", "Flush", "Ack p50, ms", "Ack p99, ms", "Moves a second")
        for name, (rooms, rate) in LOADS.items():
            runs: dict[str, list[Json]] = {"real": [], "none": []}
            for _ in range(asked.rounds):
                runs["real"].append(load(rooms, rate, asked.seconds, {}))
                runs["none"].append(load(rooms, rate, asked.seconds, disk.environment))
            for flush, reports in runs.items():
                medians = (median(report[figure] for report in reports) for figure in FIGURES)
                print_row(name, flush, *(f"{each:.1f}" for each in medians))


if __name__ == "__main__":
    main()
