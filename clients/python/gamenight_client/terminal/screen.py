"""Lines in and lines out, at a terminal or through pipes."""

import asyncio
import os
import threading
from contextlib import suppress

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from gamenight.adapters.terminal import Question, harmless

_STDIN = 0


class Quit(Exception):
    """The person has asked to leave, or the input has ended."""


class Screen:
    def __init__(self) -> None:
        self.is_typed = os.isatty(_STDIN)
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._at_prompt = False
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._wanted = threading.Semaphore(0)
        # A thread can wait on a file or a Windows console, and the event loop cannot.
        threading.Thread(target=self._read, args=(asyncio.get_running_loop(),), daemon=True).start()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        # Unbuffered: a daemon thread that holds a buffer's lock aborts the interpreter's exit.
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError), open(_STDIN, "rb", buffering=0, closefd=False) as stdin:
                while self._wanted.acquire() and (line := stdin.readline()):
                    text = line.decode(self._console.encoding, "replace").strip()
                    loop.call_soon_threadsafe(self._lines.put_nowait, text)
            loop.call_soon_threadsafe(self._lines.put_nowait, None)

    async def line(self) -> str | None:
        """The next line, or None at the end of the input."""
        self._wanted.release()
        line = await self._lines.get()
        if line is not None:
            self._at_prompt = False
        return line

    async def ask(self, words: str) -> str:
        self.say(words, "bold")
        self.prompt()
        line = await self.line()
        if line is None:
            raise Quit
        return line

    def prompt(self) -> None:
        if self.is_typed and not self._at_prompt:
            self._console.print("> ", end="")
            self._at_prompt = True

    def end_prompt(self) -> None:
        if self._at_prompt:
            # Only the prompt is written over, so what is half typed stays in sight.
            self._console.file.write("\r  \n")
            self._at_prompt = False

    def say(self, words: str, style: str = "") -> None:
        self.end_prompt()
        self._console.print(Text(harmless(words), style), soft_wrap=True)

    def complain(self, words: str) -> None:
        self.say(words, "red")

    def show(self, renderable: RenderableType) -> None:
        self.end_prompt()
        self._console.print()
        self._console.print(renderable, crop=False)

    def offer(self, question: Question, note: str = "") -> None:
        choices = Table.grid(padding=(0, 2))
        for choice in question.choices:
            label = Text(choice.label) if isinstance(choice.label, str) else choice.label
            choices.add_row(Text(f"{choice.key:>3}", "bold"), label)
        self.show(Text.assemble((question.title, "bold"), note))
        if question.choices:
            self._console.print(choices)
