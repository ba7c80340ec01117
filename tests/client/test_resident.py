"""`gamenight bot --resident`, and the SDK behind it."""

import asyncio
import threading
from contextlib import asynccontextmanager

import msgspec
import pytest

from gamenight.games.sketch.rules import Draw, Guess
from gamenight_client.resident_secret import secret_for
from tests.rooms.helpers import move, png
from tests.support.player import PATIENCE
from tests.support.process import GAMENIGHT, environment
from tests.support.programs import ROOT
from tests.support.residents import QUICK, against_ada, bots_of, own_turn, register, residing


async def play_out(player):
    """Returns the last view. No built-in bot may have had to move."""
    while not (view := await player.sees(lambda view: view["legal"] or view["result"]))["result"]:
        await player.call(*view["legal"][0])
    assert not any("stand_ins" in view for (view,) in player.all("room:view"))
    return view


@pytest.mark.parametrize("game", ["tictactoe", "uno", "mankomania"])
async def test_a_resident_has_a_memory_for_each_seat_and_match(night, game):
    memories = {}

    async def bot(view, memory):
        memories[id(memory)] = memory
        return view.legal[0]

    async with residing(night, game, bot) as lines:
        options = QUICK | ({"wins": 1} if game == "tictactoe" else {})
        tables = [await night.table(game, 1, bots=["Ada"], options=options) for _ in range(2)]
        people = [person for _, (person,) in tables]
        await asyncio.gather(*map(play_out, people))
        assert len(memories) == 2
        await people[0].ok("room:rematch")
        await play_out(people[0])
        assert len(memories) == 3 and lines.empty()


async def test_a_resident_draws_and_sees_pictures(night):
    seen = asyncio.Queue()

    async def bot(view):
        if view.png:
            await seen.put(view.png)
            return Guess("a red square")
        return Draw(png())

    async with residing(night, "sketch", bot) as lines:
        await night.table("sketch", 1, bots=["Ada"] * 3, options=QUICK | {"countdown": 0})
        assert [await asyncio.wait_for(seen.get(), PATIENCE) for _ in range(2)] == [png()] * 2
        assert lines.empty()


async def test_a_call_that_hangs_holds_up_no_other_table(night):
    first_call, over = threading.Lock(), threading.Event()

    def bot(view):
        if first_call.acquire(blocking=False):
            over.wait(PATIENCE)
        return view.legal[0]

    async with residing(night, "tictactoe", bot):
        stuck = await against_ada(night)
        await night.eventually(first_call.locked)
        await play_out(await against_ada(night, wins=1))
        assert not stuck.view["legal"]
        over.set()
        await own_turn(stuck)


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        (lambda view: 1 / 0, f"ZeroDivisionError: division by zero ({__file__}, line "),
        (lambda view: exit(3), "SystemExit"),
        (lambda view: "middle", "not one of view.legal"),
        (lambda view: type(view.legal[0])(object()), "cannot be sent"),
        (lambda view: type(view.legal[0])(0), "Room"),
    ],
)
async def test_a_fault_is_one_line_and_the_table_goes_on(night, bot, said):
    async with residing(night, "tictactoe", bot) as lines:
        ann = await against_ada(night)
        assert (await own_turn(ann))["stand_ins"] == [{"seat": 2, "cause": "failed"}]
        line = await lines.next()
        assert line.startswith(f"Room {ann.view['room']}, seat 2: ") and said in line
        assert lines.empty()


async def test_a_resident_comes_back_by_itself_after_a_restart(night):
    async with residing(night, "tictactoe", lambda view: view.legal[0]) as lines:
        night.settings = msgspec.structs.replace(night.settings, port=night.server.port)
        await night.restart()
        assert "dropped" in await lines.next()
        assert await lines.next() == "Ada is back."
        await play_out(await against_ada(night, wins=1))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Where the command keeps its key."""
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    return home


@asynccontextmanager
async def command(night, *arguments):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *(*GAMENIGHT, "bot", *arguments, "--resident", "Ada", "--url", night.url),
        stdout=pipe,
        stderr=pipe,
        env=environment({}),
    )
    try:
        async with asyncio.timeout(4 * PATIENCE):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


@pytest.mark.slow
async def test_the_command_plays_a_game_of_ones_own_and_frees_its_name_when_stopped(serve):
    file = ROOT / "server/examples/connect_four.py"
    night = await serve(games=(file,))
    async with command(night, str(file), "random") as process:
        assert b"Ada is among Connect Four's bots" in await process.stdout.readline()
        _, (ann,) = await night.table("connect4", 1, bots=["Ada"], options=QUICK)
        await move([ann])
        await play_out(ann)
        process.terminate()
        assert (await process.communicate(), process.returncode) == ((b"", b""), 0)
    assert "Ada" not in await bots_of(night, "connect4")
    await register(night, "connect4")


@pytest.mark.slow
async def test_the_command_says_in_one_line_that_residents_are_off(serve):
    async with command(await serve(residents=False), "uno", "random") as process:
        _, said = await process.communicate()
    assert process.returncode != 0
    assert b"takes no resident bots" in said and said.count(b"\n") == 1


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["terminate", "kill"])
async def test_a_mended_bot_gets_its_seat_back_in_mid_match(night, tmp_path, stop):
    (file := tmp_path / "mine.py").write_text("def bot(view):\n    return 1 / 0\n")
    async with command(night, "tictactoe", str(file)) as process:
        assert b"is among" in await process.stdout.readline()
        ann = await against_ada(night, wins=1)
        assert b"ZeroDivisionError" in await process.stdout.readline()
        await own_turn(ann)
        getattr(process, stop)()
        await process.wait()
    file.write_text("def bot(view):\n    print('mended', flush=True)\n    return view.legal[0]\n")
    async with command(night, "tictactoe", str(file)) as process:
        assert b"is among" in await process.stdout.readline()
        await move([ann])
        assert await process.stdout.readline() == b"mended\n"


@pytest.mark.slow
async def test_the_command_connects_with_the_servers_password(serve):
    night = await serve(password="open sesame")
    async with command(night, "uno", "random", "--password", "open sesame") as process:
        assert b"is among" in await process.stdout.readline()
    async with command(night, "uno", "random") as process:
        assert await process.wait() == 1


def test_a_secret_is_kept_for_one_user_and_one_server(home, tmp_path, monkeypatch):
    servers = ["a.test:8080", "a.test:8081", "b.test:8080", "a.test:8080/night"]
    first = [secret_for(server) for server in servers]
    assert len(set(first)) == len(servers)
    assert secret_for("http://a.test:8080/") == first[0]
    [key] = home.rglob("*.key")
    assert key.stat().st_mode & 0o777 == 0o600
    monkeypatch.setenv("HOME", str(tmp_path / "another"))
    assert secret_for(servers[0]) != first[0]


@pytest.mark.slow
async def test_the_command_runs_where_no_secret_can_be_kept_and_says_so(night, home):
    home.touch()
    async with command(night, "uno", "random") as process:
        assert b"No secret can be kept" in await process.stdout.readline()
        assert b"is among" in await process.stdout.readline()
