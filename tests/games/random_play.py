"""Seeded random matches, with people leaving, staying away and running out of time."""

import os
from random import Random

from gamenight.adapters.actions import Leave, TimeUp
from gamenight.kit import Change
from gamenight.kit.rules import NOBODY
from tests.games.match import GAMES, Match, person

MATCHES = int(os.environ.get("RANDOM_MATCHES", 60))
MOVE_LIMIT = 2000

# Too many to use up, and marked so that none can turn up in a message by accident.
SECRET_WORDS = [f"<word {number}>" for number in range(100)]


def random_matches(game):
    """Yields each match after its opening and after each move; the last time, it is over."""
    for seed in range(MATCHES):
        luck = Random(f"{game} {seed}")
        match = _open(game, seed, luck)
        yield match
        gone = set()
        for _ in range(MOVE_LIMIT):
            if match.state.winners is not None:
                break
            _step(match, luck, gone)
            yield match
        assert match.state.winners is not None, f"seed {seed} does not end"


def filled_in(match, seat, event, luck):
    """A listed move, with the picture or text that only its player can add."""
    if event in (["ACANVAS"], ["BCANVAS"]):
        png = b"<png %d>" % len(match.info.pictures)
        return [*event, len(png), png]
    if event in (["Aanswer"], ["Banswer"]):
        return [*event, luck.choice([match.state.held_by(seat).word, "no idea"])]
    return event


def _open(game, seed, luck):
    # UNO's bigger tables take long, and uno/test_combinations.py has them.
    seats = luck.choice((2, 3, 4) if game == "uno" else GAMES[game].seats)
    if game == "sketch":
        return Match(game, seats, seed=seed, words=SECRET_WORDS, countdown=luck.choice([0, 3]))
    if game == "tictactoe":
        bot = luck.choice([None, None, 1, 2])
        players = [person(seat, bot=seat == bot) for seat in (1, 2)]
        return Match(game, seed=seed, players=players, wins=luck.choice([1, 2, 3]))
    return Match(game, seats, seed=seed)


def _step(match, luck, gone):
    game, awaited, roll = match.game, match.state.awaited(), luck.random()
    anyone = luck.choice(match.seats)
    if game.people and roll < 0.2:
        match.play(anyone, luck.choice([Change("left"), Change("away"), *[Change("back")] * 4]))
    elif game.people and (roll > 0.98 or not awaited):
        match.play(NOBODY, TimeUp())
    elif game.leave and roll < 0.01 and anyone not in gone:
        gone.add(anyone)
        match.play(anyone, Leave())
    elif game.id == "tictactoe" and roll > 0.98:
        match.emit(anyone, "RESTART")
    elif game.id == "tictactoe" and roll > 0.9 and match.state.wants_restart:
        match.emit(anyone, "NO_RESTART")
    else:
        seat = luck.choice(awaited)
        view = match.view(seat)
        if not game.slow_bots and roll < 0.3:
            # A built-in bot, a turn that ran out and a leaver's stand-in all move this way.
            move = game.bots["random"](view, luck, {})
            assert move in view.legal
            match.play(seat, move)
        else:
            legal = match.legal(seat)
            event = legal[0] if roll < 0.7 else luck.choice(legal)
            match.emit(seat, *filled_in(match, seat, event, luck))
