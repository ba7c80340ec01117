"""Who has which place in a team's relay, for this word and for those to come."""

from typing import Literal

from gamenight.games.sketch.state import Relay, State, Task, TeamName
from gamenight.kit import Seat

Role = Literal["draw", "redraw", "guess"]


def starting_at(seats: list[Seat], index: int) -> list[Seat]:
    return [seats[(index + step) % len(seats)] for step in range(len(seats))]


def _in_order(state: State, name: TeamName) -> list[Seat]:
    """From this word's first place on, round the team."""
    team = state.teams[name]
    return starting_at(team.order, team.order.index(team.first)) if team.first else team.order


def present(state: State, name: TeamName) -> list[Seat]:
    return [seat for seat in _in_order(state, name) if seat not in state.out]


def can_begin_a_word(state: State, name: TeamName) -> bool:
    """Somebody alone may draw one word ahead, if it is their turn to."""
    here = present(state, name)
    is_due = here == _in_order(state, name)[:1] and not state.teams[name].set_aside
    return len(here) > 1 or is_due


def yet_to_see(relay: Relay, seats: list[Seat]) -> list[Seat]:
    """Those who could still guess: they have neither seen the word nor drawn it."""
    done = {*relay.knows_word, *(drawing.seat for drawing in relay.drawings)}
    return [seat for seat in seats if seat not in done]


def next_first(state: State, name: TeamName, drawer: Seat) -> Seat:
    """The next one after `drawer` who is there."""
    order = state.teams[name].order
    following = starting_at(order, order.index(drawer) + 1)
    return next((seat for seat in following if seat not in state.out), drawer)


def next_holder(state: State, relay: Relay, here: list[Seat]) -> tuple[Seat, Task] | None:
    """Which of those `here` can go on with it, and how."""
    if relay.kept_for in state.remaining():
        return (relay.kept_for, relay.task) if relay.kept_for in here else None
    unaware = yet_to_see(relay, here)
    if not unaware:
        return None
    if relay.drawings:
        is_last = len(unaware) == 1 or len(relay.drawings) == state.relay_length() - 1
        return unaware[0], "guess" if is_last else "draw"
    drawers = [seat for seat in here if seat != unaware[-1]]
    return (drawers[0], "draw") if drawers else None


def ready_to_go_on(state: State, name: TeamName) -> list[Relay]:
    """Of the relays that were set aside. They come before any new word."""
    here = present(state, name)
    return [relay for relay in state.teams[name].set_aside if next_holder(state, relay, here)]


def _to_come(state: State, relay: Relay, here: list[Seat]) -> dict[Seat, Role]:
    """Its holder and those after them, if nobody goes or comes."""
    turn = (relay.holder, relay.task) if relay.holder else next_holder(state, relay, here)
    if turn is None:
        return {}
    holder, task = turn
    if task == "guess":
        return {holder: "guess"}
    unaware = [seat for seat in yet_to_see(relay, here) if seat != holder]
    later = unaware[: state.relay_length() - len(relay.drawings) - 1]
    roles: dict[Seat, Role] = {holder: "redraw" if relay.drawings else "draw"}
    for seat in later:
        roles[seat] = "guess" if seat == later[-1] else "redraw"
    return roles


def this_word(state: State, name: TeamName) -> list[Seat]:
    """Who has drawn it, who holds it and who will get it."""
    team, here = state.teams[name], present(state, name)
    if team.relay is None:
        return [] if team.set_aside else here[: state.relay_length()]
    drawers = [drawing.seat for drawing in team.relay.drawings]
    return [*drawers, *_to_come(state, team.relay, here)] if team.holder else drawers


def next_turn(state: State, seat: Seat) -> tuple[int, Role] | None:
    """In how many words `seat` next gets the relay, and for what; 0 for this word."""
    name = state.team_of(seat)
    here, new = present(state, name), Relay("")
    if seat not in here or len(here) < 2:
        return None
    relays = [state.teams[name].relay or new, *ready_to_go_on(state, name), *[new] * len(here)]
    for words, relay in enumerate(relays):
        roles = _to_come(state, relay, here)
        if seat in roles:
            return words, roles[seat]
        if state.moves_on(name) and "guess" in roles.values():
            drawer = relay.drawings[0].seat if relay.drawings else next(iter(roles))
            here = starting_at(here, here.index(next_first(state, name, drawer)))
    return None
