"""A room's code as people type and paste it."""

from urllib.parse import quote


def in_digits(code, zero):
    return "".join(chr(ord(zero) + int(digit)) for digit in code)


def spellings(code):
    arabic = in_digits(code, "\u0660")
    return [
        *(in_digits(code, zero) for zero in "\u0660\u06f0\u0966\u0e50\U0001d7d8"),
        f"\u200f{arabic[:4]} {arabic[4:]}\u060c",
        f"\u2066{code[:4]}\u200b\u2013{code[4:]}\u2069\ufeff",
        "".join(f"{digit}\ufe0f\u20e3" for digit in code),
        f"\u202ahttps://party.example/?room={code}\u202c",
        f"https://party.example/?room={quote(arabic)}%E2%80%8F",
    ]


async def test_a_code_is_found_in_any_digits_and_among_invisible_marks(night):
    room = await night.create("uno")
    for typed in spellings(room):
        status, listing = await night.get(f"/api/rooms/{quote(typed, safe='')}")
        assert (status, listing.get("room")) == (200, room), ascii(typed)
        await (await night.connect("uno")).ok("room:watch", {"room": typed})
