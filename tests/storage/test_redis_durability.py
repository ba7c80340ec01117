"""A Redis that would lose data is refused, and any other flushes before an ack."""

import pytest
from redis import Redis

from gamenight.settings import CannotStart
from gamenight.storage.redis import connection
from tests.cli.test_operator import run

MANAGED = "ACL SETUSER default -config"


@pytest.fixture
def keys(redis):
    with Redis.from_url(redis.url) as operator:
        yield operator


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        (["CONFIG SET appendonly no"], "no append-only file"),
        (["CONFIG SET appendonly no", MANAGED], "no append-only file"),
        (["CONFIG SET maxmemory-policy allkeys-lru"], "allkeys-lru"),
        (["CONFIG SET maxmemory-policy allkeys-random", MANAGED], "allkeys-random"),
        (["ACL SETUSER default -info"], "refuses INFO"),
    ],
)
async def test_it_stops_the_start_unless_the_host_accepts_it(serve, redis, keys, commands, cause):
    for command in commands:
        keys.execute_command(*command.split())
    with pytest.raises(CannotStart, match=f"^.*{cause}.*--redis-volatile.$"):
        await serve(redis=redis.url)
    assert keys.dbsize() == 0
    await (await serve(redis=redis.url, redis_volatile=True)).create("uno")


async def test_the_flag_reaches_the_settings(monkeypatch):
    started = []
    monkeypatch.setattr("gamenight.server.run", lambda settings, _: started.append(settings))
    await run("serve")
    await run("serve", "--redis-volatile")
    assert [each.redis_volatile for each in started] == [False, True]


async def test_a_policy_that_evicts_only_keys_that_expire_will_do(serve, redis, keys):
    keys.config_set("maxmemory-policy", "volatile-lru")
    await (await serve(redis=redis.url)).table("uno", 2)
    assert {key for key in keys.scan_iter() if keys.ttl(key) > 0} <= {b"gamenight:probe"}


@pytest.mark.parametrize(("volatile", "flushes"), [(False, "always"), (True, "everysec")])
async def test_redis_is_told_to_flush_each_write(serve, redis, keys, volatile, flushes):
    keys.config_set("appendfsync", "everysec")
    await serve(redis=redis.url, redis_volatile=volatile)
    [found] = keys.config_get("appendfsync").values()
    assert found in (flushes, flushes.encode())


@pytest.mark.slow
@pytest.mark.parametrize(("flushes", "waited"), [("everysec", 201), ("no", 503)])
async def test_one_that_refuses_config_is_waited_for_if_it_has_waitaof(
    serve, redis, keys, flushes, waited
):
    keys.config_set("appendfsync", flushes)
    keys.execute_command(*MANAGED.split())
    can_wait = tuple(map(int, keys.info("server")["redis_version"].split("."))) >= (7, 2)
    if can_wait:
        status, _ = await (await serve(redis=redis.url)).post("/api/rooms", {"game": "uno"})
        assert status == waited
    else:
        with pytest.raises(CannotStart, match=r"neither CONFIG nor WAITAOF.*--redis-volatile"):
            await serve(redis=redis.url)


async def test_one_that_turns_unsafe_gets_no_more_moves(serve, redis, keys, monkeypatch):
    monkeypatch.setattr(connection, "SECURE_EVERY_SECONDS", 0)
    night = await serve(redis=redis.url)
    _, (ann, _) = await night.table("uno", 2, options={"seed": 1})
    keys.config_set("maxmemory-policy", "allkeys-lru")
    assert await ann.refused("DC") == "unavailable"
    status, body = await night.get("/healthz")
    assert (status, "allkeys-lru" in body["message"]) == (503, True)
    keys.config_set("maxmemory-policy", "noeviction")
    await ann.ok("DC")
