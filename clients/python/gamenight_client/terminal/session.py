"""A person's time in a room: views, chat and typed lines, taken one at a time."""

import asyncio
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from gamenight.adapters.terminal import Question
from gamenight.engine.game import AnyGame
from gamenight.kit.rules import Move, OptionalMove, View
from gamenight_client.client import Client, Event
from gamenight_client.errors import ConnectionLost, GameNightError, Refused, SeatLost
from gamenight_client.history import ViewWithEvents
from gamenight_client.runner import make_move
from gamenight_client.terminal import commands, tables
from gamenight_client.terminal.filling import Filling
from gamenight_client.terminal.narrator import Narrator
from gamenight_client.terminal.screen import Quit, Screen
from gamenight_client.views import RoomView

_WARNING_SECONDS = 10


def check_playable(game: AnyGame) -> None:
    if (own := game.protocol.terminal) and not own.question:
        raise GameNightError(f"{game.title} needs a browser: a terminal cannot draw.")


class Session:
    def __init__(self, client: Client, screen: Screen) -> None:
        assert client.view
        self._client, self._screen, self._view = client, screen, client.view
        self._narrator = Narrator(client, screen)
        self._waits = not screen.is_typed
        """A pipe's move waits out a pause that overtakes it. A person is told instead."""
        self._turn: object = None
        self._moved_at = 0
        self._question: Question | None = None
        self._filling: Filling | None = None
        """The move whose blank `_question` asks for."""
        self._offer: Question | None = None
        self._optional: dict[str, object] = {}
        """By key, every optional move offered in this match: the server says if it is too late."""
        self._deadline: float | None = None
        self._warning: asyncio.TimerHandle | None = None
        self._overtaken = False
        self._wants_rematch = False
        self._hideable: dict[str, dict[str, str]] = {}
        """By key, as last listed: the table may have moved on by the time that one is typed."""

    async def run(self) -> None:
        """Ends by raising `Quit`, or the error that lost the seat."""
        client, screen = self._client, self._screen
        self._see(await client.next_view())
        view = asyncio.create_task(client.next_view())
        party = asyncio.create_task(client.next_party())
        chat = asyncio.create_task(client.next_event("room:chat", "room:claimed"))
        line = asyncio.create_task(screen.line())
        try:
            while True:
                stands_still = self._view.pause or self._view.paused
                if self._question or stands_still or self._view.phase != "playing":
                    screen.prompt()
                awaited: list[asyncio.Task[Any]] = [view, party, chat]
                if not (line.done() and self._is_early(line.result())):
                    awaited.append(line)
                await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
                if view.done():
                    self._see(view.result())
                    view = asyncio.create_task(client.next_view())
                elif party.done():
                    self._narrator.tell_party(party.result())
                    party = asyncio.create_task(client.next_party())
                elif chat.done():
                    self._hear(chat.result())
                    chat = asyncio.create_task(client.next_event("room:chat", "room:claimed"))
                elif not self._is_early(line.result()):
                    await self._obey(line.result())
                    line = asyncio.create_task(screen.line())
        finally:
            self._close_question()
            for task in (view, party, chat, line):
                task.cancel()
            await asyncio.gather(view, party, chat, line, return_exceptions=True)

    def _is_early(self, line: str | None) -> bool:
        """A pipe holds its moves in advance, so each waits for its turn."""
        if self._screen.is_typed or not line:
            return False
        word = _split(line)[0]
        if self._view.paused:
            return self._fills_a_blank(line) or word == "next" or word not in commands.USAGE
        if self._question or self._overtaken:
            return False
        if self._offer and line.lower() in self._optional:
            return False
        more_turns = self._view.phase != "over" or self._wants_rematch
        if word == "next":
            return more_turns and not (self._view.pause and self._view.seq >= self._moved_at)
        return more_turns and word not in commands.USAGE

    def _hear(self, event: Event) -> None:
        if event.name == "room:chat":
            self._screen.say("<{name}> {text}".format(**event.args[0]), "cyan")
        else:
            self._screen.say(f"{event.args[0]['name']} goes on from another device.", "dim")

    def _see(self, view: RoomView) -> None:
        game = self._client.rules
        if view.game != game.id:  # the last view of a game that the room has left
            return
        check_playable(game)
        if view.match != self._view.match:
            self._moved_at, self._optional = 0, {}
        turn, timed_out = self._turn_of(view), self._has_timed_out(view)
        phase_ended = _phase_number(self._view) not in (None, _phase_number(view))
        was_paused, self._view = self._view.paused, view
        if view.paused and not timed_out:
            # The question stays open, with the blanks that are filled so far.
            self._stop_warning()
            self._narrator.tell(view)
            return
        self._deadline = None if view.seconds_left is None else time.monotonic() + view.seconds_left
        if view.phase != "over":
            self._wants_rematch = False
        if self._question and (timed_out or turn != self._turn):
            self._close_question()
            # Nobody is about to send a drawing that they cannot make.
            is_drawing = self._filling and self._filling.blanks[0].kind == "picture"
            self._turn, self._filling = None, None
            self._overtaken = view.phase == "playing" and not is_drawing
            if self._overtaken and timed_out:
                self._screen.complain("Time ran out, so a move was made for you.")
            elif self._overtaken:
                self._screen.complain("Too late." if phase_ended else "Your moves have changed.")
        is_shown = view.result or view.paused  # by the narrator
        redraw = self._narrator.tell(view) and not is_shown and tables.redraws(game)
        if redraw or (turn and turn != self._turn):
            self._narrator.show(view)
            if turn:
                self._open_question()
        elif was_paused and self._question:
            self._pose(self._question)
        self._turn = turn
        self._offer_optional_moves()

    def _turn_of(self, view: RoomView) -> object:
        """Equal for as long as the seat is asked the same thing. None if it is asked nothing."""
        moves = _moves(view, optional=False)
        if not moves or view.seq < self._moved_at:
            return None
        since = view.state.first_event if isinstance(view.state, ViewWithEvents) else None
        return view.match, since, _phase_number(view), moves

    def _has_timed_out(self, view: RoomView) -> bool:
        """Whether the server has moved for the seat since the last view."""
        return any(made.seat == view.you and made.seq > self._view.seq for made in view.made_for)

    def _open_question(self) -> None:
        question = self._question_for(self._view.state)
        outcomes = [choice.outcome for choice in question.choices]
        if not self._filling and len(outcomes) == 1 and isinstance(outcomes[0], Filling):
            self._filling = outcomes[0]
        self._pose(self._filling.question() if self._filling else question)

    def _question_for(self, state: View) -> Question:
        return tables.question(self._client.rules, state, self._view.table, self._narrator.names)

    def _offer_optional_moves(self) -> None:
        """They are no question: nobody waits for an answer, and they may lapse at any time."""
        view = self._view
        # A table numbers all of `legal`, so its question has the optional moves already.
        in_the_question = view.table and _moves(view, optional=False)
        optional = [] if in_the_question else _moves(view, optional=True)
        if optional:
            offer = self._question_for(replace(view.state, legal=optional))
            self._optional |= {choice.key: choice.outcome for choice in offer.choices}
            if offer != self._offer and not self._question:
                self._screen.offer(offer)
                self._screen.prompt()
        self._offer = offer if optional else None

    def _pose(self, question: Question) -> None:
        self._close_question()
        self._question = question
        if self._deadline is None:
            self._screen.offer(question)
            return
        left = max(0, self._deadline - time.monotonic())
        self._screen.offer(question, f" ({math.ceil(left)} s left)")
        if left > _WARNING_SECONDS:
            loop = asyncio.get_running_loop()
            self._warning = loop.call_later(left - _WARNING_SECONDS, self._warn)

    def _warn(self) -> None:
        self._screen.say(f"{_WARNING_SECONDS} s left.", "yellow")
        self._screen.prompt()

    def _close_question(self) -> None:
        self._question = None
        self._stop_warning()

    def _stop_warning(self) -> None:
        if self._warning:
            self._warning.cancel()

    def _fills_a_blank(self, line: str) -> bool:
        """An answer may well begin with "say" or "help", and a file's path with a slash."""
        is_command = line.startswith("/") and _split(line)[0] in (*commands.USAGE, "q")
        return bool(self._filling and line and not is_command)

    async def _obey(self, line: str | None) -> None:
        if line is None:
            raise Quit
        word, rest = _split(line)
        if self._fills_a_blank(line):
            await self._answer(line)
            return
        if request := commands.request_for(self._client, word, rest):
            await self._send(*request)
            return
        match word, rest:
            case ("quit" | "q", ""):
                raise Quit
            case ("next", ""):
                await self._send("room:next", {"number": _phase_number(self._view)})
            case ("hide", key) if key in self._hideable:
                if await self._send("room:hide", self._hideable[key]):
                    self._screen.say("It is hidden from everybody.")
            case ("hide", _):
                self._list_hideable()
            case ("rematch", ""):
                self._wants_rematch = await self._send("room:rematch")
                if self._wants_rematch:
                    self._screen.say("The rematch starts when everyone has asked.")
            case ("decline", ""):
                if await self._send("room:decline"):
                    self._wants_rematch = False
                    self._screen.say("You have said no to the next match.")
            case ("help" | "?", _):
                for usage in commands.USAGE.values():
                    self._screen.say(usage.format(bots=", ".join(self._client.rules.bots)))
            case ("", "") if self._view.paused:
                self._narrator.show(self._view)
            case ("", ""):
                self._overtaken, self._filling = False, None
                self._narrator.show(self._view)
                if self._question:
                    self._open_question()
            case (key, "") if key in self._optional:
                await self._make_optional_move(self._optional[key])
            case _:
                await self._answer(line)

    def _list_hideable(self) -> None:
        works = tables.hideable(self._view.table)
        self._hideable = {str(key): work for key, work in enumerate(works, 1)}
        if not works:
            self._screen.complain("Nothing on the table is a player's text or picture.")
        for key, work in self._hideable.items():
            shown = work.get("text") or self._client.url + work["picture"]
            self._screen.say(f"hide {key}  {shown}")

    async def _answer(self, line: str) -> None:
        if self._view.paused:
            self._narrator.tell_pause()
            return
        late, self._overtaken = self._overtaken, False
        if self._view.result and not self._screen.is_typed:
            raise Quit  # moves to spare, as from `yes 1`
        if not self._question:
            why = "It is not your turn" if self._view.phase == "playing" else "No match is on"
            self._screen.complain(f"{why}. Type help for the commands.")
            return
        if late:
            self._screen.complain(
                "Not played, in case it was for the turn you missed. Choose again."
            )
            return
        try:
            filling = self._filling
            outcome = filling.with_answer(line) if filling else _chosen(self._question, line)
        except ValueError as mistake:
            self._screen.complain(str(mistake))
            return
        self._filling = outcome if isinstance(outcome, Filling) else None
        if self._filling:
            self._open_question()
        elif isinstance(outcome, Question):
            self._pose(outcome)
        else:
            await self._move(outcome)

    async def _move(self, move: Any) -> None:
        view = self._view
        with self._complaining():
            self._moved_at = await make_move(self._client, view, move, self._waits)
            # The next turn may well offer the same moves.
            self._turn = None
            self._close_question()
            return
        # Otherwise a view is on its way that closes the question.
        if self._client.view and self._turn_of(self._client.view) == self._turn:
            self._open_question()

    async def _make_optional_move(self, move: Any) -> None:
        with self._complaining():
            await make_move(self._client, self._view, move, self._waits)

    async def _send(self, event: str, *args: Any) -> bool:
        with self._complaining():
            ack = await self._client.emit(event, *args, wait=self._waits)
            if event == "room:next":
                self._moved_at = ack["seq"]
            return True
        return False

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        try:
            yield
        except SeatLost:
            raise
        except (Refused, ConnectionLost) as refusal:
            self._screen.complain(str(refusal))


def _chosen(question: Question, line: str) -> object:
    outcomes = {choice.key: choice.outcome for choice in question.choices}
    if line == "1" and not any(map(str.isdigit, outcomes)):  # so that `yes 1` gets on
        return question.choices[0].outcome
    if line.lower() not in outcomes:
        raise ValueError(f"Choose one of {', '.join(outcomes)}, or type help.")
    return outcomes[line.lower()]


def _phase_number(view: RoomView) -> int | None:
    return view.table.phase.number if view.table and view.table.phase else None


def _moves(view: RoomView, optional: bool) -> list[Move]:
    listed = view.state.legal if view.legal else ()
    return [move for move in listed if isinstance(move, OptionalMove) == optional]


def _split(line: str) -> tuple[str, str]:
    word, _, rest = line.removeprefix("/").partition(" ")
    return word.lower(), rest.strip()
