"""One contract for a bot, wherever it runs."""

import asyncio
import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import asynccontextmanager, closing

import pytest
from msgspec.structs import replace

from gamenight_client import BlockingClient, BotFailed, MatchEnd, run_bot, sim
from gamenight_client.arena.contest import Contest, play_games, read_options
from gamenight_client.arena.pool import Pool
from gamenight_client.bots import close_bot, load_bot, short_name
from gamenight_client.games import game_named
from gamenight_client.programs.program import Limits
from gamenight_client.tournament.pairing import Terms
from gamenight_client.tournament.round_robin import play_all
from tests.rooms.helpers import move
from tests.support.process import GAMENIGHT, PATIENCE, environment, gamenight
from tests.support.residents import QUICK, against_ada, own_turn, residing

pytestmark = pytest.mark.slow
ONE_WIN = {"wins": 1}


def arena(*bots, game="tictactoe", games=2, **options):
    return play_games(Contest(game, bots, 0, options=options), range(1, games + 1))


def pooled(*bots, games, seconds=PATIENCE):
    news = []
    contest = Contest("tictactoe", bots, 0, options=ONE_WIN, move_seconds=seconds)
    return list(Pool(contest, games, 1, lambda bot, text: news.append(text)).run()), news


def tournament(*bots, game="tictactoe", games=2, **options):
    rules = game_named(game)
    terms = Terms(rules, read_options(rules, options), games, 0)
    return play_all(game, bots, terms, Limits(PATIENCE, PATIENCE), 1, lambda *_: None)


def environment_of(opponent, **more):
    pytest.importorskip("pettingzoo", reason="PettingZoo has no release for this Python")
    from gamenight_client import envs

    return closing(envs.gym_env("tictactoe", opponent, options=ONE_WIN, **more))


def play_episode(env):
    _, info = env.reset(seed=1)
    over = False
    while not over:
        _, _, over, _, info = env.step(info["action_mask"].argmax())


@asynccontextmanager
async def resident(night, game, spec):
    bot = load_bot(game_named(game), spec)
    try:
        async with residing(night, game, loaded=bot) as lines:
            yield lines
    finally:
        close_bot(bot)


async def play_out(player):
    while not (view := await player.sees(lambda view: view["legal"] or view["result"]))["result"]:
        await player.call(*view["legal"][0])
    return view


async def test_the_same_match_is_the_same_lines_everywhere(night, recorder):
    ada, other = recorder(), recorder(asks=False)

    def second_seats():
        return [line for line in ada.take() if re.match('({"end":)?{"seat":2', line)]

    arena(ada.spec, other.spec, **ONE_WIN)
    expected = second_seats()
    assert len(expected) == 4
    assert json.loads(expected[-1]) == {
        "end": {"seat": 2, "winners": [1], "scores": [1, 0], "reason": None}
    }
    assert all("legal" in json.loads(line) for line in other.take())

    tournament(ada.spec, other.spec, **ONE_WIN)
    assert second_seats() == expected
    assert all("legal" in json.loads(line) for line in other.take())

    with environment_of(ada.spec, seat=1) as env:
        play_episode(env)
    assert ada.take() == expected

    room, (ann,) = await night.table("tictactoe", 1, seats=2, options=ONE_WIN)
    _, view = await asyncio.gather(
        run_bot("tictactoe", ada.spec, night.url, room=room), play_out(ann)
    )
    assert ada.take() == expected and view["result"]["names"][1] == "ada"

    def play_blocking(room):
        with BlockingClient("tictactoe", night.url) as client:
            client.join("Ada", room)
            client.play(ada.spec)

    room, (ann,) = await night.table("tictactoe", 1, seats=2, options=ONE_WIN)
    await asyncio.gather(asyncio.to_thread(play_blocking, room), play_out(ann))
    assert ada.take() == expected

    async with resident(night, "tictactoe", ada.spec):
        await play_out(await against_ada(night, **ONE_WIN))
        await night.eventually(ada.ends)
    assert ada.take() == expected


async def test_pictures_and_blanks_are_the_same_at_a_server(night, recorder):
    ada, options = recorder(), {"reveal_seconds": 0, "rounds": 3}

    def views():
        """Without what is left to chance."""
        lines = (line for line in ada.take() if '"legal"' in line)
        return {re.sub(r'"(url|idea|seat)":("[^"]*"|\d+)', "", line) for line in lines}

    [outcome] = arena(*[ada.spec] * 3, game="telephone", games=1, **options)
    expected = views()
    assert outcome.faults == [] and sum('"png":"iVBOR' in line for line in expected) == 1

    async with resident(night, "telephone", ada.spec) as lines:
        room = await night.create("telephone", seats=3, bots=["Ada"] * 2, options=QUICK | options)
        await run_bot("telephone", ada.spec, night.url, room=room)
        await night.eventually(lambda: len(ada.ends()) == 3)
        assert lines.empty()
    assert views() == expected


def test_both_sides_are_told_of_a_forfeit(recorder):
    ada, wrong = recorder(), recorder(body="sent['legal'] = [{'type': 'mark', 'cell': 0}]")
    outcomes = arena(ada.spec, wrong.spec)
    assert [each.winner for each in outcomes] == [0, 0]
    assert {(end["reason"], end["seat"] in end["winners"]) for end in ada.ends()} == {
        ("forfeit", True)
    }
    assert [(end["reason"], end["seat"] in end["winners"]) for end in wrong.ends()] == [
        ("forfeit", False)
    ] * 2


def test_an_episode_that_is_cut_short_is_told_too(recorder):
    ada = recorder()
    with environment_of(ada.spec, seat=2) as env:
        env.reset()
        env.reset()
        env.step(0)  # which the opponent has taken
    assert [(end["reason"], end["winners"]) for end in ada.ends()] == [
        ("ended", []),
        ("forfeit", [1]),
    ]


async def test_the_hosts_end_is_told_at_a_table_and_to_a_resident(night, recorder):
    ada = recorder()
    async with resident(night, "uno", ada.spec):
        room, (ann,) = await night.table("uno", 1, seats=3, bots=["Ada"], options=QUICK)
        playing = asyncio.create_task(run_bot("uno", ada.spec, night.url, room=room))
        while len({json.loads(line)["seat"] for line in ada.log.read_text().splitlines()}) < 2:
            await ann.ok(*(await own_turn(ann))["legal"][0])
        await ann.ok("room:end")
        await night.eventually(lambda: len(ada.ends()) == 2)
        playing.cancel()
    assert [(end["reason"], end["winners"]) for end in ada.ends()] == [("ended", [])] * 2


PYTHON_BOT = """
def bot(view, memory):
    memory["moves"] = memory.get("moves", 0) + 1
    return view.legal[0]

async def note(end, memory):
    with open(__file__ + ".log", "a") as log:
        print(end.seat, end.won, memory["moves"], file=log)

bot.on_end = note
"""


async def test_a_python_bot_asks_with_on_end(night, tmp_path):
    (file := tmp_path / "mine.py").write_text(PYTHON_BOT)
    (other := tmp_path / "other.py").write_text("def bot(view):\n    return view.legal[0]\n")
    log = tmp_path / "mine.py.log"
    for play in (arena, tournament):
        await asyncio.to_thread(play, str(file), str(other), **ONE_WIN)
        assert sorted(log.read_text().splitlines()) == ["1 True 4", "2 False 3"]
        log.unlink()

    def bot(view):
        return view.legal[0]

    bot.on_end = (ends := []).append
    async with residing(night, "tictactoe", bot):
        room = await night.create("tictactoe", bots=["Ada"], options=QUICK | ONE_WIN)
        await run_bot("tictactoe", bot, night.url, room=room)
        await night.eventually(lambda: len(ends) == 2)
    assert sorted(ends, key=lambda end: end.seat) == [MatchEnd(n, [1], [1, 0]) for n in (1, 2)]


@pytest.mark.parametrize("language", ["command", "python"])
def test_a_crash_at_the_end_changes_no_result_and_is_named(recorder, tmp_path, capfd, language):
    (file := tmp_path / "mine.py").write_text(
        "import os\nbot = lambda view: view.legal[0]\nbot.on_end = lambda end: os._exit(3)\n"
    )
    bot = (
        recorder(body="'end' in sent and sys.exit(3)").spec if language == "command" else str(file)
    )
    other = recorder(asks=False).spec
    outcomes, news = pooled(bot, other, games=4)
    assert [each.faults for each in outcomes[:3]] == [[]] * 3
    assert {each.winner for each in outcomes[:2]} == {0, 1}
    assert re.fullmatch("failed at the end of game 1, whose result stands.*status 3.", news[0])
    assert "forfeits every game after game 3" in news[1] and outcomes[3].faults

    assert [game.faults for game in tournament(bot, other, **ONE_WIN).games] == [[], []]
    assert capfd.readouterr().err.count("result stands. It exited with status 3.") == 1


def test_the_arena_names_each_fault_and_retires_a_command_that_keeps_breaking_down(recorder):
    said = {
        "print(9, flush=True); continue": "9 is no index in legal",
        """print('{"error": "No model."}', flush=True); continue""": "No model.",
        "print('hello', flush=True); continue": "'hello' is no index or move",
        "sys.exit('out of luck')": "exited with status 1.\nIts last output:\nout of luck",
    }
    for body, text in said.items():
        [outcome] = arena(recorder(asks=False, body=body).spec, "random", games=1)
        assert outcome.winner == 1 and text in outcome.faults[0].text

    hangs = recorder(asks=False, body="sent['cells'].count('') < 8 and sys.stdin.read()")
    outcomes, news = pooled(hangs.spec, "random", games=10, seconds=0.1)
    assert [each.winner for each in outcomes] == [1] * 10
    assert news[0] == "forfeits game 1. It did not answer within 0.1 s."
    assert "forfeits every game after game 3" in news[1]


@pytest.mark.parametrize(
    ("script", "seconds", "advice"),
    [
        ("cat >/dev/null", 0.1, "within 0.1 s. Does it read one line at a time, and flush"),
        ("read view; echo Hello; read view", PATIENCE, "'Hello' is no index.*to stderr"),
        (r'read view; printf "Hello\\n0\\n"; read view', PATIENCE, "a view: 'Hello'.*to stderr"),
    ],
)
def test_a_beginner_is_told_to_flush_and_to_use_stderr(monkeypatch, script, seconds, advice):
    monkeypatch.setattr("gamenight_client.programs.program.WARM_UP_SECONDS", 0)
    bot = load_bot(game_named("uno"), f"cmd:sh -c '{script}'", Limits(seconds, PATIENCE))
    with closing(bot), pytest.raises(BotFailed, match=advice):
        bot(sim.new_game("uno", 2, seed=1).view(1), None, {})


async def test_a_command_that_cannot_start_is_named_with_its_cause(night, capfd):
    exits = "cmd:sh -c 'echo no model >&2; exit 3'"
    for spec, cause in [("cmd:./missing", "no program './missing'"), (exits, "status 3")]:
        named = f"{re.escape(spec)} does not load.*{cause}"
        with pytest.raises(BotFailed, match=named):
            pooled("random", spec, games=2)
        with pytest.raises(BotFailed, match=named), environment_of(spec, seat=2) as env:
            env.reset()
        with pytest.raises(BotFailed, match=named):
            await run_bot("uno", spec, night.url)
    assert capfd.readouterr().err.count("no model") >= 2 and not night.server.hub.rooms
    done = await asyncio.to_thread(
        gamenight, "bot", "uno", exits, "--resident=Ada", "--url", night.url
    )
    assert done.returncode == 1
    assert done.stderr == f"no model\ngamenight: {exits} does not load. It exited with status 3.\n"


def test_no_text_in_a_view_can_be_taken_for_a_line_break(recorder):
    ada, text = recorder(), "a\u2028b\u2029c\nd"
    view = replace(sim.new_game("uno", 2, seed=1).view(1), top=text)
    with closing(load_bot(game_named("uno"), ada.spec)) as bot:
        bot(view, None, {})
    assert [json.loads(line)["top"] for line in ada.take()] == [text]


def test_windows_is_told_to_use_wsl(monkeypatch):
    game = game_named("uno")
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(BotFailed, match="On Windows, use WSL"):
        load_bot(game, "cmd:node bot.mjs")


async def test_a_built_in_bot_finishes_the_match_for_each_that_fails(night, recorder):
    hangs = recorder(body="'move' in vars() and sys.stdin.read()")
    room, (ann,) = await night.table("uno", 1, seats=4, options=QUICK)
    raises = asyncio.create_task(run_bot("uno", lambda view: 1 / 0, night.url, room=room))
    flags = ("--url", night.url, "--room", room, "--count=2", "--matches=5", "--move-seconds=0.2")
    done, view = await asyncio.gather(
        asyncio.to_thread(gamenight, "bot", "uno", hangs.spec, *flags), play_out(ann)
    )
    assert view["result"]["reason"] is None and not any(each["bot"] for each in view["seats"])
    assert done.returncode == 1
    for name in ("ada", "ada 2"):
        cause = f"{name}: {hangs.spec} failed. It did not answer within 0.2 s.\n"
        assert f"{cause}A built-in bot finishes the match" in done.stderr
    with pytest.raises(BotFailed, match="ZeroDivisionError"):
        await raises


async def test_a_resident_command_is_stood_in_for_and_has_a_limit_on_processes(
    night, recorder, monkeypatch
):
    monkeypatch.setattr("gamenight_client.resident.MOST_PROCESSES", 1)
    ada = recorder(body="sent.get('cells', []).count('') == 8 and sys.exit(3)")
    async with resident(night, "tictactoe", ada.spec) as lines:
        ann = await against_ada(night)
        assert (await own_turn(ann))["stand_ins"] == [{"seat": 2, "cause": "failed"}]
        assert (await lines.next()).endswith(f"seat 2: {ada.spec} failed. It exited with status 3.")
        await move([ann])
        assert "stand_ins" not in await own_turn(ann)

        await own_turn(await against_ada(night))
        assert "at most 1 seats at once" in await lines.next()
        monkeypatch.setattr("gamenight_client.resident.STALE_SECONDS", 0)
        await own_turn(await against_ada(night))
        assert "status 3" in await lines.next() and ada.ends() == []


HOLDS_A_LINE = """
import socket, subprocess, sys
line = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
subprocess.Popen(["sleep", "100"], pass_fds=[line.fileno()])
line.send(b"!")
line.recv(1)
"""


@pytest.mark.parametrize(("run", "ending"), [("arena", signal.SIGKILL), ("bot", signal.SIGINT)])
async def test_neither_a_command_nor_its_children_outlive_the_run(night, tmp_path, run, ending):
    """They all hold one connection, which closes when the last of them has ended."""
    (file := tmp_path / "holds.py").write_text(HOLDS_A_LINE)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        spec = f"cmd:{sys.executable} -IS {file} {server.getsockname()[1]}"
        more = ("random", "--jobs=1") if run == "arena" else ("--url", night.url)
        command = [*GAMENIGHT, run, "tictactoe", spec, *more]
        with subprocess.Popen(command, env=environment({}), stderr=subprocess.PIPE) as process:
            with (await asyncio.to_thread(server.accept))[0] as line:
                line.settimeout(PATIENCE)
                assert line.recv(1) == b"!"
                process.send_signal(ending)
                assert await asyncio.to_thread(line.recv, 1) == b""
            assert b"Traceback" not in process.communicate(timeout=PATIENCE)[1]


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("cmd:node --no-warnings bots/ada.mjs", "ada"),
        ("cmd:./bin/ada", "ada"),
        ("cmd:sh -c 'a b'", "sh"),
    ],
)
def test_a_command_is_called_after_its_file(spec, name):
    assert short_name(spec) == name
