"""What the bots can draw: model-made sketches by category and word, in `strokes.py`'s notation."""

from gamenight.games.sketch.sketches import home, nature, travel

SKETCHES = {"home": home.SKETCHES, "nature": nature.SKETCHES, "travel": travel.SKETCHES}
