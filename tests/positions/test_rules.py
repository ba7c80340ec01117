"""Positions that no deal would give are played out by every bot, without a server."""

from random import Random

import pytest

from gamenight.adapters.actions import BeginAt
from gamenight.games.mankomania.board import BOARD
from gamenight.games.tictactoe.rules import line_of
from gamenight.games.uno.cards import DECK, PLAYED_AS
from gamenight.kit.people import Begin
from gamenight.kit.rules import NOBODY
from tests.games.match import GAMES, person
from tests.kit.sources import nim, run


def uno(luck):
    top, *cards = luck.sample(DECK, len(DECK))
    seats = luck.choice([2, 3, 10])
    cards = cards[: luck.choice([seats, 2 * seats, len(cards)])]
    return {"hands": [cards[n::seats] for n in range(seats)], "top": luck.choice(PLAYED_AS[top])}


def mankomania(luck):
    fields = luck.choices(list(BOARD), k=luck.randint(2, 4))
    players = [{"field": field, "money": luck.choice([1, 300_000])} for field in fields]
    return {"players": players, "stage": luck.choice(["stocks", "roll"]), "dice": [[6, 6]] * 3}


def tictactoe(luck):
    marks = luck.choice(["xoxoxoxo", "oxoxoxox"])[: luck.randrange(9)]
    cells = [cell.strip() for cell in luck.sample(marks.ljust(9), 9)]
    tally = {"wins": [luck.randrange(3), luck.randrange(3)], "ties": luck.randrange(11)}
    return tictactoe(luck) if line_of(cells) else {"cells": cells, **tally}


@pytest.mark.parametrize("made_up", [uno, mankomania, tictactoe])
def test_bots_move_legally_and_a_sample_gives_the_view(made_up):
    game = GAMES[made_up.__name__]
    for seed in range(20):
        luck = Random(seed)
        position = game.read_position(made_up(luck))
        players = [person(seat + 1) for seat in range(position.seat_count() or 2)]
        state, folded = (game.new_state(game.options(), len(players)) for _ in range(2))
        facts = game.play(state, NOBODY, BeginAt(position, Begin(players)), luck)
        for number in range(6):
            if state.winners is not None:
                break
            seat = state.awaited()[0]
            view = game.view(state, seat)
            assert game.view(game.sample(view, (), luck), seat) == view
            bot = game.declared_bots[(seed + number) % len(game.declared_bots)]
            move = game.bots[bot](view, luck, {})
            assert move in view.legal
            facts += game.play(state, seat, move, luck)
        for fact in facts:
            fact.apply(folded)
        assert folded == state


@pytest.mark.parametrize(
    "hook, complaint",
    [
        ("lambda heap, position: ()", r"must take \(state, position, begin, chance\)"),
        ("lambda heap, position, start, chance: ()", "annotated as a subclass of Position"),
    ],
)
def test_a_wrongly_declared_hook_fails_when_the_game_is_defined(hook, complaint):
    with pytest.raises(TypeError, match=complaint):
        run(nim(arguments=f"begin_at={hook}"))
