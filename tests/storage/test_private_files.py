"""The files hold live hands, so only their owner may read them."""

import os
import shutil
import stat

import pytest

from gamenight.storage.sqlite.file import DATABASE
from gamenight.storage.sqlite.repair.rebuild import ask_for_check
from tests.storage.damage import folder_with, sample, zeroed

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX permissions.")

USUAL = {DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", "gamenight.lock", "residents.json"}


@pytest.fixture(autouse=True)
def _generous_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


async def register(night):
    await (await night.connect("uno")).ok("resident:register", {"name": "Red", "secret": "s" * 32})


async def test_new_files_in_a_folder_that_all_can_read(serve, tmp_path):
    (folder := tmp_path / "shared").mkdir(0o755)
    await register(await serve(data=folder))
    ask_for_check(folder / DATABASE)
    assert modes(folder) == dict.fromkeys({*USUAL, "gamenight.check"}, 0o600)


async def test_files_that_were_readable_and_no_others(night, serve, tmp_path):
    await register(night)
    folder = shutil.copytree(
        night.settings.data, tmp_path / "shared", copy_function=shutil.copyfile
    )
    for name in (kept := f"{DATABASE}.damaged-1", "notes.txt"):
        (folder / name).touch()
    assert set(modes(folder).values()) == {0o644}
    await serve(data=folder)
    assert modes(folder) == dict.fromkeys({*USUAL, kept}, 0o600) | {"notes.txt": 0o644}


async def test_a_repaired_file_and_the_damaged_one(serve, tmp_path):
    await serve(data=(folder := folder_with(tmp_path / "shared", zeroed(sample(), 50))))
    assert f"{DATABASE}.damaged-1" in modes(folder)
    assert set(modes(folder).values()) == {0o600}
