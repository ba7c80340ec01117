"""Drops and rematches at a real server, at 10 s a move."""

from random import Random

import pytest

from tests.rooms.helpers import arrive, follow, hand_on, party, png, resume, sync

MOVE_SECONDS = 10


def task_of(player):
    state = player.view["state"]
    return state["task"] and (state["task"], state["word"] or state["picture"])


async def move(holder):
    state = (await sync(holder))["state"]
    if state["task"] == "draw":
        await hand_on(holder, png())
    else:
        await holder.ok(f"{state['team']}answer", "")


class Team:
    """Team A of a long match. `in_hand` has every task that was given and is not done."""

    def __init__(self, night, people):
        self.night, self.in_hand = night, set()
        self.online = {p.view["you"]: p for p in people if p.view["state"]["team"] == "A"}

    async def tasks(self):
        await sync(*self.online.values())
        tasks = {(seat, task_of(each)) for seat, each in self.online.items() if task_of(each)}
        self.in_hand |= tasks
        return tasks

    async def move(self):
        for seat, task in await self.tasks():
            await move(self.online[seat])
            self.in_hand.remove((seat, task))

    async def drop(self, seat, seconds, luck):
        """The others play on, and keep their tasks until they have done them."""

        async def others_keep_theirs(during):
            before = {each for each in await self.tasks() if each[0] != seat}
            await during
            assert before <= await self.tasks()

        async def come_back():
            self.online[seat] = await resume(self.night, "sketch", token)

        await self.tasks()
        token = (gone := self.online.pop(seat)).token
        await others_keep_theirs(self.night.drop(gone))
        for _ in range(seconds // MOVE_SECONDS):
            await others_keep_theirs(self.night.advance(MOVE_SECONDS))
            assert seat in (await sync(*self.online.values()))["state"]["out"]
            if luck.random() < 0.7:
                await self.move()
        await others_keep_theirs(come_back())


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [10, 30])
@pytest.mark.parametrize("seats", [2, 3, 5, 8])
async def test_whoever_drops_at_whatever_stage_every_task_gets_done(night, seats, seconds):
    _, people = await party(night, "sketch", seats, seats, seconds=3600)
    await people[0].ok("room:start")
    await sync(*people)
    team, luck = Team(night, people), Random(f"{seats} {seconds}")

    async def table():
        return (await sync(*team.online.values()))["state"]["teams"]["A"]

    for stage in range(len((await table())["relay"])):
        for place in range(len(team.online)):
            while (now := await table())["pictures"] != stage:
                await team.move()
            line = [*now["relay"], *(seat for seat in now["order"] if seat not in now["relay"])]
            await team.drop(line[place], seconds, luck)
            # The rest of the word in play, and then those that were set aside.
            owed = set(team.in_hand)
            for _ in range(6):
                await team.move()
                if not (owed := owed & team.in_hand):
                    break
            assert not owed, (stage, place)


async def test_a_picture_that_is_kept_outlasts_a_restart(night):
    _, people = await party(night, "sketch", 3, seats=3)
    await people[0].ok("room:start")
    await hand_on(people[0], png("blue"))
    await night.drop(people[1])
    await night.advance(10)
    await night.restart()
    ann, bo, cy = [await resume(night, "sketch", each.token) for each in people]
    assert bo.view["state"]["kept"]
    for holder in (ann, bo, cy):
        await move(holder)
    await sync(bo)
    assert bo.all("ARECEIVE")[-1] == (len(png("blue")), png("blue"))
    assert "kept" not in bo.view["state"]


async def play_match(night, people):
    """Returns the names of those who drew a word first, who drew at all, and who guessed."""
    await people[0].ok("room:start")
    await sync(*people)
    while True:
        await night.advance(MOVE_SECONDS)
        if (view := await sync(people[0]))["phase"] == "over":
            break
        holders = [team["holder"] for team in view["state"]["teams"].values()]
        for holder in [each for each in people if each.view["you"] in holders]:
            await move(holder)
    names, gallery = [None, *view["result"]["names"]], view["state"]["gallery"]
    return (
        [names[relay["pictures"][0]["seat"]] for relay in gallery],
        [names[picture["seat"]] for relay in gallery for picture in relay["pictures"]],
        [names[relay["guesser"]] for relay in gallery],
    )


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "seconds"), [(3, 70), *((seats, 100) for seats in range(2, 13))])
async def test_in_three_matches_everybody_draws_and_guesses(night, seats, seconds):
    options = {"take_turns": "except_4_and_6", "seconds": seconds}
    _, people = await party(night, "sketch", seats, seats, **options)
    first, _, guessed = zip(*[await play_match(night, people) for _ in range(3)], strict=True)
    everybody = {each.party["you"] for each in people}
    assert set().union(*first) == set().union(*guessed) == everybody


@pytest.mark.slow
@pytest.mark.parametrize("seats", [7, 12])
async def test_so_they_do_in_new_teams(night, seats):
    _, people = await party(night, "sketch", seats, seats, take_turns="except_4_and_6")
    matches = []
    for _ in range(3):
        matches.append(await play_match(night, people))
        await people[0].ok("room:shuffle")
    _, drew, guessed = zip(*matches, strict=True)
    assert set().union(*drew) == set().union(*guessed) == {each.party["you"] for each in people}


async def test_who_is_owed_a_turn_outlasts_other_games_more_seats_and_a_restart(night):
    # Time for one word a match.
    room, people = await party(night, "sketch", 2, seats=2, seconds=35, take_turns="always")
    assert (await play_match(night, people))[2] == ["P2"]
    for game, seats in (("uno", 2), ("sketch", 3)):
        await people[0].ok("room:switch", {"game": game, "seats": seats})
        people = await follow(night, people)
    people.append(await arrive(night, "sketch", room, "P3"))
    guessers = []
    for _ in range(3):
        await night.restart()
        people = [await resume(night, "sketch", each.token) for each in people]
        await people[0].ok("room:start")
        await people[0].ok("room:end")  # which uses up no turn
        guessers += (await play_match(night, people))[2]
    assert (sorted(guessers[:2]), guessers[2]) == (["P1", "P3"], "P2")
