import json
from random import Random

import pytest

from tests.games.own_door import all_hear, connect, position

NO_STOCKS = {"HardSteel_PLC": 0, "ShortCircuit_PLC": 0, "DryOil_PLC": 0}
STOCKS = {**NO_STOCKS, "HardSteel_PLC": 2}
DUEL, AGAIN = "ROLE_THE_HIGHEST_DICE", "ROLE_THE_HIGHEST_DICE_AGAIN"


@pytest.fixture
async def night(serve):
    return await serve(options={"mankomania": {"seed": 5}})


class Table:
    """Clients, and the `players` object that they should be sent."""

    def __init__(self, room, clients):
        self.room, self.clients = room, clients
        self.ids = [client.id for client in clients]
        self.players = {
            id: {
                "socket": id,
                "playerIndex": seat,
                "money": 1_000_000,
                "position": seat,
                "stocks": NO_STOCKS,
                "yourTurn": False,
                "dice_1": 0,
                "dice_2": 0,
                "dice_Count": 0,
            }
            for seat, id in enumerate(self.ids, 1)
        }

    async def hears(self, *event):
        for client in self.clients:
            # As text, because existing clients rely on the order of the keys.
            assert json.dumps(await client.take(1)) == json.dumps([event])

    async def next(self):
        [event] = await self.clients[0].take(1)
        await all_hear(self.clients[1:], event)
        return event

    async def choose_stocks(self):
        for client in self.clients:
            await client.send("CHOSE_STOCKS", self.room, STOCKS)
            self.players[client.id]["stocks"] = STOCKS
        await self.hears(DUEL, self.players)

    async def roll(self, event, rolls, *more):
        for index, (one, two) in rolls.items():
            await self.clients[index].send(event, self.room, [one, two], *more)
            self.players[self.ids[index]].update(dice_1=one, dice_2=two, dice_Count=one + two)

    async def hears_tie(self, *indexes):
        await self.hears(AGAIN, self.players, [self.players[self.ids[n]] for n in indexes])

    async def hears_start(self, index):
        self.players[self.ids[index]]["yourTurn"] = True
        await self.hears("START_ROUND", self.players, self.ids[index])


async def start(night, seats, transport="websocket"):
    clients = []
    for _ in range(seats):
        clients.append(await connect(night, "mankomania", transport))
        await clients[-1].send("JOIN_ROOM", "")
        await all_hear(clients, ("JOIN_ROOM", clients[0].room, [each.id for each in clients]))
    table = Table(clients[0].room, clients)
    if seats < 4:
        for client in clients:
            await client.send("READY_FOR_GAME", table.room)
    await table.hears("START_GAME", table.room, table.players)
    return table


@pytest.mark.slow
async def test_a_match_with_repeated_ties_from_join_room_to_winner(night, transport):
    table = await start(night, 4, transport)
    await table.choose_stocks()
    await table.roll(DUEL, {0: (5, 5), 1: (4, 6), 2: (4, 5), 3: (6, 4)})
    await table.hears_tie(0, 1, 3)
    await table.roll(AGAIN, {0: (1, 2), 1: (2, 2), 3: (1, 3)}, 3)
    await table.hears_tie(1, 3)
    await table.roll(AGAIN, {1: (3, 3), 3: (2, 4)}, 2)
    await table.hears_tie(1, 3)
    # Only the new rolls count: this 3 wins although seat 3 rolled 9 earlier.
    await table.roll(AGAIN, {1: (1, 1), 3: (1, 2)}, 2)
    await table.hears_start(3)

    money, chance, turn = dict.fromkeys(table.ids, 1_000_000), Random(1), 3
    while True:
        client, dice, steps = table.clients[turn], [chance.randint(1, 6) for _ in "12"], 0
        await client.send("ROLE_THE_DICE", table.room, dice)
        await table.hears("UPDATE_DICE", client.id, dice)
        while (event := await table.next())[0] not in ("NEXT_TURN", "WINNER"):
            match event:
                case "UPDATE_PLAYER_POSITION", client.id, int():
                    steps += 1
                case "CHOOSE_PATH" | "CHOOSE_LOT" as question, client.id, [*_, last]:
                    await client.send(question, table.room, last)
                case "LOSE_MONEY" | "GET_MONEY" as change, id, int(amount) if amount > 0:
                    money[id] += amount if change == "GET_MONEY" else -amount
                case (
                    ("PLAYER_COLLISION", client.id, [str(), *_])
                    | ("STOCK", client.id, {"stockName": str(), "status": bool()})
                    | ("AUCTION", client.id, {"itemprice": 100_000, "difference": int()})
                    | ("RACE", client.id)
                    | ("RACE_MOVE", {"horseIndex": 1 | 2 | 3 | 4, "winner": bool()})
                ):
                    pass
                case _:
                    pytest.fail(f"unexpected {event}")
        assert steps == sum(dice)
        if min(money.values()) <= 0:
            break
        turn = (turn + 1) % 4
        assert event == ("NEXT_TURN", table.ids[turn])

    assert event == ("WINNER", min(money, key=money.get))
    final = await position(night, "mankomania", table.room)
    assert [player["money"] for player in final["state"]["players"]] == list(money.values())


async def test_ties_as_ids_and_dice_as_text(serve):
    table = await start(await serve(options={"mankomania": {"tied": "ids"}}), 2)
    await table.choose_stocks()
    for client in table.clients:
        await client.send(DUEL, table.room, "3,4")
        table.players[client.id].update(dice_1=3, dice_2=4, dice_Count=7)
    await table.hears(AGAIN, table.players, table.ids)


async def test_joining_by_code_and_leaving(night):
    host, guest = await connect(night, "mankomania"), await connect(night, "mankomania")
    await guest.is_refused("no_such_room", "JOIN_ROOM", "10000000")
    await guest.is_refused("not_seated", "CHOSE_STOCKS", "10000000", STOCKS)
    await host.send("JOIN_ROOM", "")
    await host.hears(("JOIN_ROOM", host.room, [host.id]))
    await host.is_refused("illegal_move", "CHOSE_STOCKS", host.room, STOCKS, saying="not started")
    await guest.send("JOIN_ROOM", host.room)
    await all_hear([host, guest], ("JOIN_ROOM", host.room, [host.id, guest.id]))
    await guest.send("LEAVE_ROOM")
    await host.hears(("JOIN_ROOM", host.room, [host.id]))


async def test_bad_input_changes_nothing_at_any_stage(night):
    table = await start(night, 3)
    room, (first, second, third) = table.room, table.clients

    async def refuses(*cases):
        before = await position(night, "mankomania", room)
        for client, *case in cases:
            await client.is_refused(*case)
        assert await position(night, "mankomania", room) == before

    await refuses(
        (first, "bad_request", "CHOSE_STOCKS", room),
        (first, "bad_request", "CHOSE_STOCKS", [room, STOCKS]),
        (first, "bad_request", "CHOSE_STOCKS", "10000000", STOCKS),
        (first, "bad_request", "CHOSE_STOCKS", room, {"Gold_PLC": 2}),
        (first, "bad_request", "CHOSE_STOCKS", room, {**STOCKS, "DryOil_PLC": -1}),
        (first, "bad_request", "CHOSE_STOCKS", room, {**NO_STOCKS, "DryOil_PLC": 1.5}),
        (first, "illegal_move", "CHOSE_STOCKS", room, {**STOCKS, "DryOil_PLC": 1}),
        (first, "illegal_move", DUEL, room, [6, 6]),
        (first, "already_seated", "JOIN_ROOM", ""),
    )
    await table.choose_stocks()
    await refuses(
        *((first, "bad_request", DUEL, room, dice) for dice in ([7, 1], [3], [True, 2], "3;4", 7)),
        (first, "illegal_move", "CHOSE_STOCKS", room, STOCKS),
        (first, "illegal_move", AGAIN, room, [6, 6], 2),
    )
    await table.roll(DUEL, {0: (2, 2)})
    await refuses((first, "not_your_turn", DUEL, room, [6, 6]))
    await table.roll(DUEL, {1: (2, 2), 2: (1, 1)})
    await table.hears_tie(0, 1)
    await refuses((third, "not_your_turn", AGAIN, room, [6, 6], 2))
    await table.roll(AGAIN, {0: (2, 2), 1: (1, 1)}, 2)
    await table.hears_start(0)
    await refuses(
        (second, "not_your_turn", "ROLE_THE_DICE", room, [1, 1]),
        (first, "illegal_move", "CHOOSE_PATH", room, 32),
        (first, "illegal_move", "CHOOSE_LOT", room, 20_000),
    )

    await first.send("ROLE_THE_DICE", room, [1, 2])
    await all_hear(
        table.clients,
        ("UPDATE_DICE", first.id, [1, 2]),
        *(("UPDATE_PLAYER_POSITION", first.id, field) for field in (5, 6, 7)),
        ("LOSE_MONEY", first.id, 100_000),
        ("NEXT_TURN", second.id),
    )


async def test_the_original_app_gets_as_far_as_its_page_says(night):
    """It sends dice as text, walks and pays by itself, and knows no question at a fork."""
    table = await start(night, 4)
    await table.choose_stocks()
    for client, (one, two) in zip(table.clients, [(1, 1), (6, 5), (1, 2), (2, 2)], strict=True):
        await client.send(DUEL, table.room, f"{one},{two}")
        table.players[client.id].update(dice_1=one, dice_2=two, dice_Count=one + two)
    await table.hears_start(1)

    app = table.clients[1]
    await app.send("ROLE_THE_DICE", table.room, "5,6")
    await table.hears("UPDATE_DICE", app.id, [5, 6])
    for field in range(22, 32):  # the mover hears its own steps too, counted from 1
        await table.hears("UPDATE_PLAYER_POSITION", app.id, field)
    await table.hears("CHOOSE_PATH", app.id, [32, 44])

    at_the_fork = await position(night, "mankomania", table.room)
    for name, *arguments in [
        ("UPDATE_PLAYER_POSITION", 31),
        ("LOSE_MONEY", 150_000),
        ("GET_MONEY", 50),
        ("STOCK", {}),
        ("AUCTION", {}),
        ("NEXT_TURN",),
        ("WINNER",),
    ]:
        await app.is_refused("unknown_event", name, table.room, *arguments)
    assert await position(night, "mankomania", table.room) == at_the_fork
    assert at_the_fork["state"]["stage"] == "path"
