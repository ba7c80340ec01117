"""The counters behind `/metrics`."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Moves(Collector):
    """Plain numbers: the library's own take a lock each time, and these count every move."""

    def __init__(self) -> None:
        self.by_game: defaultdict[str, int] = defaultdict(int)
        self._buckets, self._seconds = [0] * (len(_SECONDS) + 1), 0.0

    def took(self, seconds: float) -> None:
        self._buckets[bisect_left(_SECONDS, seconds)] += 1
        self._seconds += seconds

    def collect(self) -> Iterator[Metric]:
        moves = CounterMetricFamily("gamenight_moves", "Committed moves", labels=["game"])
        for game, count in self.by_game.items():
            moves.add_metric([game], count)
        yield moves
        bounds = [*(str(float(bound)) for bound in _SECONDS), "+Inf"]
        yield HistogramMetricFamily(
            "gamenight_move_seconds",
            "From a move's arrival to its answer",
            list(zip(bounds, accumulate(self._buckets), strict=True)),
            self._seconds,
        )


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.rooms = Gauge("gamenight_rooms", "Live rooms", ["game"], registry=registry)
        self.connections = Gauge("gamenight_connections", "Open connections", registry=registry)
        self.moves = Moves()
        registry.register(self.moves)
        self.refusals = Counter(
            "gamenight_refusals", "Refused events", ["error"], registry=registry
        )
        self.loop_lag = Histogram(
            "gamenight_loop_lag_seconds",
            "How late a timer fires, sampled four times a second",
            buckets=_SECONDS,
            registry=registry,
        )
        self.set_aside = Counter(
            "gamenight_rooms_set_aside", "Rooms that could not be read", registry=registry
        )
