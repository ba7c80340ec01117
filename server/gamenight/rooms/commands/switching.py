"""Playing another game in the same room, or the same with other seats or options."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from gamenight.adapters.messages import Record
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Options
from gamenight.rooms.client import Client
from gamenight.rooms.commands import seating
from gamenight.rooms.live import lineup
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import Command, Decision, Sent
from gamenight.rooms.residents import BotId
from gamenight.rooms.services import Services, check_seats, has_content
from gamenight.rooms.state import facts, published
from gamenight.rooms.tell import effects


class SwitchRequest(Record):
    game: str
    seats: int | None = None
    options: dict[str, Any] | None = None


class Switch(Command, tag="room:switch"):
    """Host: play another game in this room, or the same with other `seats` or `options`. Without
    `seats` it gets the fewest that fit everyone, bots included."""

    request: SwitchRequest

    who = "host"
    phases = {"waiting", "over"}
    triggers = {"start"}

    def decide(self, room: RoomContext, client: Client) -> Decision:
        state, services, request = room.state, room.services, self.request
        game, chosen = services.game(request.game), request.options or {}
        last = state.setup.options if game is state.game else state.other_options.get(game.id, {})
        shared = _shared_options(room)

        def with_options() -> SwitchTo:
            carried = _carried_over(services, game, last) or shared
            return SwitchTo(request, services.options(game, carried | chosen))

        if has_content(game, last) or has_content(game, chosen):
            return iter([effects.Prepare(lambda: Sent(client, with_options()))])
        return with_options().decide(room, client)


class SwitchTo(Command, tag="switch_to"):
    """A switch whose options have been read."""

    request: SwitchRequest
    options: dict[str, Any]

    on_the_wire = False
    who, phases, triggers = Switch.who, Switch.phases, Switch.triggers

    def decide(self, room: RoomContext, client: Client) -> Decision:
        return _switch(room, self.request, self.options)


def _switch(room: RoomContext, request: SwitchRequest, options: dict[str, Any]) -> Decision:
    state, game = room.state, room.services.game(request.game)
    same_game = game is state.game
    before = {state.game.id: state.setup.options}
    seats = request.seats
    if seats is not None:
        check_seats(game, seats)
    elif same_game and request.options is not None:
        seats = state.setup.seats or len(state.seats)

    for person in [each for each in state.party.people.values() if each.declined]:
        yield facts.PersonChanged(replace(person, declined=False))
    most, claims = seats or max(game.seats), lineup.claims(room)
    if (must_sit := sum(not each.bench for each in claims)) > most:
        raise Refused(
            "room_full",
            f"{game.title} would seat {most}; you are {must_sit}.",
            "too_few_seats",
            {"game": game.id, "seats": most, "count": must_sit},
        )
    chosen = {each.key for each in claims[:most]}
    people = [each for each in state.party.people.values() if each.key in chosen]
    people.sort(key=lambda each: each.key != state.party.host)
    old = state.occupants().values()
    sides = {each.key: each.team for each in old if same_game}
    bots = [
        BotId(each.bot, each.owner)
        if _plays(room, each.bot, game)
        else BotId(next(iter(game.bots)))
        for each in old
        if each.bot
    ]
    del bots[most - max(len(people), 1) :]
    rules = msgspec.convert(options, game.options)
    seats = seats or _fewest_seats(game, rules, len(people) + len(bots))
    if obstacle := published.obstacle(game, seats, rules, people):
        raise obstacle

    # First, so that nobody hears the new game's events on the old one's namespace.
    yield effects.MoveToNewGame()
    setup = replace(state.setup, options=options, seats=seats)
    party = state.party.without_history()
    others = {id: each for id, each in (state.other_options | before).items() if id != game.id}
    switched = facts.Switched(game.id, state.matches_begun, setup, seats, party)
    yield from facts.restating(switched, state, others)
    for person in people:
        yield from seating.seat_person(room, person, sides.get(person.key))
    yield from seating.place_bots(room, bots)


def _plays(room: RoomContext, bot: str, game: AnyGame) -> bool:
    """A resident plays only its own game, even if another has a built-in bot of that name."""
    return game is room.state.game or (bot in game.bots and bot in room.state.game.bots)


def _fewest_seats(game: AnyGame, options: Options, players: int) -> int:
    """A size of the published protocol's, if one will do."""
    fitting = (size for size in game.seats if size >= players)
    return min(fitting, key=lambda size: (bool(game.protocol.cannot_play(size, options)), size))


def _carried_over(services: Services, game: AnyGame, last: dict[str, Any]) -> dict[str, Any]:
    """The options that the game last had here, if any."""
    with suppress(Refused):  # the game, or its words, may have been changed since
        return last and services.options(game, last)
    return {}


def _shared_options(room: RoomContext) -> dict[str, Any]:
    """For a game that is new to the room. Only what somebody chose: defaults differ by game."""
    now, usual = room.state.setup.options, room.services.options(room.state.game, {})
    return {
        name: now[name]
        for name in Options.__struct_fields__
        if now.get(name, usual[name]) != usual[name]
    }
