"""Rate limits."""

from collections import OrderedDict

from gamenight.kit.errors import Refused
from gamenight.rooms.base.clock import Clock


class Bucket:
    """Allows `burst` at once and `rate` a second after that."""

    __slots__ = ("burst", "filled_at", "rate", "tokens")

    def __init__(self, rate: float, burst: float, now: float) -> None:
        self.rate, self.burst, self.tokens, self.filled_at = rate, burst, burst, now

    def has_one(self, now: float) -> bool:
        return self.tokens + (now - self.filled_at) * self.rate >= 1

    def take(self, now: float) -> bool:
        self.tokens = min(self.burst, self.tokens + (now - self.filled_at) * self.rate)
        self.filled_at, allowed = now, self.tokens >= 1
        self.tokens -= allowed
        return allowed


class PerAddress:
    """So many of something a minute from each address; `None` is no limit."""

    def __init__(self, per_minute: int | None, what: str, clock: Clock) -> None:
        self._per_minute, self._what, self._clock = per_minute, what, clock
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def allows(self, address: str) -> bool:
        bucket, now = self._buckets.get(address), self._clock.now()
        return bucket is None or bucket.has_one(now)

    def check(self, address: str) -> None:
        if self._per_minute and not self.allows(address):
            raise Refused(
                "rate_limited",
                f"Your address has reached its {self._per_minute} {self._what} a minute.",
                "address_limit",
                {"limit": self._per_minute, "what": self._what.replace(" ", "_")},
            )

    def count(self, address: str) -> None:
        if self._per_minute is None:
            return
        now = self._clock.now()
        fresh = Bucket(self._per_minute / 60, self._per_minute, now)
        self._buckets.setdefault(address, fresh).take(now)
        self._buckets.move_to_end(address)
        # A bucket left alone for a minute is full again, the same as none.
        while next(iter(self._buckets.values())).filled_at < now - 60:
            self._buckets.popitem(last=False)
