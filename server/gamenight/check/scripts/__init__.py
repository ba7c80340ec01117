"""Each game's scenarios."""

from gamenight.games.mankomania import scenarios as mankomania
from gamenight.games.sketch import scenarios as sketch
from gamenight.games.tictactoe import scenarios as tictactoe
from gamenight.games.uno import scenarios as uno

SCENARIOS = {
    "mankomania": mankomania.SCENARIOS,
    "uno": uno.SCENARIOS,
    "sketch": sketch.SCENARIOS,
    "tictactoe": tictactoe.SCENARIOS,
}
