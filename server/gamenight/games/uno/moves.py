"""What a player can do. Only house rules offer the last three."""

from typing import ClassVar

from gamenight import kit
from gamenight.games.uno.cards import HELD_AS, Card
from gamenight.kit import OptionalMove, Seat


class Play(kit.Move, tag="play"):
    """Play `card`, a wild with its chosen colour (`R-C`). `uno` calls UNO."""

    card: Card
    uno: bool = False

    @property
    def colour(self) -> str:
        return self.card[0]

    @property
    def value(self) -> str:
        return self.card[2]

    @property
    def wild(self) -> bool:
        return HELD_AS[self.card] != self.card


class Draw(kit.Move, tag="draw"):
    """Draw, take the cards that you owe, or keep the card just drawn and pass."""

    stalls: ClassVar[bool] = True


class Swap(kit.Move, tag="swap"):
    """After playing a 7: swap hands with `seat`."""

    seat: Seat


class Challenge(kit.Move, tag="challenge"):
    """Claim that the Wild Draw Four was played by somebody who held the colour in force."""


class Catch(OptionalMove, tag="catch"):
    """Catch the player who has not called UNO. It needs no turn."""


Move = Play | Draw | Swap | Challenge | Catch
