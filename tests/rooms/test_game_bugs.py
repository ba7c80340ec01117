"""A bug in a game costs a move: never the server, another room or the party."""

import asyncio
import json
import signal
import threading
from itertools import count

import pytest

from gamenight.settings import CannotStart, Limits
from tests.rooms.helpers import errors, finish, move, playing, sync, watch
from tests.support.own_games import CONNECT_FOUR
from tests.support.player import Player
from tests.support.process import PATIENCE, serving

GAME = "connect4"
DECIDE = "    yield Dropped(seat, move.column)\n"
VIEW = "    drops = [Dropped("
SMART = '    """Wins if it can, and blocks if it must."""\n'
LAST_COLUMN = "(7, 1) in board.discs"
_files = count()


def faulty(folder, before, condition, bug, *changes):
    """Connect Four with `bug` ahead of the text `before`. Returns the file and the bug's line."""
    source = CONNECT_FOUR.read_text()
    for old, new in ((before, f"    if {condition}:\n        {bug}  # bug\n{before}"), *changes):
        assert source.count(old) == 1
        source = source.replace(old, new)
    (file := folder / f"faulty_{next(_files)}.py").write_text(source)
    return file, 1 + source[: source.index("# bug")].count("\n")


def blamed(caplog):
    found = {(r.game, r.file, r.line) for r in caplog.records if r.exc_info}
    caplog.clear()
    return found


@pytest.fixture
def impatient(monkeypatch):
    """Spares each endless loop most of its second."""
    monkeypatch.setattr("gamenight.rooms.room.PATIENCE_SECONDS", 0.2)


BUGS = {
    "an exception": "raise KeyError(7)",
    "an exception after a fact": "yield Dropped(seat, 7); raise KeyError(7)",
    "a change and an exception": "board.discs[7, 1] = seat; raise KeyError(7)",
    "an exit": "raise SystemExit(7)",
    "an interrupt": "raise KeyboardInterrupt",
    "no fact": "yield 7",
    "a fact that cannot be stored": "yield Dropped(object(), 7); return",
    "a float for an int": "yield Dropped(seat, 7.0); return",
    "None for an int": "yield Dropped(None, 7); return",
    "a huge fact": "yield Ended([1] * 600_000); return",
    "facts without end": "yield from iter(lambda: Turn(seat), None)",
    "a loop": "any(False for _ in iter(int, 1))",
    "a loop that catches": "exec('while 1:\\n try: [0] * 9\\n except Exception: pass', {})",
    "a sleep": "__import__('time').sleep(999)",
    "a huge power": "10 ** 10 ** (seat + 7)",
    "a pattern without end": "__import__('re').match('(a+)+b', 'a' * 99)",
    "a refusal that cannot be sent": (
        "raise __import__('gamenight.kit').kit.Refused('illegal_move', object())"
    ),
}


@pytest.mark.parametrize("bug", BUGS)
async def test_a_bug_in_decide_spoils_that_move_alone(serve, tmp_path, caplog, impatient, bug):
    file, line = faulty(tmp_path, DECIDE, "move.column == 7", BUGS[bug])
    night = await serve(games=(file,))
    (_, players), (_, others) = await playing(night, GAME, 2), await playing(night, "uno")
    await move(players)
    before = players[1].view
    assert await players[1].refused("drop", 7) == "unavailable"
    assert blamed(caplog) == {(GAME, str(file), line)}
    await players[1].ok("room:resume", {"token": players[1].token})
    assert players[1].view == before
    await finish(players)
    await move(others)


@pytest.mark.parametrize("bug", ["yield Turn(3); return", "yield Ended([0]); return"])
async def test_a_seat_that_does_not_exist_is_refused(serve, tmp_path, caplog, bug):
    file, _ = faulty(tmp_path, DECIDE, "move.column == 7", bug)
    _, players = await playing(await serve(games=(file,)), GAME, 2)
    assert await players[0].refused("drop", 7) == "unavailable"
    assert "does not exist" in caplog.records[-1].cause
    assert {each[:2] for each in blamed(caplog)} == {(GAME, str(file))}
    await finish(players)


@pytest.mark.parametrize("bug", ["raise KeyError(7)", "return None.x", "while True: pass"])
async def test_a_move_that_would_leave_a_player_blind_is_refused(
    serve, tmp_path, caplog, impatient, bug
):
    file, line = faulty(tmp_path, VIEW, f"seat == 2 and {LAST_COLUMN}", bug)
    _, players = await playing(await serve(games=(file,)), GAME, 2)
    assert await players[0].refused("drop", 7) == "unavailable"
    assert blamed(caplog) == {(GAME, str(file), line)}
    await finish(players)


async def test_a_view_past_the_limit_is_refused_with_the_limit(serve, tmp_path, caplog):
    huge = "return BoardView([], None, [Drop('x' * 5_000_000)])"
    file, _ = faulty(tmp_path, VIEW, LAST_COLUMN, huge)
    _, players = await playing(await serve(games=(file,)), GAME, 2)
    ack = await players[0].call("drop", 7)
    assert (ack["error"], ack["values"]) == ("too_large", {"limit": 1_000_000})
    assert "1000000 bytes" in caplog.records[-1].cause
    assert {each[:2] for each in blamed(caplog)} == {(GAME, str(file))}
    await finish(players)


@pytest.mark.parametrize(
    "bug",
    [
        "raise KeyError(7)",
        "return BoardView([[object()]], None, [])",
        "return BoardView([['x' * 5_000_000]], None, [])",
        pytest.param("while True: pass", marks=pytest.mark.slow),
    ],
)
async def test_only_the_spectator_suffers_from_a_spectators_view(serve, tmp_path, caplog, bug):
    file, _ = faulty(tmp_path, VIEW, "seat == 0 and board.discs", bug)
    night = await serve(games=(file,))
    room, players = await playing(night, GAME, 2)
    spectator = await watch(night, GAME, room)
    await players[1].ok("room:resume", {"token": players[1].token})  # now behind the spectator
    before = players[1].view["seq"]
    await finish(players)
    spectator_views_owed = players[1].view["seq"] - before
    assert players[1].view["result"]["winners"] == [1]
    await sync(spectator)
    assert len(errors(spectator)) == spectator_views_owed and errors(players[1]) == []
    assert {each[:2] for each in blamed(caplog)} == {(GAME, str(file))}


async def against_smart(night):
    _, (ann,) = await night.table(GAME, 1, bots=["smart"], options={"seed": 1, "bot_delay": 0})
    await ann.ok("drop", 1)
    return ann


SLOW = ('    bots={"smart": smart},\n', '    bots={"smart": smart},\n    slow_bots=True,\n')
BOT_BUGS = {
    "raise KeyError(7)": "failed",
    "raise SystemExit": "failed",
    "return Drop(99)": "failed",
    "return None": "failed",
    "while True: pass": "slow",
}


@pytest.mark.parametrize("changes", [(), (SLOW,)], ids=["on the loop", "in a thread"])
@pytest.mark.parametrize("bug", BOT_BUGS)
async def test_random_stands_in_for_a_bot_that_fails(
    serve, tmp_path, caplog, impatient, bug, changes
):
    file, _ = faulty(tmp_path, SMART, "True", bug, *changes)
    night = await serve(games=(file,), limits=Limits(bot_move_seconds=0.2))
    ann = await against_smart(night)
    await night.eventually(lambda: any(each.exc_info for each in caplog.records))
    await night.advance(1)
    while (await ann.sees(lambda view: view["legal"] or view["result"]))["legal"]:
        assert ann.view["stand_ins"] == [{"seat": 2, "cause": BOT_BUGS[bug]}]
        await ann.ok(*ann.view["legal"][0])
    assert sum(bool(each.exc_info) for each in caplog.records) == 1
    assert {each[:2] for each in blamed(caplog)} == {(GAME, str(file))}


async def test_bots_that_never_return_hold_up_only_their_tables(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(threading, "stuck", stuck := threading.Event(), raising=False)
    wait = "__import__('threading').stuck.wait()"
    file, _ = faulty(tmp_path, SMART, "view.last.column == 1", wait, SLOW)
    night = await serve(games=(file,), limits=Limits(bot_move_seconds=600))
    waiting = [await against_smart(night) for _ in range(3)]
    _, (ann,) = await night.table(GAME, 1, bots=["smart"], options={"bot_delay": 0})
    await ann.ok("drop", 2)
    await ann.sees(lambda view: view["state"]["last"]["seat"] == 2)
    assert [each.view["legal"] for each in waiting] == [[]] * 3
    stuck.set()


async def test_a_bot_that_waits_for_ever_is_named_and_replaced(serve, tmp_path, caplog):
    file, line = faulty(tmp_path, SMART, "True", "__import__('time').sleep(2)", SLOW)
    night = await serve(games=(file,), limits=Limits(bot_move_seconds=0.01))
    ann = await against_smart(night)
    await night.advance(1)
    assert (await ann.sees(lambda view: view["legal"]))["stand_ins"][0]["cause"] == "slow"
    assert blamed(caplog) == {(GAME, str(file), line)}


async def test_a_removed_bot_gives_way_to_random_until_the_match_is_over(serve):
    night = await serve(games=(CONNECT_FOUR,))
    _, (ann,) = await night.table(GAME, 1, bots=["smart"])
    await ann.ok("room:kick", {"seat": 2})
    [room] = night.server.hub.rooms.values()
    assert room.state.occupant(2).bot == "random"
    assert await ann.refused("room:kick", {"seat": 2}) == "illegal_move"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('title="Connect Four"', 'title={"en": "Quiz"}', "title= takes text, not a dict"),
        ('title="Connect Four"', r'title="\ud800"', "surrogates"),
        ('about="Drop your discs, and line up four first."', "about=None", "about= takes text"),
        ('bots={"smart": smart}', "bots={1: smart}", "1 cannot be the name of a bot"),
        ('bots={"smart": smart}', 'bots={"smart": 1}', "bots= takes functions"),
        ("state=Board,", "state=Board, seats=(2.0,),", "seats= lists"),
        (
            "class Board(State):",
            "class Own(Options):\n    size: int = 'x'\nclass Board(State, kw_only=True):\n"
            "    options: Own",
            "defaults of Own",
        ),
    ],
)
async def test_a_game_that_would_spoil_the_lobby_does_not_load(serve, tmp_path, old, new, cause):
    file, _ = faulty(tmp_path, DECIDE, "False", "pass", (old, new))
    with pytest.raises(CannotStart, match=rf"{file.name}, line \d+: .*{cause}"):
        await serve(games=(file,))


@pytest.mark.slow
async def test_a_real_server_names_endless_code_and_still_stops(tmp_path):
    sleeping = (SMART, f"{SMART}    __import__('time').sleep(999)\n")
    file, line = faulty(tmp_path, DECIDE, "move.column == 7", "while True: pass", SLOW, sleeping)
    with serving("--data", tmp_path / "data", "--game", file, "--set", f"{GAME}.bot_delay=0") as at:
        ann = await Player(GAME).connect(at.url)
        await ann.ok("room:join", {"name": "Ann"})
        await ann.ok("room:add_bot", {"bot": "smart"})
        assert await ann.refused("drop", 7) == "unavailable"
        await ann.ok("drop", 1)
        await ann.ok("room:ping")
        at.process.send_signal(signal.SIGTERM)
        assert await asyncio.to_thread(at.process.wait, PATIENCE) == 0
        [said] = [each for each in map(json.loads, at.stderr.splitlines()) if "stack" in each]
        assert (said["game"], said["file"], said["line"]) == (GAME, str(file), line)
        at.log.write_text("")
        await ann.drop()
