"""The ways of being asked to stop. Closing the terminal is one."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _BREAK, _CLOSE, _SHUTDOWN = 1, 2, 6
    _HANDLERS: list[object] = []
    """A callback must not be freed while Windows's thread is still inside it."""

    @contextmanager
    def stop_requests(stop: Callable[[], None]) -> Iterator[None]:
        """Ctrl+C is left to asyncio, which cancels the main task."""
        loop, stopped = asyncio.get_running_loop(), threading.Event()

        @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)  # type: ignore[untyped-decorator]
        def handle(event: int) -> bool:
            if event not in (_BREAK, _CLOSE, _SHUTDOWN):
                return False
            loop.call_soon_threadsafe(stop)
            # Windows ends the process as soon as this returns.
            return stopped.wait()

        _HANDLERS.append(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handle, True)
        try:
            yield
        finally:
            stopped.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handle, False)

else:

    @contextmanager
    def stop_requests(stop: Callable[[], None]) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        terminals = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]

        def hang_up() -> None:
            # Writing to a terminal that is gone raises.
            with Path(os.devnull).open("wb") as nowhere:
                for descriptor in terminals:
                    os.dup2(nowhere.fileno(), descriptor)
            stop()

        loop.add_signal_handler(signal.SIGINT, stop)
        loop.add_signal_handler(signal.SIGTERM, stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
            loop.add_signal_handler(signal.SIGHUP, hang_up)
        yield
