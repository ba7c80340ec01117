"""What can go wrong. Each error reads as one clear line."""


class GameNightError(Exception):
    pass


class Unreachable(GameNightError):
    """The server does not answer."""


class ConnectionLost(GameNightError):
    """The connection dropped before an event was answered. The next view shows if it counted."""


class BotFailed(GameNightError):
    """A bot did not load, raised an exception or chose an illegal move."""


class GameFailed(GameNightError):
    """A game's own code is at fault. `details` is its traceback."""

    def __init__(self, message: str, details: str) -> None:
        super().__init__(message, details)
        self.message, self.details = message, details

    def __str__(self) -> str:
        return self.message


class Refused(GameNightError):
    """The server said no. `code` is its stable error code, and `reason` may say more."""

    def __init__(self, code: str, message: str, reason: str | None = None) -> None:
        super().__init__(code, message)
        self.code, self.message, self.reason = code, message, reason

    def __str__(self) -> str:
        return self.message


class NoSuchRoom(Refused):
    pass


class RoomFull(Refused):
    pass


class NameTaken(Refused):
    pass


class NotYourTurn(Refused):
    pass


class IllegalMove(Refused):
    pass


class SeatLost(Refused):
    """Kicked, replaced by a newer connection, or away until the seat was gone."""


_BY_CODE = {
    "no_such_room": NoSuchRoom,
    "room_full": RoomFull,
    "name_taken": NameTaken,
    "not_your_turn": NotYourTurn,
    "illegal_move": IllegalMove,
    "kicked": SeatLost,
    "replaced": SeatLost,
    "unknown_token": SeatLost,
}


def refusal(code: str, message: str, reason: str | None = None) -> Refused:
    return _BY_CODE.get(code, Refused)(code, message, reason)
