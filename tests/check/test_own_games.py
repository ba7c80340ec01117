"""`gamenight check` on a game that brings no scenarios."""

import pytest

from gamenight.check import report
from tests.check.mutants import TIMEOUT, from_source, verdict_on
from tests.rooms.helpers import PARTY_GAMES, png
from tests.support.own_games import (
    CONNECT_FOUR,
    OWN_GAMES,
    SEALED_CARDS,
    SHOW,
    WEREWOLF,
    installed,
    show_with,
)
from tests.support.process import GAMENIGHT, gamenight
from tests.support.programs import ROOT, require

FIRST_LEGAL = """
import { io } from "socket.io-client";
const socket = io(`${process.env.GAMENIGHT_URL}/${process.argv[1]}`);
socket.emit("room:join", { name: "Viewer", room: process.env.GAMENIGHT_ROOM });
socket.on("room:view", ({ legal }) => legal.length && socket.emit(...legal[0]));
"""
PLAIN = "--scenario", "plain"
PASSED = "\n1 passed, 0 failed.\n"


@pytest.fixture
def check(monkeypatch):
    monkeypatch.chdir(ROOT)

    def run(game, id, source, *options, env=None):
        client = require("node"), "--input-type=module", "--eval", source, id
        return gamenight("check", game, *options, "--", *client, env=env)

    return run


@pytest.mark.parametrize("game", OWN_GAMES)
def test_a_client_that_plays_from_legal_passes(check, game):
    result = check(OWN_GAMES[game], game, FIRST_LEGAL)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith("\n2 passed, 0 failed.\n"), result.stdout
    delivered = "seat", "view", "party", "claimed", "chat", "chat_so_far", "moved"
    listed = ", ".join(f"room:{each}" for each in delivered)
    assert f"Delivered: {listed} Not delivered" in " ".join(result.stdout.split())


WITH_THE_HELPER = f"""
import {{ connect }} from "./clients/js/client.js";
const client = await connect(process.env.GAMENIGHT_URL, process.argv[1]);
const blanks = {{ write: ["A tent"], draw: [Buffer.from("{png().hex()}", "hex")] }};
let answered;
client.socket.on("room:view", ({{ legal: [move], table }}) => {{
  if (!move || answered === table.phase.number) return;
  answered = table.phase.number;
  client.play(move, ...(blanks[move[0]] ?? []));
}});
await client.join({{ name: "Ann", room: process.env.GAMENIGHT_ROOM }});
"""


@pytest.mark.slow
@pytest.mark.parametrize("game", PARTY_GAMES)
def test_the_javascript_helper_passes_a_built_in_party_game(check, game):
    result = check(game, game, WITH_THE_HELPER, *PLAIN)
    assert result.stdout.endswith(PASSED) and not result.stderr, result.stdout


OWN_ROOM = """
const plan = { game: process.argv[1], seats: 3, bots: ["lowest"] };
const request = { method: "POST", body: JSON.stringify(plan) };
const made = await fetch(`${process.env.GAMENIGHT_URL}/api/rooms`, request);
process.env.GAMENIGHT_ROOM = (await made.json()).room;
"""


def test_an_installed_game_is_checked_in_a_room_with_a_bot(check, tmp_path):
    env = installed(tmp_path, SEALED_CARDS)
    # The bot does not wait for the client, so one turn may come in several views.
    once = FIRST_LEGAL.replace(
        "legal.length &&", "legal.length && !sent[legal] && (sent[legal] = 1) &&"
    )
    source = f"{OWN_ROOM} const sent = {{}}; {once}"
    result = check("sealed_cards", "sealed_cards", source, *PLAIN, env=env)
    assert result.stdout.endswith(PASSED) and not result.stderr


def test_the_python_bot_passes():
    bot = *GAMENIGHT, "bot", SEALED_CARDS, "lowest"
    result = gamenight("check", SEALED_CARDS, "--scenario", "lost-ack", "--timeout", 40, "--", *bot)
    assert result.stdout.endswith(PASSED), result.stdout


FILLING = """
import { connect } from "./clients/js/client.js";
const client = await connect(process.env.GAMENIGHT_URL, process.argv[1], { reconnectionDelay: 50 });
const blanks = { write: ["Mine"], draw: [Buffer.from(process.env.PNG, "hex")], guess: [1, 2] };
const play = (move, values = blanks[move[0]] ?? []) =>
  client.play(move, ...values).catch(({ code, message }) => {
    if (code === "rate_limited") play(move, values);
    if (message === "Say at least 2.") play(move, [2, 2]);
  });
client.socket.on("room:view", ({ legal, result }) => {
  if (legal.length) play(legal[0]);
  if (result) client.close();
});
await client.join({ name: "Filler", room: process.env.GAMENIGHT_ROOM });
"""
WITH_A_PICTURE = {"PNG": png("red").hex()}


@pytest.mark.parametrize("file", [SHOW, WEREWOLF], ids=["show", "werewolf"])
def test_a_client_that_fills_blanks_passes_each_fault_in_a_game_with_phases(check, file):
    result = check(file, file.stem, FILLING, "--faults", env=WITH_A_PICTURE)
    assert result.stdout.endswith("\n8 passed, 0 failed.\n"), result.stdout


def test_a_phase_that_only_time_can_end_is_ended(check, tmp_path):
    file = show_with(tmp_path, "again", "    yield Done(seat)\n", "")
    result = check(file, "again", FILLING, *PLAIN, env=WITH_A_PICTURE)
    assert result.stdout.endswith(PASSED), result.stdout


def test_a_client_that_leaves_a_blank_open_fails_and_is_shown_it(check):
    result = check(SHOW, "show", FIRST_LEGAL, *PLAIN)
    assert result.returncode == 1 and "write(text)" in result.stdout


async def report_on_silence(file, id):
    silent = FIRST_LEGAL.replace("legal.length &&", "false &&")
    return report.as_lines(await verdict_on([*from_source(silent), id], file, "plain"))


async def test_a_phases_clock_does_not_let_a_silent_client_pass(tmp_path):
    file = show_with(tmp_path, "hasty", "seconds: float = 20", "seconds: float = 0.01")
    text = await report_on_silence(file, "hasty")
    assert "write(text)" in text and f"silence for {TIMEOUT} s" in text
    assert 'socket.emit("write", text)' in text


async def test_a_silent_client_fails_and_is_shown_its_move():
    text = await report_on_silence(CONNECT_FOUR, "connect4")
    assert text.startswith("FAIL  plain: No answer to room:view.")
    assert "drop(column), such as drop(1)" in text and f"silence for {TIMEOUT} s" in text
    assert 'socket.emit("drop", 1)' in text and '"legal": [["drop", 1], ' in text
