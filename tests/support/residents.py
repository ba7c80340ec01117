import asyncio
from contextlib import asynccontextmanager, suppress

from gamenight_client.bots import as_bot
from gamenight_client.resident import Resident
from tests.rooms.helpers import move
from tests.support.player import PATIENCE

SECRET = "the secret of this run"
QUICK = {"seed": 1, "bot_delay": 0}


async def register(night, game, name="Ada", secret=SECRET, **more):
    """A resident that answers only when the test does."""
    resident = await night.connect(game)
    await resident.ok("resident:register", {"name": name, "secret": secret, **more})
    return resident


async def refusal_of(night, game, name, secret="the secret of another run"):
    stranger = await night.connect(game)
    return await stranger.refused("resident:register", {"name": name, "secret": secret})


async def answer(resident, chosen=0):
    """Answers the next question, and returns it."""
    (question,) = await resident.next("resident:ask")
    await resident.ok("resident:answer", {"id": question["id"], "move": chosen})
    return question


async def bots_of(night, game):
    _, listed = await night.get("/api/games")
    return next(each["bots"] for each in listed["games"] if each["id"] == game)


async def against_ada(night, **options):
    """Tic-tac-toe, in which Ann has opened and Ada is to move."""
    _, (ann,) = await night.table("tictactoe", 1, bots=["Ada"], options=QUICK | options)
    await move([ann])
    return ann


async def own_turn(player):
    return await player.sees(lambda view: view["legal"])


class Lines(asyncio.Queue):
    async def next(self):
        return await asyncio.wait_for(self.get(), PATIENCE)


@asynccontextmanager
async def residing(night, game, bot=None, name="Ada", loaded=None):
    """The SDK's resident, once it is listed. Yields the lines that it reports after that."""
    lines = Lines()
    running = asyncio.create_task(
        Resident(game, loaded or as_bot(bot), name, night.url, lines.put_nowait).run()
    )
    try:
        assert "is among" in await lines.next()
        yield lines
    finally:
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
