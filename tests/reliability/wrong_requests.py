"""Makes HTTP requests that are certainly wrong, for any route."""

import json
import re
from typing import NamedTuple
from urllib.parse import quote

from gamenight.rooms.hub.directory import Plan
from tests.reliability import wrong_arguments as make

PASSWORD, ADMIN_TOKEN = "open sesame", "the admin's token"
POSITIONS = {
    "uno": {"hands": [["R-1", "G-2"], ["B-3", "Y-4"]], "top": "R-5", "pile": ["G-9"]},
    "mankomania": {"players": [{"field": 5, "money": 90_000}, {}], "turn": 1, "dice": [[1, 2]]},
    "tictactoe": {"cells": ["x", "o", *[""] * 7], "turn": "x"},
    "sketch": {"A": {"score": 1, "word": "cat"}},
}
NO_CARDS = [*make.ODD_TEXT, "R-10", "r-5", "X-5", "R-5-0"]
WRONG_IN_A_POSITION = {
    "top": [*NO_CARDS, "W-C"],
    "hands": [[["R-1"], []], [["R-0"], ["R-0"]], *([["R-1"], [card]] for card in NO_CARDS)],
    "pile": [["R-C"], ["B-7"] * 3, *([card] for card in NO_CARDS)],
    "field": [number for number in make.ODD_NUMBERS if number != 7],
    "money": [0, -1, -(10**30), 10**30],
    "stocks": [{}, {"DryOil_PLC": 3}, {"DryOil_PLC": 3, "HardSteel_PLC": -1}],
    "turn": make.ODD_NUMBERS,
    "cells": [["x"] * 9, ["x", "x", *[""] * 7], list("xoxxoooxx")],
    "wins": [[99, 0], [2**64, 0]],
    "word": ["", " ", "-", "\0", "a\0b"],
    "B": [{"score": 1}],
}


class Request(NamedTuple):
    method: str
    path: str
    headers: dict[str, str]
    body: bytes | None = None
    secret_is_wrong: bool = False


def right_plan(game):
    plan = {"game": game.id, "seats": 2, "bots": ["random"], "password": PASSWORD}
    return plan | {"position": POSITIONS[game.id]}


class WrongRequests:
    def __init__(self, chance, games, room, match):
        self.chance, self.games = chance, games
        self.known = {"room": room, "match": match}

    def to(self, route):
        """Any route can get a wrong method or path. Some can be got wrong in more ways."""
        chance, method, pattern = self.chance, route.method, route.resource.canonical
        path = re.sub(r"{(\w+)}", lambda name: self.known.get(name[1], "x"), pattern)
        headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
        if method == "*":
            return Request(chance.choice(["GET", "POST"]), f"{path}?{self.engine_query()}", {})
        if method == "POST" and chance.random() < 0.95:
            body, secret_is_wrong = self.body()
            return Request(method, path, {}, body, secret_is_wrong)
        if pattern.startswith("/api/admin/") and chance.random() < 0.5:
            return Request(method, path, {"Authorization": self.authorization()}, None, True)
        if (queries := self.queries(method, pattern)) and chance.random() < 0.7:
            return Request(method, f"{path}?{chance.choice(queries)}", headers)
        if "{" in pattern and chance.random() < 0.8:
            return Request(method, re.sub(r"{(\w+)}", self.wrong_part, pattern), headers)
        if chance.random() < 0.5:
            return Request(chance.choice(["PUT", "PATCH"]), path, headers)
        return Request(method, f"{path}x{self.word()}", headers)

    def escaped(self, values):
        return quote(str(self.chance.choice(values)), safe="", errors="surrogatepass")

    def word(self):
        odd = self.escaped([text for text in make.ODD_TEXT if 0 < len(text) < 99])
        return self.chance.choice([odd, odd, "%ff", "%", "x"])

    def wrong_part(self, name):
        return self.chance.choice(["", self.known.get(name[1], "") + "0"]) + self.word()

    def queries(self, method, pattern):
        not_a_count = self.escaped(
            ["", "-1", "x", "1.5", "\0", "²", "nan", "inf", "[1]", -(10**30)]
        )
        too_many = self.escaped([201, 2**63, 10**400, "9" * 5000])
        limits = (f"limit={each}" for each in (not_a_count, too_many, 0))
        return {
            ("GET", "/api/rooms"): [f"game={self.word()}", f"offset={not_a_count}", *limits],
            ("GET", "/api/matches/{match}"): [f"seat={n}" for n in (not_a_count, too_many, 3)],
            ("GET", "/api/inspector"): [f"room=0{self.word()}"],
        }.get((method, pattern))

    def engine_query(self):
        right = {"EIO": "4", "transport": "polling"}
        wrong = right | {self.chance.choice([*right, "sid"]): self.word()}
        return "&".join(f"{name}={value}" for name, value in wrong.items())

    def authorization(self):
        near = [ADMIN_TOKEN[:-1], ADMIN_TOKEN + "x", ADMIN_TOKEN.upper(), PASSWORD, "é" * 3000]
        odd = [text for text in make.ODD_TEXT if text.isprintable()]
        bearer = f"Bearer {self.chance.choice(near + odd)}"
        return self.chance.choice([bearer, bearer, bearer, "", ADMIN_TOKEN, f"Basic {ADMIN_TOKEN}"])

    def body(self):
        """And whether the password is what is wrong with it."""
        chance, game = self.chance, self.chance.choice(self.games)
        right = right_plan(game)
        wrong = {
            "game": make.ODD_TEXT,
            "seats": make.NO_TABLE_SIZE,
            "bots": [["random"] * 6, *([text] for text in make.ODD_TEXT)],
            "name": make.wrong_values("", "", "", 1)["name"],
            "password": [*make.ODD_TEXT, None, PASSWORD[:-1], PASSWORD.upper(), ADMIN_TOKEN],
        }
        match chance.randrange(7):
            case 0:
                text = json.dumps(right).encode()
                cut = text[: chance.randrange(len(text))]
                return chance.choice([cut, text * 2, b"\xff" + text, b"[" * 9999]), False
            case 1 | 2:
                body = make.spoilt(chance, right, make.shape_of(Plan), wrong)
            case 3 | 4:
                body = right | {"options": make.wrong_options(chance, game)}
            case _:
                shape = make.shape_of(game.position)
                spoilt = make.spoilt(chance, right["position"], shape, WRONG_IN_A_POSITION)
                body = right | {"position": [] if spoilt is None else spoilt}
        secret_is_wrong = isinstance(body, dict) and body.get("password") != PASSWORD
        # JSON has no bytes, and no field takes a list of null.
        return json.dumps(body, default=lambda _: [None]).encode(), secret_is_wrong
