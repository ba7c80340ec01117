"""Everything a host can set."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

Count = Annotated[int, msgspec.Meta(ge=1)]
Seconds = Annotated[float, msgspec.Meta(gt=0, le=10**9)]
TCP_PACE_MS = 350
SECRET_LENGTH = 256
_SECRETS = ("password", "admin_token", "redis")


class CannotStart(Exception):
    """A reason not to serve, as one line for the host."""


class Limits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    message_bytes: Count = 1_000_000
    nesting: Annotated[int, msgspec.Meta(ge=3, le=200)] = 16
    events_per_second: Count = 200
    event_burst: Count = 400
    unsent_bytes: Count = 4_000_000
    name_length: Count = 24
    chat_length: Count = 500
    picture_bytes: Count = 512 * 1024
    picture_side: Count = 2048
    view_bytes: Count = 1_000_000
    connections_per_address: Count = 500
    rooms_per_minute: Count = 120
    wrong_codes_per_minute: Count = 60
    wrong_secrets_per_minute: Count = 10
    match_picture_bytes: Count = 64_000_000
    rooms: Count = 10_000
    spectators: Count = 100
    people: Count = 100
    residents: Count = 50
    resident_questions: Count = 100
    resident_move_seconds: Seconds = 5
    resident_hold_seconds: Seconds = 30
    bot_move_seconds: Seconds = 10
    away_seconds: Seconds = 30
    live_away_seconds: Seconds = 8
    host_away_seconds: Seconds = 45
    claim_seconds: Seconds = 5 * 60
    party_seat_seconds: Seconds = 5 * 60
    waiting_seat_seconds: Seconds = 60
    name_hold_seconds: Seconds = 60
    unseated_seconds: Seconds = 10 * 60
    empty_room_seconds: Seconds = 30 * 60
    empty_party_seconds: Seconds = 7 * 86_400

    @property
    def options_bytes(self) -> int:
        """For a request that may carry a host's own content."""
        return 5 * self.message_bytes


class Dev(msgspec.Struct, frozen=True):
    """What came of loading an author's files under `--dev`: their games' ids, or why not."""

    games: list[str] = []
    error: str | None = None


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    data: Path
    host: str = "127.0.0.1"
    port: int = 8080
    lan_address: str | None = None
    """What phones are told, in place of the address that the server would choose."""
    public_url: str | None = None
    """The address that players use, as behind a tunnel or proxy."""
    tcp_ports: dict[str, int] = {}
    """Where to speak a game's original byte protocol, by game."""
    tcp_pace_ms: int = TCP_PACE_MS
    """The least time between two frames, where the original client needs it; 0 for none."""
    testing: bool = False
    trace: bool = False
    dev: Dev | None = None
    residents: bool = True
    redis: str | None = None
    redis_volatile: bool = False
    """Use a Redis even if it would lose data."""
    keep_days: float | None = None
    games: tuple[Path, ...] = ()
    """Files that each hold a game."""
    words: Path | None = None
    words_encoding: str | None = None
    options: dict[str, dict[str, Any]] = {}
    """Changed defaults, by game and option."""
    limits: Limits = Limits()
    cors_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    password: str | None = None
    """Opening a room needs it."""
    admin_token: str | None = None

    def __repr__(self) -> str:
        fields = msgspec.structs.asdict(self)
        fields |= {name: "<secret>" for name in _SECRETS if fields[name] is not None}
        return f"Settings({', '.join(f'{name}={value!r}' for name, value in fields.items())})"
