"""What import-linter cannot see: a game named in a string, a comment or an identifier."""

import re

from gamenight.adapters.messages import event_name
from gamenight.games.registry import built_in_games
from tests.support.programs import ROOT

SOURCES = {
    "server/gamenight": "*.py",
    "clients/python/gamenight_client": "*.py",
    "web/src": "*.ts*",
}
# Released names, which must stay: the SDK's modules, and flags and their defaults.
RELEASED = re.compile(
    r"gamenight_client/(__init__|uno|mankomania|sketch|tictactoe|telephone|quips|quiz)\.py"
    r"|cli/(serve|load)\.py"
)


def test_no_module_outside_games_names_a_game_or_its_events():
    games = built_in_games().values()
    events = {event_name(kind) for game in games for kind in game.protocol.incoming}
    events |= {event_name(kind) for game in games for kind in game.protocol.outgoing}
    titles = "|".join(name for game in games for name in (game.id, game.title))
    # Two of them are also everyday words, of a table of transitions and of a test's verdict.
    shouted = "|".join(event for event in events - {"NO", "PASS"} if event.isupper())
    naming = re.compile(rf"(?<![a-zA-Z])(?i:{titles})(?![a-z])|[\"'`]({shouted})[\"'`]")
    files = [file for folder, kind in SOURCES.items() for file in (ROOT / folder).rglob(kind)]
    assert any(naming.search(file.read_text()) for file in files if "games" in file.parts)
    found = [
        f"{path}: {line.strip()}"
        for file in files
        if "games" not in (path := file.relative_to(ROOT)).parts and not RELEASED.search(str(path))
        for line in file.read_text().splitlines()
        if naming.search(line)
    ]
    assert found == []
