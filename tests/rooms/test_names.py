"""Names that cannot be seen, or cannot be told apart."""

import pytest

from gamenight.kit.errors import Refused
from gamenight.rooms.base import identity
from tests.rooms.helpers import names, resume, sync

# One from each kind of default ignorable code point, reserved ones included.
INVISIBLE = (
    "\xad\u034f\u061c\u115f\u1160\u17b4\u180b\u180e\u200b\u200d\u202a\u2060\u2065\u3164\ufe0f"
    "\ufeff\uffa0\ufff0\U0001bca0\U0001d173\U000e0041\U000e0100\U000e0fff"
)
GAPS = " \xa0\u2003\u2028\u2029\u3000\u2800\U0001d159"


def flag(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{region}\x7f")


REAL = [
    *("Jo Ann", "Joann", "Zoë", "Zoe", "Al", "AI", "Вера", "Bepa", "Nguyễn", "Nguyên", "李"),
    *("علی\u200cرضا", "ශ්\u200dරී", "र्\u200dया", "ᠮᠣᠩᠭᠣᠯ\u180eᠠ", "葛\U000e0100城", "שָׂרָה", "⠁⠝⠝"),
    *("❤\ufe0f", "1\ufe0f\u20e3", "1", "👩\u200d🚀", "👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "🇦🇹", "🇦🇺"),
    *("민준", "🏴", flag("gbsct"), flag("gbeng")),
]


async def test_a_blank_name_is_refused_and_a_padded_one_is_taken(night):
    room = await night.create("uno", seats=3)
    await night.join("uno", room, "Ann")
    other = await night.connect("uno")
    assert await other.refused("room:join", {"room": room, "name": "\u3164"}) == "bad_request"
    assert await other.refused("room:join", {"room": room, "name": "Ann \u200b"}) == "name_taken"


def test_a_name_needs_something_to_see():
    for char in INVISIBLE + GAPS:
        for name in (char, f"\u200b{char} {char}\u3164"):
            with pytest.raises(Refused, match="cannot be empty"):
                identity.clean_text(name, "name", 24)


def test_what_cannot_be_seen_makes_no_new_name():
    twins = ["ZOE\u0308  LI", "Zoe\u034f\u0308 Li", "Ｚoë Li", "\u202eiL ëoZ", "Z\u202eëo\u202c Li"]
    for char in INVISIBLE:
        twins += [f"{char} Zoë Li", f"Z{char}oë {char} Li", f"Zoë Li {char}"]
    for gap in GAPS:
        twins += [f"Zoë{gap}Li", f"{gap}Zoë {gap}Li{gap}\u200b"]
    assert [twin for twin in twins if not identity.same_name(twin, "Zoë Li")] == []
    assert identity.same_name("JO  ann", "Jo Ann\u200b")


def test_real_names_are_kept_as_typed_and_told_apart():
    assert [identity.clean_text(name, "name", 24) for name in REAL] == REAL
    assert len(set(map(identity.folded, REAL))) == len(REAL)


async def test_a_stored_room_with_such_names_opens_and_each_can_be_named(night, monkeypatch):
    stored = ["Ann", "Ann \u200b", "\u3164"]
    with monkeypatch.context() as unchecked:
        unchecked.setattr(identity, "folded", str)
        unchecked.setattr(identity, "clean_text", lambda text, *_: text)
        room = await night.create("uno", seats=4)
        tokens = [(await night.join("uno", room, name)).token for name in stored]
    await night.restart()
    host, *_ = [await resume(night, "uno", token) for token in tokens]
    assert names(await sync(host)) == [*stored, None]
    for name in stored[1:]:
        await host.ok("room:kick", {"name": name})
    assert names(await sync(host)) == ["Ann", None, None, None]
