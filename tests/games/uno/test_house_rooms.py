"""Bigger tables and house rules at a real server."""

import pytest

from tests.games.own_door import connect
from tests.games.uno.positions import ALL_RULES, seated
from tests.rooms.helpers import move, playing, resume, sync
from tests.transport.tcp.clients import UNPACED, Console

BEYOND_THE_PROTOCOL = [
    ({"seats": 5}, "5 seats"),
    *(
        ({"options": {name: value}}, name)
        for name, value in ALL_RULES.items()
        if name != "draw_until_playable"
    ),
]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("jump_in", True),
        ("stack", "yes"),
        ("catch", 1),
        ("auto_draw", None),
        ("target", -1),
        ("target", 10_001),
        ("target", 2.5),
        ("target", True),
    ],
)
async def test_a_wrong_option_is_named_and_makes_no_room(night, name, value):
    status, refusal = await night.post("/api/rooms", {"game": "uno", "options": {name: value}})
    assert (status, refusal["error"]) == (400, "bad_request")
    assert name in refusal["message"]
    assert not night.server.hub.rooms


async def test_ten_seats_finish_under_all_rules_by_the_first_of_legal_and_replay(night):
    options = {"seed": 1, "bot_delay": 0, **ALL_RULES, "target": 900}
    _, [player] = await night.table(
        "uno", 1, bots=["smart", "random", "smart"] * 3, options=options
    )
    while not (view := await player.sees(lambda view: view["legal"] or view["result"]))["result"]:
        seq = (await player.ok(*view["legal"][0]))["seq"]
        await player.sees(lambda view, seq=seq: view["seq"] >= seq)
    [winner] = view["result"]["winners"]
    assert view["state"]["scores"][winner - 1] >= 900
    assert view["state"]["hand_number"] > 1
    _, replay = await night.get(f"/api/matches/{view['match']}")
    assert replay["options"].items() >= (ALL_RULES | {"target": 900}).items()
    assert replay["steps"][-1]["state"]["scores"] == view["state"]["scores"]


async def test_a_restart_keeps_a_pending_swap(night):
    _, players = await playing(night, "uno", 3, seven_zero=True, target=500)
    while not players[0].view["state"].get("swapping"):
        await move(players)
    before = [(each.token, each.view["state"], each.view["legal"]) for each in players]
    await night.restart()
    for token, state, legal in before:
        view = await (await resume(night, "uno", token)).sees(bool)
        assert (view["state"], view["legal"]) == (state, legal)


# Catching


async def missed_call(night, *others, **plan):
    """Seat 1 has one card left and has not called."""
    room, people = await seated(night, "R-1 B-2", *others, catch=True, **plan)
    await people[0].ok("SC", f"{room}-1-R-1-0")
    await sync(*people)
    return room, people


async def catchers(player):
    events = (await sync(player))["state"]["events"]
    return [event["seat"] for event in events if event["type"] == "caught"]


async def test_a_catch_leaves_the_turn_and_its_clock_alone(night):
    _, (ann, _, cat) = await missed_call(night, "R-3 R-4 R-6", "R-8 R-9")
    assert cat.view["legal"] == [["CATCH"]]
    await night.advance(15)
    await cat.ok("CATCH")
    view = await sync(ann)
    assert (view["state"]["counts"], view["state"]["turn"]) == ([3, 3, 2], 2)
    assert view["seconds_left"] == 45


async def test_a_catch_that_comes_after_the_next_move_is_refused(night):
    room, (_, bob, cat) = await missed_call(night, "R-3 R-4 R-6", "R-8 R-9")
    await bob.ok("SC", f"{room}-2-R-3-0")
    ack = await cat.call("CATCH")
    assert (ack["error"], "too late" in ack["message"]) == ("illegal_move", True)


@pytest.mark.parametrize("gone", [False, True])
async def test_no_catch_is_made_for_people_who_are_idle_or_away(night, gone):
    _, (ann, *others) = await missed_call(night, "R-3 R-4 R-6", "R-8 R-9")
    for each in others if gone else ():
        await night.drop(each)
    await night.advance(60)
    assert await catchers(ann) == []
    assert ann.view["made_for"][0]["seat"] == 2


@pytest.mark.parametrize("bot", ["smart", "random"])
async def test_a_bot_catches_after_its_delay_before_another_bots_move(night, bot):
    _, [ann] = await missed_call(night, "R-3 R-4", "R-8 R-9", bots=["random", bot], bot_delay=1)
    await night.advance(0.9)
    assert await catchers(ann) == []
    await night.advance(0.1)
    assert await catchers(ann) == [3]


async def test_the_smart_bot_catches_on_its_own_turn_and_then_plays(night):
    _, [ann] = await missed_call(night, "R-3 R-4 R-6", bots=["smart"], bot_delay=1)
    await night.advance(1)
    assert (await catchers(ann), ann.view["state"]["counts"]) == ([2], [3, 3])
    await night.advance(2.5)  # The card, the catch and the draw are shown first.
    assert (await sync(ann))["state"]["counts"][1] == 2


async def test_bots_take_three_times_as_long_while_a_person_could_catch(night):
    _, (ann, bob) = await missed_call(night, "R-3 R-4", "R-8 R-9", bots=["smart"], bot_delay=1)
    await night.advance(2.9)
    assert (await sync(bob))["legal"][-1] == ["CATCH"]
    await night.advance(0.1)
    assert await catchers(ann) == [3]


# Clients of the published protocol


@pytest.mark.parametrize(("plan", "cause"), BEYOND_THE_PROTOCOL)
async def test_they_neither_see_nor_enter_a_table_that_they_cannot_play(serve, plan, cause):
    night = await serve(**UNPACED)
    room = await night.create("uno", **{"private": False, **plan})
    assert [each["room"] for each in (await night.get("/api/rooms"))[1]["rooms"]] == [room]

    client = await connect(night, "uno")
    await client.send("RR")
    await client.hears(("RL", ""))
    await client.is_refused("room_full", "JG", room, saying=cause, also=["IN"])

    console = await Console.to(night)
    assert await console.ask("UNORR!") == "UNORL!"
    assert await console.ask(f"UNOJG{room}!") == "UNOIN!"
    console.writer.close()


@pytest.mark.parametrize(("plan", "cause"), BEYOND_THE_PROTOCOL)
async def test_the_host_cannot_switch_them_to_such_a_table(night, plan, cause):
    room, [host] = await night.table("uno", 1, seats=4)
    await (await night.connect("uno")).ok("JG", room)
    ack = await host.call("room:switch", {"game": "uno", **plan})
    assert not ack["ok"] and cause in ack["message"]


async def test_cg_opens_a_table_that_they_can_play_whatever_the_servers_defaults(serve):
    night = await serve(options={"uno": ALL_RULES})
    host = await connect(night, "uno")
    await host.send("CG", "2")
    guest = await night.join("uno", host.room, "Guest")
    rules = (await guest.sees(lambda view: view["phase"] == "playing"))["state"]["rules"]
    assert [name for name, value in rules.items() if value] == ["auto_draw", "draw_until_playable"]


async def test_pc_and_ri_serve_a_table_of_seven(night):
    _, players = await playing(night, "uno", 7)
    await move(players)
    for player in players:
        state = player.view["state"]
        assert player.all("PC")[-1] == ("-".join(state["hand"]),)
        fields = [state["top"], state["turn"], *state["counts"]]
        assert player.all("RI")[-1] == ("-".join(map(str, fields)),)
