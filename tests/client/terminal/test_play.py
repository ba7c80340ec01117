"""The real `gamenight play`, in a pseudo-terminal or on a pipe, against a real server."""

import asyncio
import json
import re
import subprocess
from contextlib import contextmanager
from urllib.request import Request, urlopen

import pexpect
import pytest

from gamenight_client import Client, run_bot
from tests.games.uno.positions import ALL_RULES, lay_out
from tests.support.own_games import CONNECT_FOUR, OWN_GAMES, SEALED_CARDS
from tests.support.process import GAMENIGHT, PATIENCE, environment, serving

GAMES = ("uno", "mankomania", "tictactoe", *OWN_GAMES)
FIRST_CHOICE = r"s left\)\s+(\w) "


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    quick = [word for game in GAMES for word in ("--set", f"{game}.bot_delay=0")]
    own = [f"--game={file}" for file in OWN_GAMES.values()]
    with serving("--testing", "--data", tmp_path_factory.mktemp("data"), *own, *quick) as served:
        yield served.url


def http(url, body=None):
    data = body and json.dumps(body).encode()
    with urlopen(Request(url, data, {"Content-Type": "application/json"})) as response:
        return json.load(response)


def new_room(url, game, bots=(), seats=2, **options):
    plan = {"game": game, "seats": seats, "bots": bots, "options": {"seed": 1, **options}}
    return http(f"{url}/api/rooms", plan)["room"]


@contextmanager
def terminal(url, *arguments, colour=False, status=0):
    env = environment({"TERM": "xterm-256color" if colour else "dumb"})
    env.pop("NO_COLOR", None)
    command = [*GAMENIGHT[1:], "play", *map(str, arguments), "--url", url]
    with pexpect.spawn(GAMENIGHT[0], command, env=env, encoding="utf-8", timeout=PATIENCE) as child:
        child.delaybeforesend = None
        yield child
        child.expect(pexpect.EOF)
        assert "Traceback" not in child.before
        assert child.wait() == status


def piped(lines, *arguments):
    command = [*GAMENIGHT, "play", *arguments]
    return subprocess.run(
        command, input=lines, env=environment({}), capture_output=True, text=True, timeout=PATIENCE
    )


async def at_the_keyboard(child, typed, shown):
    """For a server in this process, which must go on meanwhile."""
    if typed:
        child.sendline(typed)
    await asyncio.to_thread(child.expect, shown)


def play_to_the_end(child):
    seen = ""
    while child.expect([FIRST_CHOICE, r"Game over\..*?\n"]) == 0:
        seen += child.before + child.after
        child.sendline(child.match[1])
    return seen + child.before + child.after


async def test_uno_to_the_end_with_another_client(url):
    room = new_room(url, "uno")
    other = asyncio.create_task(run_bot("uno", "random", url, room=room, name="Other"))
    with terminal(url, "uno", "--room", room, "--name", "Me") as child:
        seen = await asyncio.to_thread(play_to_the_end, child)
        child.sendline("quit")
    [result] = await other
    assert ("Game over. Other wins." if result.won else "Game over. You win!") in seen
    assert "Me plays" in seen and "Other plays" in seen and "Your hand: " in seen
    assert "not calling UNO" not in seen


def test_tictactoe_from_the_menu_with_wrong_input_and_a_rematch(url):
    with terminal(url, "tictactoe") as child:
        for shown, typed in [
            ("play bots now", "what"),
            ("neither on the list", "b"),
            ("Your name", "x" * 25),
            ("at most 24 characters", "Me"),
            ("Your turn, as X", "10"),
            ("Choose one of 1, 2, 3", ""),
        ]:
            child.expect(shown)
            child.sendline(typed)
        seen = ""
        while child.expect([r"Your turn.*?\n\s+(\d) ", "Game over. Smart bot.* wins"]) == 0:
            seen += child.before
            child.sendline(child.match[1])
        assert "Me marks 1 (top left)." in seen and "Last board" in seen
        child.sendline("rematch")
        child.expect("Your turn")
        child.sendeof()


def test_mankomania_from_a_pipe_by_way_of_a_new_room(url):
    done = piped("n\n3\n0\nbot\nstart\n" + "1\n" * 2000, "mankomania", "--url", url, "--name", "Me")
    assert (done.returncode, done.stderr) == (0, "")
    for words in (
        f"Invite: {url}/?room=",
        "Take two shares",
        "Me rolls",
        "is broke.",
        "Game over.",
    ):
        assert words in done.stdout
    assert "\x1b" not in done.stdout and "Choose one of" not in done.stdout


@pytest.mark.parametrize("game", ["uno", "mankomania", "tictactoe"])
def test_a_korean_name_plays_through_a_windows_pipe(url, game):
    room = new_room(url, game, ["random"])
    done = subprocess.run(
        [*GAMENIGHT, "play", game, "--url", url, "--room", room, "--name", "민수"],
        input=b"1\n2\n3\n4\n5\n6\n7\n8\n9\nd\np\n" * 500,
        env=environment({"PYTHONIOENCODING": "cp1252"}),
        capture_output=True,
        timeout=PATIENCE,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\ubbfc\uc218" in done.stdout and b"Game over." in done.stdout


def test_a_line_for_a_turn_that_the_clock_took_is_not_played(url):
    room = new_room(url, "uno", ["random"], turn_seconds=1)
    with terminal(url, "uno", "--room", room, "--name", "Me") as child:
        child.expect("Your turn")
        child.send("d")
        child.expect("Time ran out")
        child.expect("Your turn")
        child.sendline()
        assert child.expect(["Not played", "Me draws 1 card\\."]) == 0
        child.sendline("quit")


async def test_names_and_chat_stay_text_and_ctrl_c_frees_the_seat(url):
    room = new_room(url, "uno", seats=3)
    async with Client("uno", url) as other:
        await other.join("[bold]x", room)
        with terminal(url, "uno", "--room", room, "--name", "Me", colour=True, status=130) as child:
            child.expect_exact("Seat 1: [bold]x")
            await other.emit("room:chat", {"text": "[/red] :smile: \u202eevil"})
            child.expect_exact(r"<[bold]x> [/red] :smile: \u202eevil")
            child.sendline("start")
            child.expect(re.escape("\x1b[31m") + ".*host")
            child.sendline("say hello")
            child.expect("<Me> hello")
            assert http(f"{url}/api/rooms/{room}")["taken"] == 2
            child.sendintr()
        assert http(f"{url}/api/rooms/{room}")["taken"] == 1


async def test_a_number_means_its_column_for_as_long_as_that_is_free(url):
    room = new_room(url, "connect4")
    other = asyncio.create_task(run_bot(CONNECT_FOUR, lambda view: view.legal[0], url, room=room))

    def play(child):
        for column in "111":
            child.expect("Pick a column")
            child.sendline(column)
        child.expect("Pick a column")
        assert child.before.count("●") > 3 and child.before.count("▲") > 3
        child.sendline("1")
        child.expect("Choose one of 2, 3, 4, 5, 6, 7")
        child.sendline("7")
        while child.expect(["Pick a column", "Game over"]) == 0:
            child.sendline("7")
        assert "drops in column" in child.before
        child.sendline("quit")

    with terminal(url, CONNECT_FOUR, "--room", room, "--name", "Me") as child:
        await asyncio.to_thread(play, child)
    [result] = await other
    steps = http(f"{url}/api/matches/{result.match}")["steps"]
    drops = [fact for step in steps for fact in step["facts"] if fact["type"] == "dropped"]
    assert {drop["column"] for drop in drops if drop["seat"] != result.seat} == {1, 7}


def test_a_file_from_the_menu_against_its_best_bot(url):
    with terminal(url, SEALED_CARDS, "--name", "Me") as child:
        child.expect("play bots now")
        child.sendline("b")
        child.expect("At the table: Me, Lowest bot")
        child.expect(r"(?s)Your hand.*?Seal a card.*?" + r"(\d+) +Play \d+\s+" * 3)
        for card in child.match.groups():
            child.sendline(card)
            child.expect(rf"(?s)took it\..*tricks: .*Last trick.*● {card}")
        child.expect("Game over")
        child.sendline("quit")


async def test_another_seats_move_does_not_cost_the_turn(url):
    room = new_room(url, "sealed_cards")
    async with Client(SEALED_CARDS, url) as other:
        await other.join("Other", room)
        with terminal(url, SEALED_CARDS, "--room", room, "--name", "Me") as child:
            await asyncio.to_thread(child.expect, r"(\d+) +Play")
            card = child.match[1]
            while not (view := await other.next_view()).legal:
                pass
            await other.emit(*view.legal[0])
            child.expect("Seal a card")
            child.sendline(card)
            assert child.expect(["Not played", "Time ran out", "took it"]) == 2
            child.sendline("quit")


def test_the_clock_is_noticed_where_the_next_turn_has_the_same_moves(url):
    room = new_room(url, "connect4", ["random"], turn_seconds=2)
    with terminal(url, CONNECT_FOUR, "--room", room, "--name", "Me") as child:
        child.expect("Time ran out")
        child.expect("Pick a column")
        child.sendline("quit")


def test_reasons_not_to_play_are_one_line(url):
    for arguments, words in [
        (("sketch", "--url", url), "needs a browser"),
        (("uno", "--url", url, "--room", "10000000", "--name", "Me"), "10000000"),
        (("uno", "--url", url.replace("http:", "https:")), "server"),
    ]:
        done = piped("", *arguments)
        [line] = done.stderr.splitlines()
        assert done.returncode == 1 and words in line


def test_uno_under_all_house_rules_from_the_menu_and_a_pipe(url):
    options = ALL_RULES | {"seed": 1, "target": 300}
    flags = [f"--option={name}={json.dumps(value)}" for name, value in options.items()]
    done = piped("b\n" + "1\n" * 5000, "uno", "--url", url, "--name", "Me", *flags)
    assert (done.returncode, done.stderr) == (0, "")
    for words in (
        "House rules: draw for yourself, stacking",
        "Swap hands with whom?",
        "Me swaps hands with Smart bot",
        "Hand 2, playing to 300 points.",
        "Game over.",
    ):
        assert words in done.stdout
    assert "Choose one of" not in done.stdout


async def test_uno_catching_in_time_and_too_late_and_challenging(night):
    options = {"seed": 1, "catch": True, "challenge": True}
    room, (ann, bob) = await night.table("uno", 2, seats=3, options=options)
    with terminal(night.url, "uno", "--room", room, "--name", "Me") as child:
        await ann.sees(lambda view: view["phase"] == "playing")
        table = night.server.hub.rooms[room].state.match.state
        lay_out(table, "R-1 B-2", "W-F R-4", "R-8 R-9")
        await ann.ok("SC", f"{room}-1-R-1-0")
        await at_the_keyboard(child, "", r"P1 has not called UNO\s+c\s+catch them")
        await at_the_keyboard(child, "c", "Me catches P1")

        await bob.ok("SC", f"{room}-2-R-F-0")
        await at_the_keyboard(child, "", r"take 4 cards\s+x\s+challenge.*\s+c\s+catch P2")
        await ann.ok("CATCH")
        await at_the_keyboard(child, "c", "too late")
        await at_the_keyboard(child, "x", "Me challenges P2, who was bluffing")
        await at_the_keyboard(child, "quit", pexpect.EOF)


async def test_uno_does_not_blame_the_clock_when_a_leaver_changes_the_moves(night):
    room, (ann, bob) = await night.table("uno", 2, seats=3, options={"seed": 1, "challenge": True})
    with terminal(night.url, "uno", "--room", room, "--name", "Me") as child:
        await ann.sees(lambda view: view["phase"] == "playing")
        lay_out(night.server.hub.rooms[room].state.match.state, "R-1 B-2", "W-F R-4", "R-8")
        await ann.ok("SC", f"{room}-1-R-1-1")
        await bob.ok("SC", f"{room}-2-R-F-1")
        await at_the_keyboard(child, "", "challenge the Wild Draw Four")
        await bob.ok("room:leave")
        await at_the_keyboard(child, "", "Your moves have changed")
        await at_the_keyboard(child, "quit", pexpect.EOF)
