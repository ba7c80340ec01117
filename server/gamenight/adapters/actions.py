"""Everything that can make a game's rules yield facts."""

from gamenight.kit.people import Begin, Change
from gamenight.kit.rules import Frozen, Move, Position


class BeginAt(Frozen):
    """Opens a match at a set position."""

    position: Position
    begin: Begin


class Leave(Frozen):
    """The seat's player has left the room."""


class TimeUp(Frozen):
    """The phase is over: by its clock, by the host, or since all who are left to act are away."""


Action = Move | Begin | BeginAt | Leave | Change | TimeUp
