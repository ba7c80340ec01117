"""Each game's scenarios."""

from gamenight.check.scripts import mankomania, sketch, tictactoe, uno

SCENARIOS = {
    "mankomania": mankomania.SCENARIOS,
    "uno": uno.SCENARIOS,
    "sketch": sketch.SCENARIOS,
    "tictactoe": tictactoe.SCENARIOS,
}
