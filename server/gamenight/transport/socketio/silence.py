"""Notices within seconds that a connection has stopped answering, and leaves it open.

It only sends more of Engine.IO's pings, which every client answers by itself. Whether the
connection ends is still up to `heartbeat`, so a client that is merely busy loses nothing.
"""

from collections.abc import Callable

from gamenight.rooms.base.clock import Clock
from gamenight.transport.periodic import Periodic
from gamenight.transport.socketio.peer import Peer

PING_SECONDS = 3
SILENT_AFTER_LOOKS = 3
"""The first look sends the ping, so it then has two periods to be answered."""


class SilenceWatch:
    def __init__(
        self, clock: Clock, ping: Callable[[Peer], None], report: Callable[[Peer, bool], None]
    ) -> None:
        self._clock, self._ping, self._report = clock, ping, report
        self._periodic = Periodic(clock, PING_SECONDS, self._look)
        self._looks_since_pong: dict[Peer, int] = {}
        self._pinged_at: dict[Peer, float] = {}

    def watch(self, peer: Peer) -> None:
        self._periodic.add(peer)

    def forget(self, peer: Peer) -> None:
        self._periodic.discard(peer)
        self._looks_since_pong.pop(peer, None)
        self._pinged_at.pop(peer, None)

    def answered(self, peer: Peer) -> None:
        if (pinged_at := self._pinged_at.pop(peer, None)) is not None:
            peer.note_round_trip(self._clock.now() - pinged_at)
        if self._looks_since_pong.pop(peer, 0) >= SILENT_AFTER_LOOKS:
            self._report(peer, False)

    def _look(self, peer: Peer) -> None:
        looks = self._looks_since_pong[peer] = self._looks_since_pong.get(peer, 0) + 1
        if looks == 1:
            self._pinged_at[peer] = self._clock.now()
            self._ping(peer)
        elif looks == SILENT_AFTER_LOOKS:
            self._report(peer, True)
