import codecs
from random import Random

import pytest

from gamenight.engine.files import known_encoding
from gamenight.games.sketch.words import read_words, tidied
from gamenight.games.sketch.words.cells import as_line
from gamenight.games.word_files import read_word_lists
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
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "blank rows": ("\n \n" + CLEAN.replace("\n", "\n\n,,\n")).encode(),
    "quoted cells": "".join(f'"{word}",""\r\n' for word in WORDS).encode("utf-8-sig"),
    "one row": ("sep=;\r\n" + ";".join(WORDS)).encode(),
    "Ctrl+Z": CLEAN.encode() + b"\x1a",
}


def rows(pattern):
    return "".join(pattern.format(word=word, n=n) + "\r\n" for n, word in enumerate(WORDS))


EXPORTED_AS = {
    "comments": f'# Exported 2026-03-01, by Ann\n"# Source: a, b"\n{CLEAN}',
    "code fence": f"```csv\n{CLEAN}```",
    "heading": f"Words:\n{CLEAN}",
    "title and heading": f'Party list\n""\nword\n{CLEAN}',
    "title over a grid": "Words,\n{},{}\n{},{}".format(*WORDS),
    "one empty row": "{}\n{}\n\n{}\n{}".format(*WORDS),
    "double spacing": "\n\n".join(WORDS),
    "grid": "{};{}\n{};{}".format(*WORDS),
    "one line": ", ".join(WORDS),
    "Arabic semicolons": "؛ ".join(WORDS),
    "declared separator": "sep=:\nword:hint\n" + rows("{word}:a, b"),
    "columns": "word,category\n" + rows("{word},food"),
    "unknown columns": "WORD (en)\tPoints\n" + rows("{word}\t{n}"),
    "last column": "Nr.;Kategorie;Wort;\n" + rows("{n};Essen, Trinken;{word};"),
    "row numbers": ",word\n" + rows("{n},{word}"),
    "Korean headings": "분류,제시어\n" + rows("음식,{word}"),
    "quoted": '"word","hint"\n' + rows('"{word}","a ""b"",\nc"'),
    "empty rows": ",\nword,hint\n" + rows("\n,\n,lost\n{word}"),
    "title and total": "Party list,\n,\nword,points\n" + rows("{word},{n}") + "Total,6",
    "two exports": 2 * ("word,hint\n" + rows("{word},{n}")),
    "Markdown": "| word | hint |\n|---|---|\n" + rows("| {word} | a, b |"),
    "numbers in a table": "word,hint\n" + rows("{n}. {word},a"),
    "numbers beside a table": "Nr.\tWort\n" + rows("{n}.\t{word}"),
    "mixed numbers": "1. {}\n2) {}\n(3) {}\n4 - {}".format(*WORDS),
    "numbers with gaps": "2. {}\n5. {}\n9. {}\n{}\n12.".format(*WORDS),
    "numbers in a line": "1. {}, 2. {}, 3. {}, 4. {}".format(*WORDS),
    "bare numbers": "1 {}\n2 {}\n3 {}\n4 {}".format(*WORDS),
    "Arabic numbers": "١. {}\n٢. {}\n٣- {}\n٤) {}".format(*WORDS),
    "letters": "A. {}\nB. {}\nC. {}\nD. {}".format(*WORDS),
    "Roman numbers": "i. {}\nii. {}\niii. {}\niv. {}".format(*WORDS),
    "sections": "Food:\n1. {}\n2. {}\n\nOther:\n- {}\n- {}".format(*WORDS),
} | {
    f"marked {marker!r}": rows(marker + "{word}")
    for marker in (
        *("{n}. ", "{n}.", "{n}) ", "{n}.) ", "{n}: ", "[{n}] ", "#{n} ", "{n}、", "{n}．", "1. "),
        *("- ", "* ", "•", "  – ", "- [ ] ", "☐ ", "① ", "a) ", "•\t", "{n}.\t", "\t{n})\t"),
    )
}


def read(folder, content, encoding=None):
    """The words of a file, and what start-up says about it."""
    (folder / "party.txt").write_bytes(content)
    lines = []
    lists = read_word_lists(folder, encoding and known_encoding(encoding), lines.append)
    return lists["party"], *lines


@pytest.mark.parametrize("form", SAVED_AS)
def test_however_it_was_saved_a_file_gives_the_same_words(tmp_path, form):
    (tmp_path / "party.txt").write_bytes(SAVED_AS[form])
    assert read_word_lists(tmp_path) == {"party": WORDS}


@pytest.mark.parametrize("form", EXPORTED_AS)
def test_an_export_gives_the_same_words_as_a_clean_list(tmp_path, form):
    assert read(tmp_path, EXPORTED_AS[form].encode()) == (WORDS, "Read 4 words from party.txt")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("قطة، كلب، سمكة", "قطة كلب سمكة"),
        ("word, letter, book", "word letter book"),
        ("letter\nword\nbook", "letter word book"),
        ("letter\n\nword\n\nbook", "letter word book"),
        ("cat,dog\nword,book\nsun,sea", "cat dog word book sun sea"),
        ("word, letter, book\ncat\ndog", "word letter book cat dog"),
        ("1,2\n3,4\n5,6", "1 2 3 4 5 6"),
        ("#hashtag\nC#", "#hashtag C#"),
        ('"cat\ndog\nfish', "cat dog fish"),
    ],
)
def test_in_a_list_or_a_grid_every_cell_is_a_word(tmp_path, text, words):
    assert read(tmp_path, text.encode())[0] == words.split()


LIKE_MARKERS = ["1. FC Köln", "J. K. Rowling", "1.5 litres", "-5", "50 Cent", "9:30", "*NSYNC"]


@pytest.mark.parametrize("marker", ["", "- ", "{}. "])
def test_a_word_may_start_as_a_marker_does(marker):
    text = "\n".join(marker.format(n) + word for n, word in enumerate(LIKE_MARKERS, 1))
    assert read_words(text) == LIKE_MARKERS


def test_a_files_words_come_back_from_the_text_that_is_made_of_them():
    awkward = [*LIKE_MARKERS, "2. Liga", "word", "hint", "# a", "- b", "c:", 'a, "b"', "sep=,", "-"]
    for seed in range(500):
        words = Random(seed).sample(awkward, 2 + seed % 3)
        assert tidied(as_line(words)) == words


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        (WORDS, "windows-1252"),
        (["kot", "pies", "dom", "łóżko"], "windows-1250"),
        (["кот", "собака"], "Windows-1251"),
        (["ねこ", "いぬ"], "shift_jis"),
        (["자동차", "해"], "cp949"),
        (["кот", "дом"], "utf-16-le"),
        (["개", "새", "말"], "utf-16-be"),
    ],
)
def test_an_encoding_that_the_file_does_not_show_has_to_be_named(tmp_path, words, encoding):
    content = "\n".join(words).encode(encoding)
    with pytest.raises(CannotLoad, match=r"party\.txt: .*--words-encoding"):
        read(tmp_path, content)
    assert read(tmp_path, content, encoding)[0] == words


def test_a_file_in_the_named_encoding_is_shown_as_read(tmp_path):
    _, line = read(tmp_path, "kot\nłóżko".encode("cp1250"), "windows-1250")
    assert line == "Read 2 words from party.txt as cp1250: łóżko, kot"


@pytest.mark.parametrize("name", ["polish", "rot13", "punycode", "unicode_escape", "a\0"])
def test_only_an_encoding_of_files_can_be_named(name):
    with pytest.raises(ValueError, match="there is no encoding"):
        known_encoding(name)


def test_words_as_read_are_escaped_for_the_terminal(tmp_path):
    assert r"a\u200fb, cat" in read(tmp_path, b"a\xfeb\ncat", "windows-1255")[1]


@pytest.mark.parametrize("named", ["cp1252", "cp1250", "cp1251", "cp949", "gbk"])
@pytest.mark.parametrize(
    "text", ["maçã, Füße", "猫\n狗\n鱼", "🐱\n🍕", "¿qué?\nété", '"île";"fée"']
)
def test_a_tiny_unicode_file_is_never_taken_for_the_named_encoding(tmp_path, text, named):
    words = read_words(text)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        told = f"Read {len(words)} words from party.txt"
        assert read(tmp_path, text.encode(encoding), named) == (words, told)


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
        (b"cat\0\ndog\nfish\n", "NUL byte"),
        (b"cat1\n\0dog\nfish", "NUL byte"),
        ("кошка\nЃ".encode("cp1251"), "not Unicode.*--words-encoding"),
        ("crème\n".encode() + "brûlée".encode("cp1252"), "not Unicode"),
        (b"word,category\r\n", "line 1 looks like a table's headings"),
        (b"Wort;Punkte\n;\n", "no words below"),
        (b"word, hint", "no words below"),
        (b"animal\tcategory", "no words below"),
        (b"word\n", "no words below"),
        (b"Party list\nword,hint\n", "line 2 looks like"),
        (b"Party list\n\nword\n", "line 3 looks like"),
        (b"animal,category\ncat,pet", "no column has the heading 'word'"),
        (b"cat,1\ndog,2\nfish,3", "no column has the heading 'word'"),
        (b"cat,pet\ndog,pet\nfish,pet", "no column has the heading 'word'"),
        (b'Party list\n""\ncat\ndog', "line 1, 'Party list', may be a title"),
        (b"Pets,\n,\ncat,dog\nfish,bird", "line 1, 'Pets', may be a title"),
        (b"\nword,letter\ncat,dog", "line 2 may be headings"),
        (b"word,Wort,id\ncat,Katze,1\ndog,Hund,2", "line 1 may be headings"),
        (b'word,hint\ncat,"a\nb"\n"dog,c\nfish,d', "line 4 does not fit"),
        (b"word,hint\ncat,a\nsalt, pepper,b", "line 3 does not fit"),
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
    with pytest.raises(CannotLoad, match=r"holds no \.txt, \.csv or \.xlsx file"):
        read_word_lists(tmp_path)
