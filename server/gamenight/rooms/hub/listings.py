"""The listed rooms, kept in order as they change, so that nobody has to search all rooms."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple, get_args

from gamenight.adapters.protocol import Listing
from gamenight.rooms.commands.entering import Taste

_Selection = tuple[Literal["all"] | Taste, str | None]
"""Which rooms, and of which game; `None` is any."""


def suits(listing: Listing | None, taste: Taste) -> bool:
    if listing is None or listing.phase != "waiting":
        return False
    # A published client lists rooms in order to join one by its code.
    if listing.taken >= listing.seats and (taste == "published" or not listing.held_up):
        return False
    unfit = {"any table": False, "usual rules": listing.house_rules, "published": listing.extended}
    return not unfit[taste]


class _Row(NamedTuple):
    """Waiting rooms sort first, and then the oldest."""

    started: bool
    number: int
    listing: Listing


class Listings:
    def __init__(self) -> None:
        self._counter = count()
        self._numbers: dict[str, int] = {}
        self._rows: dict[str, _Row] = {}
        self._sorted: defaultdict[_Selection, list[_Row]] = defaultdict(list)

    def put(self, code: str, listing: Listing | None) -> bool:
        """`None` for a room that is not listed, which keeps its age. True if that is news."""
        if code not in self._numbers:
            self._numbers[code] = next(self._counter)
        old = self._rows.get(code)
        if listing == (old.listing if old else None):
            return False
        if old:
            del self._rows[code]
            for rows in self._lists_for(old.listing):
                del rows[bisect_left(rows, old)]
        if listing:
            row = self._rows[code] = _Row(listing.phase != "waiting", self._numbers[code], listing)
            for rows in self._lists_for(listing):
                insort(rows, row)
        return True

    def forget(self, code: str) -> None:
        """For a room that has closed, once it is no longer listed."""
        del self._numbers[code]

    def page(self, game: str | None, offset: int, limit: int) -> list[Listing]:
        return [row.listing for row in self._sorted["all", game][offset : offset + limit]]

    def with_free_seat(self, game: str, taste: Taste) -> Iterator[Listing]:
        return (row.listing for row in self._sorted[taste, game])

    def _lists_for(self, listing: Listing) -> Iterator[list[_Row]]:
        yield self._sorted["all", None]
        yield self._sorted["all", listing.game]
        for taste in get_args(Taste):
            if suits(listing, taste):
                yield self._sorted[taste, listing.game]
