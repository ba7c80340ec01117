"""Contains a game's bugs: interrupts code that does not return, and finds the line to blame.

Python cannot stop a thread, but it can make one raise. So a thread of ours looks in on the others
many times a second. It counts its looks, not the time, so that a paused process overruns nothing.
"""

import atexit
import ctypes
import logging
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import FrameType, TracebackType

from gamenight.engine.game import AnyGame
from gamenight.kit.errors import GameBug, Refused

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.0
LOOK_SECONDS = 0.05

Stack = Iterable[tuple[FrameType, int]]
"""Frames with their lines, the outermost first."""


class Overran(GameBug):
    def __init__(self, seconds: float, stack: Stack = ()) -> None:
        """`stack` is that of a thread which could not be interrupted."""
        super().__init__(f"It did not return within {seconds:g} s.")
        self.stack = list(stack)


class _Interrupt(BaseException):
    """Not an `Exception`, which the game might catch."""


class Watch:
    """Around a call into a game. Whatever goes wrong inside leaves it as an `Exception`."""

    __slots__ = ("_outer", "looks", "seconds")

    def __init__(self, seconds: float = PATIENCE_SECONDS) -> None:
        self.seconds, self.looks = seconds, 0

    def __enter__(self) -> None:
        thread = threading.get_ident()
        self._outer = _watches.get(thread)
        _watches[thread] = self

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._outer:
            _watches[threading.get_ident()] = self._outer
        else:
            del _watches[threading.get_ident()]
        if isinstance(error, _Interrupt):
            raise Overran(self.seconds).with_traceback(trace) from None
        if isinstance(error, Refused) and not error.can_be_sent():
            raise GameBug("A refusal takes a code and a short text.").with_traceback(trace)
        if error is not None and not isinstance(error, Exception):
            raise GameBug(f"It raised {type(error).__name__}.").with_traceback(trace) from None


_watches: dict[int, Watch] = {}
"""The innermost of each thread."""
_game_modules: set[str] = set()


def watch_over(games: Iterable[AnyGame]) -> None:
    _game_modules.update(*(game.modules for game in games))
    _start()


@cache
def _start() -> None:
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        # A search for a pattern, or a huge power, lets other threads in only to handle a signal.
        signal.signal(signal.SIGVTALRM, lambda number, frame: None)
        signal.siginterrupt(signal.SIGVTALRM, False)
        signal.setitimer(signal.ITIMER_VIRTUAL, LOOK_SECONDS / 3, LOOK_SECONDS / 3)
        atexit.register(signal.signal, signal.SIGVTALRM, signal.SIG_IGN)
    threading.Thread(target=_keep_looking, name="watchdog", daemon=True).start()


def _keep_looking() -> None:
    while True:
        time.sleep(LOOK_SECONDS)
        for thread, watch in _watches.copy().items():
            watch.looks += 1
            if watch.looks * LOOK_SECONDS > watch.seconds and _is_in_game(thread):
                _interrupt(thread)


def stack_of(thread: int) -> Stack:
    frame = sys._current_frames().get(thread)
    return reversed(list(traceback.walk_stack(frame))) if frame else ()


def _is_in_game(thread: int) -> bool:
    """The server's own code is never interrupted, nor an author at a breakpoint."""
    modules = {frame.f_globals.get("__name__") for frame, _ in stack_of(thread)}
    return "bdb" not in modules and not modules.isdisjoint(_game_modules)


def _interrupt(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Interrupt))
    # That waits for the next line of Python. A signal ends a sleep.
    is_main = thread == threading.main_thread().ident
    if sys.platform != "win32" and is_main and callable(signal.getsignal(signal.SIGVTALRM)):
        signal.pthread_kill(thread, signal.SIGVTALRM)


def report(event: str, game: AnyGame, error: Exception, **fields: object) -> None:
    """Logs the error with the last line on the way to it that is the game's."""
    file, line = game.source
    stack = error.stack if isinstance(error, Overran) else []
    folder = None
    for frame, number in stack or traceback.walk_tb(error.__traceback__):
        path = Path(frame.f_code.co_filename)
        if frame.f_globals.get("__name__") in game.modules or path.parent == folder:
            file, line, folder = str(path), number, path.parent
    fields |= {"game": game.id, "file": file, "line": line}
    if isinstance(error, GameBug):  # other messages may quote a hand
        fields["cause"] = str(error)
    log.error(event, exc_info=error, extra=fields)
