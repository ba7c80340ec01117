"""A run's result, for programs and for people."""

from typing import Any

from gamenight.adapters.terminal import harmless, plural
from gamenight_client.load.run import Plan
from gamenight_client.load.tally import Tally


def as_data(plan: Plan, tally: Tally) -> dict[str, Any]:
    return {
        "game": plan.game.id,
        "rooms": tally.rooms,
        "connections": tally.connections,
        "seconds": round(tally.seconds, 2),
        "rate": plan.rate,
        "moves": tally.moves,
        "moves_per_second": round(tally.moves_per_second, 1),
        "p50_ms": tally.latency_ms(50),
        "p99_ms": tally.latency_ms(99),
        "matches": tally.matches,
        "errors": dict(tally.errors),
        "messages": tally.messages,
        "generator_cpu": round(tally.cpu, 2),
        "generator_bound": tally.generator_bound,
        "interrupted": tally.interrupted,
    }


def as_text(plan: Plan, tally: Tally) -> str:
    pace = f"{plan.rate:,g} asked for" if plan.rate else "unpaced"
    p50, p99 = tally.latency_ms(50), tally.latency_ms(99)
    latency = f"p50 {p50:g} ms, p99 {p99:g} ms" if tally.moves else "no move was acked"
    lines = [
        f"{plan.game.title} at {plan.url}: {tally.rooms} of {plural(plan.rooms, 'room')}, "
        f"{plural(tally.connections, 'connection')}, {tally.seconds:.1f} s"
        + ", interrupted"
        * tally.interrupted,
        f"Moves    {tally.moves:,}, or {tally.moves_per_second:,.1f} a second ({pace})",
        f"Latency  {latency}",
        f"Matches  {tally.matches:,} finished",
        f"Errors   {tally.errors.total():,}",
    ]
    for code, count in tally.errors.most_common():
        lines.append(f"  {code} ({count:,}): {' '.join(tally.messages[code])}")
    if tally.generator_bound:
        lines.append(
            f"The load generator was the bottleneck: it used {tally.cpu:.0%} of a core and ran "
            f"{tally.lateness * 1000:.0f} ms late, so the server may be faster than this. "
            "Share the load among several, on another machine if you can."
        )
    return "\n".join(map(harmless, lines))
