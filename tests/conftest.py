import logging

import pytest

from tests.support.night import Night
from tests.support.programs import pytest_terminal_summary  # noqa: F401
from tests.support.redis import RedisServer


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
