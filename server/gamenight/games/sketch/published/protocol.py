"""Relay Sketch's twelve steps, in and out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from gamenight.adapters import protocol as adapter
from gamenight.adapters.messages import Message, event_name
from gamenight.adapters.protocol import (
    EVERYONE,
    Door,
    Notice,
    Protocol,
    RoomInfo,
    RoomOperation,
    Told,
)
from gamenight.games.sketch import state as facts
from gamenight.games.sketch.opening import lineup
from gamenight.games.sketch.published import messages as say
from gamenight.games.sketch.published.messages import OF_TEAM
from gamenight.games.sketch.published.scenarios import ADVICE, SCENARIOS, SUBJECTS
from gamenight.games.sketch.published.terminal import TERMINAL
from gamenight.games.sketch.rules import AnyMove, Draw, Guess, Pass, Send, holding
from gamenight.games.sketch.state import PUBLISHED_SEATS, TEAMS, SketchOptions, State, TeamName
from gamenight.games.sketch.view import View
from gamenight.kit import Ended, Fact, Options, Refused, Seat, doodles


class SketchProtocol(Protocol[State, AnyMove, View]):
    incoming = say.INCOMING
    outgoing = say.OUTGOING
    scenarios = SCENARIOS
    terminal = TERMINAL
    subjects = SUBJECTS
    advice = ADVICE
    material = {"bot-categories": {"categories": sorted(doodles.THINGS)}}

    def pictures_in(self, view: View) -> list[str]:
        return [view.picture] if view.picture else []

    def with_pictures(self, view: View, pngs: Mapping[str, bytes]) -> View:
        return replace(view, png=pngs[view.picture or ""])

    def pictures_to_send(self, state: State) -> list[str]:
        relays = [*(team.relay for team in state.teams.values()), *state.relays_set_aside()]
        return [relay.drawings[-1].picture for relay in relays if relay and relay.drawings]

    def door(self, message: Message, seated: bool) -> Door | None:
        if isinstance(message, say.SubmitName):
            return adapter.Enter(
                None if message.room == "" else message.room, message.name, hold=True
            )
        return None

    def cannot_play(self, seats: int, options: Options) -> str | None:
        assert isinstance(options, SketchOptions)
        if seats not in PUBLISHED_SEATS:
            return f"has {seats} seats"
        # `SEQUENCE` gives a place for the whole match.
        return "changes places with each word" if options.take_turns == "always" else None

    def interpret(
        self, message: Message, info: RoomInfo[State], seat: int
    ) -> AnyMove | RoomOperation:
        match message:
            case say.SubmitTeam(team):
                return RoomOperation("room:team", ({"team": team},))
            case say.VoteRestart(vote):
                return RoomOperation("room:rematch" if vote == "YES" else "room:decline")
            case say.Yes():
                return RoomOperation("room:rematch")
            case say.No():
                return RoomOperation("room:decline")
            case say.Answer(text):
                _check_team(info.running(), seat, message)
                return Guess(text)
            case say.Picture():
                return _picture(info.running(), seat, message)
            case say.PassWord():
                return Pass()
        return Send()

    def spell(self, move: AnyMove, view: View, room: str, seat: int) -> adapter.Spelt:
        events = OF_TEAM[view.team or "A"]
        match move:
            case Pass():
                return say.PassWord()
            case Guess(text):
                return events.answer(text) if text else (event_name(events.answer),)
            case Draw(drawn) if view.sending:
                png = drawn if isinstance(drawn, bytes) else drawn.png
                return events.canvas(len(png), png) if png else (event_name(events.canvas),)
        return say.SendNotice()

    def spell_all(self, move: AnyMove, view: View, room: str, seat: int) -> Sequence[adapter.Spelt]:
        if isinstance(move, Draw) and not view.sending:
            return say.SendNotice(), self.spell(move, replace(view, sending=True), room, seat)
        return super().spell_all(move, view, room, seat)

    def tell(self, notice: Notice[State]) -> Sequence[Message]:
        match notice:
            case adapter.Connected():
                return (say.AskName(),)
            case adapter.Rejected(event, info, seat):
                return list(_ask_again(event, info, seat))
            case adapter.PlaceHeld():
                return say.NameAccepted(), say.AskTeam()
            case adapter.Seated(full):
                return (OF_TEAM[full].full, say.GameFrame()) if full else (say.GameFrame(),)
            case adapter.RosterChanged(room):
                return (_team_list(room),)
            case adapter.RematchDeclined():
                return (say.NoRestart(),)
        return ()

    def announce(self, info: RoomInfo[State], facts: Sequence[Fact[State]]) -> Told:
        return [told for fact in facts for told in _tell(info, fact)]

    def position(self, info: RoomInfo[State], seat: int) -> Iterator[Message]:
        state = info.started()
        yield _team_list(info)
        if state.stage == "over":
            yield from _ending(state)
            return
        yield say.AllIn()
        yield from _briefing(state, seat)
        yield _score(state)
        if relay := state.held_by(seat):
            yield from _task(info, state.team_of(seat))
            if relay.sending:
                yield OF_TEAM[state.team_of(seat)].ask_canvas


def _ask_again(event: str, info: RoomInfo[State] | None, seat: Seat) -> Iterator[Message]:
    state = info.state if info else None
    if event == "SUBMITNAME" and (not seat or (state and state.winners is not None)):
        yield say.AskName()
    elif event == "SUBMITTEAM" and not seat:
        yield say.AskTeam() if info else say.AskName()
    elif event in ("ACANVAS", "BCANVAS") and state:
        relay = state.held_by(seat)
        if relay and relay.sending:
            yield OF_TEAM[state.team_of(seat)].ask_canvas


def _check_team(state: State, seat: Seat, message: Message) -> None:
    team, name = state.team_of(seat), event_name(type(message))
    if name[0] != team:
        raise Refused("illegal_move", f"You are in team {team}: send {team}{name[1:]}, not {name}.")


def _picture(state: State, seat: Seat, message: say.Picture) -> Draw:
    relay = holding(state, seat, "draw")
    _check_team(state, seat, message)
    if not relay.sending:
        why = "Emit send() first, and the picture when it is asked for."
        raise Refused("illegal_move", why, "picture_not_asked_for")
    if message.byteCount != len(message.png):
        raise Refused(
            "bad_request",
            f"The byte count is {message.byteCount}, but the picture has {len(message.png)} bytes.",
        )
    return Draw(message.png)


def _tell(info: RoomInfo[State], fact: Fact[State]) -> Told:
    state = info.started()
    match fact:
        case facts.Began():
            yield EVERYONE, _team_list(info)
            yield EVERYONE, say.AllIn()
            yield from ((seat, each) for seat in info.players for each in _briefing(state, seat))
        case facts.ScoresSet(scores) if any(scores.values()):
            yield EVERYONE, _score(state)
        case facts.Handed(team, seat):
            yield from ((seat, message) for message in _task(info, team))
        case facts.Sending(team, seat):
            yield seat, OF_TEAM[team].ask_canvas
        case facts.Answered(team, correct=correct):
            word = state.gallery[-1].word
            is_dealt_again = word in state.words_in_play().values()
            verdict = say.Correct() if correct else say.Wrong("" if is_dealt_again else word)
            yield from ((seat, verdict) for seat in state.teams[team].order)
            yield EVERYONE, _score(state)
        case facts.Ended() | Ended():
            yield from ((EVERYONE, message) for message in _ending(state))


def _team_list(info: RoomInfo[State]) -> Message:
    state = info.state
    running = state if state and state.stage != "over" else None
    members = [
        say.Member(info.players[seat].name, team, place)
        for team in TEAMS
        for place, seat in enumerate(
            running.teams[team].order if running else lineup(info.players, team), 1
        )
        if not info.players[seat].left
    ]
    return say.TeamList(len(members), members)


def _briefing(state: State, seat: Seat) -> Iterable[Message]:
    team = state.team_of(seat)
    place = state.teams[team].order.index(seat) + 1
    return say.Place(place), say.GiveCategory(state.category, team)


def _task(info: RoomInfo[State], team: TeamName) -> Iterator[Message]:
    relay = info.started().relay(team)
    if relay.drawings:
        png = info.pictures[relay.drawings[-1].picture]
        yield OF_TEAM[team].receive(len(png), png)
    else:
        yield say.GiveWord(relay.word)
    if relay.task == "guess":
        yield OF_TEAM[team].answer_sheet
    else:
        yield say.ShowPanel()
        yield say.StartDrawing()


def _score(state: State) -> say.Score:
    return say.Score(state.teams["A"].score, state.teams["B"].score)


def _ending(state: State) -> Iterable[Message]:
    score = _score(state)
    winner = state.team_of(state.winners[0]) if state.winners else None
    return say.Out(say.Result(score.a, score.b, winner)), say.AskRestart()
