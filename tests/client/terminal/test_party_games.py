"""`gamenight play` in games with phases and blanks."""

import asyncio

import pytest

from tests.client.terminal.test_play import at_the_keyboard, piped, terminal
from tests.rooms.helpers import png
from tests.support.own_games import SHOW, WEREWOLF, show_with

pytestmark = pytest.mark.slow


@pytest.fixture
async def night(serve):
    return await serve(games=(WEREWOLF, SHOW))


async def leave(child):
    child.sendline("/quit")
    await asyncio.to_thread(child.read)


async def test_a_host_fills_each_kind_of_blank_and_ends_each_pause(night, tmp_path):
    (file := tmp_path / "mine.png").write_bytes(png("red"))
    room = await night.create("show", seats=2, bots=["random"], options={"bot_delay": 0})
    with terminal(night.url, SHOW, "--room", room, "--name=Ann") as child:
        for typed, shown in [
            ("", r'(?s)Phase: write.*Write a line.*up to 80 characters, such as "A walrus'),
            ("x" * 81, "81 characters, and 80 is the most"),
            ("/say Hello", "<Ann> Hello"),
            ("say [red]cheese", r"(?s)1 round is over.*Ann: say \[red\]cheese.*Type next"),
            ("next", r"needs a drawing, which a terminal\s+cannot make"),
            ("nowhere.png", "Cannot read the file"),
            (str(file), rf"(?s)Picture: {night.url}/api/pictures/\S+\.png.*Type next"),
            ("next", "Dice: a number from 1 to 40"),
            ("41", "Type a whole number from 1 to 40"),
            ("1", "Face: a number from 1 to 6"),
            ("2", r"(?s)Say at least 2.*Dice: a number"),
            ("3", "Face: a number"),
            ("2", r"(?s)1\. Ann +█+ +100 \*.*Type next"),
            ("next", r"(?s)Which is best.*Picture: .*s left"),
            ("1", r"(?s)Ann +█+ +1 \*.*Type next"),
            ("next", r"(?s)1\. Ann: 110.*Game over"),
        ]:
            await at_the_keyboard(child, typed, shown)
        await leave(child)


async def test_others_answers_do_not_break_in_and_a_latecomer_is_named(night):
    room, (bo, _) = await night.table("show", 2, seats=3)
    with terminal(night.url, SHOW, "--room", room, "--name=Ann", "--language=de") as child:
        await at_the_keyboard(child, "", r"(?s)Schreib einen Satz.*0 of 3 are done.*s left")
        await bo.ok("write", "First")
        await night.join("show", room, "Di")
        await at_the_keyboard(child, "", "Di kommt dazu")
        assert "Schreib" not in child.before
        await night.advance(20)
        await at_the_keyboard(child, "", r"(?s)Too late.*a pause.*Di.*P1: First")
        await at_the_keyboard(child, "next", "host")
        await leave(child)


async def test_a_player_changes_team(serve, tmp_path):
    file = show_with(tmp_path, "camps", "late_joins=True,", 'teams=kit.Teams("Red", "Blue"),')
    night = await serve(games=(file,))
    room = await night.create("camps", seats=4)
    arguments = (file, "--url", night.url, "--room", room, "--name=Ann")
    done = await asyncio.to_thread(piped, "team blue\n", *arguments)
    assert "(host), team Red" in done.stdout and "(host), team Blue" in done.stdout


async def test_a_secret_phase_marks_nobody_else_and_a_vote_lists_names(night):
    room, others = await night.table("werewolf", 4, seats=5)
    with terminal(night.url, WEREWOLF, "--room", room, "--name=Ann") as child:
        await at_the_keyboard(child, "", r"(?s)Phase: night \(secret\).*Your role")
        assert "> P" not in child.after
        await night.advance(120)
        await at_the_keyboard(child, "", r"(?s)The village votes.*s left\)\s+1  P1")
        await at_the_keyboard(child, "\r1", "")
        await others[0].sees(lambda view: view["table"]["phase"]["done"] == [5])
        await leave(child)


async def test_telephone_is_revealed_at_the_hosts_pace_and_its_steps_can_be_hidden(night, tmp_path):
    (file := tmp_path / "mine.png").write_bytes(png("red"))
    options = {"bot_delay": 0, "host_paced": True, "rounds": 2}
    room = await night.create("telephone", seats=3, bots=["smart"] * 2, options=options)
    with terminal(night.url, "telephone", "--room", room, "--name=Ann") as child:
        for typed, shown in [
            ("", "Your sentence: up to 80"),
            ("A [red]tent", "needs a drawing"),
            (str(file), r"(?s)Chain 1 of 3\s+[^:]+: .*Type next"),
            ("next", rf"(?s): Picture: {night.url}/api/pictures/.*Type next"),
            ("hide", rf"(?s)hide 1  .*hide 2  {night.url}/api/pictures/"),
            ("hide 2", r"(?s)Chain 1 of 3[^/]*: \(hidden by the host\).*Type next"),
            ("hide 1", r"(?s)\(hidden by the host\).*\(hidden by the host\).*Type next"),
            ("hide", "Nothing on the table"),
            *[("next", "Type next")] * 4,
            ("next", r"(?s)Chain 1 of 3.*Chain 3 of 3.*Game over\. Nobody wins"),
        ]:
            await at_the_keyboard(child, typed, shown)
        await leave(child)


@pytest.mark.parametrize(
    ("game", "script"),
    [
        (
            "quips",
            [
                ("", "up to 80 characters"),
                ("Mine", r"(?s)\n +Mine\s.*s left"),
                ("1", r"(?s)Phase: votes.*\nMine .*Type next"),
                *[("next", r"(?s)Phase: authors.*Type next")] * 2,
                ("next", r"(?s)Phase: authors.*Ann: Mine .*Type next"),
            ],
        ),
        ("quiz", [("", r"s left\)"), ("1", r"(?s)Phase: reveal.*Yes +█* +\d \*.*Type next")]),
    ],
)
async def test_a_round_of_a_game_with_scores(night, game, script):
    questions = [{"question": "Well?", "answers": ["Yes", "No"], "correct": [1]}]
    own = {"questions": questions} if game == "quiz" else {"rounds": 1}
    options = {"bot_delay": 0, "host_paced": True, **own}
    room = await night.create(game, seats=3, bots=["random"] * 2, options=options)
    with terminal(night.url, game, "--room", room, "--name=Ann") as child:
        for typed, shown in [*script, ("next", r"(?s)\d\. Ann: \d.*Game over")]:
            await at_the_keyboard(child, typed, shown)
        await leave(child)
