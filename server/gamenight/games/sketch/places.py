"""Who has which place in a team's relay, for this word and for those to come."""

from typing import Literal

from gamenight.games.sketch.state import Relay, State, TeamName
from gamenight.kit import Seat

Role = Literal["draw", "redraw", "guess"]


def starting_at(seats: list[Seat], index: int) -> list[Seat]:
    return seats[index:] + seats[:index]


def present(state: State, name: TeamName) -> list[Seat]:
    """From this word's first place on, round the team."""
    team = state.teams[name]
    order = starting_at(team.order, team.order.index(team.first)) if team.first else team.order
    return [seat for seat in order if seat not in state.out]


def yet_to_see(relay: Relay, seats: list[Seat]) -> list[Seat]:
    """Those who could still guess: they have neither seen the word nor drawn it."""
    done = {*relay.knows_word, *(drawing.seat for drawing in relay.drawings)}
    return [seat for seat in seats if seat not in done]


def next_first(state: State, name: TeamName, drawer: Seat) -> Seat:
    """The next one after `drawer` who is there."""
    order = state.teams[name].order
    following = starting_at(order, order.index(drawer) + 1)
    return next((seat for seat in following if seat not in state.out), drawer)


def this_word(state: State, name: TeamName) -> list[Seat]:
    """Who has drawn it, who holds it and who will get it, if nobody goes or comes."""
    relay, here = state.teams[name].relay, present(state, name)
    if relay is None:
        return here[: state.relay_length()]
    drawers = [drawing.seat for drawing in relay.drawings]
    if not relay.holder:
        return drawers
    if relay.task == "guess":
        return [*drawers, relay.holder]
    later = [seat for seat in yet_to_see(relay, here) if seat != relay.holder]
    return [*drawers, relay.holder, *later][: state.relay_length()]


def next_turn(state: State, seat: Seat) -> tuple[int, Role] | None:
    """In how many words `seat` next gets the relay, and for what; 0 for this word."""
    name = state.team_of(seat)
    team, here, seats = state.teams[name], present(state, name), this_word(state, name)
    if seat not in here or len(here) < 2:
        return None
    if seat in seats[len(team.relay.drawings) if team.relay else 0 :]:
        return 0, _role(seats, seat)
    if state.moves_on(name):
        here = starting_at(here, here.index(next_first(state, name, seats[0])))
    words = max(0, here.index(seat) - state.relay_length() + 1)
    return words + 1, _role(starting_at(here, words)[: state.relay_length()], seat)


def _role(seats: list[Seat], seat: Seat) -> Role:
    return "draw" if seat == seats[0] else "guess" if seat == seats[-1] else "redraw"
