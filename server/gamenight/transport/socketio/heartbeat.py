"""Times Engine.IO's heartbeat: a ping every 25 s, and the end for a peer that leaves one
unanswered for 20 s.

The library's own timing tells nobody of a pong, which `silence` needs, and counts a pause of the
process against every peer. It is switched off by `LIBRARY_OPTIONS` and by replacing two private
members of the Engine.IO socket, `last_ping` and `schedule_ping`.
"""

from collections.abc import Callable
from functools import partial

from gamenight.rooms.base.clock import Clock
from gamenight.transport.periodic import Periodic
from gamenight.transport.socketio.peer import Peer

PING_SECONDS = 25
PONG_SECONDS = 20
_NEVER = 10**9

LIBRARY_OPTIONS = {
    # The library's reader and writer wait for the first figure; clients are told the sum.
    "ping_interval": (_NEVER, PING_SECONDS - _NEVER),
    "ping_timeout": PONG_SECONDS,
    "monitor_clients": False,
}


class Heartbeat:
    def __init__(
        self, clock: Clock, ping: Callable[[Peer], None], on_pong: Callable[[Peer], None]
    ) -> None:
        self._ping, self._on_pong = ping, on_pong
        self._living = Periodic(clock, PING_SECONDS, self._beat)
        self._unanswered = Periodic(clock, PONG_SECONDS, Peer.abort)

    def watch(self, peer: Peer) -> None:
        peer.socket.last_ping = None
        # The library calls this for each pong.
        peer.socket.schedule_ping = partial(self._answered, peer)
        self._living.add(peer)

    def forget(self, peer: Peer) -> None:
        del peer.socket.schedule_ping  # a cycle, which only a full collection would free
        self._living.discard(peer)
        self._unanswered.discard(peer)

    def _answered(self, peer: Peer) -> None:
        peer.outbox.pings.answered()
        self._unanswered.discard(peer)
        self._on_pong(peer)

    def _beat(self, peer: Peer) -> None:
        self._ping(peer)
        self._unanswered.add(peer)
