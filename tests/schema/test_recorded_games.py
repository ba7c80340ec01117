"""What real clients send and get, checked against the document alone."""

import asyncio

import pytest
from jsonschema import Draft7Validator, FormatChecker, validators

from gamenight.games.registry import built_in_games
from gamenight.schema.asyncapi import document
from tests.rooms.helpers import (
    FEWEST,
    GAMES,
    PARTY_GAMES,
    act_in_each_phase,
    hand_on,
    move,
    png,
    resume,
    sync,
    watch,
)
from tests.support.player import Player

DOCUMENT = document(built_in_games())
FORMATS = FormatChecker(())
FORMATS.checks("binary")(lambda value: not isinstance(value, str))
Validator = validators.extend(
    Draft7Validator,
    type_checker=Draft7Validator.TYPE_CHECKER.redefine(
        "string", lambda _, value: isinstance(value, str | bytes)
    ),
)


def follow(reference):
    node = DOCUMENT
    for key in reference["$ref"].split("/")[1:]:
        node = node[key]
    return follow(node) if "$ref" in node else node


def read_contract():
    """(channel, "in", "out" or "ack", event) to the payload's validator."""
    root, contract = Validator(DOCUMENT, format_checker=FORMATS), {}
    for operation in DOCUMENT["operations"].values():
        channel = operation["channel"]["$ref"].rpartition("/")[2]
        message = follow(operation["messages"][0])
        payloads = {"out": message}
        if operation["action"] == "receive":
            payloads = {"in": message, "ack": follow(operation["reply"]["messages"][0])}
        for direction, each in payloads.items():
            contract[channel, direction, message["name"]] = root.evolve(schema=each["payload"])
    return contract


CONTRACT = read_contract()


def faults(channel, direction, event, payload):
    errors = CONTRACT[channel, direction, event].iter_errors(payload)
    return [f"{direction} {event} at {error.json_path}: {error.message}" for error in errors]


@pytest.fixture
def calls(monkeypatch):
    """Every event that a player sends, and its ack."""
    recorded, call = [], Player.call

    async def recording(player, event, *args):
        ack = await call(player, event, *args)
        if event != "sync":
            recorded.extend([("in", event, list(args)), ("ack", event, ack)])
        return ack

    monkeypatch.setattr(Player, "call", recording)
    return recorded


async def play_sketch(night, players):
    await night.advance(3)
    for team, drawer, guesser in (("A", *players[:2]), ("B", *players[2:])):
        await drawer.ok("PASS")
        for right in (True, False):
            word = (await sync(drawer))["state"]["word"]
            await hand_on(drawer, png())
            await guesser.ok(f"{team}answer", word if right else "no idea")
    await night.advance(5)
    await players[0].ok("RESTART", "NO")


async def play(night, game):
    """One whole match, with the room's own events before, during and after it."""
    options = {"seed": 1, **({"seconds": 5} if game == "sketch" else {})}
    room = await night.create(game, seats=FEWEST[game], options=options)
    spectator = await watch(night, game, room)
    teams = [{"team": team} for team in "AABB"] if game == "sketch" else [{}, {}]
    players = [await night.join(game, room, f"P{n}", **team) for n, team in enumerate(teams)]
    players[-1] = await resume(night, game, players[-1].token)
    assert await spectator.refused("room:start") == "not_seated"
    await sync(*players)
    if game == "sketch":
        await play_sketch(night, players)
    while game != "sketch" and players[0].view["phase"] == "playing":
        await move(players)
    await players[0].ok("room:chat", {"text": "Good game"})
    await players[0].ok("room:rematch")
    await players[0].ok("room:switch", {"game": "mankomania" if game == "uno" else "uno"})
    await sync(*players, spectator)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_every_message_of_a_game_fits_the_document(night, calls, game):
    await play(night, game)
    heard = [("out", name, list(args)) for player in night.players for name, args in player.log]
    assert [fault for message in calls + heard for fault in faults(game, *message)] == []

    views = [args[0] for _, name, args in heard if name == "room:view"]
    assert {view["phase"] for view in views} == {"waiting", "playing", "over"}
    assert {"room:seat", "room:chat", "room:moved", "ERROR"} < {name for _, name, _ in heard}

    over = views[-1]
    assert not faults(game, "out", "room:view", [over])
    for doctored in ({"seq": "7"}, {"phase": "waiting"}, {"state": {**over["state"], "seat": ""}}):
        assert faults(game, "out", "room:view", [{**over, **doctored}])


@pytest.mark.parametrize("game", PARTY_GAMES)
async def test_every_message_of_a_party_game_fits_the_document(night, calls, game):
    room = await night.create(game, seats=3, options={"rounds": 2, "host_paced": True})
    host, *_ = players = [await night.join(game, room, f"P{n}") for n in range(3)]

    async def end_each_reveal():
        def is_due(view):
            return view["result"] or (view["seq"] >= seq and view["table"]["phase"].get("pause"))

        seq = (await host.sees(lambda view: view["phase"] == "playing"))["seq"]
        while not (await host.sees(is_due))["result"]:
            seq = (await host.ok("room:next"))["seq"]

    await asyncio.gather(end_each_reveal(), *map(act_in_each_phase, players))
    if game != "quiz":
        await host.ok("room:hide", {"text": "A tent"})
    heard = [("out", name, list(args)) for name, args in host.log]
    assert [fault for message in calls + heard for fault in faults(game, *message)] == []


async def test_the_lobby_fits_the_document(night):
    await night.table("uno", 1, seats=2)
    lobby = await night.connect("/lobby")
    [page] = await lobby.next("rooms")
    assert page["rooms"]
    assert faults("lobby", "out", "rooms", [page]) == []


@pytest.mark.parametrize(
    ("game", "event", "right", "wrong"),
    [
        ("mankomania", "ROLE_THE_DICE", ["1", [3, 4]], ["1", 3, 4]),
        ("mankomania", "ROLE_THE_DICE", ["1", "3,4"], ["1", "3,7"]),
        ("mankomania", "ROLE_THE_DICE", ["1"], ["1", [0, 4]]),
        ("mankomania", "CHOSE_STOCKS", ["1", {"DryOil_PLC": 2}], ["1", {"Oil": 2}]),
        ("uno", "SC", ["1-1-R-5-0"], []),
        ("uno", "room:chat", [{"text": "Hi"}], ["Hi"]),
        ("sketch", "ACANVAS", [3, b"png"], [3, "png"]),
        ("tictactoe", "BOARD", [["q"]], [["z"]]),
    ],
)
async def test_document_and_server_agree_on_a_doctored_event(night, game, event, right, wrong):
    player = await night.connect(game)
    assert not faults(game, "in", event, right)
    assert (await player.call(event, *right)).get("error") != "bad_request"
    assert faults(game, "in", event, wrong)
    assert await player.refused(event, *wrong) == "bad_request"


def test_a_doctored_ack_does_not_fit():
    assert faults("uno", "ack", "room:join", {"ok": True})
    assert faults("uno", "ack", "SC", {"ok": False, "error": "oops", "message": "No."})
