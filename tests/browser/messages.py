"""The messages as the app loads them, for tests that run in more than one language."""

import json
from functools import cache
from pathlib import Path

from tests.support.programs import ROOT

PSEUDO = "en-XA"
LITERAL = 0
PROPER = ["Game Night"]


@cache
def catalogue(language):
    [file] = (ROOT / "server/gamenight/static/assets").glob(f"{language}-{'?' * 8}.json")
    return json.loads(file.read_text())


def message(language, id, **values):
    """Fills in plain placeholders only. Find what has a plural or a select by its class."""
    return worded(catalogue(language)[id], values)


def worded(parsed, values):
    if isinstance(parsed, str):
        return parsed
    if isinstance(parsed, list):
        return "".join(worded(element, values) for element in parsed)
    if "children" in parsed:
        return worded(parsed["children"], values)
    return parsed["value"] if parsed["type"] == LITERAL else str(values[parsed["value"]])


async def untranslated(page, names=()):
    """What a page in the pseudo-language says besides messages, `names` and `translate="no"`."""
    await page.evaluate(Path(__file__).with_name("untranslated.js").read_text() + "0")
    return await page.evaluate("untranslated", sorted([*names, *PROPER], key=len, reverse=True))
