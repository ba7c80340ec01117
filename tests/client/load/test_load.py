import asyncio
import json
import signal
import sys

import pexpect
import pytest
from typer.testing import CliRunner

from gamenight.cli.main import app
from gamenight.settings import Limits
from gamenight_client.games import game_named
from gamenight_client.load import run
from gamenight_client.load.report import as_text
from gamenight_client.load.run import Plan, Run
from gamenight_client.load.tally import Tally
from tests.support.ports import free_port
from tests.support.process import PATIENCE, environment, serving


async def load_until(enough, url, game="uno", rooms=2, rate=0):
    """Interrupts the run once `enough` says so."""

    def show(tally):
        if enough(tally) and not task.cancelling():
            task.cancel()

    task = asyncio.create_task(Run(Plan(url, game_named(game), rooms, 60, rate), show).measure())
    return await task


async def command(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, app, ["load", *map(str, arguments)])


@pytest.mark.parametrize("game", ["uno", "mankomania", "tictactoe"])
async def test_it_plays_rematches_and_leaves_its_room(night, game):
    tally = await load_until(lambda so_far: so_far.matches >= 2, night.url, game, rooms=1)
    assert tally.matches >= 2 and tally.interrupted and not tally.errors
    # By its first legal moves UNO takes about 50, and at random over 1,000.
    assert game != "uno" or tally.moves < 300 * tally.matches
    await night.eventually(lambda: not night.server.hub.rooms and not night.server.hub.clients)


async def test_the_default_pace_fits_a_default_server(serve):
    night = await serve(testing=False)
    result = await command("--url", night.url, "--rooms", 3, "--seconds", 0.5, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["errors"]) == (0, {})
    assert (report["rooms"], report["connections"], report["rate"]) == (3, 12, 15)
    assert 1 <= report["moves"] <= 8
    assert 0 < report["p50_ms"] <= report["p99_ms"]


@pytest.mark.parametrize(
    ("limit", "value"), [("connections_per_address", 3), ("rooms_per_minute", 1), ("rooms", 1)]
)
async def test_a_refusal_to_open_names_its_limit(serve, limit, value):
    night = await serve(testing=False, limits=Limits(**{limit: value}))
    result = await command(night.url, "--game", "tictactoe", "--rooms", 2, "--seconds", 0.1)
    assert result.exit_code == 1
    assert "1 of 2 rooms" in result.stdout and f"--limit {limit}=N" in result.stdout


async def test_refused_moves_are_counted(serve, monkeypatch):
    monkeypatch.setattr(run, "GRACE_SECONDS", 0.2)
    night = await serve(testing=False, limits=Limits(events_per_second=1, event_burst=4))
    tally = await load_until(lambda so_far: so_far.errors.total() >= 3, night.url, rooms=1)
    assert set(tally.errors) == {"rate_limited"}
    assert "--limit events_per_second=N" in tally.messages["rate_limited"][0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("blow", "code"), [(signal.SIGSTOP, "timeout"), (signal.SIGKILL, "connection_lost")]
)
def test_it_ends_when_the_server_hangs_or_dies(tmp_path, monkeypatch, blow, code):
    monkeypatch.setattr(run, "GRACE_SECONDS", 0.2)
    with serving("--data", tmp_path, "--testing") as served:

        def strike(tally):
            if tally.rooms == 2:
                served.process.send_signal(blow)

        tally = asyncio.run(Run(Plan(served.url, game_named("uno"), 2, 0.5, 0), strike).measure())
        served.process.kill()
    assert tally.errors == {code: 2}


@pytest.mark.slow
async def test_a_terminal_shows_progress_and_ctrl_c_reports(night):
    def watch():
        arguments = ["-m", "gamenight", "load", night.url, "--rooms", "2", "--seconds", "60"]
        env = environment({"TERM": "xterm"})
        with pexpect.spawn(sys.executable, arguments, env=env, timeout=PATIENCE) as child:
            child.expect(r"Playing: [1-9]")
            child.sendintr()
            output = child.read().decode()
        return output, child.exitstatus

    output, status = await asyncio.to_thread(watch)
    assert status == 130
    assert "interrupted" in output and "p99" in output and "Traceback" not in output
    await night.eventually(lambda: not night.server.hub.rooms)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((), "No Game Night server answers at"),
        (("--game", "sketch"), "--game is one of"),
        (("--seconds", "nan"), "--seconds"),
        (("--seconds", 3601), "--seconds"),
        (("--rooms", 0), "--rooms"),
    ],
)
async def test_a_reason_not_to_run_is_one_line(arguments, reason):
    result = await command(f"127.0.0.1:{free_port()}", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert reason in result.stderr and result.stderr.count("\n") == 1


def test_percentiles_are_by_nearest_rank():
    tally = Tally()
    assert tally.latency_ms(50) is None
    for milliseconds in range(200, 0, -1):
        tally.move(milliseconds / 1000)
    assert (tally.latency_ms(50), tally.latency_ms(99)) == (100, 198)


@pytest.mark.parametrize(
    ("cpu", "late", "blamed"), [(9.5, 0, True), (3, 0.05, True), (3, 0, False)]
)
def test_a_busy_or_starved_generator_says_so(cpu, late, blamed):
    tally = Tally(seconds=10, cpu_seconds=cpu, lateness=late)
    tally.move(0.001)
    plan = Plan("http://127.0.0.1", game_named("uno"), 1, 10, 0)
    assert ("bottleneck" in as_text(plan, tally)) == blamed
