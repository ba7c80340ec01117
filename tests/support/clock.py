import heapq
import itertools


class Timer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class ManualClock:
    """Stands still until a test moves it."""

    def __init__(self):
        self.time = 1000.0
        self.timers = []
        self.order = itertools.count()

    def now(self):
        return self.time

    def call_at(self, when, callback):
        timer = Timer(callback)
        heapq.heappush(self.timers, (when, next(self.order), timer))
        return timer

    def pending(self):
        return sum(timer.callback is not None for _, _, timer in self.timers)

    def fire_next(self, until):
        """Run the earliest timer that is due by `until`; false if there is none."""
        while self.timers and self.timers[0][0] <= until:
            when, _, timer = heapq.heappop(self.timers)
            if timer.callback:
                self.time = max(self.time, when)
                timer.callback()
                return True
        self.time = until
        return False
