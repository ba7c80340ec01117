"""Choosing teams. `state.teams` keeps them even."""

from collections.abc import Mapping

from gamenight.adapters.messages import Record
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Seat
from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import Name
from gamenight.rooms.requests import Command, Decision
from gamenight.rooms.state import facts, teams
from gamenight.rooms.state.state import RoomState
from gamenight.rooms.tell import effects

SHUFFLES = 50
"""The tries at finding other teams than the present ones. With two people there are none."""


class TeamRequest(Record):
    team: Name


class ChooseTeam(Command, tag="room:team"):
    """In a waiting room: change to another team, if it has a place."""

    request: TeamRequest

    who = "player"
    phases = {"waiting"}
    changes_seats = True

    def decide(self, room: RoomContext, client: Client) -> Decision:
        state, seat, team = room.state, client.seat, self.request.team
        if team == state.occupant(seat).team:
            return
        if state.game.teams.names:
            teams.check_name(state.game, team)
        if team not in state.game.teams.at(len(state.seats)):
            raise _one_team(state)
        if team not in teams.with_a_place(state, len(state.seats)):
            raise Refused("room_full", f"Team {team} is full.")
        yield facts.TeamChosen(seat, team)
        yield effects.ShowRoster()


class Shuffle(Command, tag="room:shuffle"):
    """Host: deal the seated people into new teams, for the next match."""

    who = "host"
    phases = {"waiting", "over"}
    triggers = {"start"}
    changes_seats = True

    def decide(self, room: RoomContext, client: Client) -> Decision:
        # The people are spread evenly, and bots fill up.
        state, chance = room.state, room.chance(f"teams {room.seq}")
        names = state.game.teams.at(len(state.seats))
        if len(names) < 2:
            raise _one_team(state)
        seats = list(state.seated_people().values())
        before = {seat: state.occupant(seat).team for seat in seats}
        for _ in range(SHUFFLES):
            chance.shuffle(seats)
            after = {seat: names[place % len(names)] for place, seat in enumerate(seats)}
            if _mates(after) != _mates(before):
                break
        for seat in state.occupants():
            yield facts.TeamChosen(seat, after.get(seat))
        yield effects.ShowRoster()


def _mates(sides: Mapping[Seat, str | None]) -> set[frozenset[Seat]]:
    return {frozenset(seat for seat in sides if sides[seat] == team) for team in sides.values()}


def _one_team(state: RoomState) -> Refused:
    if not state.game.teams.names:
        return Refused(
            "bad_request", f"{state.game.title} has no teams.", "no_teams", {"game": state.game.id}
        )
    return Refused(
        "illegal_move",
        f"With {len(state.seats)} seats, all play in one team.",
        "one_team",
        {"seats": len(state.seats)},
    )
