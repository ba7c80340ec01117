"""A connection that stays open and stops answering."""

import pytest

from tests.reliability.caller import enter
from tests.rooms.helpers import sync


async def wait(nights, seconds, answering):
    """Both clocks go on, a second at a time, while these clients answer their pings."""
    for _ in range(seconds):
        for night in nights:
            until = night.silence_clock.now() + 1
            while night.silence_clock.fire_next(until):
                pass
            await night.advance(1)
        for _ in range(2):  # the first answer follows the ping, and the second question the pong
            await sync(*answering)


def online(player):
    return [seat["online"] for seat in player.view["seats"]]


@pytest.fixture(params=["one server", "redis"])
async def nights(request, serve):
    """The room's server first, and that of the silent client last."""
    if request.param != "redis":
        return [await serve()]
    url = request.getfixturevalue("redis").url
    return [await serve(redis=url), await serve(redis=url)]


async def test_the_others_see_it_within_ten_seconds_and_see_it_return(nights, transport):
    room = await nights[0].create("uno", seats=2)
    ann = await nights[0].join("uno", room, "Ann", transport)
    # It speaks only the published protocol, and reads only when it is made to.
    quiet = await enter(nights[-1], "uno", "JG", room)
    await wait(nights, 5, [ann])
    assert online(ann) == [True, True]
    await wait(nights, 5, [ann])
    await ann.sees(lambda _: online(ann) == [True, False])
    assert [each["online"] for each in ann.view["people"]] == [True, False]
    await quiet.sync()
    await ann.sees(lambda _: online(ann) == [True, True])
    await wait(nights, 30, [ann])
    assert ann.view["seats"][0]["online"]


async def test_the_relay_moves_on_within_twenty_seconds(night):
    room = await night.create("sketch", options={"countdown": 0})
    holder = await enter(night, "sketch", "room:join", {"room": room, "name": "Quiet"})
    others = [await night.join("sketch", room, name) for name in "abcde"]
    await holder.sync()
    assert holder.view["state"]["word"]
    await wait([night], 20, others)
    teams = others[0].view["state"]["teams"]
    assert teams["A"]["holder"] == teams["A"]["order"][1]
    await holder.sync()
    await others[0].sees(lambda view: view["state"]["out"] == [])


async def test_a_table_where_nobody_would_notice_gets_no_more_pings(night):
    room = await night.create("uno", seats=2)
    for _ in range(2):
        await enter(night, "uno", "JG", room)
    assert night.silence_clock.pending() == 0
