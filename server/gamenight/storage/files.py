"""Files that only their owner can read, and that outlast a power cut."""

import errno
import logging
import os
import sys
from pathlib import Path

log = logging.getLogger(__name__)

PRIVATE = 0o600


def create_private(path: Path) -> None:
    """Leaves one that exists unopened, since closing a file drops the process's locks on it."""
    if not path.exists():
        path.touch(PRIVATE)


def make_private(path: Path) -> None:
    try:
        path.chmod(PRIVATE)
    except OSError as error:  # FAT has no modes, and must still serve
        log.warning(
            "a file cannot be made private", extra={"file": str(path), "cause": error.strerror}
        )


def make_folder(folder: Path) -> None:
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for each in missing:
        flush_folder(each.parent)


def replace(draft: Path, path: Path) -> None:
    """Whenever the power fails, `path` is whole: the old file or the new."""
    flush_file(draft)
    draft.replace(path)
    flush_folder(path.parent)


def flush_file(path: Path) -> None:
    _flush(path, os.O_RDWR)


def flush_folder(folder: Path) -> None:
    """A file's name is kept in its folder. Windows cannot open one, and logs such changes."""
    if sys.platform != "win32":
        _flush(folder, os.O_RDONLY)


def _flush(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # whose fsync leaves the data in the drive's cache
            import fcntl

            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    except OSError as error:
        # Some network file systems have no such request.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)
