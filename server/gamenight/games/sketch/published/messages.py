"""Relay Sketch's events: the original's tags without their angle brackets."""

from typing import ClassVar, Literal, NamedTuple

from gamenight.adapters.messages import Message, Record, RoomCode
from gamenight.games.sketch.state import TeamName


class Picture(Message):
    binary: ClassVar[bool] = True
    blanks: ClassVar[int] = 2

    byteCount: int
    png: bytes


class Answer(Message):
    blanks: ClassVar[int] = 1

    text: str


class Member(Record):
    name: str
    team: TeamName
    sequence: int


class Result(Record):
    A: int
    B: int
    winner: TeamName | None


class SubmitName(Message, tag="SUBMITNAME"):
    """Hold that name and a place for 60 s, in `room` or in any that is waiting."""

    name: str
    room: RoomCode | None = None


class SubmitTeam(Message, tag="SUBMITTEAM"):
    """Sit down in team `"A"` or `"B"`. Before the start it also changes team."""

    team: TeamName


class SendNotice(Message, tag="send"):
    """The drawer is ready to hand on."""


class CanvasA(Picture, tag="ACANVAS"):
    """Team A's picture, once it is asked for, as a binary attachment."""


class CanvasB(Picture, tag="BCANVAS"):
    """Team B's picture, once it is asked for, as a binary attachment."""


class AnswerA(Answer, tag="Aanswer"):
    """The answer of team A's last player, at most 100 characters."""


class AnswerB(Answer, tag="Banswer"):
    """The answer of team B's last player, at most 100 characters."""


class PassWord(Message, tag="PASS"):
    """The first player swaps the word."""


class VoteRestart(Message, tag="RESTART"):
    """Vote on playing again: `"YES"` or `"NO"`."""

    vote: Literal["YES", "NO"]


class Yes(Message, tag="YES"):
    """The same as `RESTART("YES")`."""


class No(Message, tag="NO"):
    """The same as `RESTART("NO")`."""


class AskName(Message, tag="SUBMITNAME"):
    """Send a name: on connecting, and again if it was refused or its hold ran out."""


class NameAccepted(Message, tag="NAMEACCEPTED"):
    """The name is yours."""


class AskTeam(Message, tag="SUBMITTEAM"):
    """Choose a team."""


class FullA(Message, tag="AFULL"):
    """Team A is full, so you are in B."""


class FullB(Message, tag="BFULL"):
    """Team B is full, so you are in A."""


class GameFrame(Message, tag="GAMEFRAME"):
    """You are seated."""


class TeamList(Message, tag="TEAMVIEW"):
    """To all: who is in the room, on every join and leave and before `ALLIN`."""

    count: int
    members: list[Member]


class AllIn(Message, tag="ALLIN"):
    """To all: the countdown starts."""


class Place(Message, tag="SEQUENCE"):
    """Your place in the relay, from 1."""

    sequence: int


class GiveCategory(Message, tag="GIVECATEGORY"):
    """The category, and your team."""

    category: str
    team: TeamName


class GiveWord(Message, tag="GIVEWORD"):
    """The word, for the first player alone."""

    word: str


class ShowPanel(Message, tag="SEND"):
    """Show the drawing panel."""


class StartDrawing(Message, tag="START"):
    """Draw, then emit `send`."""


class AskCanvasA(Message, tag="ACANVAS"):
    """Send team A's picture now."""


class AskCanvasB(Message, tag="BCANVAS"):
    """Send team B's picture now."""


class ReceiveA(Picture, tag="ARECEIVE"):
    """The previous picture, byte for byte, for team A's next player alone."""


class ReceiveB(Picture, tag="BRECEIVE"):
    """The previous picture, byte for byte, for team B's next player alone."""


class AnswerSheetA(Message, tag="AANSWERSHEET"):
    """You answer for team A."""


class AnswerSheetB(Message, tag="BANSWERSHEET"):
    """You answer for team B."""


class Correct(Message, tag="ANSWERCORRECT"):
    """To the team: its answer was right."""


class Wrong(Message, tag="ANSWERWRONG"):
    """To the team: its answer was wrong. `word` is empty if it has been dealt again at once."""

    word: str


class Score(Message, tag="SCORE"):
    """To all: both scores, after each answer."""

    a: int
    b: int


class Out(Message, tag="OUT"):
    """To all: the time is up. `winner` is `"A"`, `"B"` or `null`."""

    result: Result


class AskRestart(Message, tag="RESTART"):
    """To all: vote on playing again."""


class NoRestart(Message, tag="NORESTART"):
    """To all: somebody voted no."""


class TeamEvents(NamedTuple):
    """The events whose names begin with the team's letter."""

    canvas: type[Picture]
    answer: type[Answer]
    full: Message
    ask_canvas: Message
    receive: type[Picture]
    answer_sheet: Message


OF_TEAM = {
    "A": TeamEvents(CanvasA, AnswerA, FullA(), AskCanvasA(), ReceiveA, AnswerSheetA()),
    "B": TeamEvents(CanvasB, AnswerB, FullB(), AskCanvasB(), ReceiveB, AnswerSheetB()),
}

INCOMING = (
    SubmitName,
    SubmitTeam,
    SendNotice,
    CanvasA,
    CanvasB,
    AnswerA,
    AnswerB,
    PassWord,
    VoteRestart,
    Yes,
    No,
)
OUTGOING = (
    AskName,
    NameAccepted,
    AskTeam,
    FullA,
    FullB,
    GameFrame,
    TeamList,
    AllIn,
    Place,
    GiveCategory,
    GiveWord,
    ShowPanel,
    StartDrawing,
    AskCanvasA,
    AskCanvasB,
    ReceiveA,
    ReceiveB,
    AnswerSheetA,
    AnswerSheetB,
    Correct,
    Wrong,
    Score,
    Out,
    AskRestart,
    NoRestart,
)
