"""Logs as JSON lines on stderr.

A line holds a fixed sentence, named fields, and for an exception its type and stack. Exception
messages are left out, because they may quote a token or a hand.
"""

import logging
import sys
import traceback
from datetime import UTC, datetime

import msgspec
from aiohttp.http import HttpProcessingError

_FIELDS = (
    "room",
    "game",
    "match",
    "cause",
    "count",
    "file",
    "line",
    "task",
)
_CLIENTS_FAULT = (HttpProcessingError, ConnectionError)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.startswith("gamenight")
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            # A library's arguments can be anything, and asyncio appends them on further lines.
            "event": record.getMessage() if ours else str(record.msg).partition("\n")[0][:200],
            "logger": record.name,
        }
        line |= {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        if record.exc_info and record.exc_info[0]:
            kind, _, stack = record.exc_info
            frames = traceback.extract_tb(stack)
            line["exception"] = kind.__name__
            line["stack"] = [f"{each.filename}:{each.lineno} in {each.name}" for each in frames]
        return msgspec.json.encode(line).decode()


def _is_our_concern(record: logging.LogRecord) -> bool:
    """On the open internet malformed requests and dropped uploads are routine, not errors."""
    error = record.exc_info[1] if record.exc_info else None
    return not (record.name == "aiohttp.server" and isinstance(error, _CLIENTS_FAULT))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    handler.addFilter(_is_our_concern)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # A host at a terminal needs to see only what goes wrong.
    logging.getLogger("gamenight").setLevel(
        logging.WARNING if sys.stderr.isatty() else logging.INFO
    )
