"""The program that starts bots, and ends them when the run does.

It forks for each bot. It is never told the seed or a deal, so a bot inherits neither. Each bot has
a supervisor above it, which ends the bot and all its descendants once the run's end of their
socket closes, as it does even on SIGKILL.
"""

import ctypes
import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from gamenight_client.programs.commands import command_of

LEFT_TO_THE_RUN = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36


def main(specs: list[str], become: Callable[[str], None]) -> None:
    """Stdin is a socket. A request is a bot's number, with its three streams and a socket.

    `become` turns a fresh process into the bot of that name.
    """
    requests = socket.socket(fileno=os.dup(0))
    for number in (*LEFT_TO_THE_RUN, signal.SIGCHLD):
        signal.signal(number, signal.SIG_IGN)
    gc.freeze()  # or each bot's first collection would copy all that it shares with this process
    with suppress(ConnectionError):
        requests.sendall(b"\n")
        while (request := socket.recv_fds(requests, 4, 4))[0]:
            spec, descriptors = specs[int.from_bytes(request[0])], request[1]
            _fork(partial(_supervise, partial(become, spec), requests, descriptors))
            for descriptor in descriptors:
                os.close(descriptor)
    with suppress(ChildProcessError):
        os.wait()  # for all of them, as SIGCHLD is ignored


def _fork(work: Callable[[], None]) -> int:
    if pid := os.fork():
        return pid
    try:
        work()
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        os._exit(1)


def _supervise(become: Callable[[], None], requests: socket.socket, descriptors: list[int]) -> None:
    """Writes two lines to its socket: the bot's process id, and later its exit code."""
    requests.close()
    *streams, control = descriptors
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    _prctl(PR_SET_CHILD_SUBREAPER, 1)
    bot = _fork(partial(_become_bot, become, streams, control))
    try:
        os.write(control, b"%d\n" % bot)
        threading.Thread(target=_report_exit, args=(bot, control), daemon=True).start()
        os.read(control, 1)
    except OSError:
        pass  # the run is gone
    finally:
        _end_descendants(bot)


def _become_bot(become: Callable[[], None], streams: list[int], control: int) -> None:
    os.setsid()
    _prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    for number in LEFT_TO_THE_RUN:
        signal.signal(number, signal.SIG_DFL)
    for place, stream in enumerate(streams):
        os.dup2(stream, place)
    for descriptor in (*streams, control):
        os.close(descriptor)
    become()


def become_command(spec: str) -> None:
    command = command_of(spec)
    assert command
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}.", file=sys.stderr)
        os._exit(127)


def _report_exit(bot: int, control: int) -> None:
    with suppress(OSError):
        _, status = os.waitpid(bot, 0)
        os.write(control, b"%d\n" % os.waitstatus_to_exitcode(status))


def _end_descendants(bot: int) -> None:
    """On Linux those that left the bot's group become our children as their parents die."""
    # The bot first, since it may not have made its group yet.
    with suppress(OSError):
        if os.getpgid(bot) == os.getpgrp():
            os.kill(bot, signal.SIGKILL)
    with suppress(OSError):
        os.killpg(bot, signal.SIGKILL)
    with suppress(ChildProcessError):
        os.waitpid(bot, 0)
    with suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for child in _children():
                    with suppress(ProcessLookupError):
                        os.kill(child, signal.SIGKILL)


def _children() -> Iterator[int]:
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):  # it has just ended
            parent = (folder / "stat").read_bytes().rpartition(b")")[2].split()[1]
            if int(parent) == os.getpid():
                yield int(folder.name)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)


if __name__ == "__main__":
    main(sys.argv[1:], become_command)
