"""Each event and route, at its limit."""

import asyncio
import io
import re
import time
from collections.abc import Sequence
from random import Random
from typing import Any

from PIL import Image

from benchmarks.harness import Json
from benchmarks.stalls.client import (
    LONGEST_ANSWER,
    LONGEST_LINE,
    Client,
    close,
    crowd,
    follow,
    join,
    long_name,
    new_room,
    play,
    relay,
    small_png,
    table,
    uno_without_seat_3,
)
from benchmarks.stalls.content import WORDS, own_content, own_words
from benchmarks.stalls.crowds import (
    PEOPLE,
    SPECTATORS,
    largest_teams,
    long_evening,
    quips,
    quiz,
    telephone,
)
from benchmarks.stalls.probe import SECRET
from benchmarks.stalls.timing import ADMIN, Bench, row_of

ROOMS, RELAYS, MOVES, BOT_ROOMS = 9_900, 867, 3_000, 50
RESIDENT = {"name": "Resident", "secret": SECRET}


def largest_png() -> bytes:
    picture = Image.new("RGBA", (2048, 2048), "white")
    picture.paste(Image.frombytes("RGBA", (2048, 58), Random(1).randbytes(2048 * 58 * 4)))
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


async def fill_server(bench: Bench) -> None:
    """With rooms that all have one resident bot, and of which UNO's own door can use only the last
    200: the most to search through."""
    resident = await Client.connect(bench.http, "uno")
    await resident.call("resident:register", RESIDENT)
    numbers = iter(range(ROOMS))

    async def keep_opening() -> None:
        for number in numbers:
            seats = 10 if number < ROOMS - 200 else 4
            await new_room(bench.http, "uno", seats=seats, bots=[RESIDENT["name"]])

    async with bench.timing("POST /api/rooms", f"{ROOMS:,} times"):
        await asyncio.gather(*(keep_opening() for _ in range(4)))
    await bench.emit(resident, "resident:leave", case="seated in all rooms")
    await bench.emit(resident, "resident:register", RESIDENT, case="seated in all rooms")
    options = {"bot_delay": 0}
    room, (ann,) = await table(bench.http, "uno", 1, seats=2, bots=["Resident"], options=options)
    while not (await resident.call("room:ping") and (asked := resident.latest("resident:ask"))):
        if legal := (await ann.view())["legal"]:
            await ann.call(*legal[0])
    await bench.emit(resident, "resident:answer", {"id": asked["id"], "move": 0})
    await bench.clear(room, [ann, resident])


async def routes(bench: Bench) -> None:
    for path in ("/api/games", "/asyncapi.json", "/healthz", "/metrics"):
        await bench.fetch(f"GET {path}")
    for path in ("mankomania/board", "sketch/bot-categories"):
        await bench.fetch(f"GET /api/games/{path}")
    for asset in re.findall(r"assets/[\w.-]+", (await bench.fetch("GET /")).decode()):
        await bench.fetch("GET /assets/{name}", f"/{asset}")
    await bench.fetch("GET /api/rooms", params={"game": "uno", "offset": ROOMS - 200, "limit": 200})
    await bench.fetch("GET /api/admin/rooms", headers=ADMIN)

    async def post(case: str, status: int, **plan: object) -> None:
        body = {"game": "sketch", "password": SECRET, "private": True, **plan}
        await bench.fetch("POST /api/rooms", case=case, status=status, json=body)

    await post(
        "words of U+FDFA", 400, options={"words": [f"{n}" + "\ufdfa" * 57 for n in range(500)]}
    )
    await post("39,000 values", 400, options={"words": [[]] * 19_500})
    await post("a megabyte of values", 413, options={"words": [[]] * 240_000})
    await post("a megabyte of password", 403, password="x" * 990_000)
    teams = {"A": {"word": "sun", "pictures": 2}, "B": {"word": "tree", "pictures": 2}}
    await post("a position with pictures", 201, position=teams)

    polling = "/socket.io/?EIO=4&transport=polling"
    async with bench.timing("* /socket.io/"), bench.http.put(polling):
        pass
    await bench.fetch("OPTIONS /socket.io/", polling)
    polling += "&sid=" + (await bench.fetch("GET /socket.io/", polling)).decode().split('"')[3]
    packets = ["40/uno,", *['42/uno,["RR"]'] * 1000, *['42/uno,["IA"]'] * 1046, "1"]
    await bench.fetch("POST /socket.io/", polling, "2,048 packets", data="\x1e".join(packets))


async def oversized_events(bench: Bench) -> None:
    for request in await bench.server.ask("requests"):
        game, event = request.split()
        if game.islower() and (game == "uno" or row_of(request) == request):
            client = await Client.connect(bench.http, game)
            async with bench.timing("any event", "a megabyte of text, or 10,000 values"):
                await client.attempt(event, "\ufdfa" * 330_000)
                await client.attempt(event, [[]] * 4_990)
            await close([client])


async def lobby(bench: Bench) -> None:
    visitor = await Client.connect(bench.http, "lobby")
    async with bench.timing("/lobby", "entered 150 times"):
        for _ in range(150):
            await visitor.socket.send_str("41/lobby,")
            await visitor.enter()
        await visitor.attempt("anything")
    visitors = [await Client.connect(bench.http, "lobby") for _ in range(500)]
    ann, first = await Client.connect(bench.http, "uno"), visitor.latest("rooms")
    async with bench.timing("/lobby", "a change for 500 visitors"):
        await ann.call("room:join", {"name": "Ann"})
        while visitors[-1].latest("rooms") in (None, first):
            await asyncio.sleep(0.05)
    await bench.fetch("GET /api/rooms/{room}", f"/api/rooms/{ann.ticket['room']}")
    await close([ann, visitor, *visitors])


async def doors(bench: Bench) -> None:
    """The ways into a room that search, open or hold."""
    namesakes = [await Client.connect(bench.http, "uno") for _ in range(40)]
    for each in namesakes:
        await bench.emit(each, "room:join", {"name": long_name(0)}, case="quick match, name taken")
    ann, bo = [await Client.connect(bench.http, "uno") for _ in range(2)]
    async with bench.timing("uno RR", "400 at once"):
        await asyncio.gather(*(ann.call("RR") for _ in range(400)))
    await bench.emit(ann, "IA")
    await bench.emit(bo, "JG", (await bench.emit(ann, "CG", 2))["room"])

    cy, di, ed = [
        await Client.connect(bench.http, g) for g in ("mankomania", "sketch", "tictactoe")
    ]
    await bench.emit(cy, "READY_FOR_GAME", (await bench.emit(cy, "JOIN_ROOM", ""))["room"])
    await bench.emit(cy, "LEAVE_ROOM")
    await bench.emit(di, "SUBMITNAME", long_name(0))
    await bench.emit(di, "SUBMITTEAM", "A")
    await bench.emit(ed, "BOARD", ["x"] + [""] * 8)
    await close([*namesakes, ann, bo, cy, di, ed])


async def play_until_seen(bench: Bench, players: Sequence[Client], events: set[str]) -> None:
    chance = Random(1)
    while events:
        moves = [(each, move) for each in players for move in (await each.view())["legal"]]
        player, move = chance.choice([each for each in moves if each[1][0] in events] or moves)
        await bench.emit(player, *move)
        events.discard(move[0])


async def board_games(bench: Bench) -> None:
    """Each at its largest table, with a full crowd."""
    rules = dict.fromkeys(("stack", "challenge", "catch", "seven_zero"), True)
    hands = [["W-F", "R-7"], *([f"R-{n}", f"B-{n}"] for n in range(1, 10))]
    tie = {"players": [{}] * 4, "stage": "stocks", "dice": [[3, 3]] * 4}
    rolls = {"ROLE_THE_HIGHEST_DICE", "ROLE_THE_HIGHEST_DICE_AGAIN", "ROLE_THE_DICE"}
    for game, seats, options, position, events in (
        (
            "uno",
            10,
            rules | {"target": 10_000},
            {"hands": hands, "top": "R-0"},
            {"SC", "DC", "SWAP", "CHALLENGE", "CATCH"},
        ),
        ("mankomania", 4, {}, tie, {"CHOSE_STOCKS", "CHOOSE_PATH", "CHOOSE_LOT", *rolls}),
        ("tictactoe", 2, {}, None, {"BOARD"}),
    ):
        plan = {"options": {"seed": 1, "turn_seconds": 0, **options}, "position": position}
        room, players = await table(bench.http, game, seats, **plan)
        spectators = await crowd(bench.http, game, room, SPECTATORS)
        await play_until_seen(bench, players, events)
        if game == "tictactoe":
            for event in ("RESTART", "NO_RESTART", "QUIT"):
                await bench.emit(players[0], event)
        await bench.clear(room, [*players, *spectators])


async def long_replay(bench: Bench) -> None:
    players = await uno_without_seat_3(bench.http, MOVES)
    await bench.emit(players[1], "room:leave", case=f"ends a match of {MOVES:,} moves")
    path = f"/api/matches/{(await players[0].view())['match']}?seat=3"
    body = await bench.fetch("GET /api/matches/{match}", path, f"{MOVES:,} moves, a seat that left")
    bench.notes.append(f"The replay has {len(body) / 1e6:.1f} MB.")
    await close(players)


async def old_party(bench: Bench) -> tuple[str, list[Client]]:
    """As many players, past matches and lines of chat as a room keeps, waiting for Relay Sketch."""
    room, pair = await table(bench.http, "tictactoe", 2, options={"wins": 1, "start": "host"})
    for _ in range(100):
        await pair[0].call("room:start")
        await play(pair, 9)
        await pair[0].call("room:chat", LONGEST_LINE)
    options = {"seconds": 3600, "countdown": 0, "words": WORDS["Vietnamese"]}
    await pair[0].call("room:switch", {"game": "sketch", "seats": 12, "options": options})
    people = await follow(bench.http, "sketch", pair)
    return room, people + [await join(bench.http, "sketch", room, n) for n in range(2, 12)]


async def party(bench: Bench) -> None:
    """The room at all its limits at once, with the gallery in every view."""
    room, people = await old_party(bench)
    host, guest = people[:2]
    await host.call("room:start")
    players = sorted(people, key=lambda each: each.latest("room:seat")["seat"])
    for _ in range(RELAYS - 2):
        await relay(players, "A")
    people += [await join(bench.http, "sketch", room, n) for n in range(len(players), PEOPLE)]
    last, spectators = people[-1], await crowd(bench.http, "sketch", room, SPECTATORS)
    for team in "AB":
        await largest_relay(bench, players, team)
    async with bench.timing("the end of a match", f"{RELAYS} relays"):
        gallery = (await end_match(bench, room, host))["state"]["gallery"]
    await bench.fetch("GET /api/pictures/{picture}.png", gallery[-1]["pictures"][0]["url"])
    path = f"/api/matches/{(await host.view())['match']}"
    await bench.fetch("GET /api/matches/{match}", path, f"{len(gallery)} relays")
    path = path.replace("/api/", "/api/admin/")
    await bench.fetch("DELETE /api/admin/matches/{match}", path, headers=ADMIN)

    named, leaver = {"name": long_name(PEOPLE - 1)}, {"name": long_name(PEOPLE - 2)}
    steps: list[tuple[Any, ...]] = [
        (spectators[0], "room:watch", {"room": room}),
        (guest, "room:resume", {"token": guest.ticket["token"]}),
        (host, "room:chat", LONGEST_LINE),
        (host, "room:ping"),
        (guest, "room:rematch"),
        (guest, "room:decline"),
        (guest, "YES"),
        (guest, "NO"),
        (guest, "RESTART", "YES"),
        (last, "room:sit_out"),
        (host, "room:pass_over", named),
        (last, "room:back"),
        (host, "room:mute", named),
        (host, "room:host", named),
        (last, "room:host", {"name": long_name(0)}),
        (host, "room:shuffle"),
        (host, "room:lock", {"locked": True}),
        (host, "room:lock", {"locked": False}),
        (host, "room:kick", leaver),
        (host, "room:allow", leaver),
        (people[-2], "room:join", {"room": room, "bench": True, **leaver}),
        (guest, "room:leave"),
        (host, "room:add_bot"),
        (host, "room:start"),
    ]
    for step in steps:
        await bench.emit(*step, case="in the largest party")
    await end_match(bench, room, host)
    switch = {"game": "sketch", "options": {"words": WORDS["one-letter"]}}
    await bench.emit(host, "room:switch", switch, case="in the largest party")
    await bench.clear(room, [*people, *spectators])


async def end_match(bench: Bench, room: str, player: Client) -> Json:
    await bench.server.ask("end_time", room)
    return await player.view(lambda view: view["phase"] == "over")


async def largest_relay(bench: Bench, players: Sequence[Client], team: str) -> None:
    png, mover = largest_png(), players[0]
    picture = [("send",), (f"{team}CANVAS", len(png), png)]
    for event in [("PASS",), *picture, *picture, (f"{team}answer", LONGEST_ANSWER)]:
        # Only the last mover is sure to have seen the last move.
        mover = players[(await mover.view())["state"]["teams"][team]["holder"] - 1]
        await bench.emit(mover, *event)


async def busy_bots(bench: Bench) -> None:
    """Rooms in which bots never pause, and a person elsewhere who hands on pictures."""
    waits = []
    _, pair = await table(bench.http, "sketch", 2, options={"countdown": 0, "seconds": 3600})
    for game, bot, seats, options in (
        ("sketch", "smart", 6, {"countdown": 0}),
        ("uno", "expert", 2, {"turn_seconds": 0.001, "target": 10_000}),
    ):
        plan = {"seats": seats, "bots": [bot] * (seats - 1), "options": {"bot_delay": 0, **options}}
        async with bench.timing("bots", f"{BOT_ROOMS} rooms of {game}'s {bot}"):
            tables = [await table(bench.http, game, 1, **plan) for _ in range(BOT_ROOMS)]
            for _ in range(10):
                await asyncio.sleep(0.2)
                waits.append(await hand_on(pair))
            await close([person for _, (person,) in tables])
        for room, _ in tables:
            await bench.clear(room, [])
        bench.notes.append(f"Beside {game}'s bots a picture took at most {max(waits):.0f} ms.")
        waits.clear()
    await close(pair)


async def hand_on(pair: Sequence[Client]) -> float:
    """The milliseconds until a picture is acked."""
    png, holder = small_png(), (await pair[0].view())["state"]["teams"]["A"]["holder"]
    await pair[holder - 1].call("send")
    sent = time.perf_counter()
    await pair[holder - 1].call("ACANVAS", len(png), png)
    took = time.perf_counter() - sent
    await pair[2 - holder].call("Aanswer", "no idea")
    return took * 1000


async def inspector(bench: Bench) -> None:
    """Last, since it slows the connections that it has listened to."""
    async with bench.timing("GET /api/inspector"), bench.http.get("/api/inspector") as response:
        await response.content.readline()


SCENES = {
    scene.__name__: scene
    for scene in (
        *(fill_server, routes, oversized_events, lobby, doors, board_games, long_replay, party),
        *(quiz, long_evening, quips, telephone, largest_teams, own_words, own_content),
        *(busy_bots, inspector),
    )
}
