"""`--save`: a file for each game, and an index for a spreadsheet."""

import csv
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from gamenight.adapters.spreadsheets import CSV_ENCODING, as_text
from gamenight.adapters.terminal import harmless
from gamenight_client.arena import recording
from gamenight_client.tournament.pairing import Played, file_name

INDEX = "index.csv"
COLUMNS = ("game", "file", "bot", "seats", "result", "opponents", "fault")
LONGEST_FAULT = 200


class SavedGames:
    """Takes its folder at once, by making the index, so that two runs never share one."""

    def __init__(self, folder: Path, names: Sequence[str]) -> None:
        self._folder, self._names = folder, names
        self._games: list[Played] = []
        self._lock, self._is_closed = threading.Lock(), False
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise recording.cannot_save(folder, error) from None
        try:
            if taken := next(folder.glob("match-[0-9]*"), None):
                raise FileExistsError(0, "", taken)
            (folder / INDEX).touch(exist_ok=False)
        except FileExistsError as error:
            reason = f"it already has {Path(error.filename).name}. Name a new folder"
            raise recording.cannot_save(folder, OSError(0, reason)) from None
        except OSError as error:
            raise recording.cannot_save(folder, error) from None

    @property
    def count(self) -> int:
        return sum(game.was_played for game in self._games)

    def add(self, played: Played) -> None:
        with self._lock:
            if not self._is_closed:
                self._write(played)
                self._games.append(played.without_match())

    def _write(self, played: Played) -> None:
        if match := played.match:
            names = [self._names[bot] for bot in played.bots]
            seats = [
                f"{self._names[bot]} {seat}" if played.lineup.count(bot) > 1 else self._names[bot]
                for seat, bot in enumerate(played.lineup, 1)
            ]
            saved = recording.record(match, file_name(played.number), seats, names)
            for index, bot, text in played.printed:
                step = saved.steps[min(index, len(saved.steps) - 1)]
                step.printed = [*(step.printed or ()), recording.Printed(self._names[bot], text)]
            recording.write(saved, match.pictures, self._folder)

    def close(self) -> None:
        """Writes the index, also of a run that was cut short."""
        with self._lock:
            self._is_closed = True
        index = self._folder / INDEX
        games = sorted(self._games, key=lambda game: game.number)
        try:
            if not games:
                index.unlink()
                return
            with index.open("w", encoding=CSV_ENCODING, newline="") as file:
                rows = csv.writer(file)
                rows.writerow(COLUMNS)
                rows.writerows(map(as_text, row) for game in games for row in self._rows(game))
        except OSError as error:
            raise recording.cannot_save(self._folder, error) from None

    def _rows(self, game: Played) -> Iterator[list[str]]:
        """One for each bot, so that a filter finds a student's games."""
        file = f"{file_name(game.number)}.json" if game.was_played else ""
        faults, winners = dict(game.faults), game.winners
        for bot in game.bots:
            result = "lost" if bot not in winners else "won" if len(winners) == 1 else "drawn"
            if bot in faults:
                result = "forfeited"
            yield [
                str(game.number),
                file,
                self._names[bot],
                " ".join(str(seat) for seat, each in enumerate(game.lineup, 1) if each == bot),
                result if game.was_played else "not played",
                ", ".join(self._names[other] for other in game.bots if other != bot),
                _cause(faults.get(bot, "")),
            ]


def _cause(fault: str) -> str:
    """A traceback has it after the indented lines."""
    lines = (line for line in fault.split("\n") if not line.startswith((" ", "Traceback")))
    return harmless(next(lines, "")[:LONGEST_FAULT])
