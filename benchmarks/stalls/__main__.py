"""The longest stall of the event loop for each event and route at its limit, with 9,900 rooms open.

It fails if one takes 20 ms of the loop's CPU time, or if the server has an event or a route that
was not sent. Wall time is shown too; it means something only on a quiet machine.
"""

import argparse
import asyncio
import os
import sys
import time
from collections.abc import Sequence

from benchmarks.harness import print_heading, print_row, session
from benchmarks.stalls.probe import probed_server
from benchmarks.stalls.scenes import SCENES
from benchmarks.stalls.timing import Bench, row_of

GOOD_MS = 20


async def measure(scenes: Sequence[str], redis: bool) -> bool:
    async with probed_server(redis) as server, session(server.url) as http:
        bench, requests = Bench(server, http), await server.ask("requests")
        await server.ask("stall")  # of starting up
        for scene in (SCENES[name] for name in scenes or SCENES):
            began = time.perf_counter()
            await scene(bench)
            print(f"{scene.__name__}: {time.perf_counter() - began:.0f} s", file=sys.stderr)
        full = await server.ask("full_collection")
        bench.notes.append(f"A full garbage collection, were one due, takes {full:.0f} ms of CPU.")

    print_heading("Request", "Case", "CPU, ms", "Wall, ms", "Verdict")
    for (request, case), (cpu, wall) in sorted(bench.longest.items(), key=lambda row: -row[1][0]):
        print_row(request, case, f"{cpu:.1f}", f"{wall:.1f}", "ok" if cpu < GOOD_MS else "slow")
    print("", *bench.notes, f"The load average is {os.getloadavg()[0]:.1f}.", sep="\n")
    unsent = set(map(row_of, requests)) - {request for request, _ in bench.longest}
    if left_out := [] if scenes else sorted(unsent):
        print(f"Never sent: {', '.join(left_out)}")
    return not left_out and max(cpu for cpu, _ in bench.longest.values()) < GOOD_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", help=f"any of {', '.join(SCENES)}; all by default")
    parser.add_argument("--redis", action="store_true", help="one node, on a Redis of its own")
    asked = parser.parse_args()
    if unknown := set(asked.scenes) - set(SCENES):
        parser.error(f"no such scene: {', '.join(sorted(unknown))}")
    return not asyncio.run(measure(asked.scenes, asked.redis))


if __name__ == "__main__":
    sys.exit(main())
