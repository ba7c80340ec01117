import re
from collections import Counter

import pytest

from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.published import terminal
from gamenight.games.mankomania.state import Walked
from tests.games.match import ROOM, Match

MONEY = {
    -200_000: [54, 64],
    -170_000: [2],
    -150_000: [32],
    -100_000: [4, 7, 13, 18, 25, *range(47, 54), 62, 63, 69],
    -80_000: [44],
    -70_000: [29, 41],
    -60_000: [59, 60],
    -50_000: [3, 5, 8, 14, 15, 16, 19, 22, 26, 28, 30, 40, 65, 66],
    -40_000: [27, 55],
    -30_000: [34, 36],
    -10_000: [67, 68],
    -5_000: [39],
    50: [11, 17, 21, 33, 38, 46, 61],
    250: [45],
    5_000: [1, 12],
    10_000: [6, 10, 23, 37, 58],
    50_000: [20],
    70_000: [56],
    200_000: [42],
}
OTHER_FIELDS = {"exchange": [9, 24, 57], "race": [31, 35], "auction": [43]}
WAYS = "1>5 2>22 3>37 4>55 9>13 10>9 11>10 12>11 21>2 36>3 41>45 42>41 43>42 44>43 54>4 69>1"
FORKS = {31: (32, 44), 64: (65, 12)}

DUEL, AGAIN = "ROLE_THE_HIGHEST_DICE", "ROLE_THE_HIGHEST_DICE_AGAIN"
STOCKS = [{"HardSteel_PLC": 2}, {"HardSteel_PLC": 1, "DryOil_PLC": 1}, {"DryOil_PLC": 2}]


def with_stocks(**options):
    match = Match("mankomania", 3, **{"dice": "client"} | options)
    for seat, stocks in enumerate(STOCKS, 1):
        match.emit(seat, "CHOSE_STOCKS", ROOM, stocks)
    return match


def duel(match, event, rolls):
    for seat, dice in rolls.items():
        match.emit(seat, event, ROOM, dice)
    (told,) = match.told()
    return told


def on_the_board(*positions, money=(), turn=1, seed=0):
    match = with_stocks(seed=seed)
    duel(match, DUEL, {seat: [6, 6] if seat == turn else [1, 1] for seat in match.seats})
    for seat, position in enumerate(positions, 1):
        match.state.players[seat].position = position
    for seat, amount in enumerate(money, 1):
        match.state.players[seat].money = amount
    return match


def roll(match, *dice):
    match.emit(match.state.turn, "ROLE_THE_DICE", ROOM, dice)
    return match.told()


def changes(told):
    signs = {"GET_MONEY": 1, "LOSE_MONEY": -1}
    return [(event[1], signs[event[0]] * event[2]) for event in told if event[0] in signs]


def test_the_board():
    effects = {n: ("money", amount) for amount, fields in MONEY.items() for n in fields}
    effects |= {n: (kind, 0) for kind, fields in OTHER_FIELDS.items() for n in fields}
    assert {n: (field.kind, field.money) for n, field in BOARD.items()} == effects

    ways = {n: (n + 1,) for n in range(1, 70)}
    ways |= {int(a): (int(b),) for a, b in (way.split(">") for way in WAYS.split())}
    assert {n: field.leads_to for n, field in BOARD.items()} == ways | FORKS
    assert len({field.text for field in BOARD.values()}) == 69


def test_players_have_the_originals_keys_in_its_order():
    ((name, room, players),) = Match("mankomania", 2).told()
    assert (name, room, list(players)) == ("START_GAME", ROOM, ["id1", "id2"])
    assert list(players["id2"].items()) == [
        ("socket", "id2"),
        ("playerIndex", 2),
        ("money", 1_000_000),
        ("position", 2),
        ("stocks", {"HardSteel_PLC": 0, "ShortCircuit_PLC": 0, "DryOil_PLC": 0}),
        ("yourTurn", False),
        ("dice_1", 0),
        ("dice_2", 0),
        ("dice_Count", 0),
    ]


def test_all_stocks_are_shown_once_all_have_chosen():
    ((name, players),) = with_stocks().told()
    assert name == DUEL
    assert [player["stocks"]["DryOil_PLC"] for player in players.values()] == [0, 1, 2]


@pytest.mark.parametrize(
    ("event", "code"),
    [
        (["CHOSE_STOCKS", ROOM, {"DryOil_PLC": 1}], "illegal_move"),
        (["CHOSE_STOCKS", ROOM, {"DryOil_PLC": 3, "HardSteel_PLC": -1}], "bad_request"),
        (["CHOSE_STOCKS", ROOM, {"DryOil_PLC": 1.5, "HardSteel_PLC": 0.5}], "bad_request"),
        (["CHOSE_STOCKS", ROOM, {"Gold_PLC": 2}], "bad_request"),
        (["CHOSE_STOCKS", "11111111", {"DryOil_PLC": 2}], "bad_request"),
        ([DUEL, ROOM, [3, 4]], "illegal_move"),
        ([DUEL, ROOM, [3, 7]], "bad_request"),
        ([DUEL, ROOM, "3,4,5"], "bad_request"),
    ],
)
def test_refusals_at_the_start(event, code):
    assert Match("mankomania").refusal(1, *event) == code


def test_ties_repeat_among_the_new_rolls_alone():
    match = with_stocks()
    name, players, tied = duel(match, DUEL, {1: [4, 5], 2: "6,4", 3: [5, 5]})
    assert (name, tied) == (AGAIN, [players["id2"], players["id3"]])
    assert match.refusal(1, AGAIN, ROOM, [6, 6], 2) == "not_your_turn"
    assert duel(match, AGAIN, {2: [1, 2], 3: [2, 1]})[0] == AGAIN
    name, players, winner = duel(match, AGAIN, {2: [1, 1], 3: [1, 2]})
    assert (name, winner) == ("START_ROUND", "id3")
    assert [(each["dice_Count"], each["yourTurn"]) for each in players.values()] == [
        (9, False),
        (2, False),
        (3, True),
    ]


def test_tied_can_be_plain_ids():
    assert duel(with_stocks(tied="ids"), DUEL, {1: [2, 2], 2: [1, 1], 3: [1, 3]})[2] == [
        "id1",
        "id3",
    ]


@pytest.mark.parametrize(("option", "sent"), [("server", [6, 6]), ("client", None)])
def test_the_server_rolls(option, sent):
    faces = set()
    for seed in range(30):
        match = with_stocks(dice=option, seed=seed)
        match.emit(1, DUEL, ROOM, sent)
        faces.update(match.view(1).players[0].dice)
    assert faces == {1, 2, 3, 4, 5, 6}


def test_a_move_to_a_money_field():
    assert roll(on_the_board(), 1, 1) == [
        ["UPDATE_DICE", "id1", [1, 1]],
        ["UPDATE_PLAYER_POSITION", "id1", 5],
        ["UPDATE_PLAYER_POSITION", "id1", 6],
        ["GET_MONEY", "id1", 10_000],
        ["NEXT_TURN", "id2"],
    ]


def test_double_six_costs_100000():
    assert changes(roll(on_the_board(), 6, 6)) == [("id1", -100_000), ("id1", -50_000)]


def test_the_mover_pays_everyone_on_its_field():
    told = roll(on_the_board(1, 6, 6), 1, 1)
    assert ["PLAYER_COLLISION", "id1", ["id2", "id3"]] in told
    assert changes(told) == [("id1", -20_000), ("id2", 10_000), ("id3", 10_000), ("id1", 10_000)]


@pytest.mark.parametrize(
    ("start", "offer", "path"),
    [(30, [32, 44], [32, 33]), (31, [32, 44], [44, 43, 42]), (63, [65, 12], [12, 11])],
)
def test_leaving_a_fork_asks_for_the_way(start, offer, path):
    match = on_the_board(start)
    assert roll(match, 1, 2)[-1] == match.position(1)[-1] == ["CHOOSE_PATH", "id1", offer]
    assert match.refusal(1, "CHOOSE_PATH", ROOM, 5) == "illegal_move"
    assert match.refusal(2, "CHOOSE_PATH", ROOM, path[0]) == "not_your_turn"
    match.emit(1, "CHOOSE_PATH", ROOM, path[0])
    assert [event[2] for event in match.told() if event[0] == "UPDATE_PLAYER_POSITION"] == path


def test_landing_on_a_fork_asks_nothing():
    told = roll(on_the_board(62), 1, 1)
    assert told[-2:] == [["LOSE_MONEY", "id1", 200_000], ["NEXT_TURN", "id2"]]


def test_the_exchange_moves_one_stock_for_every_holder():
    outcomes = Counter()
    for seed in range(300):
        told = roll(on_the_board(7, seed=seed), 1, 1)
        name, _, change = told[3]
        stock, step = change["stockName"], 20_000 if change["status"] else -20_000
        holders = [
            (f"id{n}", held[stock] * step) for n, held in enumerate(STOCKS, 1) if stock in held
        ]
        assert (name, changes(told)) == ("STOCK", holders)
        outcomes[stock, change["status"]] += 1
    assert len(outcomes) == 6
    assert 65 < sum(count for (_, rose), count in outcomes.items() if rose) < 115


def test_the_auction_resells_the_lot():
    differences = set()
    for seed in range(40):
        match = on_the_board(31, seed=seed)
        roll(match, 1, 1)
        match.emit(1, "CHOOSE_PATH", ROOM, 44)
        assert match.told()[-1] == ["CHOOSE_LOT", "id1", [20_000, 40_000, 60_000, 80_000, 100_000]]
        assert match.refusal(1, "CHOOSE_LOT", ROOM, 50_000) == "illegal_move"
        match.emit(1, "CHOOSE_LOT", ROOM, 60_000)
        name, _, sale = match.told()[0]
        difference = 60_000 * sale["multiplicator"] - 60_000
        assert (name, sale["itemprice"], sale["difference"]) == ("AUCTION", 60_000, difference)
        assert changes(match.told()) == ([("id1", difference)] if difference else [])
        differences.add(difference)
    assert differences == {-45_000, -30_000, 0, 60_000}


def test_the_winning_horse_gains_and_the_others_lose():
    winners = set()
    for seed in range(20):
        told = roll(on_the_board(33, seed=seed), 1, 1)
        *strides, last = (event[1] for event in told if event[0] == "RACE_MOVE")
        assert told[3] == ["RACE", "id1"]
        assert last["winner"] and not any(stride["winner"] for stride in strides)
        won = last["horseIndex"]
        assert changes(told) == [(f"id{n}", 50_000 if n == won else -50_000) for n in (1, 2, 3)]
        winners.add(won)
    assert winners == {1, 2, 3}


@pytest.mark.parametrize(
    ("money", "last"),
    [
        ((1, 1, 100_001), ["NEXT_TURN", "id1"]),
        ((1, 1, 100_000), ["WINNER", "id3"]),
        ((0, -1, 100_000), ["WINNER", "id2"]),
        ((0, 0, 100_000), ["WINNER", "id3"]),
        ((0, 0, 100_001), ["WINNER", "id1"]),
    ],
)
def test_the_poorest_wins_then_the_mover_then_seat_order(money, last):
    # Seat 3 lands on field 7, which costs 100,000.
    assert roll(on_the_board(1, 2, 5, money=money, turn=3), 1, 1)[-1] == last


def test_a_field_is_told_to_the_others_by_name_and_never_as_you():
    for number, field in BOARD.items():
        assert field.text_about.count("{name}") == 1
        told = terminal.sentence(Walked(2, [number]), ["Ann", "Bo"])
        assert told.startswith("Bo ")
        assert not re.search(r"\byour?\b", f"{told} {field.text_about}", re.IGNORECASE)
