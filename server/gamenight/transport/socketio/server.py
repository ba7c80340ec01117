"""python-socketio, wired to the hub.

The library keeps the protocol: handshake, polling, upgrade, packets. Its dispatch is replaced, by
overriding the private `_handle_*` methods, because it leaves unknown events and exceptions without
an ack, runs handlers out of order, and lets a client emit `connect` and `disconnect`.
"""

import asyncio
import logging
from typing import Any

import socketio
from aiohttp import web
from socketio import packet

from gamenight.adapters.protocol import KeepAlive
from gamenight.kit.errors import Refused, quoted
from gamenight.rooms.base.clock import Clock
from gamenight.rooms.base.throttle import Bucket
from gamenight.rooms.client import Call, Client
from gamenight.rooms.hub.dispatch import Hub
from gamenight.rooms.messages import Error
from gamenight.settings import Settings
from gamenight.transport.idle_timeout import IdleTimeout
from gamenight.transport.network import Network
from gamenight.transport.socketio.broadcasts import Broadcast, Lobby, heartbeat
from gamenight.transport.socketio.engine import Engine
from gamenight.transport.socketio.frames import FastLink, FrameWriter
from gamenight.transport.socketio.heartbeat import LIBRARY_OPTIONS, Heartbeat
from gamenight.transport.socketio.hooks import check_libraries
from gamenight.transport.socketio.outbox import byte_length
from gamenight.transport.socketio.packets import NO_EVENT, PLAIN_EVENT, Packet, fault_in
from gamenight.transport.socketio.peer import Peer, Session
from gamenight.transport.socketio.screening import objection_to
from gamenight.transport.socketio.silence import SilenceWatch

LOBBY = "/lobby"
HEARTBEAT_SECONDS = 20
OVER_RATE_PAUSE_SECONDS = 0.001
# No valid event has this much text; pictures travel as attachments.
LONG_TEXT_BYTES = 10_000
LONG_TEXT_BYTES_A_SECOND = 400_000

# The libraries log whole packets at INFO, and each misbehaving client as an error.
_library_log = logging.getLogger("gamenight.socketio")
_library_log.setLevel(logging.ERROR)


def hard_size_limit(settings: Settings) -> int:
    """Up to here an oversized message is still read, so that it can be answered `too_large`."""
    return settings.limits.options_bytes + 1024


class Sockets(socketio.AsyncServer):  # type: ignore[misc]
    def __init__(
        self,
        hub: Hub,
        network: Network,
        settings: Settings,
        silence_clock: Clock,
        heartbeat_clock: Clock,
    ) -> None:
        self._games = {game.namespace: game for game in hub.directory.games.values()}
        check_libraries()
        super().__init__(
            async_mode="aiohttp",
            namespaces=[*self._games, LOBBY],
            serializer=Packet,
            always_connect=True,  # or a greeting overtakes the CONNECT packet
            cors_allowed_origins=self._allows,
            http_compression=False,
            max_http_buffer_size=hard_size_limit(settings),
            logger=_library_log,
            engineio_logger=_library_log,
            **LIBRARY_OPTIONS,
        )
        self.eio.screen = self._screen
        self.eio.on_websocket, self.eio.take_event = self._on_websocket, self._take_event
        self._hub, self._network, self._settings = hub, network, settings
        self._clock = clock = hub.services.clock
        self._frames = FrameWriter(settings.limits.unsent_bytes)
        self.peers: dict[str, Peer] = {}
        # Not on the rooms' clock, which tests move: clients time the pings too.
        ping = self._frames.ping
        self._silence = SilenceWatch(silence_clock, ping, self._report_silence)
        self._heartbeat = Heartbeat(heartbeat_clock, ping, self._silence.answered)
        self._endings: set[asyncio.Task[None]] = set()
        self._idle_timeout = IdleTimeout(
            clock, settings.limits.unseated_seconds, Peer.in_use, self._dismiss
        )
        self._broadcasts: dict[str, Broadcast] = {LOBBY: Lobby(hub.directory)}
        for namespace, game in self._games.items():
            for message in game.protocol.tell(KeepAlive()):
                self._broadcasts[namespace] = heartbeat(clock, message, HEARTBEAT_SECONDS)

    def _engineio_server_class(self) -> type[Engine]:
        return Engine

    def _allows(self, origin: str | None, environ: dict[str, Any]) -> bool:
        return origin is None or self._network.allows(origin, environ["aiohttp.request"])

    def _screen(self, request: web.Request) -> str | None:
        objection = objection_to(request, self._network)
        if objection:
            self._hub.wiretap.turn_away(objection)
        return objection

    def _on_websocket(self, eio_sid: str, transport: asyncio.Transport | None) -> None:
        if peer := self.peers.get(eio_sid):
            peer.transport = transport

    async def _handle_eio_connect(self, eio_sid: str, environ: dict[str, Any]) -> str | None:
        request, limits = environ["aiohttp.request"], self._settings.limits
        address = self._network.address(request)
        if not self._network.admit(address):
            self._hub.services.metrics.refusals.labels("rate_limited").inc()
            self._hub.wiretap.turn_away(f"a connection from {quoted(address)}, which has too many")
            return f"Your address has its {limits.connections_per_address} connections."
        peer = Peer(
            self.eio.sockets[eio_sid], address, limits.unsent_bytes, self._end, self._watch_closely
        )
        if request.query.get("transport") == "websocket":
            peer.transport = request.transport
        if not self._settings.testing:
            peer.rate = Bucket(limits.events_per_second, limits.event_burst, self._clock.now())
        self.peers[eio_sid] = peer
        self._heartbeat.watch(peer)
        self._idle_timeout.watch(peer)
        self._hub.services.metrics.connections.inc()
        await super()._handle_eio_connect(eio_sid, {})
        return None

    async def _handle_eio_disconnect(self, eio_sid: str, reason: str) -> None:
        await super()._handle_eio_disconnect(eio_sid, reason)
        self._binary_packet.pop(eio_sid, None)
        if peer := self.peers.pop(eio_sid, None):
            self._idle_timeout.forget(peer)
            self._silence.forget(peer)
            self._heartbeat.forget(peer)
            self.eio.sockets.pop(eio_sid, None)
            self._network.release(peer.address)
            self._hub.services.metrics.connections.dec()
            peer.finish()

    async def _handle_connect(self, eio_sid: str, namespace: str | None, data: object) -> None:
        namespace, peer = namespace or "/", self.peers[eio_sid]
        if namespace not in self.namespaces or namespace in peer.sessions:
            known = ", ".join(self.namespaces)
            message = f"Cannot connect to {quoted(namespace)}. Connect once to any of {known}."
            peer.send(Packet(packet.CONNECT_ERROR, {"message": message}, namespace))
            why = "is connected already" if namespace in peer.sessions else "does not exist"
            attempt = f"a connection to the namespace {quoted(namespace)}, which {why}"
            self._hub.wiretap.turn_away(attempt)
            return
        await super()._handle_connect(eio_sid, namespace, None)
        sid = self.manager.sid_from_eio_sid(eio_sid, namespace)
        if sid is None or eio_sid not in self.peers:
            return
        game, link = self._games.get(namespace), FastLink(peer, namespace, self._frames)
        auth = data if isinstance(data, dict) else {}
        client = self._hub.connect(sid, game, peer.address, link, auth) if game else None
        peer.sessions[namespace] = Session(link, client)
        if namespace in self._broadcasts:
            self._broadcasts[namespace].add(link)

    async def _handle_disconnect(
        self, eio_sid: str, namespace: str | None, reason: str | None = None
    ) -> None:
        namespace, peer = namespace or "/", self.peers.get(eio_sid)
        session = peer.sessions.pop(namespace, None) if peer else None
        if session is None:
            return
        if namespace in self._broadcasts:
            self._broadcasts[namespace].discard(session.link)
        if session.client:
            self._hub.disconnect(session.client)
        # The library would search every room of the namespace, and each client is one. So a
        # crowd that leaves at once would stall the loop for the square of its size.
        sid = self.manager.sid_from_eio_sid(eio_sid, namespace)
        for room in (sid, None):
            self.manager.basic_leave_room(sid, namespace, room)

    def _take_event(self, eio_sid: str, text: str) -> bool:
        """Handles a short, plain event within the rate. All else is for `_handle_eio_message`."""
        peer, start = self.peers.get(eio_sid), PLAIN_EVENT.match(text)
        size = byte_length(text) - 1  # without Engine.IO's type
        if not (peer and start) or size > LONG_TEXT_BYTES or eio_sid in self._binary_packet:
            return False
        if peer.rate and not peer.rate.take(self._clock.now()):
            return False
        peer.over_rate, peer.received = False, size
        namespace, ack = start.groups()
        data = Packet.json.loads(text[start.end() :])
        self._dispatch(peer, namespace, int(ack) if ack else None, data)
        return True

    async def _handle_eio_message(self, eio_sid: str, data: Any) -> None:
        peer = self.peers.get(eio_sid)
        if peer is None:
            return
        attachment = eio_sid in self._binary_packet
        try:
            if not (data or attachment):
                raise ValueError("an empty packet")
            if isinstance(data, str) and not attachment and NO_EVENT.match(data):
                raise ValueError("an event with neither a list nor an ack id")
            size = byte_length(data)
            # Every packet counts towards the rate, except the first, which connects.
            if peer.rate and peer.received and not attachment:
                peer.over_rate = not peer.rate.take(self._clock.now())
            peer.received = size + (peer.received if attachment else 0)
            if peer.received > self.eio.max_http_buffer_size:
                raise ValueError("attachments without end")
            await super()._handle_eio_message(eio_sid, data)
        except (ValueError, TypeError, AttributeError, LookupError):
            # Not a Socket.IO packet: there is no event to answer, and no telling what follows.
            peer.abort()
            return
        # Not reading from a connection for a moment is what keeps its flood from costing others.
        if peer.rate and size > LONG_TEXT_BYTES and not attachment:
            await asyncio.sleep(size / LONG_TEXT_BYTES_A_SECOND)
        elif peer.over_rate:
            await asyncio.sleep(OVER_RATE_PAUSE_SECONDS)
        elif not peer.socket.upgraded:
            await asyncio.sleep(0)  # one POST can hold thousands

    async def _handle_ack(self, eio_sid: str, namespace: str, id: int, data: object) -> None:
        """The server never asks for an ack."""

    async def _handle_event(
        self, eio_sid: str, namespace: str | None, id: int | None, data: Any
    ) -> None:
        self._dispatch(self.peers[eio_sid], namespace, id, data)

    def _dispatch(self, peer: Peer, namespace: str | None, id: int | None, data: Any) -> None:
        session = peer.sessions.get(namespace or "/")
        if session is None:
            return
        link, client = session
        fault = self._fault(peer, client, data)
        if client is None:
            fault = fault or Refused("unknown_event", "The lobby only sends; it takes no events.")
            link.send(Error(fault.message, fault.code))
            if id is not None:
                link.answer(id, fault.body())
        elif fault:
            named = isinstance(data, list) and data and isinstance(data[0], str)
            Call(client, [data[0] if named else ""], id).refuse(fault)
        else:
            client.receive(Call(client, data, id, peer.received))

    def _fault(self, peer: Peer, client: Client | None, data: object) -> Refused | None:
        limits = self._settings.limits
        if peer.over_rate:
            rate = limits.events_per_second
            return Refused(
                "rate_limited",
                f"A connection sends at most {rate} events a second.",
                "too_fast",
                {"limit": rate},
            )
        if client and client.waiting_bytes > limits.unsent_bytes:
            return Refused(
                "rate_limited",
                "Too many of your events are waiting for an answer.",
                "too_many_waiting",
            )
        return fault_in(data, peer.received, limits)

    def _watch_closely(self, peer: Peer) -> None:
        if peer.socket.sid in self.peers:
            self._silence.watch(peer)

    def _report_silence(self, peer: Peer, silent: bool) -> None:
        for _, client in peer.sessions.values():
            if client:
                self._hub.note_silence(client, silent)

    def _dismiss(self, peer: Peer) -> None:
        """Say why, in a way that stock clients do not reconnect after; then hang up regardless."""
        seconds = self._settings.limits.unseated_seconds
        for namespace, session in peer.sessions.items():
            session.link.send(Error(f"Closed after {seconds:g} s outside a room.", "not_seated"))
            peer.send(Packet(packet.DISCONNECT, None, namespace))
        asyncio.get_running_loop().call_later(0.2, peer.abort)

    def _end(self, peer: Peer) -> None:
        ending = asyncio.ensure_future(peer.socket.close(wait=False, abort=True))
        self._endings.add(ending)
        ending.add_done_callback(self._endings.discard)

    def _peer_of(self, client: Client) -> Peer | None:
        return self.peers.get(self.manager.eio_sid_from_sid(client.id, client.game.namespace))

    async def round_trip(self, client: Client) -> None:
        """Returns once the client has read all that was sent to it so far, or has gone."""
        # One at a time, because a POST may hold only a few pongs.
        while (peer := self._peer_of(client)) and (earlier := peer.outbox.pings.awaited):
            await earlier.wait()
        if peer:
            self._frames.ping(peer)
            await peer.outbox.pings.await_latest().wait()

    def cut(self, client: Client) -> None:
        """Drops its connection as a network would, so that a stock client reconnects."""
        if peer := self._peer_of(client):
            peer.abort()

    async def close_all(self) -> None:
        """Without this a shutdown waits out the ping timeout. Clients reconnect by themselves."""
        for peer in list(self.peers.values()):
            peer.abort()
        await asyncio.gather(*self._endings)
