"""Checking an uploaded PNG."""

import io
import struct
from typing import NamedTuple

from gamenight.kit.errors import Refused

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_SIGNATURE_BYTES = 8
_AROUND_A_CHUNK = 12
"""Bytes: its length, type and checksum."""
MOST_CHUNKS = 1000
"""And one more for each KiB of the file, as encoders split the pixels into pieces of a few KiB."""
MOST_PACKED_CHUNKS = 8
_PACKED = (b"iCCP", b"zTXt", b"iTXt")
"""A kilobyte of each can unpack to a megabyte."""
_ANIMATION = (b"acTL", b"fcTL", b"fdAT")


class Limits(NamedTuple):
    picture_bytes: int = 512 * 1024
    picture_side: int = 2048


def check_header(png: bytes, limits: Limits) -> None:
    """Cheap, and comes first: a small file can claim a size that fills the memory."""
    if len(png) > limits.picture_bytes:
        raise Refused(
            "too_large",
            f"A picture has at most {limits.picture_bytes} bytes.",
            "picture_too_large",
            {"limit": limits.picture_bytes},
        )
    if not png.startswith(_START) or len(png) < len(_START) + 8:
        raise Refused("bad_request", "The picture is not a PNG.")
    width, height = struct.unpack_from(">II", png, len(_START))
    _check_size(width, height, limits)
    _check_chunks(png)


def _check_chunks(png: bytes) -> None:
    """The file goes on unchanged, so it must be cheap for every bot and phone that opens it."""
    start, packed, most = _SIGNATURE_BYTES, 0, MOST_CHUNKS + len(png) // 1024
    for _ in range(most):
        kind = png[start + 4 : start + 8]
        if kind in (b"IEND", b""):
            return
        if kind in _ANIMATION:
            raise Refused("bad_request", "The PNG is animated; send a still picture.")
        packed += kind in _PACKED
        if packed > MOST_PACKED_CHUNKS:
            why = f"A PNG has at most {MOST_PACKED_CHUNKS} iCCP, zTXt and iTXt chunks."
            raise Refused("too_large", why)
        start += _AROUND_A_CHUNK + int.from_bytes(png[start : start + 4])
    raise Refused("too_large", f"A PNG of this size has at most {most} chunks.")


def _check_size(width: int, height: int, limits: Limits) -> None:
    if max(width, height) > limits.picture_side:
        raise Refused(
            "too_large",
            f"The picture is {width}×{height}; a side has at most {limits.picture_side} px.",
            "picture_too_wide",
            {"width": width, "height": height, "limit": limits.picture_side},
        )


def check_pixels(png: bytes, limits: Limits) -> None:
    """Decodes the picture, so it belongs in a thread."""
    from PIL import PngImagePlugin  # most programs that import the kit never see a picture

    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(png)) as image:
            # A second header chunk would override the first.
            _check_size(*image.size, limits)
            image.verify()
        with PngImagePlugin.PngImageFile(io.BytesIO(png)) as image:
            image.load()
    except Refused:
        raise
    except Exception:  # Pillow reports damage with many exception types.
        raise Refused("bad_request", "The PNG is broken or cut short.") from None
