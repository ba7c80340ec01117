"""Shows a host their own content as a room would read it, and gives them a sheet to fill in."""

from collections.abc import Mapping
from typing import Annotated

import msgspec

from gamenight.adapters.messages import explain
from gamenight.engine.content import ContentOption
from gamenight.engine.files import ZIP, decode, known_encoding
from gamenight.engine.game import AnyGame
from gamenight.kit.content import Unusable
from gamenight.kit.errors import Refused

MOST_WORKBOOK_BYTES = 3_500_000


class _Upload(msgspec.Struct, forbid_unknown_fields=True):
    file: bytes | None = None
    encoding: Annotated[str, msgspec.Meta(max_length=40)] = "cp1252"


def preview(game: AnyGame, name: str, body: Mapping[str, object]) -> dict[str, object]:
    """`body` has the option, or a `file` and the `encoding` that it has if it is not Unicode."""
    option, given = game.content[name], body.get(name)
    try:
        upload = msgspec.convert({key: body[key] for key in body if key != name}, _Upload)
        encoding = known_encoding(upload.encoding)
    except ValueError as error:
        raise Refused("bad_request", f"In the body: {explain(error)}.") from None
    if (given is None) == (upload.file is None):
        raise Refused("bad_request", f"Send either {name} or a file.")
    try:
        if upload.file is None:
            return _as_played(game, option, given)
        return _of_file(game, option, upload.file, encoding)
    except ValueError as error:
        raise _unusable(error).refusal(f"These {name} cannot be used") from None


def template(option: ContentOption, language: str | None) -> bytes:
    """As .xlsx, since what Excel makes of CSV depends on the computer's region."""
    from gamenight.engine.workbooks import workbook_of  # slow to import

    return workbook_of(option.template(language))


def _of_file(game: AnyGame, option: ContentOption, file: bytes, named: str) -> dict[str, object]:
    most = MOST_WORKBOOK_BYTES if file.startswith(ZIP) else option.reader.file_bytes
    if len(file) > most:
        message = f"Such a file of {option.name} has at most {most:,} bytes."
        raise Refused("too_large", message, "words_file_too_large")
    content, encoding = decode(file, named, option.is_table if option.columns else None)
    assumed = {"encoding": encoding} if encoding else {}
    try:
        entries = option.read(content)
        if option.reader.write is None:
            return _as_played(game, option, entries) | assumed
        text = option.reader.write(entries)
        return _as_played(game, option, text) | {"text": text} | assumed
    except ValueError as error:
        unusable = _unusable(error)
        unusable.values |= assumed  # which may be the true cause
        raise unusable from None


def _as_played(game: AnyGame, option: ContentOption, given: object) -> dict[str, object]:
    options = game.checked_options({option.name: given})
    return {option.name: option.played(getattr(options, option.field_name))}


def _unusable(error: ValueError) -> Unusable:
    cause = explain(error)
    return error if isinstance(error, Unusable) else Unusable(cause, "bad_option", detail=cause)
