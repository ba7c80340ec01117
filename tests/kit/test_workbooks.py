"""Content from .xlsx files: cells as the sheet shows them, what is refused, and templates."""

import io
import zipfile
from base64 import b64encode
from datetime import date, time
from random import Random

import pytest
from openpyxl import load_workbook

from gamenight.engine.preview import preview
from gamenight.games import sketch
from gamenight.games.registry import game_in
from gamenight.games.word_files import read_word_lists
from gamenight.kit import Refused
from gamenight.kit.errors import CannotLoad
from tests.support.own_games import FLASHCARDS
from tests.support.workbooks import SHEET, parts_of, with_xml, workbook, zipped

GAME = game_in(FLASHCARDS)
TABLE = [["question", "answer 1", "answer 2", "correct"], ["One,\nor two?", 1, 2.0, 2]]
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def read(data, option="cheers", game=GAME):
    return preview(game, option, {"file": b64encode(data).decode()})[option]


def text_cell(xml):
    return f'<row><c t="inlineStr"><is>{xml}</is></c></row>'


def test_a_cell_is_read_as_the_sheet_shows_it():
    shown = {
        "8": 8.0,
        "0.3": 0.1 + 0.2,
        "299792458000": 299_792_458_000,
        "TRUE": True,
        "25%": (0.25, "0%"),
        "2024-02-29": (date(2024, 2, 29), "mm-dd-yy"),  # the region's short date
        "29.02.2024": (date(2024, 2, 29), "dd\\.mm\\.yyyy"),
        "9:05": (time(9, 5), "h:mm"),
        "007": (7, "000"),
        "1/2": (0.5, "# ?/?"),
        "1,234.50 €": (1234.5, '#,##0.00 "€"'),
        '"So", well; yes,': '"So", well; yes,',
        "two lines": "two\nlines",
    }
    assert read(workbook([cell] for cell in shown.values())) == list(shown)


def test_formulas_give_their_results_and_rich_text_its_letters():
    rows = (
        "<row><c><f>4+4</f><v>8</v></c></row>"
        '<row><c t="str"><f>""</f><v></v></c></row>'
        + text_cell("<r><t>H</t></r><r><rPr><b/></rPr><t>2</t></r>")
        + text_cell("<t>a_x000D_\nb _xD83D__xDE00_</t>")
    )
    assert read(with_xml(rows)) == ["8", "H2", "a b 😀"]


def test_a_korean_date_is_not_read_as_a_number():
    parts = parts_of(workbook([[(45351, "mm-dd-yy")]]))
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace(b'numFmtId="14"', b'numFmtId="31"')
    assert read(zipped(parts)) == ["2024-02-29"]


def hide_the_other(sheet):
    sheet.parent["Old"].sheet_state = "hidden"


def format_the_last_cell(sheet):
    sheet["XFD1048576"].number_format = "0%"


@pytest.mark.parametrize(
    "make",
    [
        lambda: workbook([["Fill in the next sheet."]], Questions=TABLE, Empty=[]),
        lambda: workbook(TABLE, hide_the_other, Old=[*TABLE, ["#REF!"]]),
        lambda: workbook(TABLE, format_the_last_cell),
        lambda: workbook([[], [None, "Title"], *([None, *row] for row in TABLE)]),
        lambda: zipped(parts_of(workbook(TABLE)) | {"xl/media/logo.png": bytes(17_000_000)}),
    ],
    ids=["notes", "hidden", "formatted to the end", "title", "logo"],
)
def test_what_is_around_the_table_does_not_count(make):
    [entry] = read(make(), "questions")
    assert (entry.question, entry.answers, entry.correct) == ("One,\nor two?", ["1", "2"], [2])


def test_rows_are_numbered_as_in_the_sheet():
    with pytest.raises(Refused, match="row 5 has 'x' for correct"):
        read(workbook([[], *TABLE, [], ["Why?", "a", "b", "x"]]), "questions")


def test_a_second_table_is_not_passed_over_for_its_mistake():
    with pytest.raises(Refused, match=r"several sheets \(Sheet, More\)"):
        read(workbook(TABLE, More=[TABLE[0], ["Why?"]]), "questions")


def understated():
    """Its directory gives the sheet a size of 100 bytes."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (parts_of(workbook()) | {SHEET: b" " * 17_000_000}).items():
            archive.writestr(name, content)
        archive.getinfo(SHEET).file_size = 100
    return file.getvalue()


ENTITY = '<!DOCTYPE w [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>'
REFUSED = {
    "two lists": (lambda: workbook([["a"]], More=[["b"]]), "file_several_sheets", "Sheet, More"),
    "error": (lambda: workbook([["a"], ["#DIV/0!"]]), "file_error_cell", "A2 .* #DIV/0!"),
    "formula": (lambda: workbook([["a", "=1+1"]]), "file_no_result", "B1 .* save it again"),
    "far": (
        lambda: workbook([["a"]], lambda sheet: sheet.cell(1_048_576, 16_384, "b")),
        "file_far_cell",
        "XFD1048576",
    ),
    "sparse": (
        lambda: workbook([], lambda sheet: sheet.cell(20_000, 200, "b")),
        "file_unpacks_too_large",
        "characters",
    ),
    "bytes": (lambda: with_xml(" " * 17_000_000), "file_unpacks_too_large", "16,000,000 bytes"),
    "tags": (lambda: with_xml("<row/>" * 700_000), "file_unpacks_too_large", "tags"),
    "huge tag": (lambda: with_xml(f'<row a="{"b" * 300_000}"/>'), "file_damaged", "."),
    "huge comment": (lambda: with_xml(f"<!--{'<bbb' * 50_000}-->"), "file_damaged", "."),
    "huge instruction": (lambda: with_xml(f"<?a {'<bbb' * 50_000}?>"), "file_damaged", "."),
    "understated": (understated, "file_damaged", "damaged"),
    "bzip2": (lambda: zipped(parts_of(workbook([["a"]])), zipfile.ZIP_BZIP2), "file_damaged", "."),
    "entity": (lambda: with_xml(text_cell("<t>&b;</t>"), ENTITY), "file_damaged", "."),
    "hidden entity": (
        lambda: with_xml(text_cell("<t>&b;</t>"), ENTITY, "utf-16"),
        "file_damaged",
        ".",
    ),
    "cut off": (lambda: workbook([["a"]])[:-99], "file_damaged", "save it again"),
    "password": (
        lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
        "file_password",
        "password",
    ),
    ".xls": (lambda: OLD_OFFICE, "file_other_kind", r"\.xls/"),
    ".ods": (lambda: zipped({"mimetype": ""}), "file_other_kind", "OpenDocument"),
    ".numbers": (lambda: zipped({"Index/Document.iwa": ""}), "file_other_kind", "Numbers"),
    ".docx": (lambda: zipped({"word/document.xml": ""}), "file_other_kind", "Word"),
    ".pdf": (lambda: b"%PDF-1.4\nhello", "file_other_kind", "PDF"),
    "empty": (workbook, "content_empty", "nothing"),
    "large": (lambda: b"PK\3\4" + bytes(3_500_000), "words_file_too_large", "3,500,000"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(kind):
    make, reason, cause = REFUSED[kind]
    with pytest.raises(Refused, match=cause) as refusal:
        read(make())
    assert refusal.value.reason == reason


def test_damage_to_any_part_is_a_refusal_or_changes_nothing():
    parts = parts_of(workbook([["a"], [(0.25, "0%")]]))
    for seed in range(60):
        luck = Random(seed)
        name = luck.choice(sorted(parts))
        cut = zipped(parts | {name: parts[name][: luck.randrange(len(parts[name]))]})
        try:
            assert read(cut) == ["a", "25%"]
        except Refused as refusal:
            assert refusal.reason == "file_damaged"


def test_relay_sketch_takes_a_workbook_picked_or_from_a_folder(tmp_path):
    rows = [["Wort", "Kategorie"], ["ice\ncream", "food"], ["salt, pepper", "food"], [1984, "book"]]
    logo = {"xl/media/logo.png": Random(1).randbytes(200_000)}
    (tmp_path / "party.xlsx").write_bytes(data := zipped(parts_of(workbook(rows)) | logo))
    words = ["ice cream", "salt, pepper", "1984"]
    assert read(data, "words", sketch.GAME) == words
    assert read_word_lists(tmp_path) == {"party": words}
    (tmp_path / "party.xlsx").write_bytes(workbook([["cat"], ["#N/A"]]))
    with pytest.raises(CannotLoad, match=r"party\.xlsx: cell A2"):
        read_word_lists(tmp_path)


async def test_any_games_template_can_be_filled_in(serve):
    night = await serve(games=(FLASHCARDS,))
    async with night.http.get("/api/games/flashcards/questions/template.xlsx") as response:
        assert response.content_disposition.filename == "questions.xlsx"
        book = load_workbook(io.BytesIO(await response.read()))
    book.active.append(["Even?", "1", "2", "3", "4", "2, 4"])
    book.save(file := io.BytesIO())
    [entry] = read(file.getvalue(), "questions")
    assert (entry.answers, entry.correct) == (["1", "2", "3", "4"], [2, 4])
