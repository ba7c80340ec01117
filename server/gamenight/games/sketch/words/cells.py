"""Which cells of a text are words.

In a list or a grid, all are. In a table, only those under a heading such as `word`. A text that
may be either is refused, since a guess would deal a column of categories as words.
"""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from gamenight.games.sketch.words.markers import is_marker, without_markers
from gamenight.kit import Unusable

Row = list[str]

MOST_TITLE_ROWS = 3

_WORD_HEADINGS = re.compile(
    "words?|terms?|wort|wörter|begriffe?|palabras?|mots?|palavras?|단어|낱말|제시어"
    "|parol[ae]|woord(en)?|słow[oa]|слов[оа]|كلمة|الكلمة|الكلمات|単語|单词|词语"
)
# None of these would be given as a word to draw.
_OTHER_HEADINGS = re.compile(
    "#|id|nr|[ck]at[eé]gor(y|ie|[ií]a)|카테고리|분류|difficult[yé]|schwierigkeit|dificul[dt]ade?"
    "|난이도|hints?|hinweis|indice|dica|힌트|descri(ption|pción|ção)|beschreibung|설명|d[eé]finition"
    "|translation|übersetzung|tradu(ction|cción|ção)|language|remarks?|comments?|bemerkung|비고"
)
_TOTAL = re.compile("total|summe|gesamt|합계")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")
_SEPARATOR = re.compile("[,;\t|，、；،؛]")
_SPACED = re.compile("[,;،؛] |[，、；]")
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"])"?[,;\t]*')
_NUMBER_AND_COMMA = re.compile(r"^(\s*\d+)、(?=\D)")
"""How Chinese and Japanese lists are numbered."""
_COMMENT = re.compile(r'\s*("?#+( |\w+:|$)|```\w*\s*$)')


def word_cells(text: str) -> list[str]:
    return without_markers([cell for cell in dict.fromkeys(_cells(text)) if cell])


def _cells(text: str) -> Iterable[str]:
    lines = _lines(text)
    rows = [_row(line) for line in lines]
    top = _heading_row(rows)
    if top is not None:
        column = _word_column(rows, top)
        if _filled(rows[top]) > 1:
            return _column(lines, top)
        rows = [row[column:] for row in rows[top + 1 :] if row != rows[top]]
    else:
        _check_not_only_headings(lines, rows)
        _check_no_title(rows)
    rows = list(map(_with_marker_joined, rows))
    if _looks_like_a_table([row for row in rows if any(row)]):
        raise _no_heading()
    return (cell for row in rows for cell in row)


def all_cells(text: str) -> Iterable[str]:
    return (cell for line in text.splitlines() for cell in _row(line))


def as_line(words: Sequence[str]) -> str:
    """A text of just these words. A bullet keeps a word from being read as anything else."""
    line = _joined(words)
    with suppress(Unusable):
        if word_cells(line) == list(dict.fromkeys(words)):
            return line
    return _joined(f"• {word}" for word in words)


def _joined(words: Iterable[str]) -> str:
    return ", ".join(
        '"{}"'.format(word.replace('"', '""')) if '"' in word or _SEPARATOR.search(word) else word
        for word in words
    )


def _lines(text: str) -> list[str]:
    """What is no part of the list becomes an empty line, so that the others keep their numbers."""
    # DOS tools end a file with Ctrl+Z, and Excel may name its separator in a first line.
    lines = text.replace("\ufeff", "").rstrip().removesuffix("\x1a").splitlines()
    if lines and (declared := _DECLARED_SEPARATOR.fullmatch(lines[0])):
        separator = declared[1] if _SEPARATOR.match(declared[1]) else "\t"
        lines = ["", *(line.replace(declared[1], separator) for line in lines[1:])]
    return ["" if _COMMENT.match(line) else _NUMBER_AND_COMMA.sub(r"\1. ", line) for line in lines]


def _row(line: str) -> Row:
    """Each line by itself, so that one stray quote cannot swallow the rest of a list."""
    row = _SEPARATOR.sub(",", line)
    try:
        cells = next(csv.reader([row], skipinitialspace=True)) if '"' in row else row.split(",")
    except csv.Error:
        raise Unusable(
            f"the line {line[:20]!r}… is too long for a word", "word_too_long", word=line[:20]
        ) from None
    return [cell.strip() for cell in cells]


def _with_marker_joined(row: Row) -> Row:
    """A word processor puts a tab after each marker, and one before it to indent."""
    if _filled(row) < 2:
        return row
    first, second, *rest = filter(None, row)
    return [f"{first} {second}", *rest] if is_marker(first) else row


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _places(names: re.Pattern[str], row: Row) -> list[int]:
    """Where `row` has one of these names, also written as `Word:` or `WORD (en)`."""
    written = (unicodedata.normalize("NFKC", cell[:40]).casefold() for cell in row)
    bare = (name.partition("(")[0].strip(" :.*") for name in written)
    return [place for place, name in enumerate(bare) if names.fullmatch(name)]


def _heading_row(rows: Sequence[Row]) -> int | None:
    """The first row, or one below a title, if it names a column of words."""
    filled = [number for number, row in enumerate(rows) if any(row)]
    for count, number in enumerate(islice(filled[:-1], MOST_TITLE_ROWS + 1)):
        row = rows[number]
        if not _places(_WORD_HEADINGS, row):
            continue
        if _filled(row) == 1:
            # Further down a plain list, "word" is a word. A title is set apart by an empty row.
            below_title = count == 1 and not any(rows[number - 1]) and any(rows[number + 1])
            is_heading = count == 0 or below_title
        else:
            below_titles = all(_filled(rows[title]) < _filled(row) for title in filled[:count])
            table = [rows[each] for each in filled[count:]]
            is_heading = below_titles and (
                bool(_places(_OTHER_HEADINGS, row)) or _is_rectangle(table)
            )
        if is_heading:
            return number
    return None


def _check_not_only_headings(lines: Sequence[str], rows: Sequence[Row]) -> None:
    """An empty table has its headings in its last row, perhaps below a title."""
    filled = [number for number, row in enumerate(rows) if any(row)]
    if not 0 < len(filled) <= MOST_TITLE_ROWS + 1:
        return
    *titles, last = filled
    row = rows[last]
    headings = len(_places(_WORD_HEADINGS, row) + _places(_OTHER_HEADINGS, row))
    if not titles:
        # People type a space after a comma, as in "word, letter, book", and exports do not.
        is_likely = not _SPACED.search(lines[last].strip())
    else:
        is_likely = len(titles) == 1 and last > titles[0] + 1 and _filled(rows[titles[0]]) == 1
    if headings > 1 or (headings and is_likely):
        raise Unusable(
            f"line {last + 1} looks like a table's headings, and there are no words below it",
            "words_no_rows",
            line=last + 1,
        )


def _check_no_title(rows: Sequence[Row]) -> None:
    """A title is a phrase, or a lone cell above a grid, and only it has an empty row below."""
    filled = [number for number, row in enumerate(rows) if any(row)]
    if len(filled) < 3:
        return
    first, *rest = filled
    set_apart = rest[0] > first + 1 and rest[-1] - rest[0] == len(rest) - 1
    if not set_apart or _filled(rows[first]) > 1:
        return
    text = "".join(rows[first])
    if " " in text or _filled(rows[rest[0]]) > 1:
        raise Unusable(
            f"line {first + 1}, {text[:40]!r}, may be a title; "
            "delete it, or else the empty line below it",
            "words_unclear_title",
            line=first + 1,
            word=text[:40],
        )


def _word_column(rows: Sequence[Row], top: int) -> int:
    row, table = rows[top], [row for row in rows[top:] if any(row)]
    column, *more = _places(_WORD_HEADINGS, row)
    may_be_a_grid = _filled(row) > 1 and not (
        _places(_OTHER_HEADINGS, row) or _has_column_of_details(table)
    )
    if more or may_be_a_grid:
        raise Unusable(
            f"line {top + 1} may be headings, since it has {row[column]!r}; "
            "keep only the column of words, or move that word further down",
            "words_unclear_heading",
            line=top + 1,
            word=row[column],
        )
    return column


def _column(lines: Sequence[str], top: int) -> list[str]:
    rows = _table_rows(lines, top)
    _, headings = next(rows)
    if not (places := _places(_WORD_HEADINGS, headings)):
        raise _broken_row(top + 1)
    cells = []
    for number, row in rows:
        if any(row[len(headings) :]):
            raise _broken_row(number)
        if row != headings:
            cells += row[places[0] : places[0] + 1]
    return cells[:-1] if _places(_TOTAL, cells[-1:]) else cells


def _table_rows(lines: Sequence[str], top: int) -> Iterator[tuple[int, Row]]:
    """With their line numbers. A table has one separator, and a quoted cell may span lines."""
    separators = _SEPARATOR.findall(lines[top])
    reader = csv.reader(
        (f"{line}\n" for line in lines[top:]),
        delimiter=max(dict.fromkeys(separators), key=separators.count),
        skipinitialspace=True,
        strict=True,
    )
    number = top + 1
    try:
        for cells in reader:
            if any(row := [cell.strip() for cell in cells]):
                yield number, row
            number = top + reader.line_num + 1
    except csv.Error:
        raise _broken_row(number) from None


def _looks_like_a_table(rows: Sequence[Row]) -> bool:
    if len(rows) < 2:
        return False
    has_headings = _filled(rows[0]) > 1 and bool(_places(_OTHER_HEADINGS, rows[0]))
    return has_headings or (_is_rectangle(rows) and _has_column_of_details(rows))


def _is_rectangle(rows: Sequence[Row]) -> bool:
    return 2 * sum(len(row) == len(rows[0]) for row in rows[1:]) >= len(rows)


def _has_column_of_details(rows: Sequence[Row]) -> bool:
    """Whether some columns, but not all, hold only numbers or the same few values."""
    columns: dict[int, list[str]] = {}
    for row in rows[1:]:
        for place, cell in enumerate(row):
            if cell:
                columns.setdefault(place, []).append(cell)
    details = [
        len(cells) > 1 and (all(map(_NUMBER.fullmatch, cells)) or 2 * len(set(cells)) <= len(cells))
        for cells in columns.values()
    ]
    return any(details) and not all(details)


def _no_heading() -> Unusable:
    return Unusable(
        "it looks like a table, and no column has the heading 'word'; "
        "write that above the words, or keep only their column",
        "words_no_heading",
    )


def _broken_row(line: int) -> Unusable:
    return Unusable(
        f"line {line} does not fit the headings; look for a stray quote or separator",
        "words_broken_row",
        line=line,
    )
