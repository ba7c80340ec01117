"""Who plays whom, and under which name."""

from collections import Counter, defaultdict
from itertools import combinations
from statistics import fmean

import pytest

from gamenight_client.games import game_named
from gamenight_client.tournament.entries import read_entries
from gamenight_client.tournament.schedule import pairs, schedule, seating


def planned(bots, seats, games, game="uno"):
    table = seating(game_named(game), bots, seats)
    sittings = schedule([f"bot{n}" for n in range(bots)], table, games, 0)
    return [game for sitting in sittings for game in sitting]


@pytest.mark.parametrize("bots", range(2, 10))
def test_every_two_bots_meet_once(bots):
    assert sorted(pairs(bots)) == list(combinations(range(bots), 2))


@pytest.mark.parametrize(
    ("bots", "seats", "total"),
    [(4, 4, 100), (5, 4, 180), (7, 3, 714), (30, 4, 7260), (30, 6, 2910), (9, 2, 3600)],
)
def test_each_bot_has_each_seat_equally_often_and_meets_the_others_evenly(bots, seats, total):
    games = planned(bots, seats, 100)
    assert [game.number for game in games] == list(range(1, total + 1))
    seated = Counter(place for game in games for place in enumerate(game.lineup))
    assert len(seated) == bots * seats and set(seated.values()) == {total // bots}
    met = Counter(pair for game in games for pair in combinations(sorted(game.lineup), 2))
    counts = [met[pair] for pair in combinations(range(bots), 2)]
    assert 100 <= fmean(counts) <= 110 and max(counts) - min(counts) <= 4 * seats


def test_a_deal_is_played_in_every_rotation_and_neighbours_change():
    deals = defaultdict(list)
    for game in planned(4, 4, 200):
        deals[game.deal].append(game.lineup)
    for first, *_ in deals.values():
        assert [first[n:] + first[:n] for n in range(4)] in deals.values()
    followers = Counter(each[0][(each[0].index(0) + 1) % 4] for each in deals.values())
    assert len(deals) == 50 and min(followers[bot] for bot in (1, 2, 3)) >= 10


@pytest.mark.parametrize("bots", [2, 3])
def test_fewer_bots_than_seats_share_them_fairly(bots):
    games = planned(bots, 4, 6)
    seated = Counter(place for game in games for place in enumerate(game.lineup))
    assert len(games) == 6 and set(seated.values()) == {6 // bots}
    assert all(len(set(game.lineup)) == bots for game in games)


def test_a_bot_plays_a_whole_team_of_any_size():
    lineups = [game.lineup for game in planned(3, 6, 2, "sketch")]
    assert sorted(lineups) == [(a, b) * 3 for a in range(3) for b in range(3) if a != b]


@pytest.mark.parametrize(
    ("argument", "name", "spec"),
    [
        ("Ann=smart", "Ann", "smart"),
        ("Ann / Bo=smart", "Ann / Bo", "smart"),
        ("Ann=cmd:env A=1 node a.mjs", "Ann", "cmd:env A=1 node a.mjs"),
        ("Ann=rate=1.py:bot", "Ann", "rate=1.py:bot"),
        ("Ann=missing.py", "Ann", "missing.py"),
        ("cmd:node a.mjs --like=smart", None, None),
        ("rate=1.py", None, None),
        ("rate=1.py:bot", None, None),
        ("runs/rate=2/missing.py", None, None),
    ],
)
def test_a_name_is_told_from_a_command_or_a_path(argument, name, spec, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rate=1.py").touch()
    entries = read_entries(game_named("uno"), [argument, "random"])
    [entry] = [each for each in entries if each.place == 0]
    assert (entry.name, entry.spec) == (name or argument, spec or argument)
