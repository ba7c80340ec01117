"""Seeing the wire: `serve --trace`, and the inspector's stream."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from aiohttp import web

from gamenight.adapters.messages import room_code, signature
from gamenight.kit.errors import Refused
from gamenight.rooms.hub.dispatch import Hub
from gamenight.rooms.hub.wiretap import Crossing

_ARROWS = {"in": "->", "out": "<-", "ack": "<="}
_LONGEST = 4000
_BACKLOG = 1000
_SECRETS = ("token", "password")


def _hide(value: Any) -> Any:
    """Traces get pasted into bug reports, so they leave out secrets; and pictures, for size."""
    if isinstance(value, bytes):
        return f"<{len(value)} bytes>"
    if isinstance(value, dict):
        return {k: f"<{k}>" if k in _SECRETS else _hide(v) for k, v in value.items()}
    return [_hide(each) for each in value] if isinstance(value, list | tuple) else value


def as_text(crossing: Crossing) -> str:
    """One line of ASCII, whatever the client sent."""
    data = crossing.data
    return _shortened(json.dumps(_hide(data))) if crossing.direction == "ack" else event_text(data)


def event_text(event: Sequence[Any]) -> str:
    return _shortened(whole_event_text(event))


def whole_event_text(event: Sequence[Any]) -> str:
    name, *arguments = event
    return f"{json.dumps(name)[1:-1]}({json.dumps(_hide(arguments))[1:-1]})"


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."


def print_crossing(crossing: Crossing) -> None:
    client = crossing.client
    place = f"{client.room}/{client.seat}" if client.room else "-"
    who = f"{client.game.id} {client.id[:6]} {place}"
    _print(f"{who} {_ARROWS[crossing.direction]} {as_text(crossing)}")


def print_turned_away(attempt: str) -> None:
    _print(f"turned away {attempt.encode('ascii', 'backslashreplace').decode()}")


def _print(line: str) -> None:
    with suppress(OSError):  # whoever read the trace has gone
        print(time.strftime("%X"), line, flush=True)


class Inspector:
    """Streams a room's events, hands included, so it exists only under `--testing`."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._open: set[asyncio.Task[Any] | None] = set()

    def attach(self, app: web.Application) -> None:
        app.router.add_get("/api/inspector", self._stream)
        app.on_shutdown.append(self._close)

    async def _close(self, app: web.Application) -> None:
        for task in filter(None, self._open):
            task.cancel()

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        wanted = room_code(request.query.get("room", ""))
        if wanted and wanted not in self._hub.rooms:
            raise Refused("no_such_room", "This server has no room with that code.")
        rows: deque[dict[str, Any]] = deque(maxlen=_BACKLOG)
        news = asyncio.Event()

        def note(crossing: Crossing) -> None:
            room = crossing.client.room
            # Those outside any room are shown too: a client that cannot get in is the usual case.
            if not wanted or room is None or room == wanted:
                rows.append(self._row(crossing))
                news.set()

        response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        )
        stop = self._hub.wiretap.listen(note)
        self._open.add(asyncio.current_task())
        try:
            await response.prepare(request)
            while True:
                lines = [f"data: {json.dumps(rows.popleft())}\n\n" for _ in range(len(rows))]
                news.clear()
                await response.write(("".join(lines) or ":\n\n").encode())
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), 15)
        except ConnectionError:
            return response
        finally:
            stop()
            self._open.discard(asyncio.current_task())

    def _row(self, crossing: Crossing) -> dict[str, Any]:
        client, direction, data = crossing
        row = {
            "client": client.id,
            "game": client.game.id,
            "room": client.room,
            "seat": client.seat,
            "direction": direction,
            "text": as_text(crossing),
        }
        if direction == "in" and (kind := self._hub.catalogs[client.game.id].kinds.get(data[0])):
            row["usage"] = f"{signature(kind)}: {kind.__doc__}"
        if direction == "ack" and not data["ok"]:
            row["refusal"] = data
        return row
