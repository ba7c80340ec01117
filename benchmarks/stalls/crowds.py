"""The games in which everybody acts at once, each at its largest table and with all spectators."""

import asyncio
from collections.abc import Sequence

from benchmarks.harness import Json
from benchmarks.stalls.client import (
    Client,
    close,
    crowd,
    follow,
    join,
    long_name,
    small_png,
    table,
)
from benchmarks.stalls.content import as_text, questions
from benchmarks.stalls.timing import Bench
from gamenight.rooms.state.party import MATCHES_KEPT
from gamenight.rooms.tell.crowd import CROWD_SECONDS
from gamenight.settings import Limits

PEOPLE, SPECTATORS = Limits().people, Limits().spectators
UNHURRIED = {"start": "host", "seconds": 3600, "host_paced": True, "hurry": False}


async def all_move(bench: Bench, players: Sequence[Client], case: str) -> None:
    """At once, as the app does: with an aim, and without waiting for its ack."""

    async def move(number: int, player: Client) -> None:
        view = await player.view(lambda view: view["legal"])
        event, *arguments = view["legal"][0]
        blanks = {"write": [f"{number}".ljust(80, "🎲")], "draw": [small_png()]}.get(event, [])
        aim = player.call("room:aim", {"number": view["table"]["phase"]["number"]})
        await asyncio.gather(aim, player.call(event, *arguments, *blanks))

    event = (await players[0].view(lambda view: view["legal"]))["legal"][0][0]
    async with bench.timing(f"{players[0].game} {event}", f"all at once, {case}"):
        await asyncio.gather(*map(move, range(len(players)), players))


async def all_send(bench: Bench, people: Sequence[Client], event: str, case: str) -> None:
    async with bench.timing(event, f"all at once, {case}"):
        await asyncio.gather(*(each.call(event) for each in people))
        await asyncio.sleep(CROWD_SECONDS)


async def finished_match(bench: Bench, player: Client, case: str, has_scores: bool) -> None:
    path = f"/api/matches/{(await player.view())['match']}"
    await bench.fetch("GET /api/matches/{match}", f"{path}?seat=1", case)
    if has_scores:
        await bench.fetch("GET /api/matches/{match}/scores.csv", f"{path}/scores.csv", case)


async def quiz(bench: Bench) -> None:
    case, options = f"a quiz for {PEOPLE}", {"questions": as_text(questions(3, 300, 120))}
    room, players = await table(bench.http, "quiz", PEOPLE, options=UNHURRIED | options)
    host, spectators = players[0], await crowd(bench.http, "quiz", room, SPECTATORS)
    await bench.emit(host, "room:start", case=case)
    await bench.emit(host, "room:aim", {"number": 1}, case=case)
    await bench.emit(host, "room:pause", {"paused": True}, case=case)
    await bench.emit(host, "room:pause", {"paused": False}, case=case)
    await bench.emit(players[-1], "room:rename", {"to": long_name(PEOPLE)[1:-1]}, case=case)
    await all_move(bench, players, case)
    await bench.emit(host, "room:next", case=case)

    await close([players.pop(1)])
    await host.view(lambda view: not view["people"][1]["online"])
    players.append(await Client.connect(bench.http, "quiz", changes=True))
    await bench.emit(players[-1], "room:claim", {"room": room, "name": long_name(1)}, case=case)
    await bench.emit(host, "room:approve", {"name": long_name(1)}, case=case)
    await players[-1].view()
    players[-1].ticket = players[-1].latest("room:seat")

    async with bench.timing("hanging up", f"all at once, {case}"):
        await asyncio.gather(*(each.socket.close() for each in players))
    async with bench.timing("GET /socket.io/", f"{PEOPLE} connections at once"):
        back = await asyncio.gather(*(each.again(bench.http, "quiz") for each in players))
    async with bench.timing("room:resume", f"all at once, {case}"):
        await asyncio.gather(*(each.resume() for each in back))
        await asyncio.sleep(CROWD_SECONDS)
    host = back[0]
    await all_move(bench, back, case)
    await bench.emit(host, "room:end", case=case)
    await finished_match(bench, host, case, has_scores=True)
    await all_send(bench, back, "room:rematch", case)
    await bench.clear(room, [*back, *spectators])


async def long_evening(bench: Bench) -> None:
    """As many past matches as a room keeps, each with the names of a full table."""
    case = f"after {MATCHES_KEPT} quizzes for {PEOPLE}"
    room, people = await table(bench.http, "quiz", PEOPLE, options=UNHURRIED)
    async with bench.timing("room:start, room:end", case):
        for _ in range(MATCHES_KEPT):
            await people[0].call("room:start")
            await people[0].call("room:end")
    for game in ("uno", "quiz"):
        await bench.emit(people[0], "room:switch", {"game": game}, case=case)
        async with bench.timing("room:resume", f"all at once, {case}"):
            people = await follow(bench.http, game, people)
            await asyncio.sleep(CROWD_SECONDS)
    await bench.clear(room, people)


async def quips(bench: Bench) -> None:
    case = "Quips for 32"
    room, players = await table(bench.http, "quips", 32, options=UNHURRIED | {"rounds": 1})
    host, spectators = players[0], await crowd(bench.http, "quips", room, SPECTATORS)
    await bench.emit(host, "room:start", case=case)
    await all_move(bench, players, case)
    await bench.emit(host, "room:hide", (await host.view())["state"]["answers"][0], case=case)
    while (view := await host.view(lambda view: view["legal"] or _is_idle(view)))["result"] is None:
        if view["legal"]:
            await all_move(bench, players, case)
        else:
            await bench.emit(host, "room:next", case=case)
    await finished_match(bench, host, case, has_scores=True)
    await bench.clear(room, [*players, *spectators])


def _is_idle(view: Json) -> bool:
    return not view["table"]["awaited"]


async def telephone(bench: Bench) -> None:
    """With the most rounds, so the last view has about a thousand sentences and drawings."""
    case = "Telephone for 32, 32 rounds"
    room, players = await table(bench.http, "telephone", 32, options=UNHURRIED | {"rounds": 32})
    host, spectators = players[0], await crowd(bench.http, "telephone", room, SPECTATORS)
    await bench.emit(host, "room:start", case=case)
    while (await host.view(lambda view: view["legal"] or _is_idle(view)))["legal"]:
        await all_move(bench, players, case)
    for _ in range(32):
        await bench.emit(host, "room:next", case=case)
    await bench.emit(host, "room:end", case=case)
    sentence, drawing, *_ = (await host.view())["state"]["chains"][0]
    await bench.emit(host, "room:hide", sentence["text"], case=case)
    await bench.emit(host, "room:hide", {"picture": drawing["picture"]["url"]}, case=case)
    await finished_match(bench, host, case, has_scores=False)
    await all_send(bench, players[1:], "room:rematch", case)
    await bench.clear(room, [*players, *spectators])


async def largest_teams(bench: Bench) -> None:
    """A game of the kit with everybody seated, through its teams, a phase and a pause."""
    options = {"start": "host"}
    room, players = await table(bench.http, "poll", PEOPLE - 1, seats=PEOPLE, options=options)
    spectators = await crowd(bench.http, "poll", room, SPECTATORS)
    host, last, case = players[0], players[-1], f"two teams of {PEOPLE // 2}"
    await bench.emit(host, "room:team", {"team": "B"}, case=case)
    await bench.emit(host, "room:shuffle", case=case)
    await bench.emit(host, "room:start", case=case)
    async with bench.timing("room:join", f"late, {case}"):
        late = await join(bench.http, "poll", room, PEOPLE - 1)
    await all_move(bench, players, case)
    await bench.emit(last, "room:leave", case=case)
    await bench.emit(host, "room:next", case=case)
    await bench.emit(host, "room:switch", {"game": "poll"}, case=case)
    await bench.clear(room, [*players, late, *spectators])
