"""Mankomania's moves and what they cause: the first to lose everything wins."""

from msgspec.structs import astuple

from gamenight import kit
from gamenight.games.mankomania import state as facts
from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.state import STOCK_NAMES, Dice, MoneyChanged, Stage, State, Stocks
from gamenight.kit import Begin, Chance, Fact, Facts, Refused, Seat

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


def begin(state: State, start: Begin, chance: Chance) -> Facts[State]:
    yield facts.Began(len(start.players), state.options.money)


def decide(state: State, seat: Seat, move: Move, chance: Chance) -> Facts[State]:
    match move:
        case ChooseStocks(stocks):
            expect(state, seat, "stocks")
            yield from choose_stocks(state, seat, stocks)
        case Roll(stage, dice):
            expect(state, seat, stage)
            if state.next_dice:
                dice = state.next_dice[0]
            elif dice is None or state.options.dice == "server":
                dice = (chance.randint(1, 6), chance.randint(1, 6))
            yield from (
                roll(state, seat, dice, chance) if stage == "roll" else duel(state, seat, dice)
            )
        case ChoosePath(field):
            yield choose(state, seat, "path", field)
            yield from walk(state, seat, [field], chance)
        case ChooseLot(price):
            yield choose(state, seat, "lot", price)
            yield from auction(seat, price, chance)
            yield end_turn(state, seat)


def expect(state: State, seat: Seat, stage: Stage) -> None:
    due = _DUE[state.stage]
    if seat not in state.waiting_for:
        others = " and ".join(f"player {other}" for other in state.waiting_for)
        raise Refused(
            "not_your_turn",
            f"The table is waiting for {others} to {due}.",
            "out_of_turn",
            {"detail": due},
        )
    if stage != state.stage:
        raise Refused(
            "illegal_move",
            f"It is time to {due}, not to {_DUE[stage]}.",
            "move_outdated",
            {"detail": due},
        )


def choose(state: State, seat: Seat, stage: Stage, choice: int) -> Fact[State]:
    expect(state, seat, stage)
    if choice not in state.offer:
        raise Refused(
            "illegal_move",
            f"Choose one of {state.offer}, not {choice}.",
            "move_outdated",
            {"detail": choice},
        )
    return facts.Chose(seat, choice)


def choose_stocks(state: State, seat: Seat, stocks: Stocks) -> Facts[State]:
    shares = astuple(stocks)
    if sum(shares) != 2 or min(shares) < 0:
        raise Refused("illegal_move", f"Choose exactly two shares, not {sum(shares)}.")
    yield facts.StocksChosen(seat, stocks)
    if not state.waiting_for:
        yield facts.DuelCalled(list(state.players), tie=False)


def duel(state: State, seat: Seat, dice: Dice) -> Facts[State]:
    yield facts.DuelRolled(seat, dice)
    if state.waiting_for:
        return
    totals = {rival: sum(state.players[rival].dice) for rival in state.duellists}
    best = [rival for rival, total in totals.items() if total == max(totals.values())]
    yield facts.Turn(best[0], first=True) if len(best) == 1 else facts.DuelCalled(best, tie=True)


def roll(state: State, seat: Seat, dice: Dice, chance: Chance) -> Facts[State]:
    yield facts.Rolled(seat, dice)
    if dice == (6, 6):
        yield MoneyChanged(seat, -DOUBLE_SIX_FINE, "double_six")
    yield from walk(state, seat, [], chance)


def walk(state: State, seat: Seat, path: list[int], chance: Chance) -> Facts[State]:
    """Go on from `path`, the steps already settled, until the dice are used up or a fork comes."""
    field = BOARD[path[-1] if path else state.players[seat].position]
    while len(path) < state.steps_left and len(field.leads_to) == 1:
        field = BOARD[field.leads_to[0]]
        path.append(field.number)
    if path:
        yield facts.Walked(seat, path)
    if state.steps_left:
        yield facts.Asked(seat, "path", list(field.leads_to))
    else:
        yield from land(state, seat, chance)


def land(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    field = BOARD[state.players[seat].position]
    met = [
        s for s, player in state.players.items() if s != seat and player.position == field.number
    ]
    if met:
        yield facts.Collided(seat, met)
        yield MoneyChanged(seat, -COLLISION_FEE * len(met), "collision")
        yield from (MoneyChanged(other, COLLISION_FEE, "collision") for other in met)

    match field.kind:
        case "money":
            yield MoneyChanged(seat, field.money, "field")
        case "exchange":
            yield from exchange(state, seat, chance)
        case "race":
            yield from race(state, seat, chance)
        case "auction":
            yield facts.Asked(seat, "lot", list(LOT_PRICES))
            return
    yield end_turn(state, seat)


def exchange(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    stock, rose = chance.choice(STOCK_NAMES), chance.random() < RISE_CHANCE
    yield facts.StockMoved(seat, stock, rose)
    for holder, player in state.players.items():
        if shares := getattr(player.stocks, stock):
            yield MoneyChanged(holder, shares * (SHARE_STEP if rose else -SHARE_STEP), "stock")


def race(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    horses = list(state.players)
    strides = [chance.choice(horses)]
    while strides.count(strides[-1]) < RACE_LENGTH:
        strides.append(chance.choice(horses))
    yield facts.Raced(seat, strides)
    for owner in horses:
        yield MoneyChanged(owner, RACE_STAKE if owner == strides[-1] else -RACE_STAKE, "race")


def auction(seat: Seat, price: int, chance: Chance) -> Facts[State]:
    multiplier = chance.choice(RESALE_MULTIPLIERS)
    difference = round(price * multiplier) - price
    yield facts.LotSold(seat, price, multiplier, difference)
    if difference:
        yield MoneyChanged(seat, difference, "auction")


def poorest(state: State, mover: Seat) -> Seat:
    return min(state.players, key=lambda seat: (state.players[seat].money, seat != mover, seat))


def end_turn(state: State, mover: Seat) -> Fact[State]:
    leader = poorest(state, mover)
    if state.players[leader].money <= 0:
        return facts.Won(leader)
    return facts.Turn(mover % len(state.players) + 1)
