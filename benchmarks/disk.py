"""A simulated disk, which keeps only what was flushed. It needs Linux and a C compiler."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

Tree = dict[str, "bytes | Tree"]


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.root = folder / "root"
        """What a power cut acts on."""
        self.stalled = folder / "stalled"
        """It exists once a flush has had to wait."""
        library = folder / "disk.so"
        self.environment = {"LD_PRELOAD": str(library), "DISK": str(folder)}
        """For the processes that are to use it."""
        self._start_with({})
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)

    @contextmanager
    def flushes(self, how: Literal["failing", "stalling", "instant"]) -> Iterator[None]:
        self.stalled.unlink(missing_ok=True)
        (switch := self._folder / how).touch()
        try:
            yield
        finally:
            switch.unlink()

    def cut_power(self) -> None:
        """Call it once the processes are dead."""
        self._start_with(self._flushed_tree(self.root.stat().st_ino))

    def _flushed(self, inode: int) -> Path:
        return self._folder / "flushed" / str(inode)

    def _flushed_bytes(self, inode: int) -> bytes:
        return self._flushed(inode).read_bytes() if self._flushed(inode).exists() else b""

    def _flushed_tree(self, inode: int) -> Tree:
        lines = (line.split(" ", 2) for line in self._flushed_bytes(inode).decode().splitlines())
        return {
            name: (self._flushed_tree if kind == "d" else self._flushed_bytes)(int(number))
            for kind, number, name in lines
            if name not in (".", "..")
        }

    def _start_with(self, tree: Tree) -> None:
        for name in ("root", "flushed", "pinned", "drafts"):
            shutil.rmtree(self._folder / name, ignore_errors=True)
            (self._folder / name).mkdir(parents=True)
        self._write(self.root, tree)

    def _write(self, folder: Path, tree: Tree) -> None:
        lines = []
        for name, content in tree.items():
            path = folder / name
            if isinstance(content, bytes):
                path.write_bytes(content)
                self._flushed(path.stat().st_ino).write_bytes(content)
                (self._folder / "pinned" / str(path.stat().st_ino)).hardlink_to(path)
            else:
                path.mkdir()
                self._write(path, content)
            lines.append(f"{'d' if path.is_dir() else 'f'} {path.stat().st_ino} {name}\n")
        self._flushed(folder.stat().st_ino).write_text("".join(lines))
