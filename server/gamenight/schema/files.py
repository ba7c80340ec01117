"""The repository's generated files. `make generate` runs this module from the root."""

from pathlib import Path

from gamenight.games.registry import built_in_games
from gamenight.rooms import messages, residents
from gamenight.rooms.commands import parsing
from gamenight.schema.javascript import game_table
from gamenight.schema.tables import tables
from gamenight.schema.typescript import declarations

_OPEN, _CLOSE = "<!-- events -->\n", "<!-- /events -->\n"


def generated(root: Path) -> dict[Path, str]:
    """What each file should hold, whatever other games are installed."""
    games = built_in_games()
    pages = {
        f"games/{id}": tables(game.protocol.incoming, game.protocol.outgoing)
        for id, game in games.items()
    }
    pages["clients/rooms"] = tables(parsing.incoming(), messages.OUTGOING)
    pages["bots/residents"] = tables(residents.INCOMING, residents.OUTGOING)
    files = {
        root / "clients/js/events.d.ts": declarations(games),
        root / "clients/js/games.js": game_table(games),
    }
    for name, events in pages.items():
        path = root / f"docs/{name}.md"
        before, _, rest = path.read_text("utf-8").partition(_OPEN)
        _, closed, after = rest.partition(_CLOSE)
        if not closed:
            raise ValueError(f"{path} needs the lines {_OPEN.strip()} and {_CLOSE.strip()}.")
        files[path] = before + _OPEN + events + _CLOSE + after
    return files


if __name__ == "__main__":
    for path, text in generated(Path()).items():
        path.write_text(text, "utf-8", newline="\n")
