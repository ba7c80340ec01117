"""The arguments and options that several commands share. Keep its imports light."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any

import msgspec
import platformdirs
import typer

from gamenight.settings import CannotStart


def variable(flag: str) -> str:
    return f"GAMENIGHT_{flag.upper().replace('-', '_')}"


def option(name: str, help: str, **more: Any) -> Any:
    return typer.Option(f"--{name}", envvar=variable(name), help=help, **more)


def is_one_line(text: str) -> bool:
    """It has no control character and no undecodable byte, so a form or a header can carry it."""
    return not any(unicodedata.category(char) in ("Cc", "Cs") for char in text)


def with_home(path: Path) -> Path:
    """No shell spells out a `~` in a variable's value or after `--flag=`."""
    try:
        return path.expanduser()
    except RuntimeError:
        raise CannotStart(
            f"There is no home folder for the start of {path}. Give the whole path."
        ) from None


def json_or_text(value: str) -> Any:
    try:
        return msgspec.json.decode(value)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return value


def named_values(assignments: list[str]) -> dict[str, object]:
    values = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not (name and equals):
            wanted = f"it takes NAME=VALUE, not {assignment!r}."
            raise typer.BadParameter(wanted, param_hint="--option")
        values[name] = json_or_text(value)
    return values


def _language(tag: str | None) -> str | None:
    if tag is not None and not re.fullmatch(r"[A-Za-z]{2,3}([-_].*)?", tag):
        raise typer.BadParameter(f"it takes a code such as de, not {tag!r}.")
    return tag and re.split("[-_]", tag)[0].lower()


LanguageOption = Annotated[
    str | None,
    typer.Option(callback=_language, metavar="CODE", help="For the game's texts, such as de."),
]
GameArgument = Annotated[str, typer.Argument(help="A game's id, or its FILE.py.")]
GameFilesOption = Annotated[
    list[Path] | None,
    typer.Option("--game", metavar="FILE.py", help="Also know the GAME in this file. Repeatable."),
]
GameOptionsOption = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="One of the game's options. Repeatable."),
]
UrlOption = Annotated[str, option("url", "The server.")]
RoomOption = Annotated[str | None, option("room", "A room's code.", show_default=False)]
PasswordOption = Annotated[
    str | None, option("password", "The server's password, if it has one.", metavar="TEXT")
]
DataOption = Annotated[Path, option("data", "Folder for rooms and matches.", metavar="DIR")]
StoreOption = Annotated[
    str | None, option("redis", "This Redis, in place of the data folder.", metavar="URL")
]
try:
    DEFAULT_DATA = platformdirs.user_data_path("gamenight", appauthor=False)
except RuntimeError:  # a user with no home folder, who is refused only without --data
    DEFAULT_DATA = Path("~/.local/share/gamenight")
