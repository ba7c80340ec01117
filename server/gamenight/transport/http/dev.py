"""What the author's page asks the server. The route exists only under `--dev`."""

import logging
import secrets
import sys

from aiohttp import web

from gamenight.kit.errors import escaped
from gamenight.settings import Dev
from gamenight.transport.http.api import respond

LONGEST_BUG = 1000


class _LastBug(logging.Handler):
    """The log leaves out an exception's message, which may quote a hand. Its author needs it."""

    text: str | None = None

    def emit(self, record: logging.LogRecord) -> None:
        fields, error = vars(record), record.exc_info and record.exc_info[1]
        if error and "line" in fields:
            text = f"{fields['file']}, line {fields['line']}: {type(error).__name__}: {error}"
            self.text = escaped(text[:LONGEST_BUG])
            print(f"gamenight: {self.text}", file=sys.stderr)


class DevApi:
    def __init__(self, dev: Dev) -> None:
        self._dev, self._bug = dev, _LastBug()
        self._life = secrets.token_hex(8)
        """By it the page tells that the server has been restarted."""

    def attach(self, app: web.Application) -> None:
        logging.getLogger("gamenight").addHandler(self._bug)
        app.router.add_get("/api/dev", self.status)

    async def status(self, request: web.Request) -> web.Response:
        games, error = self._dev.games, self._dev.error
        return respond({"life": self._life, "games": games, "error": error, "bug": self._bug.text})
