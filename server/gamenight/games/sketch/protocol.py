"""Relay Sketch's twelve steps, in and out."""

from collections.abc import Iterable, Iterator, Sequence

from gamenight.games.sketch import messages as say
from gamenight.games.sketch import table as facts
from gamenight.games.sketch.messages import OF_TEAM
from gamenight.games.sketch.rules import Draw, Guess, Move, Pass, Send, holding, lineup
from gamenight.games.sketch.table import TEAMS, Table, TeamName
from gamenight.games.sketch.view import View
from gamenight.kit import protocol as wire
from gamenight.kit.errors import Refused
from gamenight.kit.game import Fact, Seat
from gamenight.kit.messages import Message, event_name
from gamenight.kit.protocol import EVERYONE, Door, Scene, Told


class SketchWire(wire.Wire):
    incoming = say.INCOMING
    outgoing = say.OUTGOING
    greeting = say.AskName()

    def door(self, message: Message, seated: bool) -> Door | None:
        if isinstance(message, say.SubmitName):
            return wire.Enter(None if message.room == "" else message.room, message.name, hold=True)
        return None

    def interpret(self, message: Message, scene: Scene, seat: int) -> object:
        match message:
            case say.SubmitTeam(team):
                return wire.PickTeam(team)
            case say.VoteRestart(vote):
                return wire.Vote(vote == "YES")
            case say.Yes() | say.No():
                return wire.Vote(isinstance(message, say.Yes))
            case say.Answer(text):
                _check_team(scene.running(), seat, message)
                return Guess(text)
            case say.Picture():
                return _picture(scene.running(), seat, message)
            case say.PassWord():
                return Pass()
        return Send()

    def spell(self, move: Move, view: View, room: str, seat: int) -> wire.Spelt:
        events = OF_TEAM[view.team or "A"]
        match move:
            case Pass():
                return say.PassWord()
            case Guess(text):
                return events.answer(text) if text else (event_name(events.answer),)
            case Draw() if not view.sending:
                return say.SendNotice()
            case Draw(png):
                return events.canvas(len(png), png) if png else (event_name(events.canvas),)

    def refused(self, event: str, scene: Scene | None, seat: int) -> Message | None:
        if event == "SUBMITNAME" and (
            not seat or (scene and scene.state and scene.state.winners is not None)
        ):
            return say.AskName()
        if event == "SUBMITTEAM" and not seat:
            return say.AskTeam() if scene else say.AskName()
        if event in ("ACANVAS", "BCANVAS") and scene and scene.state:
            relay = scene.state.held_by(seat)
            if relay and relay.sending:
                return OF_TEAM[scene.state.team_of(seat)].ask_canvas
        return None

    def held(self) -> Iterable[Message]:
        return say.NameAccepted(), say.AskTeam()

    def seated(self, full_team: str | None) -> Iterator[Message]:
        if full_team:
            yield OF_TEAM[full_team].full
        yield say.GameFrame()

    def roster(self, scene: Scene) -> Told:
        yield EVERYONE, _team_list(scene)

    def rematch_declined(self) -> Told:
        yield EVERYONE, say.NoRestart()

    def announce(self, scene: Scene, facts: Sequence[Fact]) -> Told:
        return [told for fact in facts for told in _tell(scene, fact)]

    def position(self, scene: Scene, seat: int) -> Iterator[Message]:
        table: Table = scene.state
        yield _team_list(scene)
        if table.stage == "over":
            yield from _ending(table)
            return
        yield say.AllIn()
        yield from _briefing(table, seat)
        yield _score(table)
        if relay := table.held_by(seat):
            yield from _task(scene, table.team_of(seat))
            if relay.sending:
                yield OF_TEAM[table.team_of(seat)].ask_canvas


def _check_team(table: Table, seat: Seat, message: Message) -> None:
    team, name = table.team_of(seat), event_name(type(message))
    if name[0] != team:
        raise Refused("illegal_move", f"You are in team {team}: send {team}{name[1:]}, not {name}.")


def _picture(table: Table, seat: Seat, message: say.Picture) -> Draw:
    relay = holding(table, seat, "draw")
    _check_team(table, seat, message)
    if not relay.sending:
        raise Refused("illegal_move", "Emit send() first, and the picture when it is asked for.")
    if message.byteCount != len(message.png):
        raise Refused(
            "bad_request",
            f"The byte count is {message.byteCount}, but the picture has {len(message.png)} bytes.",
        )
    return Draw(message.png)


def _tell(scene: Scene, fact: Fact) -> Told:
    table: Table = scene.state
    match fact:
        case facts.Began():
            yield EVERYONE, _team_list(scene)
            yield EVERYONE, say.AllIn()
            yield from ((seat, each) for seat in scene.players for each in _briefing(table, seat))
        case facts.Handed(team, seat):
            yield from ((seat, message) for message in _task(scene, team))
        case facts.Sending(team, seat):
            yield seat, OF_TEAM[team].ask_canvas
        case facts.Answered(team, correct=correct):
            verdict = say.Correct() if correct else say.Wrong(table.gallery[-1][0].word)
            yield from ((seat, verdict) for seat in table.teams[team].order)
            yield EVERYONE, _score(table)
        case facts.Ended():
            yield from ((EVERYONE, message) for message in _ending(table))


def _team_list(scene: Scene) -> Message:
    table: Table | None = scene.state
    running = table if table and table.stage != "over" else None
    members = [
        say.Member(scene.players[seat].name, team, place)
        for team in TEAMS
        for place, seat in enumerate(
            running.teams[team].order if running else lineup(scene.players, team), 1
        )
        if not scene.players[seat].left
    ]
    return say.TeamList(len(members), members)


def _briefing(table: Table, seat: Seat) -> Iterable[Message]:
    team = table.team_of(seat)
    place = table.teams[team].order.index(seat) + 1
    return say.Place(place), say.GiveCategory(table.category, team)


def _task(scene: Scene, team: TeamName) -> Iterator[Message]:
    relay = scene.state.relay(team)
    if relay.drawings:
        png = scene.pictures[relay.drawings[-1].picture]
        yield OF_TEAM[team].receive(len(png), png)
    else:
        yield say.GiveWord(relay.word)
    if relay.task == "guess":
        yield OF_TEAM[team].answer_sheet
    else:
        yield say.ShowPanel()
        yield say.StartDrawing()


def _score(table: Table) -> say.Score:
    return say.Score(table.teams["A"].score, table.teams["B"].score)


def _ending(table: Table) -> Iterable[Message]:
    score = _score(table)
    winner = table.team_of(table.winners[0]) if table.winners else None
    return say.Out(say.Result(score.a, score.b, winner)), say.AskRestart()
