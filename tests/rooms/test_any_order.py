"""Seeded crowds that join, move, leave and drop out in any order, several at once."""

import asyncio
import random

import pytest

from tests.rooms.helpers import FEWEST, GAMES, errors, sync

CROWD = 6


def any_event(chance, game, player, tokens, rooms):
    room, name = chance.choice(rooms), chance.choice("abcdefghij")
    own_door = {
        "uno": [("JG", room), ("CG", "2")],
        "mankomania": [("JOIN_ROOM", room), ("JOIN_ROOM", ""), ("READY_FOR_GAME", room)],
        "sketch": [("SUBMITNAME", name, room), ("SUBMITTEAM", chance.choice("AB")), ("NO",)],
        "tictactoe": [("BOARD", ["x"] + [""] * 8), ("RESTART",)],
    }[game]
    return chance.choice(
        [
            *own_door,
            *[("room:join", {"room": room, "name": name})] * 3,
            *(player.view["legal"][:1] * 6 if player.view else []),
            *[("room:rematch",)] * 2,
            ("room:join", {"name": name}),
            ("room:watch", {"room": room}),
            ("room:resume", {"token": chance.choice(tokens)}),
            ("room:leave",),
            ("room:start",),
            ("room:add_bot",),
            ("room:kick", {"seat": chance.randint(1, 4)}),
            ("room:switch", {"game": game}),
        ]
    )


def check(room):
    """Check that connections agree with the state; return what must survive a restart."""
    state = room.state
    assert state.party.host in (state.party.people or [None])
    for seat, client in room.presence.seated.items():
        assert (client.room, client.seat, client.key) == (room.code, seat, state.seats[seat].key)
    return room.seq, state.party, state.seats, state.votes, state.phase


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
async def test_no_order_of_events_breaks_a_room(night, game, seed):
    chance, tokens = random.Random(seed), ["none"]
    crowd = [await night.connect(game) for _ in range(CROWD)]
    for _ in range(80):
        if not night.server.hub.rooms:
            await night.create(game, seats=FEWEST[game])
        rooms = list(night.server.hub.rooms)[-2:]
        acks = await asyncio.gather(
            *(each.call(*any_event(chance, game, each, tokens, rooms)) for each in crowd)
        )
        tokens = [*tokens, *(ack["token"] for ack in acks if "token" in ack)][-CROWD:]
        assert "unavailable" not in [code for each in crowd for code in errors(each)]
        if chance.random() < 0.2:
            await night.drop(crowd.pop(chance.randrange(CROWD)))
            crowd.append(await night.connect(game))
        await night.advance(chance.choice([0, 1, 1, 35]))
        await sync(*crowd)
        live = {code: check(room) for code, room in night.server.hub.rooms.items()}

    await night.restart()
    assert {code: check(room) for code, room in night.server.hub.rooms.items()} == live
    await night.advance(30 * 60)
    assert (night.server.hub.rooms, night.clock.pending()) == ({}, 0)
