"""A bot that draws the things that a sentence names, and names those that a drawing shows."""

from gamenight.games.telephone.naming import sentence, things_named
from gamenight.games.telephone.rules import Draw, Step, Write
from gamenight.games.telephone.view import LineView
from gamenight.kit import Chance, Memory, Picture, doodles


def smart(view: LineView, chance: Chance, memory: Memory) -> Write | Draw:
    things = _things_in(view.handed or Step(), view.language)[:2]
    if isinstance(view.legal[0], Write):
        things = things or chance.sample(doodles.EVERYTHING, chance.randint(1, 2))
        return Write(sentence(things, view.language))
    if len(things) == 2:
        return Draw(Picture(png=doodles.draw_pair(things[0], things[1], chance)))
    return Draw(Picture(png=doodles.draw(chance.choice(things or doodles.EVERYTHING), chance)))


def _things_in(step: Step, language: str | None) -> list[str]:
    """None in a blank picture, or in what the host has hidden."""
    if step.picture and step.picture.png:
        return [seen.thing for seen in doodles.things_in(step.picture.png)]
    return things_named(step.text.text, language) if step.text else things_named(step.idea, "en")
