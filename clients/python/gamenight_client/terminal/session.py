"""A person's time in a room: views, chat and typed lines, taken one at a time."""

import asyncio
import math
import time
from typing import Any

import msgspec

from gamenight.kit.terminal import Question
from gamenight_client.client import Client, Event
from gamenight_client.errors import ConnectionLost, GameNightError, Refused, SeatLost
from gamenight_client.games import game_named
from gamenight_client.terminal.narrator import Narrator
from gamenight_client.terminal.screen import Quit, Screen
from gamenight_client.terminal.tables import LOOKS
from gamenight_client.views import RoomView

_WARNING_SECONDS = 10
_COMMANDS = {
    "say": "say TEXT    chat",
    "bot": "bot [NAME]  add a bot, smart or random (host)",
    "start": "start       begin without the free seats (host)",
    "rematch": "rematch     ask to play again",
    "quit": "quit        leave the seat",
    "help": "help        this list; Enter alone shows the table again",
}


def check_playable(game: str) -> None:
    rules = game_named(game)
    if not LOOKS[game].question:
        raise GameNightError(f"{rules.title} needs a browser: a terminal cannot draw.")


def _turn_of(view: RoomView) -> object:
    """Equal for as long as the seat is asked the same thing."""
    return (view.match, view.state.first_event, view.legal) if view.legal else None


class Session:
    def __init__(self, client: Client, screen: Screen) -> None:
        assert client.view
        self._client, self._screen, self._view = client, screen, client.view
        self._narrator = Narrator(screen, client.url)
        self._turn: object = None
        self._question: Question | None = None
        self._deadline: float | None = None
        self._warning: asyncio.TimerHandle | None = None
        self._overtaken = False
        self._wants_rematch = False

    async def run(self) -> None:
        """Ends by raising `Quit`, or the error that lost the seat."""
        client, screen = self._client, self._screen
        self._see(await client.next_view())
        view = asyncio.create_task(client.next_view())
        chat = asyncio.create_task(client.next_event("room:chat"))
        line = asyncio.create_task(screen.line())
        try:
            while True:
                if self._question or self._view.phase != "playing":
                    screen.prompt()
                held = line.done() and self._is_early(line.result())
                awaited: list[asyncio.Task[Any]] = [view, chat] if held else [view, chat, line]
                await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
                if view.done():
                    self._see(view.result())
                    view = asyncio.create_task(client.next_view())
                elif chat.done():
                    self._hear(chat.result())
                    chat = asyncio.create_task(client.next_event("room:chat"))
                elif not self._is_early(line.result()):
                    await self._obey(line.result())
                    line = asyncio.create_task(screen.line())
        finally:
            self._close_question()
            for task in (view, chat, line):
                task.cancel()
            await asyncio.gather(view, chat, line, return_exceptions=True)

    def _is_early(self, line: str | None) -> bool:
        """A pipe holds its moves in advance, so each waits for its turn."""
        if self._screen.is_typed or self._question or self._overtaken or not line:
            return False
        more_turns = self._view.phase != "over" or self._wants_rematch
        return more_turns and _split(line)[0] not in _COMMANDS

    def _hear(self, chat: Event) -> None:
        self._screen.say("<{name}> {text}".format(**chat.args[0]), "cyan")

    def _see(self, view: RoomView) -> None:
        check_playable(view.game)
        self._view, turn = view, _turn_of(view)
        self._deadline = None if view.seconds_left is None else time.monotonic() + view.seconds_left
        if view.phase != "over":
            self._wants_rematch = False
        if self._question and turn != self._turn:
            self._close_question()
            self._overtaken = view.phase == "playing"
            if self._overtaken:
                self._screen.complain("Time ran out, so a move was made for you.")
        changed = self._narrator.tell(view)
        if turn and turn != self._turn:
            self._narrator.show(view)
            self._open_question()
        elif changed and not view.result and view.game == "tictactoe":
            self._narrator.show(view)
        self._turn = turn

    def _open_question(self) -> None:
        question = LOOKS[self._view.game].question
        assert question
        self._pose(question(self._view.state))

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
        if self._warning:
            self._warning.cancel()

    async def _obey(self, line: str | None) -> None:
        if line is None:
            raise Quit
        match _split(line):
            case ("quit" | "q", ""):
                raise Quit
            case ("say", text):
                await self._send("room:chat", {"text": text})
            case ("bot", name):
                await self._send("room:add_bot", {"bot": name or "smart"})
            case ("start", ""):
                await self._send("room:start")
            case ("rematch", ""):
                self._wants_rematch = await self._send("room:rematch")
                if self._wants_rematch:
                    self._screen.say("The rematch starts when everyone has asked.")
            case ("help" | "?", _):
                for usage in _COMMANDS.values():
                    self._screen.say(usage)
            case ("", ""):
                self._overtaken = False
                self._narrator.show(self._view)
                if self._question:
                    self._open_question()
            case _:
                await self._answer(line)

    async def _answer(self, line: str) -> None:
        late, self._overtaken = self._overtaken, False
        if self._view.result and not self._screen.is_typed:
            raise Quit  # moves to spare, as from `yes 1`
        if not self._question:
            why = "It is not your turn" if self._view.phase == "playing" else "No match is on"
            self._screen.complain(f"{why}. Type help for the commands.")
            return
        outcomes = {choice.key: choice.outcome for choice in self._question.choices}
        outcome = outcomes.get(line.lower())
        if late:
            self._screen.complain(
                "Not played, in case it was for the turn you missed. Choose again."
            )
        elif outcome is None:
            self._screen.complain(f"Choose one of {', '.join(outcomes)}, or type help.")
        elif isinstance(outcome, Question):
            self._pose(outcome)
        else:
            await self._move(outcome)

    async def _move(self, move: Any) -> None:
        view = self._view
        spelt = game_named(view.game).protocol.spell(move, view.state, view.room, view.you or 0)
        if await self._send(*msgspec.to_builtins(spelt)):
            self._close_question()
        elif self._client.view is view:
            self._open_question()

    async def _send(self, event: str, *args: Any) -> bool:
        try:
            await self._client.emit(event, *args)
        except SeatLost:
            raise
        except (Refused, ConnectionLost) as refusal:
            self._screen.complain(str(refusal))
            return False
        return True


def _split(line: str) -> tuple[str, str]:
    word, _, rest = line.removeprefix("/").partition(" ")
    return word.lower(), rest.strip()
