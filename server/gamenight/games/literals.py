"""Texts with few possible values, for clients' types. To Python they stay plain `str`."""

from msgspec import Meta


def one_of(*values: str) -> Meta:
    return Meta(extra_json_schema={"enum": list(values)})
