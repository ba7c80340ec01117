"""Time during which the process does not run counts against nobody."""

import pytest

from gamenight.rooms.base.clock import TICK_SECONDS, RunningClock
from gamenight.server import Server
from tests.rooms.helpers import GAMES, names, playing, sync
from tests.support.clock import ManualClock

HOUR = 3600


class SystemClock(ManualClock):
    def stopped(self, seconds):
        """SIGSTOP, or sleep on Windows: the clock has gone on, and every timer is overdue."""
        self.time += seconds

    def asleep(self, seconds):
        """Sleep on macOS: the clock has stood still, but the loop's timers have not."""
        self.timers = [(when - seconds, *rest) for when, *rest in self.timers]

    def run(self, seconds):
        until = self.time + seconds
        while self.fire_next(until):
            pass


@pytest.fixture
def system():
    return SystemClock()


@pytest.fixture
async def night(serve, system, monkeypatch):
    """A server that makes its own clocks, as the command's does, from `system`."""
    monkeypatch.setattr("gamenight.server.LoopClock", lambda: system)
    monkeypatch.setattr("tests.support.night.Server", lambda settings, *_, **__: Server(settings))
    night = await serve()
    night.clock = system
    return night


async def live(night, seconds, *answering):
    for _ in range(seconds):
        await night.advance(1)
        for _ in range(2):  # the first answer follows a ping, and the second question the pong
            await sync(*answering)


@pytest.mark.parametrize("pause", [SystemClock.stopped, SystemClock.asleep])
def test_a_timer_rings_once_after_its_time_of_running(system, pause):
    clock, rung = RunningClock(system), []
    clock.start()
    began = clock.now()
    clock.call_at(began + 10, lambda: rung.append(clock.now() - began))
    cancelled = clock.call_at(began + 10, lambda: rung.append("cancelled"))
    for _ in range(2):
        system.run(4)
        before = clock.now()
        pause(system, HOUR)
        assert 0 <= clock.now() - before <= TICK_SECONDS
    system.run(1)
    assert rung == []
    cancelled.cancel()
    system.run(2)
    assert rung == [10]
    clock.stop()
    assert system.pending() == 0


@pytest.mark.parametrize("game", GAMES)
async def test_a_games_clock_goes_on_from_where_it_was(night, system, game):
    _, players = await playing(night, game)
    before = players[0].view
    system.stopped(HOUR)
    await live(night, int(before["seconds_left"]) - 1, *players)
    assert players[0].view == before
    await live(night, 1, *players)
    assert players[0].view["seq"] > before["seq"]


async def test_absent_people_and_empty_rooms_are_waited_for_as_long(night, system):
    empty = await night.create("uno")
    _, (ann, bo) = await night.table("uno", 2, seats=3)
    await night.drop(bo)
    system.stopped(HOUR)
    await live(night, 59, ann)
    assert names(ann.view) == ["P1", "P2", None]
    await live(night, 1, ann)
    assert names(ann.view) == ["P1", None, None]
    assert (await night.get(f"/api/rooms/{empty}"))[0] == 200


async def test_a_held_name_is_kept(night, system):
    ann = await night.connect("sketch")
    await ann.ok("SUBMITNAME", "Ann")
    [room] = night.server.hub.rooms.values()
    system.stopped(HOUR)
    await live(night, 59, ann)
    assert room.presence.holds
    await live(night, 1, ann)
    assert not room.presence.holds


async def test_a_ping_that_is_on_its_way_makes_nobody_silent_or_gone(night, system):
    _, (ann, bo) = await playing(night, "tictactoe")
    await live(night, 24, ann, bo)
    views = len(ann.all("room:view"))
    system.run(1.5)  # the heartbeat's ping leaves, and no answer is read before the pauses
    for _ in range(3):
        system.stopped(HOUR)
        system.run(0)
    await live(night, 1, ann, bo)
    assert len(ann.all("room:view")) == views
    assert not (ann.gone.is_set() or bo.gone.is_set())
