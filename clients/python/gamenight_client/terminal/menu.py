"""From the room list to a seat."""

import re
from contextlib import suppress

from gamenight.adapters.messages import room_code
from gamenight.adapters.terminal import Choice, Question
from gamenight_client.client import Client
from gamenight_client.errors import NoSuchRoom, Refused, RoomFull
from gamenight_client.terminal.screen import Quit, Screen

_CODE = re.compile("[0-9]{8}")
_BAD_NAME = ("name_taken", "too_large", "bad_request")
_ACTIONS = {"b": "play bots now", "n": "new room", "r": "refresh the list", "q": "quit"}


async def sit(
    client: Client, screen: Screen, room: str, name: str | None, language: str | None
) -> None:
    while True:
        name = name or await screen.ask("Your name?")
        try:
            # A pipe's moves are for a seat, so only a person waits on the bench.
            await client.join(name, room, bench=screen.is_typed, language=language)
            return
        except Refused as refusal:
            # A locked or full room refuses before it looks at the name.
            is_shut_out = refusal.code == "room_full" and screen.is_typed
            may_be_theirs = is_shut_out or refusal.code == "name_taken"
            absent = await _offline_namesake(client, room, name) if may_be_theirs else None
            if not absent and refusal.code not in _BAD_NAME:
                raise
            screen.complain(str(refusal))
        name = None
        if absent:
            name = await screen.ask(
                f"{absent} is offline. Type yes if that is you, or another name."
            )
        if absent and name and name.lower() in ("y", "yes"):
            if await _claim(client, screen, room, absent, language):
                return
            name = None


async def _offline_namesake(client: Client, room: str, name: str) -> str | None:
    with suppress(Refused):  # it has all its spectators
        people = (await client.watch(room)).people
        await client.emit("room:leave")
        absent = {each.name.casefold(): each.name for each in people if not each.online}
        return absent.get(name.strip().casefold())
    return None


async def _claim(
    client: Client, screen: Screen, room: str, name: str, language: str | None
) -> bool:
    screen.say(f"Waiting for the room to give you {name}'s place. Ctrl+C gives up.")
    try:
        await client.claim(name, room, bench=screen.is_typed, language=language)
    except NoSuchRoom:
        raise
    except Refused as refusal:
        screen.complain(str(refusal))
        return False
    return True


async def find_seat(
    client: Client,
    screen: Screen,
    name: str | None,
    language: str | None,
    options: dict[str, object],
) -> None:
    """`options` are for a room that is opened."""
    while True:
        try:
            await sit(client, screen, await _choose_room(client, screen, options), name, language)
            return
        except (NoSuchRoom, RoomFull) as refusal:
            screen.complain(str(refusal))
        except Refused as refusal:
            if refusal.code != "forbidden":
                raise
            screen.complain(f"{refusal} Join a room, or start again with --password.")


async def _choose_room(client: Client, screen: Screen, options: dict[str, object]) -> str:
    game = client.rules
    listed = await _list_rooms(client, screen)
    while True:
        answer = (await screen.ask("Choose, or type a room's code.")).lower()
        if answer in listed:
            return listed[answer]
        if code := _CODE.fullmatch(room_code(answer)):
            return code[0]
        if answer == "b":
            bots = [game.best_bot] * (game.default_seats - 1)
            return await client.create_room(
                seats=game.default_seats, private=True, bots=bots, options=options
            )
        if answer == "n":
            seats = await _number(screen, "How many seats?", game.seats, game.default_seats)
            count = await _number(screen, "How many of them for bots?", tuple(range(seats)), 0)
            return await client.create_room(
                seats=seats, bots=[game.best_bot] * count, options=options
            )
        if answer in ("q", "quit"):
            raise Quit
        if answer in ("r", ""):
            listed = await _list_rooms(client, screen)
        else:
            screen.complain(f'"{answer}" is neither on the list nor a code of 8 digits.')


async def _list_rooms(client: Client, screen: Screen) -> dict[str, str]:
    waiting = [room for room in await client.rooms() if room["phase"] == "waiting"]
    joins = [
        Choice(
            str(key), "join {room} ({taken} of {seats} seats taken)".format(**room), room["room"]
        )
        for key, room in enumerate(waiting, 1)
    ]
    actions = [Choice(key, label, None) for key, label in _ACTIONS.items()]
    menu = Question(client.rules.title, joins + actions)
    screen.offer(menu, "" if joins else ": no public room is waiting")
    return {choice.key: str(choice.outcome) for choice in joins}


async def _number(screen: Screen, words: str, allowed: tuple[int, ...], default: int) -> int:
    if len(allowed) == 1:
        return allowed[0]
    numbers = {str(number): number for number in allowed}
    is_long_run = len(allowed) > 10 and allowed[-1] - allowed[0] < len(allowed)
    offer = f"{allowed[0]} to {allowed[-1]}" if is_long_run else ", ".join(numbers)
    while True:
        answer = await screen.ask(f"{words} ({offer}; Enter for {default})")
        if not answer or answer in numbers:
            return numbers.get(answer, default)
        screen.complain(f'"{answer}" is not one of those.')
