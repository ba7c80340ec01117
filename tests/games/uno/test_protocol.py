import re

import pytest

from tests.games.own_door import all_hear, connect, position

CARD = re.compile(r"[RBGYW]-[0-9SRTCF]")


@pytest.fixture
async def night(serve):
    return await serve(options={"uno": {"seed": 7}})


def fits(card, top):
    return card[0] in ("W", top[0]) or card[2] == top[2]


async def start(night, seats, transport="websocket"):
    players = [await connect(night, "uno", transport) for _ in range(seats)]
    await players[0].send("CG", str(seats))
    await players[0].hears("OK")
    for taken, player in enumerate(players[1:], 1):
        await player.send("RR")
        [listed] = await player.one("RL")
        room = listed.split("-")[0]
        assert re.fullmatch(rf"[1-9]\d{{7}}-{taken}-{seats}", listed)
        await player.send("JG", room)
        await player.hears("OK")
    for seat, player in enumerate(players, 1):
        await player.hears(("GS", f"{room}-{seat}"))
    return room, players


async def read_round(players):
    """One PC and one RI for every seat, which must agree with each other."""
    hands, rounds = [], set()
    for player in players:
        [hand] = await player.one("PC")
        hands.append(CARD.findall(hand))
        assert "-".join(hands[-1]) == hand
        rounds.add(await player.one("RI"))
    [[information]] = rounds
    colour, value, turn, *counts = information.split("-")
    assert counts == [str(len(hand)) for hand in hands]
    assert colour in "RBGY"
    return hands, f"{colour}-{value}", int(turn)


@pytest.mark.parametrize("seats", [2, 4])
async def test_a_match_from_cg_to_go(night, transport, seats):
    room, players = await start(night, seats, transport)
    hands, top, turn = await read_round(players)
    assert top[2].isdigit()
    assert min(map(len, hands)) == 7

    while True:
        hand = hands[turn - 1]
        card = next(card for card in hand if fits(card, top)).replace("W", "G")
        await players[turn - 1].send("SC", f"{room}-{turn}-{card}-{len(hand) == 2:d}")
        await players[turn - 1].hears("OK")
        if len(hand) == 1:
            break
        hands, top, turn = await read_round(players)
        assert top == card

    await all_hear(players, ("GO", str(turn)))
    await players[0].is_refused("illegal_move", "SC", f"{room}-1-R-5-0", saying="over", also=["IN"])


async def test_no_rooms_a_number_for_its_digits_and_signs_of_life(night):
    host, guest = await connect(night, "uno"), await connect(night, "uno")
    await host.send("RR")
    await host.hears(("RL", ""))
    await host.send("CG", 3)
    await host.hears("OK")
    await guest.send("JG", int(host.room))
    await guest.hears("OK")

    await night.advance(20)
    await all_hear([host, guest], "IA")
    await host.send("IA")
    await host.send("RR")
    await host.hears(("RL", f"{host.room}-2-3"))


async def test_drawing_by_choice_is_answered_like_a_play(night):
    _, players = await start(night, 2)
    hands, top, turn = await read_round(players)
    await players[turn - 1].send("DC")
    await players[turn - 1].hears("OK")
    after, top_after, _ = await read_round(players)
    assert top_after == top
    assert len(after[turn - 1]) == len(hands[turn - 1]) + 1


async def test_bad_input_before_the_match(night):
    player = await connect(night, "uno")
    for error, *event in [
        ("bad_request", "CG", "5"),
        ("bad_request", "CG", ["2"]),
        ("bad_request", "CG"),
        ("no_such_room", "JG", "10000000"),
        ("not_seated", "SC", "10000000-1-R-5-0"),
    ]:
        await player.is_refused(error, *event, also=["IN"])
    await player.is_refused("unknown_event", "XX", saying="XX")
    assert (await night.get("/api/rooms"))[1]["rooms"] == []

    await player.send("CG", "2")
    await player.hears("OK")
    await player.is_refused("already_seated", "CG", "2", also=["IN"])
    await player.is_refused("illegal_move", "SC", f"{player.room}-1-R-5-0", also=["IN"])


async def test_bad_moves_change_nothing(night):
    room, players = await start(night, 2)
    hands, top, turn = await read_round(players)
    mover, waiter, hand = players[turn - 1], players[2 - turn], hands[turn - 1]
    good = next(card for card in hand if fits(card, top)).replace("W", "G")
    misfit = next(card for card in hand if not fits(card, top))
    not_held = next(card for n in range(10) if (card := f"{top[0]}-{n}") not in hand)
    before = await position(night, "uno", room)

    for error, saying, *args in [
        ("bad_request", "content", {"card": good}),
        ("bad_request", "number of arguments"),
        ("bad_request", "number of arguments", f"{room}-{turn}-{good}-0", "more"),
        ("bad_request", "room-seat-colour-value-uno", f"{room}-{turn}-{good}"),
        ("bad_request", "10000000", f"10000000-{turn}-{good}-0"),
        ("bad_request", f"You are player {turn}", f"{room}-{3 - turn}-{good}-0"),
        ("illegal_move", f"do not hold {not_held}", f"{room}-{turn}-{not_held}-0"),
        ("illegal_move", f"does not go on {top}", f"{room}-{turn}-{misfit}-0"),
        ("illegal_move", "with its colour", f"{room}-{turn}-W-C-0"),
    ]:
        await mover.is_refused(error, "SC", *args, saying=saying, also=["IN"])
    await waiter.is_refused("not_your_turn", "SC", f"{room}-{3 - turn}-{good}-0", also=["IN"])
    await waiter.is_refused("not_your_turn", "DC", also=["IN"])
    await (await connect(night, "uno")).is_refused("room_full", "JG", room, also=["IN"])

    assert await position(night, "uno", room) == before
    await mover.send("SC", f"{room}-{turn}-{good}-0")
    await mover.hears("OK")
    assert (await read_round(players))[1] == good
