"""A small PNG cannot make much work for whoever opens it."""

import io
import zlib

import pytest
from PIL import Image

from gamenight.engine.pictures import Limits, check_header, check_pixels
from gamenight.kit.errors import Refused

MEGABYTE = zlib.compress(bytes(1_000_000))
AFTER_HEADER, BEFORE_END = 33, -12


def chunk(kind, content=b""):
    return len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)


def png_with(chunks, at):
    Image.new("RGB", (64, 64)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()[:at] + chunks + file.getvalue()[at:]


PACKED = {
    "iCCP": chunk(b"iCCP", b"name\0\0" + MEGABYTE),
    "zTXt": chunk(b"zTXt", b"name\0\0" + MEGABYTE),
    "iTXt": chunk(b"iTXt", b"name\0\1\0\0\0" + MEGABYTE),
}
COSTLY = {kind: (each * 400, "at most 8 iCCP") for kind, each in PACKED.items()} | {
    "animation": (chunk(b"acTL", bytes(8)), "animated"),
    "frames": (chunk(b"fcTL", bytes(26)), "animated"),
    "empty pixels": (chunk(b"IDAT") * 40_000, r"at most \d+ chunks"),
    "texts": (chunk(b"tEXt", b"a\0b") * 30_000, r"at most \d+ chunks"),
}


@pytest.mark.parametrize("at", [AFTER_HEADER, BEFORE_END])
@pytest.mark.parametrize("kind", COSTLY)
def test_costly_chunks_are_refused_before_anything_is_unpacked(kind, at):
    chunks, cause = COSTLY[kind]
    with pytest.raises(Refused, match=cause):
        check_header(png_with(chunks, at), Limits())


def test_a_picture_with_an_editors_profile_and_notes_is_accepted():
    png = png_with(b"".join(PACKED.values()) + chunk(b"tEXt", b"a\0b") * 100, AFTER_HEADER)
    check_header(png, Limits())
    check_pixels(png, Limits())
