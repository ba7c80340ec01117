"""Play Game Night from Python.

Public are the names below and those of `sim`, `envs` and the modules of the built-in games.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gamenight_client.errors import (
    BotFailed,
    ConnectionLost,
    GameNightError,
    IllegalMove,
    NameTaken,
    NoSuchRoom,
    NotYourTurn,
    Refused,
    RoomFull,
    SeatLost,
    Unreachable,
)

# Loaded on first use: a bot's process in a tournament needs no network library.
_MODULE_OF = {
    "BlockingClient": "blocking",
    "Client": "client",
    "Event": "client",
    "MatchEnd": "ends",
    "MatchResult": "runner",
    "Party": "views",
    "RoomView": "views",
    "run_bot": "runner",
}

if TYPE_CHECKING:
    from gamenight_client.blocking import BlockingClient
    from gamenight_client.client import Client, Event
    from gamenight_client.ends import MatchEnd
    from gamenight_client.runner import MatchResult, run_bot
    from gamenight_client.views import Party, RoomView
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_MODULE_OF]


__all__ = [
    "BlockingClient",
    "BotFailed",
    "Client",
    "ConnectionLost",
    "Event",
    "GameNightError",
    "IllegalMove",
    "MatchEnd",
    "MatchResult",
    "NameTaken",
    "NoSuchRoom",
    "NotYourTurn",
    "Party",
    "Refused",
    "RoomFull",
    "RoomView",
    "SeatLost",
    "Unreachable",
    "run_bot",
]
