"""Relay Sketch's events: the original's tags without their angle brackets."""

from typing import ClassVar, Literal, NamedTuple

from gamenight.games.sketch.table import TeamName
from gamenight.kit.messages import Message, Record, RoomCode


class Picture(Message, frozen=True):
    binary: ClassVar[bool] = True

    byteCount: int
    png: bytes


class Answer(Message, frozen=True):
    text: str


class Member(Record, frozen=True):
    name: str
    team: str
    sequence: int


class Result(Record, frozen=True):
    A: int
    B: int
    winner: TeamName | None


class SubmitName(Message, frozen=True, tag="SUBMITNAME"):
    """Hold that name and a place for 60 s, in `room` or in any that is waiting."""

    name: str
    room: RoomCode | None = None


class SubmitTeam(Message, frozen=True, tag="SUBMITTEAM"):
    """Sit down in team `"A"` or `"B"`. Before the start it also changes team."""

    team: TeamName


class SendNotice(Message, frozen=True, tag="send"):
    """The drawer is ready to hand on."""


class CanvasA(Picture, frozen=True, tag="ACANVAS"):
    """Team A's picture, once it is asked for, as a binary attachment."""


class CanvasB(Picture, frozen=True, tag="BCANVAS"):
    """Team B's picture, once it is asked for, as a binary attachment."""


class AnswerA(Answer, frozen=True, tag="Aanswer"):
    """The answer of team A's last player, at most 100 characters."""


class AnswerB(Answer, frozen=True, tag="Banswer"):
    """The answer of team B's last player, at most 100 characters."""


class PassWord(Message, frozen=True, tag="PASS"):
    """The first player swaps the word."""


class VoteRestart(Message, frozen=True, tag="RESTART"):
    """Vote on playing again: `"YES"` or `"NO"`."""

    vote: Literal["YES", "NO"]


class Yes(Message, frozen=True, tag="YES"):
    """The same as `RESTART("YES")`."""


class No(Message, frozen=True, tag="NO"):
    """The same as `RESTART("NO")`."""


class AskName(Message, frozen=True, tag="SUBMITNAME"):
    """Send a name: on connecting, and again if it was refused or its hold ran out."""


class NameAccepted(Message, frozen=True, tag="NAMEACCEPTED"):
    """The name is yours."""


class AskTeam(Message, frozen=True, tag="SUBMITTEAM"):
    """Choose a team."""


class FullA(Message, frozen=True, tag="AFULL"):
    """Team A is full, so you are in B."""


class FullB(Message, frozen=True, tag="BFULL"):
    """Team B is full, so you are in A."""


class GameFrame(Message, frozen=True, tag="GAMEFRAME"):
    """You are seated."""


class TeamList(Message, frozen=True, tag="TEAMVIEW"):
    """To all: who is in the room, on every join and leave and before `ALLIN`."""

    count: int
    members: list[Member]


class AllIn(Message, frozen=True, tag="ALLIN"):
    """To all: the countdown starts."""


class Place(Message, frozen=True, tag="SEQUENCE"):
    """Your place in the relay, from 1."""

    sequence: int


class GiveCategory(Message, frozen=True, tag="GIVECATEGORY"):
    """The category, and your team."""

    category: str
    team: TeamName


class GiveWord(Message, frozen=True, tag="GIVEWORD"):
    """The word, for the first player alone."""

    word: str


class ShowPanel(Message, frozen=True, tag="SEND"):
    """Show the drawing panel."""


class StartDrawing(Message, frozen=True, tag="START"):
    """Draw, then emit `send`."""


class AskCanvasA(Message, frozen=True, tag="ACANVAS"):
    """Send team A's picture now."""


class AskCanvasB(Message, frozen=True, tag="BCANVAS"):
    """Send team B's picture now."""


class ReceiveA(Picture, frozen=True, tag="ARECEIVE"):
    """The previous picture, byte for byte, for team A's next player alone."""


class ReceiveB(Picture, frozen=True, tag="BRECEIVE"):
    """The previous picture, byte for byte, for team B's next player alone."""


class AnswerSheetA(Message, frozen=True, tag="AANSWERSHEET"):
    """You answer for team A."""


class AnswerSheetB(Message, frozen=True, tag="BANSWERSHEET"):
    """You answer for team B."""


class Correct(Message, frozen=True, tag="ANSWERCORRECT"):
    """To the team: its answer was right."""


class Wrong(Message, frozen=True, tag="ANSWERWRONG"):
    """To the team: its answer was wrong."""

    word: str


class Score(Message, frozen=True, tag="SCORE"):
    """To all: both scores, after each answer."""

    a: int
    b: int


class Out(Message, frozen=True, tag="OUT"):
    """To all: the time is up. `winner` is `"A"`, `"B"` or `null`."""

    result: Result


class AskRestart(Message, frozen=True, tag="RESTART"):
    """To all: vote on playing again."""


class NoRestart(Message, frozen=True, tag="NORESTART"):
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
