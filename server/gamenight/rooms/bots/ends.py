"""Tells resident bots that their match is over, also if its room has closed or moved on."""

from gamenight.engine.game import AnyGame
from gamenight.kit.rules import Seat
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.residents import End, SeatEnd
from gamenight.rooms.state.state import Occupant


class ResidentsInMatch:
    def __init__(self, game: AnyGame, match: str) -> None:
        self._game, self._match = game, match
        self.seats: dict[Seat, Occupant] = {}

    def tell_if_over(self, room: RoomContext) -> bool:
        match = room.state.match
        is_same = match is not None and match.id == self._match
        if match and is_same and match.state.winners is not None:
            winners, scores = match.state.winners, self._game.scores(match.state)
            reason = match.reason
        elif room.state.closed or not is_same:
            winners, scores, reason = [], None, "ended"
        else:
            return False
        for seat, seated in self.seats.items():
            if resident := room.services.residents.playing(self._game, seated):
                resident.send(End(SeatEnd(self._match, seat, winners, scores, reason)))
        return True
