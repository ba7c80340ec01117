"""Bots that know what a person in their seat would: the category, and the word or the picture."""

from gamenight.games.sketch.rules import Draw, Guess, Move
from gamenight.games.sketch.sketches import SKETCHES
from gamenight.games.sketch.view import View
from gamenight.kit import Chance, Memory

SURE_FROM = 0.6
"""A picture that is named with less confidence is copied, lest a wrong idea be passed on."""

EVERY_SKETCH = {word: sketch for known in SKETCHES.values() for word, sketch in known.items()}


def smart(view: View, chance: Chance, memory: Memory) -> Move:
    # Here, so that a program that only knows the games does not load Pillow.
    from gamenight.games.sketch.bots import drawing, recognising, seeing

    sketches = _sketches_for(view)
    word = view.word
    if view.png and (picture := seeing.read(view.png)):
        word, confidence = recognising.network().recognise(seeing.features(picture), sketches)
        if view.task == "draw" and (confidence < SURE_FROM or picture.is_one_line()):
            return Draw(drawing.trace(picture.ink, chance))
    if word is None or word not in sketches:
        word = chance.choice(list(sketches))
    return Guess(word) if view.task == "guess" else Draw(drawing.draw(sketches[word], chance))


def guess_blindly(view: View, chance: Chance, memory: Memory) -> Move:
    if view.task == "guess":
        return Guess(chance.choice(list(_sketches_for(view))))
    return smart(view, chance, memory)


def _sketches_for(view: View) -> dict[str, str]:
    return SKETCHES.get(view.category, EVERY_SKETCH)


BOTS = {"smart": smart, "random": guess_blindly}
