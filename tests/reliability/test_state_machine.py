"""Hypothesis drives a real server's rooms through whatever people and time can do to them."""

import asyncio
import os
import random
import tempfile
from collections import Counter
from functools import wraps
from pathlib import Path

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from gamenight.rooms.bots.driver import ShowResidents
from gamenight.rooms.state import entries
from gamenight.settings import Limits
from tests.reliability.caller import any_move, connect, enter, filled_in, play_out, sync
from tests.reliability.privacy import Secrets
from tests.reliability.tally import Tally
from tests.rooms.helpers import FEWEST, GAMES, X_IN_CORNER
from tests.support.night import Night
from tests.support.player import NAMESPACES

EXAMPLES = int(os.environ.get("STATE_MACHINE_EXAMPLES", 5))
CROWD = 6
LIMITS = Limits(unseated_seconds=10**9)  # The crowd stays connected, however long it idles.
# Seeded, so that a failing example fails again; short, so that matches end.
OPTIONS = {game: {"seed": 1, "bot_delay": 0} for game in GAMES}
OPTIONS["tictactoe"] |= {"wins": 1}
OPTIONS["sketch"] |= {"seconds": 15, "countdown": 0, "bot_delay": 10}

anybody = st.integers(0, CROWD - 1)
# An index into whatever is there, so that what is drawn never depends on the server.
some = st.integers(0, 11)
names = st.sampled_from("abcdefgh")

EXTENDED = [{"game": "sketch", "seats": 3}, {"game": "uno", "options": {"stack": True}}]


def pick(things, index, otherwise=None):
    things = list(things)
    return things[-1 - index % len(things)] if things else otherwise


def plain(value):
    if isinstance(value, msgspec.Struct):
        return [type(value).__name__, *map(plain, msgspec.structs.astuple(value))]
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return plain(vars(value)) if hasattr(value, "__dict__") else value


def remembered(state):
    return plain({name: value for name, value in vars(state).items() if name != "game"})


def on_the_loop(method):
    @wraps(method)
    def run(self, **arguments):
        self.runner.run(method(self, **arguments))

    return run


def step(method):
    """The matches go on after it, or most examples would hold hardly a move."""

    @wraps(method)
    async def run(self, **arguments):
        await method(self, **arguments)
        self.reached[method.__name__] += 1
        await self.catch_up()
        await self.play(self.pace, which=0)

    return on_the_loop(run)


class Evening(RuleBasedStateMachine):
    def __init__(self, game, caplog, reached):
        super().__init__()
        self.game, self.caplog, self.reached = game, caplog, reached
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.night = Night(Path(self.folder.name), options=OPTIONS, limits=LIMITS)
        self.crowd, self.tokens = [], []
        self.last_matches = {}
        self.tally = Tally(self.night)
        self.secrets = Secrets(self.night, reached)
        caplog.clear()
        self.runner.run(self.night.start())
        self.tally.listen()
        self.runner.run(self.secrets.listen())

    @property
    def rooms(self):
        return self.night.server.hub.rooms

    def client(self, caller):
        return self.night.server.hub.clients[caller.id]

    def code(self, index):
        return pick(self.rooms, index, "10000000")

    def game_of(self, index):
        return pick((room.game.id for room in self.rooms.values()), index, self.game)

    def seated(self, index):
        return pick((each for each in self.crowd if self.client(each).key), index, self.crowd[0])

    def host(self, index):
        hosts = {room.state.party.host for room in self.rooms.values()}
        found = (each for each in self.crowd if self.client(each).key in hosts)
        return pick(found, index, self.seated(index))

    def name_beside(self, caller, index):
        room = self.rooms.get(self.client(caller).room)
        return pick(room.state.party.names() if room else (), index, "nobody")

    def device(self, caller):
        return {"device": f"phone {self.crowd.index(caller)}"}

    def newcomer(self, index):
        free = (each for each in self.crowd if not self.client(each).key)
        return pick(free, index, pick(self.crowd, index))

    async def say(self, caller, *event):
        ack = await caller.call(*event)
        assert ack["ok"] or ack["error"] != "unavailable", (event, ack)
        if caller.token and (ticket := (caller.namespace, caller.token)) not in self.tokens:
            self.tokens.append(ticket)
        return ack

    async def reconnect(self, who, namespace):
        old = self.crowd[who]
        await old.drop()
        await self.night.eventually(lambda: old.id not in self.night.server.hub.clients)
        self.crowd[who] = await connect(self.night, namespace)
        return self.crowd[who]

    async def catch_up(self):
        await self.night.settle()
        await sync(self.crowd)

    @initialize(
        bots=st.integers(0, 1),
        start=st.sampled_from(["over", "playing", "waiting"]),
        pace=st.sampled_from([1, 3, 0]),
        party=st.sampled_from([True, False]),
        private=st.booleans(),
    )
    @step
    async def gather(self, bots, start, pace, party, private):
        self.pace = pace
        self.crowd = [await connect(self.night, self.game) for _ in range(CROWD)]
        seats, options = FEWEST[self.game], {"start": "host" if party else "full"}
        room = await self.night.create(
            self.game,
            seats=seats,
            bots=[("random", "Ada")[private]] * bots,
            options=options,
            private=private,
        )
        people = self.crowd[: CROWD - 1 if party else seats - bots - (start == "waiting")]
        for number, caller in enumerate(people):
            joining = {"room": room, "name": f"P{number}", "bench": party, **self.device(caller)}
            await self.say(caller, "room:join", joining)
        if party and start != "waiting":
            await self.say(people[0], "room:start")
            await self.end_and_start(people[0])
        await sync(people)
        if start == "over":
            await play_out(self.night, people, random.Random(0))

    @rule(who=some, room=st.none() | some, name=names, bench=st.booleans())
    @step
    async def join(self, who, room, name, bench):
        code = None if room is None else self.code(room)
        caller = self.newcomer(who)
        joining = {"room": code, "name": name, "bench": bench, **self.device(caller)}
        before = self.on_scoreboards()
        if (await self.say(caller, "room:join", joining))["ok"]:
            # Whoever has left, and joins again from the same phone, takes their old row.
            room, key = self.client(caller).room, self.client(caller).key
            for old in before.get(room, set()) - self.on_scoreboards()[room]:
                self.tally.same_person(old, key)

    def on_scoreboards(self):
        parties = {code: room.state.party for code, room in self.rooms.items()}
        return {code: {*party.people, *party.leavers} for code, party in parties.items()}

    @rule(who=some, room=some, name=names, which=some)
    @step
    async def use_own_door(self, who, room, name, which):
        caller, code = self.newcomer(who), self.code(room)
        name_first = ("SUBMITNAME", name, code)
        ways = {
            "uno": [[("JG", code)], [("CG", "2")], [("CG", "3")]],
            "mankomania": [[("JOIN_ROOM", code)], [("JOIN_ROOM", "")]],
            "sketch": [[name_first], *([name_first, ("SUBMITTEAM", team)] for team in "AB")],
            "tictactoe": [[("BOARD", X_IN_CORNER)]],
        }
        for event in pick(ways[self.client(caller).game.id], which):
            await self.say(caller, *event)

    @rule(who=some, room=some, anonymous=st.booleans())
    @step
    async def watch(self, who, room, anonymous):
        caller = self.newcomer(who)
        if caller.namespace != NAMESPACES[game := self.game_of(room)]:
            caller = await self.reconnect(self.crowd.index(caller), game)
        device = {} if anonymous else self.device(caller)
        await self.say(caller, "room:watch", {"room": self.code(room), **device})

    @rule(who=some)
    @step
    async def chat(self, who):
        await self.say(self.seated(who), "room:chat", {"text": "Among us"})

    @rule(who=some, locked=st.booleans())
    @step
    async def lock(self, who, locked):
        await self.say(self.host(who), "room:lock", {"locked": locked})

    @rule(who=some)
    @step
    async def seat_a_resident(self, who):
        await self.say(self.host(who), "room:add_bot", {"bot": "Ada"})

    @rule(who=anybody)
    @step
    async def leave(self, who):
        await self.say(self.crowd[who], "room:leave")

    @rule(who=anybody)
    @step
    async def drop(self, who):
        await self.reconnect(who, self.game)

    @rule(who=some, which=some)
    @step
    async def resume(self, who, which):
        namespace, token = pick(self.tokens, which, (self.game, "none"))
        caller = self.newcomer(who)
        if caller.namespace != namespace:
            caller = await self.reconnect(self.crowd.index(caller), namespace)
        await self.say(caller, "room:resume", {"token": token})

    @rule(
        who=some,
        command=st.sampled_from([("room:start",), ("room:add_bot",), ("room:shuffle",)])
        | st.integers(1, 4).map(lambda seat: ("room:kick", {"seat": seat}))
        | st.sampled_from(GAMES).map(lambda game: ("room:switch", {"game": game}))
        | st.sampled_from(EXTENDED).map(lambda table: ("room:switch", table)),
    )
    @step
    async def command(self, who, command):
        await self.say(self.seated(who), *command)
        await self.follow_moves()

    @rule(who=some, game=st.sampled_from(GAMES), fewest=st.booleans())
    @step
    async def switch(self, who, game, fewest):
        seats = FEWEST[game] if fewest else None
        ack = await self.say(self.host(who), "room:switch", {"game": game, "seats": seats})
        self.reached["switches"] += ack["ok"]
        await self.follow_moves()

    @rule(who=some, whom=some, event=st.sampled_from(["host", "pass_over", "sit_out"]))
    @step
    async def deal_with(self, who, whom, event):
        host = self.host(who)
        ack = await self.say(host, f"room:{event}", {"name": self.name_beside(host, whom)})
        self.reached[f"{event}s"] += ack["ok"]

    @rule(who=some, whom=some)
    @step
    async def kick(self, who, whom):
        host = self.host(who)
        ack = await self.say(host, "room:kick", {"name": self.name_beside(host, whom)})
        self.reached["kicks"] += ack["ok"]

    @rule(who=some, paused=st.booleans())
    @step
    async def pause(self, who, paused):
        ack = await self.say(self.host(who), "room:pause", {"paused": paused})
        self.reached["pauses"] += ack["ok"] and paused

    @rule(who=some)
    @step
    async def end(self, who):
        self.reached["ends"] += (await self.say(self.host(who), "room:end"))["ok"]

    @rule(who=some, whom=some, to=names)
    @step
    async def rename(self, who, whom, to):
        host = self.host(who)
        ack = await self.say(host, "room:rename", {"name": self.name_beside(host, whom), "to": to})
        self.reached["renames"] += ack["ok"]

    @rule(who=some, approved=st.sampled_from([True, True, False]))
    @step
    async def claim(self, who, approved):
        """Somebody's phone dies, and they come back on another."""
        lost = self.client(caller := self.seated(who))
        if not lost.key:
            return
        room, key = self.rooms[lost.room], lost.key
        name = room.state.party.people[key].name
        caller = await self.reconnect(self.crowd.index(caller), room.game.id)
        await self.catch_up()
        asked = {"room": room.code, "name": name, **self.device(caller)}
        if (await self.say(caller, "room:claim", asked))["ok"]:
            for each in self.crowd:
                if (await self.say(each, "room:approve", {"name": name, "approved": approved}))[
                    "ok"
                ]:
                    break
            await self.catch_up()
            if new := self.client(caller).key:
                self.reached["claims"] += 1
                self.tally.same_person(key, new)
                self.last_matches.pop(room.code, None)
            await self.say(caller, "room:back" if new else "room:leave")

    @rule(who=some, out=st.booleans())
    @step
    async def sit_out(self, who, out):
        await self.say(self.seated(who), "room:sit_out", {"out": out})

    @rule(who=some)
    @step
    async def next_match(self, who):
        await self.end_and_start(self.host(who))

    @rule(who=some)
    @step
    async def match_ends(self, who):
        await self.end_match(self.host(who))

    async def end_and_start(self, host):
        await self.end_match(host)
        await self.say(host, "room:start")

    async def end_match(self, host):
        code = self.client(host).room
        await self.say(host, "room:pause", {"paused": False})
        inside = [e for e in self.crowd if (c := self.client(e)).room == code and c.wants_views]
        if code and len(inside) == len(self.rooms[code].presence.audience):
            await self.night.advance(0)
            await sync(inside)
            await self.finish(code, inside)
            await self.all_is_fair()

    async def finish(self, code, inside):
        for _ in range(150):
            state = self.rooms[code].state if code in self.rooms else None
            if state is None or state.phase != "playing" or state.paused:
                return
            if (
                not await any_move(self.night, inside, random.Random(0), first=1)
                or inside[0].view["game"] == "sketch"
            ):
                await self.night.advance(5)
                await sync(inside)

    async def follow_moves(self):
        await self.catch_up()
        for index, caller in enumerate(self.crowd):
            if (moved := caller.moved) and moved["token"]:
                follower = await self.reconnect(index, moved["game"])
                await self.say(follower, "room:resume", {"token": moved["token"]})

    @rule(voters=st.sets(anybody, min_size=1) | st.just(range(CROWD)), which=some)
    @step
    async def vote(self, voters, which):
        def ballot(caller):
            client = self.client(caller)
            own = {
                "mankomania": [("READY_FOR_GAME", client.room or "")],
                "sketch": [("YES",), ("NO",)],
                "tictactoe": [("RESTART",)],
            }
            return pick(
                [
                    *own.get(client.game.id, []),
                    ("room:decline",),
                    ("room:rematch",),
                    ("room:rematch",),
                ],
                which,
            )

        callers = [self.crowd[who] for who in sorted(voters)]
        ballots = [ballot(caller) for caller in callers]
        for caller, event in zip(callers, ballots, strict=True):
            if event in (("room:decline",), ("NO",)):  # forgotten if it starts the match
                for _, _, waited in self.last_matches.values():
                    waited.discard(self.client(caller).key)
        await asyncio.gather(
            *(self.say(e, *event) for e, event in zip(callers, ballots, strict=True))
        )

    @rule(count=st.sampled_from([1, 5, 60]), which=some)
    @step
    async def move(self, count, which):
        await self.play(count, which)

    async def play(self, count, which):
        for turn in range(count):
            able = [
                each
                for each in self.crowd
                if (client := self.client(each)).seat
                and client.wants_views
                and each.view["legal"]
                and not each.view["paused"]
            ]
            if not able:
                return
            mover = pick(able, which + turn)
            legal = mover.view["legal"]
            ack = await self.say(mover, *filled_in(legal[0] if turn else pick(legal, which)))
            assert ack["ok"], f"A listed move was refused: {ack}"
            self.reached["moves"] += 1
            await self.night.settle()
            await sync(each for each in self.crowd if self.client(each).seat)

    @rule(seconds=st.sampled_from([1, 5, 31, 61, 200]))
    @step
    async def wait(self, seconds):
        await self.night.advance(seconds)

    @rule(stay_away=st.sets(anybody, max_size=3))
    @step
    async def restart(self, stay_away):
        def stored():
            for room in self.rooms.values():
                room.submit(ShowResidents())  # which wakes one that rests
            return {code: (room.seq, remembered(room.state)) for code, room in self.rooms.items()}

        before = stored()
        seats = [(each.namespace, self.client(each).key and each.token) for each in self.crowd]
        await self.night.restart()
        assert stored() == before
        self.tally.listen()
        await self.secrets.listen()
        self.crowd = [
            await enter(self.night, namespace, "room:resume", {"token": token})
            if token and who not in stay_away
            else await connect(self.night, namespace)
            for who, (namespace, token) in enumerate(seats)
        ]

    @invariant()
    @on_the_loop
    async def all_is_in_order(self):
        await self.night.advance(0)
        await self.catch_up()
        assert not [record.getMessage() for record in self.caplog.records if record.exc_info]
        stored = await self.night.server.journal.live_rooms()
        assert {each.room for each in stored} == set(self.rooms)
        for each in stored:
            room = self.rooms[each.room]
            journal = entries.decode(room.game, each.entries)
            assert journal[-1].seq == room.seq
            if room.packed:
                self.reached["rests"] += 1
                continue
            assert remembered(entries.fold(room.game, journal)) == remembered(room.state)
            self.check_people(room)
            self.check_scoreboard(room)
            assert not room.state.paused or room.clock.deadline is None
            self.reached[room.state.phase] += 1
        await self.all_is_fair()
        await self.secrets.check()

    def check_people(self, room):
        present = [each for each in self.crowd if self.client(each).room == room.code]
        seats = sorted(seat for each in present if (seat := self.client(each).seat))
        assert seats == sorted(room.presence.seated)
        self.check_places(room)
        host = room.state.seat_of(room.state.party.host) or None
        for caller in present:
            if (client := self.client(caller)).wants_views:
                view = caller.view
                assert (view["room"], view["seq"]) == (room.code, room.view_seq)
                assert (view["host"], view["you"]) == (host, client.seat or None)
                people = [seat["online"] and not seat["bot"] for seat in view["seats"]]
                assert [seat for seat, online in enumerate(people, 1) if online] == seats

    def check_scoreboard(self, room):
        """Each person stands on it once, with the matches that they played to the end."""
        party = room.state.party
        board = [*party.people.values(), *party.leavers.values()]
        assert len({self.tally.person(each.key) for each in board}) == len(board)
        for each in board:
            assert each.played == self.tally.played(room.code, each.key), each.name
        self.reached["scores"] += any(each.played for each in board)

    def check_places(self, room):
        """Every person is in one seat or on the bench, on at most one connection."""
        state, party = room.state, room.state.party
        in_seats = [each.key for each in state.occupants().values() if each.key]
        assert len(in_seats) == len(set(in_seats)) and set(in_seats) <= set(party.people)
        benched = [each for key, each in party.people.items() if key not in in_seats]
        assert all(each.bench for each in benched)
        self.reached["bench"] += bool(benched)
        assert len(set(party.names())) == len(party.people)
        connected = [client for each in self.crowd if (client := self.client(each)).key]
        assert sorted(c.key for c in connected if c.room == room.code) == sorted(
            room.presence.online
        )
        elsewhere = (other for other in self.rooms.values() if other is not room)
        assert all(party.people.keys().isdisjoint(other.state.party.people) for other in elsewhere)

        if state.phase == "playing" and state.beyond_protocol:
            assert not any(party.people[key].published_only for key in in_seats)

        assert party.host in (party.people or [None])
        if room.presence.attentive() and not state.is_party_for(party.host):
            assert party.host not in room.presence.away - room.presence.idle_since.keys()

    async def all_is_fair(self):
        """Nobody who was there and willing all along sits out twice running, while somebody who
        could be benched plays twice."""
        for code, room in self.rooms.items():
            state, people = room.state, room.state.party.people
            number, played, waited = self.last_matches.get(code, (0, set(), set()))
            waited &= {key for key, each in people.items() if not each.is_out}
            waited &= set(room.presence.attentive()) - {
                k for k, yes in state.votes.items() if not yes
            }
            if state.match and state.matches_begun != number:
                playing = {each.key for each in state.match.people.values()}
                if not state.setup.by_invitation or state.match.reason == "ended":
                    waited = set()  # strangers keep their seats, and an ended match is no turn
                again = {key for key in played & playing if key in people and people[key].bench}
                if state.matches_begun == number + 1 and waited:
                    assert not (again and waited - playing)
                    self.reached["rotations"] += 1
                number, played = state.matches_begun, playing
                waited = {key for key, each in people.items() if each.waited}
            if state.match and state.match.reason == "ended":
                played = set()
            self.last_matches[code] = number, played, waited

    async def go_home(self):
        hub = self.night.server.hub
        try:
            await asyncio.gather(*(each.drop() for each in self.crowd + self.secrets.residents))
            await self.night.eventually(
                lambda: not (hub.clients or self.night.server.sockets.peers)
            )
            await self.night.advance(hub.services.limits.empty_party_seconds + 1)
            assert (hub.rooms, self.night.clock.pending()) == ({}, 0)
            assert await self.night.server.journal.live_rooms() == []
            assert not [record.getMessage() for record in self.caplog.records if record.exc_info]
        finally:
            await self.night.stop()

    def teardown(self):
        with self.folder, self.runner:
            self.runner.run(self.go_home())


@pytest.mark.parametrize("game", GAMES)
def test_rooms_stay_in_order_whatever_happens(game, caplog):
    reached = Counter()
    run_state_machine_as_test(
        lambda: Evening(game, caplog, reached),
        settings=settings(
            max_examples=EXAMPLES,
            stateful_step_count=25,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],  # Shrinking through real sockets takes minutes.
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(game, dict(reached))
    assert {"waiting", "playing", "over", "moves", "restart", "resume"} <= set(reached)


@pytest.mark.parametrize("game", GAMES)
def test_a_party_stays_in_order_and_fair(game, caplog):
    """The same rules, walked evenly: in so few examples Hypothesis leaves some of them out."""
    luck, reached = random.Random(game), Counter()

    def any_of(*choices):
        return luck.choice(choices)

    def index():
        return luck.randrange(12)

    wanted = {
        "bench",
        "switches",
        "kicks",
        "vote",
        "rotations",
        "private replays",
        "kept from chat",
        *("pauses", "ends", "renames", "claims", "scores"),
    }
    for walked in range(EXAMPLES * 2):
        if walked >= EXAMPLES // 5 and wanted <= set(+reached):
            break
        evening = Evening(game, caplog, reached)
        steps = [
            *[lambda e: e.join(who=index(), room=0, name=any_of(*"abcdefgh"), bench=True)] * 3,
            *[lambda e: e.next_match(who=0)] * 2,
            *[lambda e: e.resume(who=index(), which=index())] * 2,
            lambda e: (e.match_ends(who=0), e.vote(voters=range(CROWD), which=any_of(0, 0, 2))),
            lambda e: e.vote(voters=[luck.randrange(CROWD)], which=index()),
            lambda e: (e.match_ends(who=0), e.switch(who=0, game=any_of(*GAMES), fewest=True)),
            lambda e: (e.match_ends(who=0), e.switch(who=0, game=game, fewest=False)),
            lambda e: (
                e.pause(who=0, paused=True),
                e.all_is_in_order(),
                e.wait(seconds=any_of(5, 200)),
            ),
            lambda e: e.end(who=0),
            lambda e: e.rename(who=0, whom=index(), to=any_of(*"abcdefgh")),
            lambda e: e.claim(who=index(), approved=any_of(True, True, False)),
            lambda e: e.kick(who=0, whom=index()),
            lambda e: e.deal_with(who=0, whom=index(), event=any_of("host", "pass_over")),
            lambda e: e.sit_out(who=index(), out=any_of(True, False, False)),
            lambda e: e.drop(who=luck.randrange(CROWD)),
            lambda e: e.wait(seconds=any_of(5, 31, 200)),
            lambda e: e.restart(stay_away=()),
            lambda e: (
                e.match_ends(who=0),
                e.lock(who=0, locked=True),
                e.watch(who=index(), room=0, anonymous=any_of(True, False)),
                e.chat(who=index()),
                e.lock(who=0, locked=False),
                e.chat(who=index()),
            ),
        ]
        try:
            evening.gather(
                bots=luck.randrange(2), start="playing", pace=1, party=True, private=True
            )
            for _ in range(2):
                for take in luck.sample(steps, len(steps)):
                    take(evening)
                    evening.all_is_in_order()
        finally:
            evening.teardown()
    print(game, dict(reached))
    assert wanted <= set(+reached)
