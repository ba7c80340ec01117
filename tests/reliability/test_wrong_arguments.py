"""Generated wrong arguments are refused and change nothing.

`WRONG_ARGUMENTS` is the number of events to send; a tenth as many HTTP requests follow. The events
and routes are those that the running server has, so a new one is covered by itself.
"""

import json
import os
import random
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice, product

import msgspec
import pytest
from aiohttp import web
from yarl import URL

from gamenight.settings import Limits
from tests.reliability import wrong_arguments as make
from tests.reliability.caller import (
    PICTURE,
    PollingCaller,
    any_move,
    connect,
    enter,
    filled_in,
    play_out,
    sync,
    table,
)
from tests.reliability.wrong_requests import (
    ADMIN_TOKEN,
    PASSWORD,
    POSITIONS,
    WrongRequests,
    right_plan,
)
from tests.rooms.helpers import FEWEST, GAMES, X_IN_CORNER

COUNT = int(os.environ.get("WRONG_ARGUMENTS", 2500))
BATCH = 250
# ERROR, and the games' own ways to say no or to ask again.
REFUSALS = {"ERROR", "IN", "SUBMITNAME", "SUBMITTEAM", "ACANVAS", "BCANVAS"}


@pytest.fixture
async def guarded(serve, monkeypatch):
    """A server with every route, which never runs out of tries. `app` is its aiohttp app."""
    apps, runner = [], web.AppRunner
    monkeypatch.setattr(
        web, "AppRunner", lambda app, **rest: apps.append(app) or runner(app, **rest)
    )
    limits = Limits(wrong_secrets_per_minute=10**9)
    night = await serve(password=PASSWORD, admin_token=ADMIN_TOKEN, limits=limits)
    (night.app,) = apps
    return night


def options(game, seed, seconds=3600):
    own = {"sketch": {"countdown": 0, "seconds": seconds}, "tictactoe": {"wins": 1}}
    return {"seed": seed, **own.get(game, {})}


async def situations(night, game, chance):
    """Connections in every position, by name. A room stands still at each kind of move."""
    done = await table(night, game, options=options(game, 0, seconds=5))
    await play_out(night, done, chance)
    (host,) = await table(night, game, 1, seats=FEWEST[game])
    found = {"after the match": done[0], "waiting": host, "unseated": await connect(night, game)}
    if game == "sketch":
        found["named"] = await enter(night, game, "SUBMITNAME", "Held", host.view["room"])
    for seed in range(12):
        callers = await table(night, game, options=options(game, seed))
        for _ in range(40):
            due = {f"due to {move[0]}": each for each in callers for move in each.view["legal"]}
            if news := {name: each for name, each in due.items() if name not in found}:
                found |= news
                if idle := [each for each in callers if not each.view["legal"]]:
                    found["off turn"] = idle[0]
                break
            await any_move(night, callers, chance)
    found["watching"] = await enter(
        night, game, "room:watch", {"room": found["off turn"].view["room"]}
    )
    return found | await party_situations(night, game, chance) | await rarer_situations(night, game)


async def party_situations(night, game, chance):
    async def party(people):
        room = await night.create(game, seats=2, options=options(game, 0, 5) | {"start": "host"})
        joins = [{"room": room, "name": f"P{n + 1}", "bench": True} for n in range(people)]
        return [await enter(night, game, "room:join", join) for join in joins]

    done = await party(4)
    await done[0].ok("room:kick", {"name": "P4"})
    await done[0].ok("room:start")
    await sync(done)
    await play_out(night, done[:2], chance)
    waiting = await party(3)
    return {
        "a party's host, after a match": done[0],
        "removed from a party": done[3],
        "a party's host, waiting": waiting[0],
        "on the bench": waiting[2],
    }


async def rarer_situations(night, game):
    resident = await enter(night, game, "resident:register", {"name": "Rex", "secret": "s" * 16})
    room = await night.create(game, seats=2, position=POSITIONS[game], options=options(game, 0))
    polling = await enter(
        night, game, "room:join", {"room": room, "name": "P1"}, kind=PollingCaller
    )
    await enter(night, game, "room:join", {"room": room, "name": "P2"})
    return {"a resident bot": resident, "polling, at a set position": polling}


def events_of(night, game):
    return night.server.hub.catalogs[game].kinds.values()


async def everything(night):
    hub = night.server.hub
    await night.settle()
    places = {
        id: (client.room, client.seat, client.wants_views, client.resident)
        for id, client in hub.clients.items()
    }
    rooms = {
        code: (
            room.seq,
            room.state.match and room.state.match.facts,
            room.listing,
            dict(room.presence.holds),
            set(room.presence.away),
            list(room.state.chat),
        )
        for code, room in hub.rooms.items()
    }
    return await night.server.journal.live_rooms(), places, rooms


def wrong_event(night, chance, caller, kind, host):
    """`host` lends a room and a token to a connection that has none."""
    shape, view = make.shape_of(kind), caller.view or host.view
    room, token = view["room"], caller.token or host.token
    known = {"room": room, "token": token, "bot": "random", "players": 2}
    known |= {"team": "A" if view["game"] == "sketch" else None, "cells": X_IN_CORNER}
    newcomer = shape.tag in ("room:join", "resident:register", "SUBMITNAME")
    known |= {"byteCount": len(PICTURE), "seat": 2, "seats": 2, "name": "New" if newcomer else "P2"}
    known["game"] = (next_game := chance.choice(list(night.server.hub.directory.games.values()))).id
    right = right_arguments(chance, kind, shape, known)
    if listed := [filled_in(move)[1:] for move in view["legal"] if move[0] == shape.tag]:
        right[: len(listed[0])] = listed[0]
    wrong = make.wrong_values(shape.tag, room, token, view["you"] or 1)
    if shape.tag == "room:switch":
        wrong["options"] = [make.wrong_options(chance, next_game) or {"seed": []}]
    return [shape.tag, *make.wrong_arguments(chance, shape, right, wrong)]


def right_arguments(chance, kind, shape, known):
    """The server would take their shape, so the one fault put into them is what it has to find."""
    for _ in range(50):
        right = [make.example(chance, field.type, known, field.name) for field in shape.fields]
        with suppress(msgspec.ValidationError):
            msgspec.convert([shape.tag, *right], kind, builtin_types=(bytes,))
            return right
    raise AssertionError(f"Found no right arguments for {shape.tag}.")


def check_refusal(body, *what):
    assert body["ok"] is False, what
    assert body["error"] != "unavailable", what
    assert 0 < len(body["message"]) < 500, what


@pytest.mark.slow
@pytest.mark.timeout(180 + COUNT // 100)
@pytest.mark.parametrize("game", GAMES)
async def test_wrong_events_are_refused_and_change_nothing(night, game):
    chance, codes = random.Random(game), Counter()
    callers = await situations(night, game, chance)
    pairs = list(product(callers, events_of(night, game)))
    count = max(len(pairs), COUNT // len(GAMES))
    await sync(night.players)
    before = await everything(night)
    for caller in night.players:
        caller.heard.clear()

    for number, (situation, kind) in enumerate(islice(cycle(pairs), count), 1):
        caller = callers[situation]
        event = wrong_event(night, chance, caller, kind, callers["waiting"])
        ack = await caller.call(*event)
        check_refusal(ack, situation, event)
        assert {"ERROR"} <= set(caller.heard) <= REFUSALS, (situation, event)
        caller.heard.clear()
        codes[ack["error"]] += 1
        if number % BATCH == 0 or number == count:
            await sync(night.players)
            assert not any(each.heard for each in night.players)
            assert await everything(night) == before

    print(game, count, list(callers), dict(codes))
    assert len(codes) >= 5, "Too few events got past the check of their shape."
    on_turn = next(each for each in callers.values() if each.view and each.view["legal"])
    await on_turn.ok(*filled_in(on_turn.view["legal"][0]))


@pytest.mark.parametrize("event", [("room:join", {"name": "a", "room": 0}), ("SUBMITNAME", "a", 0)])
async def test_room_zero_is_a_wrong_code_and_not_any_room(night, event):
    assert (await (await connect(night, "sketch")).call(*event))["error"] == "no_such_room"


@pytest.mark.parametrize("namespace", [*GAMES, "/lobby"])
async def test_events_with_wrong_names_are_refused(night, namespace):
    chance, caller = random.Random(namespace), await connect(night, namespace)
    before = await everything(night)
    for _ in range(COUNT // 100):
        event = [make.junk(chance) for _ in range(chance.randint(0, 3))]
        check_refusal(await caller.call(*event), event)
    assert await everything(night) == before


async def test_wrong_events_are_refused_through_another_node(redis, serve):
    owner, edge = await serve(redis=redis.url), await serve(redis=redis.url)
    chance, seats = random.Random(0), []
    for game in GAMES:
        (host,) = await table(owner, game, 1, seats=FEWEST[game])
        players = await table(owner, game, options=options(game, 0))
        for seat in (host, next(each for each in players if each.view["legal"])):
            caller = await enter(edge, game, "room:resume", {"token": seat.token})
            seats += [(caller, kind, host) for kind in events_of(owner, game)]
    chance.shuffle(seats)
    before = await everything(owner)
    for caller, kind, host in islice(cycle(seats), COUNT // 20):
        event = wrong_event(owner, chance, caller, kind, host)
        check_refusal(await caller.call(*event), event)
    assert await everything(owner) == before


async def test_a_wrong_password_of_any_shape_opens_no_room(guarded):
    chance = random.Random(0)
    for game in islice(cycle(GAMES), COUNT // 100):
        auth = {chance.choice(["password"] * 4 + ["token"]): make.junk(chance)}
        # A connection's payload is JSON, so it has no bytes, NaN or lone surrogates.
        text = json.dumps(auth, default=repr, ensure_ascii=False).encode(errors="replace")
        caller = await connect(guarded, game, auth=json.loads(text, parse_constant=str))
        assert (await caller.call("room:join", {"name": "Ann"}))["error"] == "forbidden", auth
        await guarded.players.pop().drop()
    assert not guarded.server.hub.rooms
    caller = await connect(guarded, "uno", auth={"password": PASSWORD})
    await caller.ok("room:join", {"name": "Ann"})


async def test_wrong_requests_are_refused_and_change_nothing(guarded):
    chance, games = random.Random(0), [guarded.server.hub.directory.games[id] for id in POSITIONS]
    callers = await table(guarded, "tictactoe", options=options("tictactoe", 0), password=PASSWORD)
    await play_out(guarded, callers, chance)
    make_request = WrongRequests(chance, games, callers[0].view["room"], callers[0].view["match"])
    routes = [route for route in guarded.app.router.routes() if route.method != "HEAD"]
    posts = [route for route in routes if route.method == "POST"]
    opening = [route for route in posts if route.resource.canonical == "/api/rooms"]
    before = await everything(guarded)

    for route in islice(cycle(routes + opening * len(routes)), COUNT // 10):
        method, path, headers, body, secret_is_wrong = request = make_request.to(route)
        url = URL(path, encoded=True)
        async with guarded.http.request(method, url, headers=headers, data=body) as response:
            assert 400 <= response.status < 500, request
            # Or the secret would hide what is done with the fault behind it.
            assert secret_is_wrong or response.status != 403, request
            if not path.startswith("/socket.io"):
                check_refusal(await response.json(), request)
    assert await everything(guarded) == before
    for game in games:
        assert (await guarded.post("/api/rooms", right_plan(game)))[0] == 201
