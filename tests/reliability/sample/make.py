"""Writes a sample of today's stored format: `python -m tests.reliability.sample.make sqlite|redis`.

A committed sample stands for hosts' data, so it is never made again. A new format gets its own.
"""

import asyncio
import json
import random
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from redis import Redis

from gamenight.storage.redis import scripts
from gamenight.storage.sqlite import format as sqlite_format
from gamenight.storage.sqlite.file import DATABASE
from tests.reliability.caller import PICTURE, any_move, enter, play_out, sync, table
from tests.reliability.sample.digests import digest, key_paths, only, sha256
from tests.rooms.helpers import FEWEST, GAMES, X_IN_CORNER
from tests.support.night import Night
from tests.support.redis import RedisServer

SAMPLES = Path(__file__).parent
LASTING = ("room", "game", "match", "phase", "you", "host", "state", "legal", "result")


class Evening:
    def __init__(self, night):
        self.night, self.chance = night, random.Random(1)
        self.live, self.matches, self.switched = {}, [], []

    async def table(self, game, people=None, options=(), **body):
        own = {"sketch": {"countdown": 0, "seconds": 60}, "tictactoe": {"wins": 2}}
        options = {"seed": 1, "turn_seconds": 600, **own.get(game, {}), **dict(options)}
        return await table(self.night, game, people, options=options, **body)

    async def moves(self, callers, count):
        for _ in range(count):
            await any_move(self.night, callers, self.chance)

    async def finish(self, callers):
        await play_out(self.night, callers, self.chance)
        self.matches.append(callers[0].view["match"])

    async def leave(self, callers, staying):
        for caller in callers[staying:]:
            await caller.ok("room:leave")
        del callers[staying:]
        await sync(callers)

    async def finished_matches(self):
        for game in GAMES:
            options = {"seconds": 12} if game == "sketch" else {}
            callers = await self.table(game, FEWEST[game] - 1, options, bots=["smart"])
            await self.finish(callers)
            await self.leave(callers, 0)

        self.live["uno, reopened"] = callers = await self.table("uno")
        await self.moves(callers, 4)
        await self.leave(callers, 1)
        await self.finish(callers)
        await callers[0].ok("room:rematch")

        self.live["tictactoe, over with one vote"] = callers = await self.table("tictactoe")
        await self.moves(callers, 2)
        for caller in callers:
            await caller.ok("RESTART")
        await sync(callers)
        await self.finish(callers)
        await callers[1].ok("room:rematch")

        options = {"seconds": 8, "words": ["cat", "crème brûlée", "猫"], "rotate": True}
        self.live["sketch, rematch"] = callers = await self.table("sketch", options=options)
        await self.finish(callers)
        for caller in callers:
            await caller.ok("YES")
        await sync(callers)
        await self.moves(callers, 14)

    async def live_matches(self):
        self.live["uno, with a bot"] = callers = await self.table("uno", 3, bots=["smart"])
        await self.moves(callers, 3)

        self.live["uno, pile refilled"] = callers = await self.table("uno", 3)
        for _ in range(150):
            await next(each for each in callers if each.view["legal"]).ok("DC")
            await sync(callers)
            if callers[0].view["seq"] in range(12, 30):
                await self.moves(callers, 1)

        self.live["mankomania, a stand-in"] = callers = await self.table("mankomania", 4)
        await self.moves(callers, 20)
        await self.leave(callers, 3)
        callers[0] = await enter(
            self.night, "mankomania", "room:resume", {"token": callers[0].token}
        )

        # The dice are the client's, so that it can walk to the auction.
        callers = await self.table("mankomania", options={"dice": "client"})
        self.live["mankomania, after an auction"] = callers
        await self.moves(callers, 2)
        for caller, dice in zip(callers, ([1, 1], [6, 6]), strict=True):
            await caller.ok("ROLE_THE_HIGHEST_DICE", caller.view["room"], dice)
        room = callers[0].view["room"]
        for seat, dice in ((2, [5, 5]), (1, [1, 2]), (2, [1, 1])):
            await callers[seat - 1].ok("ROLE_THE_DICE", room, dice)
        await callers[1].ok("CHOOSE_PATH", room, 44)
        await callers[1].ok("CHOOSE_LOT", room, 60_000)

        self.live["sketch, a team paused"] = callers = await self.table("sketch")
        await self.leave(callers, 3)
        await callers[0].ok("send")
        await callers[0].ok("ACANVAS", len(PICTURE), PICTURE)

        solo = await enter(self.night, "tictactoe", "BOARD", X_IN_CORNER)
        await solo.ok("room:resume", {"token": solo.token})
        self.live["tictactoe, solo"] = [solo]

        self.live["sketch, waiting"] = callers = await self.table("sketch", 2, seats=4)
        await callers[0].ok("SUBMITTEAM", "B")

        callers = await self.table("uno", 3, seats=4, private=True)
        await callers.pop(0).ok("room:leave")
        await callers[0].ok("room:switch", {"game": "mankomania"})
        await sync(callers)
        self.switched = [{"game": "uno", "token": c.token, "moved": c.moved} for c in callers]
        self.live["mankomania, switched to"] = [
            await enter(self.night, "mankomania", "room:resume", {"token": each.moved["token"]})
            for each in callers
        ]

    async def party(self):
        """Five people and two games, with every kind of thing that a host or a guest can do."""
        options = {"seed": 1, "turn_seconds": 600, "wins": 1, "start": "host"}
        room = await self.night.create("tictactoe", options=options)
        joins = [{"room": room, "name": name, "bench": True, "device": name} for name in "ABCDEFG"]
        callers = [await enter(self.night, "tictactoe", "room:join", join) for join in joins]
        host = callers[0]
        await host.ok("room:start")
        await sync(callers)
        await callers[1].ok("room:chat", {"text": "Good luck"})
        await self.finish(callers)
        await host.ok("room:switch", {"game": "uno", "seats": 3})
        callers = [
            await enter(self.night, "uno", "room:resume", {"token": each.token}) for each in callers
        ]
        host = callers[0]
        await callers[2].ok("room:sit_out")
        await host.ok("room:start")
        await sync(callers)
        await self.moves(callers, 4)
        await host.ok("room:chat", {"text": "Bye, G"})
        await host.ok("room:kick", {"name": "G"})
        await callers[1].ok("room:leave")
        await callers[3].ok("room:leave")
        await host.ok("room:mute", {"name": "C"})
        await host.ok("room:lock", {"locked": True})
        await host.ok("room:host", {"name": "E"})
        self.live["uno, a party"] = [callers[n] for n in (0, 2, 4, 5)]

    async def bigger_tables(self):
        switches = ("stack", "challenge", "catch", "seven_zero", "draw_until_playable")
        rules = dict.fromkeys(switches, True) | {"auto_draw": False}
        self.live["uno, house rules"] = callers = await self.table("uno", 3, rules)
        await self.moves(callers, 30)

        callers = await self.table("uno", 5, rules | {"target": 5000})
        caught = False
        while not (caught and callers[0].view["state"].get("hand_number")):
            if catcher := next((c for c in callers if ["CATCH"] in c.view["legal"]), None):
                caught = await catcher.ok("CATCH")
                await sync(callers)
            await self.moves(callers, 1)
        await self.leave(callers, 1)
        await self.finish(callers)
        await self.leave(callers, 0)

        options = {"money": 200_000, "turn_seconds": 1}
        self.live["mankomania, moved for"] = callers = await self.table("mankomania", 2, options)
        await self.night.advance(1)

        self.live["sketch, five"] = callers = await self.table(
            "sketch", 5, {"start": "host", "take_turns": "always"}
        )
        await callers[0].ok("room:shuffle")
        await callers[0].ok("room:start")
        await sync(callers)
        await self.moves(callers, 20)

        callers = [await enter(self.night, "uno", "CG", "3")]
        await callers[0].ok("room:resume", {"token": callers[0].token})
        self.live["uno, by its own door"] = callers

    async def best_score(self):
        options = {"seconds": 8, "words": ["cat", "dog"]}
        self.live["sketch, a best score"] = callers = await self.table("sketch", 2, options)
        await self.moves(callers, 12)
        await self.finish(callers)
        await callers[1].ok("YES")

    async def three_languages(self):
        """A guesser who has changed language has a second try."""
        options = {"seed": 1, "seconds": 60, "second_try": True}
        position = {"A": {"word": "car", "pictures": 2}}
        room = await self.night.create("sketch", seats=3, options=options, position=position)
        joins = [{"room": room, "name": tag, "language": tag} for tag in ("de", "en", "es")]
        callers = [await enter(self.night, "sketch", "room:join", join) for join in joins]
        changed = {"token": callers[2].token, "language": "ko"}
        callers[2] = await enter(self.night, "sketch", "room:resume", changed)
        await callers[2].ok("Aanswer", "Wagn")
        self.live["sketch, three languages"] = callers

    async def expected(self):
        await self.night.settle()
        rooms, matches = {}, {}
        for name, callers in self.live.items():
            await sync(callers)
            rooms[name] = [
                {"token": each.token, "seq": each.view["seq"], "view": lasting(each.view)}
                for each in callers
            ]
        for match in self.matches:
            urls = [f"/api/matches/{match}?seat={seat}" for seat in (0, 1)]
            bodies = [(await self.night.get(url))[1] for url in urls]
            keys = sorted(stored_paths(bodies))
            matches[match] = {"game": bodies[0]["game"], "keys": keys}
            matches[match]["sha256"] = digest(bodies, keys)
        return {"rooms": rooms, "switched": self.switched, "matches": matches}


def lasting(view):
    seats = [{"name": seat["name"], "bot": seat["bot"]} for seat in view["seats"]]
    people = [{key: each[key] for key in each if key != "online"} for each in view["people"]]
    kept = {"seats": seats, "people": people, **{key: view[key] for key in LASTING}}
    return only(kept, stored_paths(kept))


def stored_paths(value):
    """Translations are not stored, and a later release may correct them."""
    return {path for path in key_paths(value) if "translations/" not in path}


async def play_an_evening(data, **settings):
    night = await Night(data, **settings).start()
    try:
        evening = Evening(night)
        await evening.best_score()
        await evening.three_languages()
        await evening.finished_matches()
        await evening.live_matches()
        await evening.party()
        await evening.bigger_tables()
        return await evening.expected()
    finally:
        await night.stop()


def write_expected(folder, expected, pictures):
    expected["pictures"] = {picture: sha256(png) for picture, png in pictures}
    (folder / "expected.json").write_text(json.dumps(expected, indent=2) + "\n")


def make_sqlite(scratch):
    expected = asyncio.run(play_an_evening(scratch))
    (folder := SAMPLES / f"format-{sqlite_format.FORMAT_VERSION}").mkdir()
    with closing(sqlite3.connect(scratch / DATABASE)) as database:
        database.execute("VACUUM INTO ?", (str(folder / "data.sqlite"),))
        write_expected(folder, expected, database.execute("SELECT picture, png FROM pictures"))


def make_redis(scratch):
    server = RedisServer(scratch).start()
    try:
        expected = asyncio.run(play_an_evening(scratch, redis=server.url))
        (folder := SAMPLES / f"redis-format-{scripts.FORMAT_VERSION}").mkdir()
        with Redis.from_url(server.url) as redis:
            redis.save()
            keys = redis.keys(f"{scripts.PREFIX}picture:*")
            pictures = [(key.decode().rpartition(":")[2], redis.get(key)) for key in keys]
        shutil.copy(scratch / "dump.rdb", folder)
        write_expected(folder, expected, pictures)
    finally:
        server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"sqlite": make_sqlite, "redis": make_redis}[sys.argv[1]](Path(scratch))
