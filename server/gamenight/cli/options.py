"""The arguments and options that several commands share. Keep its imports light."""

from pathlib import Path
from typing import Annotated, Any

import platformdirs
import typer


def option(name: str, help: str, **more: Any) -> Any:
    variable = f"GAMENIGHT_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, help=help, **more)


GameArgument = Annotated[str, typer.Argument(help="A game's id, or its FILE.py.")]
GameFilesOption = Annotated[
    list[Path] | None,
    typer.Option("--game", metavar="FILE.py", help="Also know the GAME in this file. Repeatable."),
]
UrlOption = Annotated[str, option("url", "The server.")]
RoomOption = Annotated[str | None, option("room", "A room's code.", show_default=False)]
DataOption = Annotated[Path, option("data", "Folder for rooms and matches.", metavar="DIR")]
DEFAULT_DATA = platformdirs.user_data_path("gamenight", appauthor=False)
