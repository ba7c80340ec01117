"""How much of a party game each of 14 players has something to do or a reveal to watch.

python -m benchmarks.games.waiting [--habits]

Scripts play three matches of each game at a real server, with the default options and in real
time, which takes about 11 minutes. A move takes from half to one and a half times its
`USUAL_SECONDS`, at random. With `--habits` the players also differ for good: the first needs 30%
less than that, and the last 30% more. Without it, a player below 80% fails the benchmark.
"""

import argparse
import asyncio
import statistics
import sys
import time
from contextlib import AsyncExitStack
from random import Random

from benchmarks.harness import open_room, print_heading, print_row, serving, session
from gamenight_client import Client, Refused
from gamenight_client.runner import make_move
from gamenight_client.views import RoomView

GAMES = ("telephone", "quips", "quiz")
PLAYERS, MATCHES, AIM = 14, 3, 0.8
USUAL_SECONDS = {
    ("telephone", "Write"): 20,
    ("telephone", "Draw"): 45,
    ("quips", "Write"): 25,
    ("quips", "Vote"): 8,
    ("quiz", "Answer"): 6,
}


async def act(client: Client, view: RoomView, seconds: float, chance: Random) -> None:
    await asyncio.sleep(seconds)
    try:
        await make_move(client, view, client.rules.any_legal_move(view.state, chance, {}))
    except Refused as refusal:
        if refusal.code not in ("illegal_move", "not_your_turn"):  # which only mean "too late"
            raise


async def play(client: Client, habit: float, chance: Random) -> tuple[float, float]:
    """The seconds in which its screen had a move or a reveal, and those of the whole match."""
    view = await client.next_view()
    while view.phase != "playing":
        view = await client.next_view()
    began, busy, acted_in = time.monotonic(), 0.0, None
    async with asyncio.TaskGroup() as moves:
        thinking = None
        while view.phase == "playing":
            assert view.table and view.table.phase
            phase, since = view.table.phase, time.monotonic()
            if phase.number != acted_in:
                acted_in = phase.number
                if thinking:
                    thinking.cancel()
                if view.state.legal:
                    usual = USUAL_SECONDS[client.game, type(view.state.legal[0]).__name__]
                    seconds = usual * habit * chance.uniform(0.5, 1.5)
                    thinking = moves.create_task(act(client, view, seconds, chance))
            is_busy = bool(view.state.legal) or phase.pause
            view = await client.next_view()
            busy += (time.monotonic() - since) * is_busy
    return busy, time.monotonic() - began


async def match(url: str, game: str, number: int, habits: bool) -> list[tuple[float, float]]:
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(session(url))
        room, players = await open_room(http, game, seats=PLAYERS), []
        for seat in range(PLAYERS):
            client = await stack.enter_async_context(Client(game, url))
            await client.join(f"Player {seat + 1}", room)
            habit = 0.7 + 0.6 * seat / (PLAYERS - 1) if habits else 1
            chance = Random(f"{game} {number} {seat}")
            players.append(asyncio.create_task(play(client, habit, chance)))
        return await asyncio.gather(*players)


async def measure(url: str, habits: bool) -> float:
    """Prints the table, and returns the lowest share."""
    played = await asyncio.gather(
        *(asyncio.gather(*(match(url, g, n, habits) for n in range(MATCHES))) for g in GAMES)
    )
    print_heading("Game", "Minutes a match", "Mean", "Least busy player", "In a single match")
    lowest = []
    for game, matches in zip(GAMES, played, strict=True):
        by_player = zip(*matches, strict=True)
        shares = [sum(b for b, _ in own) / sum(whole for _, whole in own) for own in by_player]
        single = min(busy / whole for each in matches for busy, whole in each)
        minutes = statistics.mean(each[0][1] for each in matches) / 60
        figures = (statistics.mean(shares), min(shares), single)
        print_row(game, f"{minutes:.1f}", *(f"{share:.1%}" for share in figures))
        lowest.append(min(shares))
    return min(lowest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--habits", action="store_true")
    habits = parser.parse_args().habits
    with serving() as server:
        lowest = asyncio.run(measure(server.url, habits))
    if lowest < AIM and not habits:
        sys.exit(f"A player was busy for only {lowest:.1%} of the time.")


if __name__ == "__main__":
    main()
