"""What a chaos run's players choose: a move, and a party's next game."""

import io
from random import Random
from typing import Any

from PIL import Image

from benchmarks.chaos.stores import Json, picture_move

HOUSE_RULES = ("auto_draw", "stack", "challenge", "catch", "seven_zero")
MOST_SEATS = {"uno": 10, "tictactoe": 2, "mankomania": 4, "sketch": 12}
# Relay Sketch ends only in a long life of the server, so a party would spend the run there.
HOW_OFTEN = {"uno": 4, "tictactoe": 5, "mankomania": 2, "sketch": 1}
SHORT_MATCHES: dict[str, Json] = {
    "uno": {},
    "tictactoe": {"wins": 1},
    "mankomania": {"dice": "client", "money": 200_000},
    "sketch": {"seconds": 5, "countdown": 0, "bot_delay": 0.5},
}


def options_for(game: str) -> Json:
    return {"turn_seconds": 0, "bot_delay": 0.01, **SHORT_MATCHES[game]}


def choose_game(people: int, chance: Random) -> Json:
    """The argument of `room:switch`. Few seats put people on the bench; a spare one gets a bot."""
    (game,) = chance.choices(list(HOW_OFTEN), list(HOW_OFTEN.values()))
    options = options_for(game)
    options |= {"seed": chance.getrandbits(48), "start": chance.choice(["host", "full"])}
    if game == "uno":
        options |= {rule: chance.random() < 0.5 for rule in HOUSE_RULES}
        options["draw_until_playable"] = chance.random() < 0.15  # it makes for long matches
        options["target"] = chance.choice([0, 0, 30])
    seats = chance.randint(2, min(people + 1, MOST_SEATS[game]))
    return {"game": game, "seats": seats, "options": options}


def choose_move(view: Json, chance: Random, hurry: bool) -> tuple[list[Any], str]:
    """A legal event, and the move in the audit's words. The first listed ends a match sooner."""
    event = view["legal"][0] if hurry else chance.choice(view["legal"])
    if event == ["PASS"] or (event == ["DC"] and chance.random() < 0.9):
        event = view["legal"][0]
    match event:
        case ["SC", content]:
            forgets_to_call = [event[0], f"{content[:-1]}0"]
            what = "play " + "-".join(content.split("-")[2:4])
            return forgets_to_call if chance.random() < 0.2 and not hurry else event, what
        case ["DC"]:
            return event, "draw"
        case ["SWAP", seat]:
            return event, f"swap {seat}"
        case ["CHALLENGE" | "CATCH" | "send" as name]:
            return event, name.lower()
        case ["BOARD", cells]:
            before = view["state"]["cells"]
            return event, f"mark {next(n for n in range(9) if cells[n] != before[n])}"
        case ["CHOSE_STOCKS", _, stocks]:
            return event, f"stocks {sorted(stocks.items())}"
        case ["CHOOSE_PATH" | "CHOOSE_LOT", _, choice]:
            return event, f"choose {choice}"
        case [str(name), _] if name.startswith("ROLE_"):
            dice = [chance.randint(1, 6), chance.randint(1, 6)]
            return [*event, dice], f"roll {dice}"
        case ["ACANVAS" | "BCANVAS"]:
            Image.frombytes("L", (64, 64), chance.randbytes(4096)).save(file := io.BytesIO(), "PNG")
            png = file.getvalue()
            return [*event, len(png), png], picture_move(png)
        case ["Aanswer" | "Banswer"]:
            text = f"guess {chance.getrandbits(32)}"
            return [*event, text], f"answer {text}"
    raise ValueError(f"No way to play {event}.")
