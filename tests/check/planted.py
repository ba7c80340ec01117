"""Bugs that clients' authors make, each with the words that the report's headline must have."""

from typing import NamedTuple

from gamenight.games.registry import built_in_games
from tests.check.mutants import EXAMPLES, from_source, verdict_on

VIEWER = """
import { io } from "socket.io-client";
const socket = io(process.env.GAMENIGHT_URL + "NAMESPACE");
socket.emit("room:join", { name: "Viewer" });
socket.on("room:view", ({ legal, state }) => { if (legal[0]) socket.emit(...legal[0]); });
"""
FROM_LEGAL = "if (legal[0]) socket.emit(...legal[0]);"
JOIN = 'socket.emit("room:join", { name: "Viewer" });'
TIED = 'tied.some((player) => (typeof player === "string" ? player : player.socket) === socket.id)'
OFF_BY_ONE = "seat is off by one"


class Bug(NamedTuple):
    game: str
    scenario: str
    old: str
    new: str
    cause: list[str]
    viewer: bool = False
    """It is planted in a client that comes by `room:join`, and else in the game's example."""

    @property
    def command(self):
        source = VIEWER.replace("NAMESPACE", built_in_games()[self.game].namespace)
        source = source if self.viewer else (EXAMPLES / f"{self.game}.js").read_text()
        assert self.old in source
        return from_source(source.replace(self.old, self.new))

    async def verdict(self):
        return await verdict_on(self.command, self.game, self.scenario)


def _uno_seat(shift):
    return "turn !== seat ||", f"+turn !== +seat + {shift} ||"


def _mankomania_seat(shift):
    """It looks its own id up by seat, in the wrong place."""
    return (
        "function rollIfOnTurn(id) {\n  if (id === socket.id)",
        f"""let me;
        socket.on("START_GAME", (_, all) => {{
          me = Object.keys(all)[all[socket.id].playerIndex - 1 + {shift}];
        }});
        function rollIfOnTurn(id) {{ if (id === me)""",
    )


def _viewer_on_turn(condition, move):
    return FROM_LEGAL, f"if (state && {condition}) socket.emit({move});"


BUGS = {
    # Silence.
    "compares tied with its id": Bug(
        "mankomania",
        "tie",
        TIED,
        "tied.includes(socket.id)",
        ["to ROLE_THE_HIGHEST_DICE_AGAIN", "`.socket`"],
    ),
    "comes by room:join and ignores a tie": Bug(
        "mankomania",
        "tie",
        "if (legal[0])",
        'if (legal[0] && state.stage !== "tiebreak")',
        ["room:view", "`.socket`"],
        viewer=True,
    ),
    "takes START_ROUND's first argument for the id": Bug(
        "mankomania",
        "tie-twice",
        "(_players, first) =>",
        "(first) =>",
        ["No answer to START_ROUND", "second argument"],
    ),
    "listens for a misspelt event": Bug(
        "mankomania", "plain", 'on("NEXT_TURN"', 'on("NEXT_TRUN"', ["No answer to NEXT_TURN"]
    ),
    "compares the seat as a number": Bug(
        "uno", "wild", "turn !== seat", "turn !== +seat", ["No answer to RI", "as text"]
    ),
    "knows only team A": Bug(
        "sketch", "middle-b", 'on("BCANVAS"', 'on("NEVER"', ["No answer to BCANVAS", "either team"]
    ),
    "never votes": Bug(
        "sketch", "vote", 'on("RESTART"', 'on("NEVER"', ["No answer to RESTART", "votes"]
    ),
    "waits for an empty board": Bug(
        "tictactoe",
        "win",
        "socket.connected && play()",
        "{}",
        ["No answer to BOARD", "opens the next match"],
    ),
    "never moves from a view": Bug(
        "quiz", "plain", FROM_LEGAL, "", ["No answer to room:view", "`legal`"], viewer=True
    ),
    "gives up on rate_limited": Bug(
        "tictactoe",
        "rate-limit",
        "setTimeout(sendAgain, 200)",
        "0",
        ["rate_limited", "send it again"],
    ),
    "never resumes": Bug(
        "uno",
        "drop",
        'socket.emit("room:resume", { token })',
        "0",
        ["did not take its seat back", "room:resume"],
    ),
    # No way in.
    "never sends JOIN_ROOM": Bug(
        "mankomania", "plain", 'socket.emit("JOIN_ROOM", room)', "0", ['JOIN_ROOM("") takes a seat']
    ),
    "only lists UNO's rooms": Bug(
        "uno",
        "plain",
        'socket.emit("JG", room)',
        'socket.emit("IA")',
        ["never joined", 'JG("'],
    ),
    "gives no name": Bug(
        "sketch", "first", 'on("SUBMITNAME"', 'on("NEVER"', ['SUBMITNAME("Ann") takes']
    ),
    "chooses no team": Bug(
        "sketch", "first", 'on("SUBMITTEAM"', 'on("NEVER"', ['SUBMITTEAM("A") takes']
    ),
    "waits for the first board": Bug(
        "tictactoe", "win", "token || play()", "{}", ['BOARD(["x", "", ']
    ),
    "never sends room:join": Bug(
        "quips", "plain", JOIN, "", ['room:join({"name": "Ann"}) takes'], viewer=True
    ),
    "moves before it joins": Bug(
        "uno", "plain", JOIN, 'socket.emit("DC");', ["has no seat", 'JG("'], viewer=True
    ),
    # Seats.
    "names the seat before its own in SC": Bug(
        "uno",
        "plain",
        '[room, seat] = content.split("-");',
        '[room, seat] = content.split("-"); seat = `${seat - 1}`;',
        [OFF_BY_ONE, "SC says 2"],
    ),
    "plays UNO on the turn before": Bug(
        "uno", "plain", *_uno_seat(-1), [OFF_BY_ONE, "turn of seat 2"]
    ),
    "plays UNO on the turn after": Bug(
        "uno", "plain", *_uno_seat(1), [OFF_BY_ONE, "turn of seat 4"]
    ),
    "rolls on the turn before": Bug(
        "mankomania", "plain", *_mankomania_seat(-1), [OFF_BY_ONE, "turn of seat 1"]
    ),
    "rolls on the turn after": Bug(
        "mankomania", "plain", *_mankomania_seat(1), [OFF_BY_ONE, "turn of seat 3"]
    ),
    "marks on the turn before": Bug(
        "tictactoe",
        "loss",
        *_viewer_on_turn("state.turn === state.seat - 1", '"BOARD", state.cells.with(8, "o")'),
        [OFF_BY_ONE],
        viewer=True,
    ),
    "marks on the turn after": Bug(
        "tictactoe",
        "win",
        *_viewer_on_turn("state.turn === state.seat + 1", '"BOARD", state.cells.with(8, "x")'),
        [OFF_BY_ONE],
        viewer=True,
    ),
    "draws on the turn before": Bug(
        "sketch",
        "middle-b",
        *_viewer_on_turn("state.teams.B?.holder === state.seat - 1", '"send"'),
        [OFF_BY_ONE],
        viewer=True,
    ),
    "plays on every turn": Bug(
        "uno", "wild", "turn !== seat || cardSent", "cardSent", ["SC came out of turn after RI"]
    ),
    "rolls on every turn": Bug(
        "mankomania",
        "plain",
        'if (id === socket.id) socket.emit("ROLE_THE_DICE"',
        'socket.emit("ROLE_THE_DICE"',
        ["ROLE_THE_DICE came out of turn", "socket.id"],
    ),
    # Names.
    "spells ROLL properly": Bug(
        "mankomania",
        "plain",
        'emit("ROLE_THE_DICE"',
        'emit("ROLL_THE_DICE"',
        ["Did you mean ROLE_THE_DICE?"],
    ),
    "swaps the letters of SC": Bug("uno", "wild", 'emit("SC"', 'emit("CS"', ["Did you mean SC?"]),
    "sends SEND": Bug("sketch", "first", 'emit("send")', 'emit("SEND")', ["Did you mean send?"]),
    "sends board": Bug("tictactoe", "win", '    "BOARD",', '"board",', ["Did you mean BOARD?"]),
    "sends room:jion": Bug(
        "uno", "plain", "room:join", "room:jion", ["Did you mean room:join?"], viewer=True
    ),
    "reports its own steps, as the original app does": Bug(
        "mankomania",
        "plain",
        "const die =",
        'socket.on("UPDATE_DICE", () => socket.emit("UPDATE_PLAYER_POSITION", room, 0));\n'
        "const die =",
        ["UPDATE_PLAYER_POSITION, which only the server sends"],
    ),
    # The rest.
    "plays a wild without a colour": Bug(
        "uno", "wild", '?.replace("W", wish)', "", ["Play a wild with its colour"]
    ),
    "never calls UNO": Bug("uno", "uno-call", "? 1 : 0", "? 0 : 0", ["left out the UNO call"]),
    "throws on an event": Bug(
        "uno", "wild", "content.match(", "content.mtach(", ["after PC", "TypeError: content.mtach"]
    ),
}
