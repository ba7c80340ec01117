"""`gamenight play` in an evening: pausing, ending, renaming, claiming and the bench."""

import asyncio
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

import pytest

from tests.client.terminal.test_play import at_the_keyboard, terminal
from tests.rooms.helpers import finish, follow, names, party, sync
from tests.rooms.test_places import claim
from tests.support.own_games import SHOW
from tests.support.process import GAMENIGHT, environment

pytestmark = pytest.mark.slow


@asynccontextmanager
async def person(night, game, room, name):
    """Yields a function that types a line, and waits for what must be shown."""
    with terminal(night.url, game, "--room", room, "--name", name) as child:
        yield lambda typed, shown: at_the_keyboard(child, typed, shown)
        child.sendline("/quit")
        await asyncio.to_thread(child.read)


async def test_the_host_is_in_charge(night):
    options = {"start": "host", "seed": 1}
    room = await night.create("uno", seats=3, bots=["smart"], options=options)
    async with person(night, "uno", room, "Ann") as types:
        await types("", "is waiting")
        await types("remove smart bot 1", "Seat 3: free")
        bo = await night.join("uno", room, "Bo", bench=True)
        await types("start", "Your turn")
        await types("pause", r"(?s)Your hand.*The match is paused\. Type /resume")
        await types("1", "The match is paused")
        await types("rename Bo = Bob Two", "Bo is now called Bob Two")
        await types("rename Annie", "Ann is now called Annie")
        await night.drop(bo)
        for answer in ("refuse", "approve"):
            new = await claim(night, "uno", room, "Bob Two")
            await types("", "asks for Bob Two's place")
            await types(f"{answer} bob two", "> ")
            await new.next("ERROR" if answer == "refuse" else "room:seat")
        await types("", "Bob Two goes on from another device")
        await types("resume", r"(?s)The match goes on.*Your turn.*s left")
        await types("1", "Annie plays")
        await types("end", r"(?s)Bob Two.*The host has ended the match\. It counts for nobody")


async def test_a_guest_claims_their_place_and_sees_each_table_paused_and_ended(night):
    room, (ann, bo) = await party(night, "tictactoe", 2)
    await ann.ok("room:lock", {"locked": True})
    await night.drop(bo)
    async with person(night, "tictactoe", room, "p2") as types:
        await types("", "P2 is offline. Type yes")
        await types("yes", "Waiting for the room")
        await ann.until(lambda: ann.party["claims"])
        await ann.ok("room:approve", {"name": "P2"})
        await types("", r"Seat 2: P2 \(you\)")
        for command in ("pause", "end", "rename P1 = Fool", "remove 1"):
            await types(command, "Only the host can do that")
        for game, table in (("tictactoe", "First to"), ("mankomania", "Money"), ("quiz", "P2")):
            await ann.ok("room:switch", {"game": game})
            [ann] = await follow(night, [ann])
            await ann.sees(lambda view: all(each["online"] for each in view["people"]))
            await ann.ok("room:start")
            await ann.ok("room:pause")
            await types("", rf"(?s){table}.*The match is paused\.\r")
            await ann.ok("room:end")
            await types("", rf"(?s){table}.*The host has ended the match")


async def test_somebody_on_the_bench_votes(night):
    room, people = await party(night, "tictactoe", 2)
    await people[0].ok("room:start")
    async with person(night, "tictactoe", room, "Cy") as types:
        await types("", "You are on the bench")
        for answer, shown, seated in (
            ("decline", "said no", False),
            ("rematch", "has asked", True),
        ):
            await sync(*people)
            await finish(people)
            await types("", "Type rematch to play in the next match")
            await types(answer, shown)
            for each in people:
                await each.ok("room:rematch")
            view = await sync(*people)
            assert (view["phase"], "Cy" in names(view)) == ("playing", seated)


async def test_a_pause_keeps_the_blanks_that_are_filled(serve):
    night = await serve(games=(SHOW,))
    room, (ann,) = await night.table("show", 1, seats=2)
    async with person(night, SHOW, room, "Bo") as types:
        await types("", "Write a line")
        for _ in range(2):
            await night.advance(ann.view["seconds_left"] + 0.01)
            await ann.ok("room:next")
        await types("", "Dice: a number")
        await types(" ", "Dice: a number")
        await types("3", "Face: a number")
        await ann.ok("room:pause")
        await types("", "The match is paused")
        await types("2", "The match is paused")
        await ann.ok("room:pause", {"paused": False})
        await types("", "(?s)The match goes on.*Face: a number")


async def test_a_pipe_holds_its_move_through_a_pause(night):
    room, (ann,) = await party(night, "tictactoe", 1)
    command = ("play", "tictactoe", "--url", night.url, "--room", room, "--name", "Bo")
    pipe = await asyncio.create_subprocess_exec(
        *GAMENIGHT, *command, stdin=PIPE, stdout=PIPE, env=environment({})
    )
    await ann.sees(lambda view: len(view["people"]) == 2)
    await ann.ok("room:start")
    await ann.ok(*ann.view["legal"][0])
    await ann.ok("room:pause")
    await pipe.stdout.readuntil(b"The match is paused")
    rest = asyncio.create_task(pipe.communicate(b"say Ready\n5\n"))
    await ann.next("room:chat")
    await ann.ok("room:pause", {"paused": False})
    assert b"paused" not in (await rest)[0]
    assert (await sync(ann))["state"]["cells"][4] == "o"
