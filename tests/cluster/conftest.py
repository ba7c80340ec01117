import pytest


@pytest.fixture
async def nodes(redis, serve):
    return [await serve(redis=redis.url), await serve(redis=redis.url)]
