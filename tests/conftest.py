import asyncio
import gc
import logging

import pytest

from tests.support.night import Night
from tests.support.programs import pytest_terminal_summary  # noqa: F401
from tests.support.redis import RedisServer

# Nearly every test in these starts processes or plays for long. Elsewhere, mark the one test.
SLOW = (
    "tests/check/",
    "tests/cli/test_serve.py",
    "tests/client/arena/test_own_games.py",
    "tests/client/terminal/test_play.py",
    "tests/client/test_own_games.py",
    "tests/clients_js/",
    "tests/games/test_js_client.py",
    "tests/reliability/test_chaos.py",
    "tests/reliability/test_crashes.py",
    "tests/reliability/test_state_machine.py",
    "tests/schema/test_own_games.py",
    "tests/test_install.py",
    "tests/test_programs.py",
    "tests/transport/tcp/test_codecs.py",
)


def pytest_collection_finish():
    """Or every full collection of garbage would walk through all the imported modules again."""
    gc.collect()
    gc.freeze()
    # Players keep all that they hear, which by default is walked again and again as it grows.
    gc.set_threshold(50_000)


def pytest_itemcollected(item):
    """Marks what `make quick` leaves out."""
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    # Some tests choose their store by a parameter, and only then ask for the fixture.
    names = [*item.fixturenames, *(each for each in parameters if isinstance(each, str))]
    if any(name == "redis" or name.startswith("redis-format-") for name in names):
        item.add_marker("redis")
    if {"chromium", "webkit", "firefox", "television"} & set(item.fixturenames):
        item.add_marker("browser")
    if item.nodeid.startswith(SLOW):
        item.add_marker("slow")


@pytest.fixture(autouse=True)
async def end_leftover_tasks():
    """As closing a loop would: tests share theirs."""
    before = asyncio.all_tasks()
    yield
    leftovers = asyncio.all_tasks() - before - {asyncio.current_task()}
    for task in leftovers:
        task.cancel()
    await asyncio.gather(*leftovers, return_exceptions=True)


@pytest.fixture
async def serve(tmp_path, caplog):
    """Starts servers with the given `Settings` fields. A logged traceback fails the test, unless
    the test calls `caplog.clear()` after it."""
    nights = []

    async def start(**settings):
        nights.append(night := Night(**{"data": tmp_path / f"data{len(nights)}", **settings}))
        return await night.start()

    yield start
    for night in nights:
        await night.stop()
    errors = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.ERROR]
    assert not errors, [record.getMessage() for record in errors]


@pytest.fixture
async def night(serve):
    return await serve()


@pytest.fixture(params=["websocket", "polling"])
def transport(request):
    return request.param


@pytest.fixture
def redis(tmp_path):
    server = RedisServer(tmp_path).start()
    yield server
    server.kill()
