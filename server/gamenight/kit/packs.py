"""What a game brings along to deal out, in several languages: prompts, questions, ideas."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gamenight.kit.rules import Chance
from gamenight.kit.texts import Translated, by_language


class Pack:
    """Reads `FOLDER/LANGUAGE.json` from beside `file`: by an id, a text or a list of texts.

    Rules and views know only the first language's, so a stored match outlives an edit.
    """

    def __init__(self, file: str, folder: str) -> None:
        files = by_language(file, folder, dict[str, str | list[str]])
        languages = {
            language: {id: [each] if isinstance(each, str) else each for id, each in pack.items()}
            for language, pack in files.items()
        }
        first = next(iter(languages.values()))
        self.entries: dict[str, Sequence[str]] = dict(first)
        self.texts = tuple(entry[0] for entry in first.values())
        self._versions: dict[tuple[str, str], dict[str, str]] = {}
        for language, entries in languages.items():
            for id, entry in first.items():
                if len(entries.get(id, ())) != len(entry):
                    raise ValueError(
                        f"{folder}/{language}.json needs {len(entry)} texts for {id!r}"
                    )
                for text, version in zip(entry, entries[id], strict=True):
                    self._versions.setdefault((entry[0], text), {})[language] = version

    def words(self, text: str, of: str | None = None) -> Translated:
        """For a later text of an entry, `of` is its first. Any other text stays as it is."""
        return Translated(text, self._versions.get((text if of is None else of, text), {}))


def least_used(size: int, used: Iterable[int], chance: Chance) -> int:
    """A number below `size`, at random among those that stand least often in `used`."""
    uses = Counter(used)
    fewest = min(uses[number] for number in range(size))
    return chance.choice([number for number in range(size) if uses[number] == fewest])
