"""What a run has counted."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate

BUSY_CPU = 0.85
LATE_SECONDS = 0.02
# A refusal's code does not name its limit; these words of its message do.
_LIMITS = {
    "connections.": "connections_per_address",
    "rooms a minute": "rooms_per_minute",
    "events a second": "events_per_second",
    "The server has its": "rooms",
}


def with_remedy(message: str) -> str:
    for words, limit in _LIMITS.items():
        if words in message:
            testing = "" if limit == "rooms" else ", or --testing on a test server"
            return f"{message} Lift it with gamenight serve --limit {limit}=N{testing}."
    return message


@dataclass
class Tally:
    rooms: int = 0
    connections: int = 0
    matches: int = 0
    moves: int = 0
    seconds: float = 0
    cpu_seconds: float = 0
    lateness: float = 0
    """By how many seconds this process overslept its timers, on average."""
    interrupted: bool = False
    errors: Counter[str] = field(default_factory=Counter)
    messages: dict[str, list[str]] = field(default_factory=dict)
    _milliseconds: Counter[float] = field(default_factory=Counter)

    def move(self, seconds: float) -> None:
        self.moves += 1
        # Three digits, so that memory does not grow with the length of the run.
        self._milliseconds[float(f"{seconds * 1000:.3g}")] += 1

    def error(self, code: str, message: str) -> None:
        self.errors[code] += 1
        known, message = self.messages.setdefault(code, []), with_remedy(message)
        if message not in known and len(known) < 3:
            known.append(message)

    def latency_ms(self, percent: int) -> float | None:
        """The nearest-rank percentile."""
        values = sorted(self._milliseconds)
        ranks = accumulate(self._milliseconds[value] for value in values)
        for value, rank in zip(values, ranks, strict=True):
            if rank * 100 >= percent * self.moves:
                return value
        return None

    @property
    def moves_per_second(self) -> float:
        return self.moves / self.seconds if self.seconds else 0

    @property
    def cpu(self) -> float:
        return self.cpu_seconds / self.seconds if self.seconds else 0

    @property
    def generator_bound(self) -> bool:
        return self.moves > 0 and (self.cpu >= BUSY_CPU or self.lateness >= LATE_SECONDS)
