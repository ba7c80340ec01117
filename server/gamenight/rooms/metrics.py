"""The counters behind `/metrics`."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.rooms = Gauge("gamenight_rooms", "Live rooms", ["game"], registry=registry)
        self.connections = Gauge("gamenight_connections", "Open connections", registry=registry)
        self.moves = Counter("gamenight_moves", "Committed moves", ["game"], registry=registry)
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
        self.move_seconds = Histogram(
            "gamenight_move_seconds",
            "From a move's arrival to its answer",
            buckets=_SECONDS,
            registry=registry,
        )
