"""An ack means on the disk: the real process, on a disk that stalls, fails and is cut."""

import asyncio
import fcntl
import os
import pty
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import termios
from contextlib import closing

import pytest

from benchmarks.disk import Disk
from tests.reliability.test_crashes import (
    connect,  # noqa: F401
    logged,
    pair,
    position,
    request,
    resumed,
)
from tests.support.process import GAMENIGHT, PATIENCE, Served, environment, gamenight, serving
from tests.support.programs import ROOT, require
from tests.support.redis import RedisServer

# ruff: noqa: F811
pytestmark = pytest.mark.slow


@pytest.fixture
def disk(tmp_path):
    if sys.platform != "linux":
        pytest.skip("The simulated disk needs Linux.")
    require("cc")
    return Disk(tmp_path / "disk")


async def until(condition):
    """For what another process does to a file."""
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


def kill(served):
    served.process.kill()
    served.process.wait()


def seq_without_the_log(data, scratch):
    """Of a copy, which a checkpoint may tear."""
    with closing(sqlite3.connect(shutil.copy(data / "gamenight.db", scratch))) as database:
        try:
            return database.execute("SELECT max(seq) FROM journal").fetchone()[0]
        except sqlite3.DatabaseError:
            return None


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_nobody_is_told_of_a_move_before_its_flush(disk, connect, store, request):
    flags, variables = ["--data", disk.root], disk.environment
    if store == "redis":
        # Redis's own default, which flushes a second after it has answered.
        redis = RedisServer(disk.root, flags=["--appendfsync", "everysec"], env=variables).start()
        request.addfinalizer(redis.kill)
        flags, variables = ["--redis", redis.url], {}
    with serving(*flags, env=variables) as served:
        mover, other = await pair(connect, served)
        idle = await connect(served, "uno")
        for _ in range(3):
            seq = mover.view["seq"]
            await other.sees(lambda view, seq=seq: view["seq"] == seq)
            with disk.flushes("stalling"):
                heard = len(mover.log), len(other.log)
                ack = asyncio.create_task(mover.ok(*mover.view["legal"][0]))
                await until(disk.stalled.exists)
                # The loop goes on meanwhile, and an early ack would come before these answers.
                for _ in range(20):
                    assert await idle.refused("DC") == "not_seated"
                assert (ack.done(), len(mover.log), len(other.log)) == (False, *heard)
            assert (await ack)["seq"] == seq + 1
            mover, other = other, mover
            await mover.sees(lambda view: view["legal"])


@pytest.mark.parametrize("heals", [False, True])
async def test_a_failed_flush_is_a_failed_commit(disk, connect, heals):
    with serving("--data", disk.root, env=disk.environment) as served:
        first, _ = await pair(connect, served)
        with disk.flushes("failing"):
            assert await first.refused(*first.view["legal"][0]) == "unavailable"
            assert logged(served, "commits are failing")
            if heals:
                assert (await request(served, "GET", "/healthz"))[0] == 503
            else:
                kill(served)
        if heals:
            assert (await request(served, "GET", "/healthz"))[0] == 200
            await first.ok(*first.view["legal"][1])
            kill(served)
            disk.cut_power()
    with serving("--data", disk.root) as served:
        assert position((await resumed(connect, served, first)).view) == position(first.view)


async def test_a_new_folder_a_residents_name_and_a_backup_outlast_a_power_cut(disk, connect):
    data, backup, restored = (disk.root / name for name in ("a/data", "night.db", "b/data"))
    with serving("--data", data, env=disk.environment) as served:
        first, _ = await pair(connect, served)
        await (await connect(served, "uno")).ok("resident:register", claim("a"))
        kill(served)
    for command in (["backup", backup, "--data", data], ["restore", backup, "--data", restored]):
        disk.cut_power()
        assert gamenight(*command, env=disk.environment).stderr == ""
    disk.cut_power()

    with serving("--data", data) as served:
        stranger = await connect(served, "uno")
        assert await stranger.refused("resident:register", claim("b")) == "name_taken"
    with serving("--data", restored) as served:
        assert position((await resumed(connect, served, first)).view) == position(first.view)


def claim(letter):
    return {"name": "Deep Red", "secret": letter * 32}


async def test_a_quiet_server_soon_needs_its_log_no_more(tmp_path, connect):
    data = tmp_path / "data"
    with serving("--data", data) as served:
        first, _ = await pair(connect, served)
        seq = (await first.ok(*first.view["legal"][0]))["seq"]
        log = data / "gamenight.db-wal"
        await until(lambda: seq_without_the_log(data, tmp_path) == seq)
        await until(lambda: 0 < log.stat().st_size < 8192)
        kill(served)
    log.write_bytes(log.read_bytes()[:-1] + b"\x01")
    with serving("--data", data) as served:
        assert position((await resumed(connect, served, first)).view) == position(first.view)


async def test_closing_the_terminal_is_a_clean_stop(tmp_path, connect):
    data, (window, terminal) = tmp_path / "data", pty.openpty()
    with subprocess.Popen(
        [*GAMENIGHT, "serve", "--port", "0", "--data", data, "--trace"],
        env=environment({}),
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    ) as process:
        try:
            os.close(terminal)
            with os.fdopen(window) as screen:
                url = re.search(r"http://\S+", screen.readline())[0]
                first, _ = await pair(connect, Served(process, screen, url))
                seq = (await first.ok(*first.view["legal"][0]))["seq"]
            assert await asyncio.to_thread(process.wait, PATIENCE) == 0
        finally:
            process.kill()
    assert {file.name for file in data.iterdir()} == {"gamenight.db", "gamenight.lock"}
    assert seq_without_the_log(data, tmp_path) == seq


async def test_under_nohup_it_serves_on(tmp_path, connect):
    with serving("--data", tmp_path, command=("nohup", *GAMENIGHT)) as served:
        served.process.send_signal(signal.SIGHUP)
        first, _ = await pair(connect, served)
        await first.ok(*first.view["legal"][0])
        assert "stopping" not in served.stderr


def test_power_cuts_lose_no_acked_move(disk):
    command = [sys.executable, "-m", "benchmarks.chaos", "--power-cuts", "--rooms=3", "--kills=5"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "kills: 5" in run.stdout


async def test_a_power_cut_does_lose_a_move_whose_flush_was_left_out(disk, connect):
    with serving("--data", disk.root, env=disk.environment) as served:
        first, _ = await pair(connect, served)
        before = position(first.view)
        with disk.flushes("instant"):
            await first.ok(*first.view["legal"][0])
            kill(served)
    disk.cut_power()
    with serving("--data", disk.root) as served:
        assert position((await resumed(connect, served, first)).view) == before
