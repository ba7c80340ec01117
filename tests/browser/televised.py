"""An evening of one game, played over sockets, that stops at each scene of the big screen."""

from random import Random

from gamenight.kit import doodles
from tests.browser.fullest.sketch_waiting import play_word
from tests.browser.parties import LINE
from tests.rooms.helpers import PARTY_GAMES, arrive, hand_on, move, sync

NAMES = ["Ann", "Bartholomew", "Cy", "Dorothea", "Émile", "Fay"]
# Seats, and options that make a match short.
GAMES = {
    "uno": (5, {"seed": 274}),
    "mankomania": (2, {"seed": 801}),
    "tictactoe": (2, {"wins": 1}),
    "sketch": (4, {}),
    "telephone": (4, {}),
    "quips": (4, {"rounds": 1}),
    "quiz": (5, {"rounds": 2}),
    "connect4": (2, {}),
}


def picture(number):
    things = doodles.THINGS["travel"]
    return doodles.draw(things[number % len(things)], Random(number))


async def turns(night, players):
    yield "start"
    for count in (3, 8):
        for _ in range(count):
            if players[0].view["phase"] == "playing":
                await move(players)
        if players[0].view["phase"] == "playing":
            yield f"after-{count}"
    yield None
    while players[0].view["phase"] == "playing":
        await move(players)


async def relays(night, players):
    yield "countdown"
    await night.advance(3)
    yield "drawing"
    await play_word(players, "A")
    await play_word(players, "B", "a submarine")
    holder = players[(await sync(*players))["state"]["teams"]["A"]["holder"] - 1]
    await hand_on(holder, picture(1))
    yield "guessing"
    yield None
    while (await sync(*players))["phase"] == "playing":
        await night.advance(60)


async def phases(night, players):
    seen = set()
    while (view := await sync(*players))["phase"] == "playing":
        name = view["table"]["phase"]["name"]
        # A strip grows step by step.
        steps = sum(len(row) for area in view["table"]["areas"] for row in area["rows"])
        if (scene := (name, steps > 2)) not in seen:
            yield name
        seen.add(scene)
        for number, player in enumerate(players[1:]):
            if legal := player.view["legal"]:
                event, *arguments = legal[number % len(legal)]
                blanks = {"write": [LINE[: 20 + 15 * number]], "draw": [picture(number)]}
                await player.ok(event, *arguments, *blanks.get(event, ()))
        await night.advance((await sync(*players))["seconds_left"])


async def scenes(night, game):
    """Yields `(name, view)`. With no name, many moves follow that nobody needs to watch."""
    seats, options = GAMES[game]
    room = await night.create(game, seats=seats, options={"seed": 1, "start": "host", **options})
    people = [await arrive(night, game, room, name) for name in NAMES[: seats + 1]]
    yield "waiting", await sync(*people)
    await people[0].ok("room:start")
    await sync(*people)
    play = phases if game in PARTY_GAMES else relays if game == "sketch" else turns
    async for name in play(night, people[:seats]):
        yield name, await sync(*people)
    await people[0].ok("room:rematch")
    yield "over", await sync(*people)
