"""Mankomania's moves and what they cause: the first to lose everything wins."""

from msgspec.structs import astuple

from gamenight import kit
from gamenight.games.mankomania import table as facts
from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.table import STOCK_NAMES, Dice, MoneyChanged, Stage, Stocks, Table
from gamenight.kit.errors import Refused
from gamenight.kit.people import Begin
from gamenight.kit.rules import Chance, Fact, Facts, Seat

DOUBLE_SIX_FINE = 100_000
COLLISION_FEE = 10_000
SHARE_STEP = 20_000
RISE_CHANCE = 0.3
LOT_PRICES = (20_000, 40_000, 60_000, 80_000, 100_000)
RESALE_MULTIPLIERS = (0.25, 0.5, 0.5, 0.5, 1.0, 2.0)
RACE_STAKE = 50_000
RACE_LENGTH = 4


class ChooseStocks(kit.Move, tag="stocks"):
    stocks: Stocks


class Roll(kit.Move, tag="roll", omit_defaults=True):
    """Roll for `stage`. `dice` count only in a room whose option `dice` is "client"."""

    stage: Stage
    dice: Dice | None = None


class ChoosePath(kit.Move, tag="path"):
    field: int


class ChooseLot(kit.Move, tag="lot"):
    price: int


Move = ChooseStocks | Roll | ChoosePath | ChooseLot

_DUE: dict[Stage, str] = {
    "stocks": "choose stocks",
    "duel": "roll for who starts",
    "tiebreak": "roll again to break the tie",
    "roll": "roll and move",
    "path": "choose a path",
    "lot": "choose a lot",
}


def begin(table: Table, start: Begin, chance: Chance) -> Facts[Table]:
    yield facts.Began(len(start.players), table.options.money)


def decide(table: Table, seat: Seat, move: Move, chance: Chance) -> Facts[Table]:
    match move:
        case ChooseStocks(stocks):
            expect(table, seat, "stocks")
            yield from choose_stocks(table, seat, stocks)
        case Roll(stage, dice):
            expect(table, seat, stage)
            if table.next_dice:
                dice = table.next_dice[0]
            elif dice is None or table.options.dice == "server":
                dice = (chance.randint(1, 6), chance.randint(1, 6))
            yield from (
                roll(table, seat, dice, chance) if stage == "roll" else duel(table, seat, dice)
            )
        case ChoosePath(field):
            yield choose(table, seat, "path", field)
            yield from walk(table, seat, [field], chance)
        case ChooseLot(price):
            yield choose(table, seat, "lot", price)
            yield from auction(seat, price, chance)
            yield end_turn(table, seat)


def expect(table: Table, seat: Seat, stage: Stage) -> None:
    due = _DUE[table.stage]
    if seat not in table.waiting_for:
        others = " and ".join(f"player {other}" for other in table.waiting_for)
        raise Refused(
            "not_your_turn",
            f"The table is waiting for {others} to {due}.",
            "out_of_turn",
            {"detail": due},
        )
    if stage != table.stage:
        raise Refused(
            "illegal_move",
            f"It is time to {due}, not to {_DUE[stage]}.",
            "move_outdated",
            {"detail": due},
        )


def choose(table: Table, seat: Seat, stage: Stage, choice: int) -> Fact[Table]:
    expect(table, seat, stage)
    if choice not in table.offer:
        raise Refused(
            "illegal_move",
            f"Choose one of {table.offer}, not {choice}.",
            "move_outdated",
            {"detail": choice},
        )
    return facts.Chose(seat, choice)


def choose_stocks(table: Table, seat: Seat, stocks: Stocks) -> Facts[Table]:
    shares = astuple(stocks)
    if sum(shares) != 2 or min(shares) < 0:
        raise Refused("illegal_move", f"Choose exactly two shares, not {sum(shares)}.")
    yield facts.StocksChosen(seat, stocks)
    if not table.waiting_for:
        yield facts.DuelCalled(list(table.players), tie=False)


def duel(table: Table, seat: Seat, dice: Dice) -> Facts[Table]:
    yield facts.DuelRolled(seat, dice)
    if table.waiting_for:
        return
    totals = {rival: sum(table.players[rival].dice) for rival in table.duellists}
    best = [rival for rival, total in totals.items() if total == max(totals.values())]
    yield facts.Turn(best[0], first=True) if len(best) == 1 else facts.DuelCalled(best, tie=True)


def roll(table: Table, seat: Seat, dice: Dice, chance: Chance) -> Facts[Table]:
    yield facts.Rolled(seat, dice)
    if dice == (6, 6):
        yield MoneyChanged(seat, -DOUBLE_SIX_FINE, "double_six")
    yield from walk(table, seat, [], chance)


def walk(table: Table, seat: Seat, path: list[int], chance: Chance) -> Facts[Table]:
    """Go on from `path`, the steps already settled, until the dice are used up or a fork comes."""
    field = BOARD[path[-1] if path else table.players[seat].position]
    while len(path) < table.steps_left and len(field.leads_to) == 1:
        field = BOARD[field.leads_to[0]]
        path.append(field.number)
    if path:
        yield facts.Walked(seat, path)
    if table.steps_left:
        yield facts.Asked(seat, "path", list(field.leads_to))
    else:
        yield from land(table, seat, chance)


def land(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    field = BOARD[table.players[seat].position]
    met = [
        s for s, player in table.players.items() if s != seat and player.position == field.number
    ]
    if met:
        yield facts.Collided(seat, met)
        yield MoneyChanged(seat, -COLLISION_FEE * len(met), "collision")
        yield from (MoneyChanged(other, COLLISION_FEE, "collision") for other in met)

    match field.kind:
        case "money":
            yield MoneyChanged(seat, field.money, "field")
        case "exchange":
            yield from exchange(table, seat, chance)
        case "race":
            yield from race(table, seat, chance)
        case "auction":
            yield facts.Asked(seat, "lot", list(LOT_PRICES))
            return
    yield end_turn(table, seat)


def exchange(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    stock, rose = chance.choice(STOCK_NAMES), chance.random() < RISE_CHANCE
    yield facts.StockMoved(seat, stock, rose)
    for holder, player in table.players.items():
        if shares := getattr(player.stocks, stock):
            yield MoneyChanged(holder, shares * (SHARE_STEP if rose else -SHARE_STEP), "stock")


def race(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    horses = list(table.players)
    strides = [chance.choice(horses)]
    while strides.count(strides[-1]) < RACE_LENGTH:
        strides.append(chance.choice(horses))
    yield facts.Raced(seat, strides)
    for owner in horses:
        yield MoneyChanged(owner, RACE_STAKE if owner == strides[-1] else -RACE_STAKE, "race")


def auction(seat: Seat, price: int, chance: Chance) -> Facts[Table]:
    multiplier = chance.choice(RESALE_MULTIPLIERS)
    difference = round(price * multiplier) - price
    yield facts.LotSold(seat, price, multiplier, difference)
    if difference:
        yield MoneyChanged(seat, difference, "auction")


def poorest(table: Table, mover: Seat) -> Seat:
    return min(table.players, key=lambda seat: (table.players[seat].money, seat != mover, seat))


def end_turn(table: Table, mover: Seat) -> Fact[Table]:
    leader = poorest(table, mover)
    if table.players[leader].money <= 0:
        return facts.Won(leader)
    return facts.Turn(mover % len(table.players) + 1)
