"""Whoever follows changes has exactly what whole views would give: in a seeded evening of each
game, on two nodes, with drops and a restart."""

from collections import defaultdict
from random import Random

import msgspec
import pytest

from gamenight.engine.texts import Reader
from gamenight.rooms.hub.wiretap import Wiretap
from tests.rooms.helpers import GAMES, PARTY_GAMES, png
from tests.support.follower import follower
from tests.support.own_games import WEREWOLF

STEPS = 60
PEOPLE = {"mankomania": 2, "uno": 3, "tictactoe": 2, "sketch": 4, "werewolf": 5}
OPTIONS = {"sketch": {"countdown": 0}, "tictactoe": {"wins": 1}, "quiz": {"rounds": 3}}
WHOLE = ("room:view", "room:party")


def wholes(player):
    return [[name, *args] for name, args in player.log if name in WHOLE]


@pytest.fixture
def meant(monkeypatch):
    """By client, the wholes that any node sends. A restarted one may send some while it starts."""
    sent, make = defaultdict(list), Wiretap.__init__

    def note(crossing):
        if crossing.direction == "out" and crossing.data[0] in WHOLE:
            sent[crossing.client.id].append(crossing.data)

    def make_and_listen(wiretap, clients):
        make(wiretap, clients)
        wiretap.listen(note)

    monkeypatch.setattr(Wiretap, "__init__", make_and_listen)
    return sent


class Evening:
    def __init__(self, game, nodes, meant):
        self.game, self.nodes, self.meant, self.chance = game, nodes, meant, Random(game)
        self.compared = 0

    @property
    def owner(self):
        return next((node for node in self.nodes if self.room in node.server.hub.rooms), None)

    async def enter(self, event, request, node=None):
        player = await follower(node or self.chance.choice(self.nodes), self.game, event, request)
        player.node = next(each for each in self.nodes if player in each.players)
        return player

    async def begin(self):
        seats = PEOPLE.get(self.game, 3)
        options = {"seed": 1, **OPTIONS.get(self.game, {})}
        self.room = await self.nodes[0].create(self.game, seats=seats, options=options)
        self.people = []
        for n in range(seats + 1):  # the last one waits on the bench, or joins late
            request = {"room": self.room, "name": f"Ü{n}", "bench": True}
            self.people.append(await self.enter("room:join", request, self.nodes[n % 2]))
        self.screen = await self.enter("room:watch", {"room": self.room}, self.nodes[1])
        self.plain_screen = await self.nodes[1].connect(self.game)
        await self.plain_screen.ok("room:watch", {"room": self.room})

    async def step(self):
        chance, someone = self.chance, self.chance.choice(self.people)
        movers = [each for each in self.people if each.view["legal"]]
        kind = chance.choices(["move", "drop", "rename", "wait"], [12, 2, 1, 1])[0]
        if kind == "drop":
            await someone.drop()
            await self.come_back(someone)
        elif kind == "rename":
            await someone.ok("room:rename", {"to": f"이름 {chance.random()}"[:12]})
        elif someone.view["phase"] == "over":
            await someone.ok("room:rematch")
        elif kind == "move" and movers:
            mover = chance.choice(movers)
            event, *arguments = chance.choice(mover.view["legal"])
            blanks = {"write": [f"Tent {chance.random()}"], "draw": [png()]}.get(event, [])
            await mover.call(event, *arguments, *blanks)
        else:
            await self.owner.advance(someone.view["seconds_left"] or 1)

    async def come_back(self, player):
        request = {"token": player.token}
        self.people[self.people.index(player)] = await self.enter("room:resume", request)

    async def restart_the_owner(self):
        old, other = self.nodes
        await old.restart()
        await other.eventually(lambda: self.owner)
        for player in [each for each in self.people if each.node is old]:
            await self.come_back(player)
        presence = self.owner.server.hub.rooms[self.room].presence
        await other.eventually(lambda: len(presence.audience) == len(self.people) + 2)

    async def compare(self):
        await self.owner.settle()
        for player in (*self.people, self.screen, self.plain_screen):
            await player.call("room:aim", {"number": -1})  # the room's refusal comes last
        room = self.owner.server.hub.rooms[self.room]
        for player in (*self.people, self.screen):
            got, meant = wholes(player), self.meant[player.id]
            in_order = iter(meant)  # a node that stops may not send its last ones
            assert all(each in in_order for each in got) and got[-2:] == meant[-2:]
            self.compare_with_the_rules(player.view, room.state)
        assert self.screen.party == self.plain_screen.party
        untimed = {"seconds_left": None}  # each was sent its own, when it came back
        assert self.screen.view | untimed == self.plain_screen.view | untimed

    def compare_with_the_rules(self, view, room):
        """Made afresh, since the server keeps what it takes for unchanged."""
        game, match, seat = room.game, room.match, view["you"] or 0
        assert (view["phase"], view["match"]) == (room.phase, match.id)
        assert [each["name"] for each in view["people"]] == room.party.names()
        seat = seat if seat and room.occupant(seat).dealt_in else 0
        seen = game.view(match.state, seat)
        table = game.table(match.state, seen, match.names, Reader(seat))
        state = {key: value for key, value in view["state"].items() if key != "rematch"}
        assert [state, view.get("table")] == msgspec.json.decode(msgspec.json.encode([seen, table]))
        self.compared += 1


@pytest.mark.parametrize("game", [*GAMES, *PARTY_GAMES, "werewolf"])
async def test_following_changes_gives_the_whole_views(serve, redis, meant, game):
    nodes = [await serve(redis=redis.url, games=(WEREWOLF,)) for _ in range(2)]
    evening = Evening(game, nodes, meant)
    await evening.begin()
    for step in range(STEPS):
        await evening.compare()
        if step == STEPS // 2:
            await evening.restart_the_owner()
        elif step == STEPS * 3 // 4:
            await next(p for p in evening.people if p.party["you"] == p.party["host"]).call(
                "room:end"
            )
        else:
            await evening.step()
    views = [view for (view,) in evening.screen.all("room:view")]
    assert len({view["seq"] for view in views}) > 10
    assert {"playing", "over"} <= {view["phase"] for view in views}
    assert evening.compared > 3 * STEPS
