"""Bots that know what a person in their seat would: the category, and the word or the picture."""

from collections.abc import Sequence

from gamenight.games.sketch.rules import Draw, Guess, Move
from gamenight.games.sketch.view import View
from gamenight.kit import Chance, Memory, doodles

SURE_FROM = 0.6
"""A picture that is named with less confidence is copied, lest a wrong idea be passed on."""


def smart(view: View, chance: Chance, memory: Memory) -> Move:
    words = _words_for(view)
    word = view.word
    if view.png and (seen := doodles.recognise(view.png, words)):
        word = seen.thing
        if view.task == "draw" and seen.confidence < SURE_FROM:
            return Draw(doodles.trace(view.png, chance))
    if word is None or word not in words:
        word = chance.choice(words)
    return Guess(word) if view.task == "guess" else Draw(doodles.draw(word, chance))


def guess_blindly(view: View, chance: Chance, memory: Memory) -> Move:
    if view.task == "guess":
        return Guess(chance.choice(_words_for(view)))
    return smart(view, chance, memory)


def _words_for(view: View) -> Sequence[str]:
    return doodles.THINGS.get(view.category, doodles.EVERYTHING)


BOTS = {"smart": smart, "random": guess_blindly}
