"""The fast way in: a text message is handled as aiohttp parses it, not after a task switch.

aiohttp's parser puts messages in a queue for `receive()`. This queue first offers each to `take`,
but only while the reader is waiting and nothing is queued, so order holds and a reader that pauses
a flood still pauses it.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from aiohttp import WSMsgType, web, web_ws

MESSAGES_A_TURN = 16
"""One read can hold thousands, and the other connections must get their turn."""

Take = Callable[[str], bool]
_TEXT = WSMsgType.TEXT
_private: Any = web_ws


class Inbox(_private.WebSocketDataQueue):  # type: ignore[misc]
    __slots__ = ("_left", "_take")

    def __init__(self, protocol: object) -> None:
        super().__init__(protocol, _private.DEFAULT_CHUNK_SIZE, loop=asyncio.get_running_loop())
        self._left = 0

    def parser(self, size_limit: int) -> Any:
        return _private.WebSocketReader(self, size_limit, compress=False, decode_text=True)

    def offer_to(self, take: Take) -> None:
        """To be called just before `receive()`. It lasts until a message is queued."""
        self._take, self._left = take, 0 if self._buffer else MESSAGES_A_TURN

    def feed_data(self, message: Any, size: int) -> None:
        if self._left and message[0] is _TEXT and self._take(message[1]):
            self._left -= 1
        else:
            self._left = 0
            super().feed_data(message, size)


class InboxResponse(web.WebSocketResponse):
    inbox: Inbox | None = None

    def _post_start(self, request: web.BaseRequest, *arguments: Any, **options: Any) -> None:
        protocol = request.protocol
        sent_early = bool(protocol._message_tail)
        super()._post_start(request, *arguments, **options)
        # Bytes that came before the handshake's answer are in aiohttp's own parser by now.
        if not sent_early:
            self._reader = self.inbox = Inbox(protocol)
            self._parser = protocol._payload_parser = self.inbox.parser(self._max_msg_size)
