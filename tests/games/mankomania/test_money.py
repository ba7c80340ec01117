"""The option `money`."""

from random import Random

import pytest
from rich.console import Console

from gamenight.games.mankomania.published import terminal
from tests.games.match import Match
from tests.games.own_door import all_hear, connect


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("money", [200_000, 345_678, 1_000_000])
def test_bots_play_from_the_starting_balance_until_one_has_lost_it(seats, money):
    for seed in range(5):
        match, chance = Match("mankomania", seats, seed=seed, money=money), Random(seed)
        ((_, _, players),) = match.told()
        balances = {id: player["money"] for id, player in players.items()}
        assert list(balances.values()) == [money] * seats
        while not match.state.winners:
            seat = match.state.waiting_for[0]
            match.play(seat, match.game.bots["smart"](match.view(seat), chance, {}))
            for name, *arguments in match.told():
                if sign := {"GET_MONEY": 1, "LOSE_MONEY": -1}.get(name):
                    balances[arguments[0]] += sign * arguments[1]
                assert name != "NEXT_TURN" or min(balances.values()) > 0
        view = match.view(0)
        assert [player.money for player in view.players] == list(balances.values())
        assert balances[f"id{match.state.winners[0]}"] <= 0
        assert view.start_money == money


@pytest.mark.parametrize("money", [199_999, 1_000_001, 250_000.5, "lots", None, True])
async def test_another_balance_is_refused_by_name_and_makes_no_room(night, money):
    body = {"game": "mankomania", "options": {"money": money}}
    status, refusal = await night.post("/api/rooms", body)
    assert status == 400
    assert "money" in refusal["message"]
    assert not night.server.hub.rooms


async def test_a_guest_is_told_the_balance_and_it_outlasts_a_restart(night):
    room = await night.create("mankomania", seats=2, options={"money": 300_000})
    _, guest = [await night.join("mankomania", room, name, bench=True) for name in ("Ann", "Bo")]
    assert guest.party["options"]["money"] == 300_000
    await night.restart()
    watcher = await night.connect("mankomania")
    await watcher.ok("room:watch", {"room": room})
    assert [player["money"] for player in watcher.view["state"]["players"]] == [300_000] * 2


async def test_the_published_protocol_plays_with_the_operators_balance(serve):
    night = await serve(options={"mankomania": {"money": 200_000}})
    clients = []
    for _ in range(2):
        clients.append(await connect(night, "mankomania"))
        await clients[-1].send("JOIN_ROOM", "")
        await all_hear(clients, ("JOIN_ROOM", clients[0].room, [each.id for each in clients]))
    for client in clients:
        await client.send("READY_FOR_GAME", client.room)
    [(name, _, players)] = await clients[0].take(1)
    assert name == "START_GAME"
    assert [player["money"] for player in players.values()] == [200_000] * 2


def test_the_terminal_names_the_starting_balance():
    console = Console(record=True, width=80)
    console.print(terminal.render(Match("mankomania", money=300_000).view(1), ["Ann", "Bo"]))
    assert "The first to lose all 300,000 wins." in console.export_text()
