"""The journal in Redis, for several servers. The package `redis` is an optional dependency."""

from importlib.util import find_spec

from gamenight.storage.journal import StorageError


def require_package() -> None:
    """Call it before importing any module in here."""
    if not find_spec("redis"):
        raise StorageError("--redis needs the Python package redis: pip install redis")
