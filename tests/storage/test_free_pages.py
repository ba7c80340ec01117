import sqlite3
from contextlib import closing

from gamenight.storage.sqlite.check import find_damage
from gamenight.storage.sqlite.format import FORMAT_VERSION, upgrade
from tests.storage.damage import PAGE, root_page


def test_a_page_in_use_that_is_listed_as_free_is_damage(tmp_path):
    """The next commit would overwrite it."""
    with closing(sqlite3.connect(file := tmp_path / "any.db", isolation_level=None)) as database:
        upgrade(database, 0)
        database.execute("INSERT INTO set_aside (entry) VALUES (zeroblob(50000))")
        database.execute("DELETE FROM set_aside")
        assert find_damage(database, FORMAT_VERSION) is None
    data = bytearray(file.read_bytes())
    # sqlite.org/fileformat.html#the_freelist
    first_listed = (int.from_bytes(data[32:36]) - 1) * PAGE + 8
    data[first_listed : first_listed + 4] = root_page(file, "matches").to_bytes(4)
    file.write_bytes(data)

    with closing(sqlite3.connect(file)) as database:
        assert find_damage(database, FORMAT_VERSION)
