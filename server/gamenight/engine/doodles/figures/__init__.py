"""What the bots can draw: model-made figures by category and word, in `strokes.py`'s notation."""

from gamenight.engine.doodles.figures import home, nature, travel

FIGURES = {"home": home.FIGURES, "nature": nature.FIGURES, "travel": travel.FIGURES}
