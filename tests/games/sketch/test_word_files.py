import codecs

import pytest

from gamenight.games.sketch.word_files import read_word_lists
from gamenight.kit.errors import CannotLoad

WORDS = ["ice cream", "crème brûlée", "jack-o’-lantern", "cat"]
CLEAN = "\n".join(WORDS) + "\n"
SAVED_AS = {
    "clean": CLEAN.encode(),
    "no last newline": CLEAN.strip().encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 LE, BOM": codecs.BOM_UTF16_LE + CLEAN.encode("utf-16-le"),
    "UTF-16 BE, BOM": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 LE": CLEAN.encode("utf-16-le"),
    "UTF-16 BE": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "two encodings": "ice cream\ncrème brûlée\n".encode() + "jack-o’-lantern\ncat".encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "blank rows": ("\n \n" + CLEAN.replace("\n", "\n\n,,\n")).encode(),
    "quoted cells": "".join(f'"{word}",""\r\n' for word in WORDS).encode("utf-8-sig"),
    "one row": ("sep=;\r\n" + ";".join(WORDS)).encode("cp1252"),
    "Ctrl+Z": CLEAN.encode() + b"\x1a",
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_however_it_was_saved_a_file_gives_the_same_words(tmp_path, form):
    (tmp_path / "party.txt").write_bytes(SAVED_AS[form])
    assert read_word_lists(tmp_path) == {"party": WORDS}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_bom_or_a_latin_letter(tmp_path, encoding):
    (tmp_path / "jp.txt").write_bytes("一一\n一つ".encode(encoding))
    assert read_word_lists(tmp_path) == {"jp": ["一一", "一つ"]}


def test_each_visible_txt_or_csv_file_is_a_category(tmp_path):
    for name in ("pets.TXT", "Big Toys.csv", "._pets.txt", "~$toys.csv", "notes.md"):
        (tmp_path / name).write_text("cat\ndog")
    (tmp_path / "old.txt").mkdir()
    assert read_word_lists(tmp_path) == {"Big Toys": ["cat", "dog"], "pets": ["cat", "dog"]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "at least two"),
        (b"cat\nCat", "at least two"),
        (b"cat\n" + b"x" * 61, "longer than 60"),
        (b"cat\n\x1b[2Jdog", "control character"),
        ("кошка\nсобака".encode("cp1251"), "save it as UTF-8"),
        ("ねこ\nいぬ".encode("shift_jis"), "save it as UTF-8"),
        (CLEAN.encode("utf-16")[:-1], "save it as UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.txt").write_bytes(content)
    with pytest.raises(CannotLoad, match=rf"bad\.txt: .*{cause}"):
        read_word_lists(tmp_path)


def test_two_files_cannot_give_one_category(tmp_path):
    for name in ("pets.csv", "pets.txt"):
        (tmp_path / name).write_text("cat\ndog")
    with pytest.raises(CannotLoad, match=r"pets\.txt: another file"):
        read_word_lists(tmp_path)


def test_a_missing_or_empty_folder_is_named(tmp_path):
    with pytest.raises(CannotLoad, match="nowhere: No such file"):
        read_word_lists(tmp_path / "nowhere")
    with pytest.raises(CannotLoad, match=r"holds no \.txt or \.csv file"):
        read_word_lists(tmp_path)
