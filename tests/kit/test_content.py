"""Content options: what a host pastes or picks, how it is refused, and who gets to see it."""

import csv
import io
from base64 import b64encode
from random import Random

import msgspec
import pytest

from gamenight.engine.preview import preview
from gamenight.games.registry import game_in
from gamenight.kit import Refused, check_game, rows_in
from tests.kit.sources import edited, run
from tests.rooms.helpers import follow, sync
from tests.support.own_games import FLASHCARDS

GAME = game_in(FLASHCARDS)
USUAL = {"seconds": 20, "level": "easy", "bonus": False}
QUESTIONS = [
    {"question": "Größer, oder?", "answers": ["2,5", "1; 2", "3"], "correct": [1, 3]}
    | {"seconds": 7.5, "level": "hard", "bonus": True},
    {"question": '"Help!" is by?', "answers": ["Beatles", "Kinks"], "correct": [1]} | USUAL,
]
HEADINGS = ["question", "answer 1", "answer 2", "answer 3", "correct", "seconds", "level", "bonus"]
ROWS = [
    ["Größer, oder?", "2,5", "1; 2", "3", "1, 3", "7,5", "Hard", "TRUE"],
    ['"Help!" is by?', "Beatles", "Kinks", "", "1", "", "", ""],
]
TOP = "question,answer 1,answer 2,correct\n"


def saved(rows=(HEADINGS, *ROWS), **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue()


def upload(content, **more):
    return {
        "file": b64encode(content if isinstance(content, bytes) else content.encode()).decode()
    } | more


def read(option, body, game=GAME):
    return msgspec.json.decode(msgspec.json.encode(preview(game, option, body)))


def variant(changes):
    return run(edited(FLASHCARDS.read_text(), changes)).GAME


SHEETS = {
    "commas": saved(),
    "semicolons": saved(delimiter=";"),
    "tabs, UTF-16": saved(delimiter="\t").encode("utf-16"),
    "pasted": "\n".join(map("\t".join, [HEADINGS, *ROWS])),
    "all quoted, BOM": saved(quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "CR and Ctrl+Z": saved(lineterminator="\r") + "\x1a",
    "declared": "sep=:\r\n" + saved(delimiter=":"),
    "title and gaps": saved(
        [["Quiz, question time"], [], HEADINGS, [""] * 8, *ROWS], delimiter=";"
    ),
    "empty rows to the sheet's end": saved() + ",,\r\n" * 65_000,
    "other headings": saved([[f" {name.upper()}: " for name in HEADINGS], *ROWS]),
    "wide digits": saved().replace("7,5", "７．５"),
    "reversed": saved([row[::-1] for row in (HEADINGS, *ROWS)]),
    "numbered": saved([[n or "", *row] for n, row in enumerate([HEADINGS, *ROWS, [], []])]),
    "notes": saved([[*HEADINGS, "notes"], *([*row, "a\nb"] for row in ROWS)]),
    "two exports": saved([HEADINGS, ROWS[0], HEADINGS, ROWS[1]]),
}


@pytest.mark.parametrize("form", SHEETS)
def test_a_sheet_as_people_save_it_gives_the_same_entries(form):
    assert read("questions", upload(SHEETS[form])) == {"questions": QUESTIONS}


def test_any_cells_come_back_from_a_file():
    for seed in range(300):
        luck = Random(seed)
        cells = ["a", "b, c", "d; e", 'f "g"', '"h"', "i\nj", "k|l", "2,5", "=1+1"]
        rows = [["x", "y", "z"], *(luck.choices(cells, k=3) for _ in range(luck.randint(1, 5)))]
        assert rows_in(saved(rows, delimiter=luck.choice(",;\t"))) == rows


def test_an_encoding_that_was_assumed_is_named():
    answer = read("questions", upload(saved().encode("cp1252")))
    assert answer == {"questions": QUESTIONS, "encoding": "cp1252"}


@pytest.mark.parametrize(
    "text",
    [
        'Well, well!\n"Wow" indeed\nYes; yes',
        '\ufeffCheers\r\n\r\n"Well, well!"\r\n"""Wow"" indeed"\r\n  Yes; yes  \r\n',
        '"Well, well!",,\n,,\n"""Wow"" indeed",,\nYes; yes,,\n',
        '\tWell, well!\t\n\t\t\n\t"Wow" indeed\t\n\tYes; yes\t\n',
    ],
)
def test_a_list_has_one_text_a_line(text):
    cheers = {"cheers": ["Well, well!", '"Wow" indeed', "Yes; yes"]}
    assert read("cheers", {"cheers": text}) == read("cheers", upload(text)) == cheers


@pytest.mark.parametrize(
    ("option", "given", "reason", "cause"),
    [
        ("questions", "a,b,c,1", "content_no_table", "row 1 needs the columns' headings"),
        ("questions", "Quiz\nquestion,answers\na,b", "content_no_heading", "row 2 .* 'correct'"),
        ("questions", f"question,{TOP}a,a,b,c,2", "content_no_heading", "'question' once"),
        ("questions", TOP, "content_empty", "nothing"),
        ("questions", f'{TOP}"a\nb",c,d,1\n\na,b,c,', "content_bad_cell", "row 4 .* correct"),
        ("questions", f"{TOP}a,,c,1", "content_bad_cell", "row 2 .* answers: a cell is empty"),
        ("questions", f"{TOP}a,b,c,first", "content_bad_cell", "row 2 has 'first'"),
        ("questions", f"{TOP}a,b,c,1.000", "content_bad_cell", "digits only"),
        ("questions", f"seconds,{TOP}inf,a,b,c,1", "content_bad_cell", "must be a number"),
        ("questions", f'seconds,{TOP}"1,234",a,b,c,1', "content_bad_cell", "must be a number"),
        ("questions", f"{TOP}a,b,c,3", "content_bad_row", "row 2: there is no answer"),
        ("questions", f"{TOP}a,2,5,1,1", "content_broken_row", "row 2"),
        ("questions", f'{TOP}"a,b,c,1\nd,e,f,1', "content_broken_row", "row 2"),
        ("questions", [QUESTIONS[0], {}], "content_bad_row", "row 2: .* question"),
        ("questions", QUESTIONS * 2000, "content_too_long", "30,000 cells"),
        ("cheers", "a\nb\tc", "content_one_column", "row 2"),
        ("cheers", "a\n\n" + "b" * 41, "content_bad_row", "row 3: .* 40"),
        ("cheers", ["a", " "], "content_bad_row", "row 2: it is empty"),
        ("cheers", [], "content_empty", "nothing"),
        ("cheers", ["a"] * 5001, "content_too_long", "5,000 entries"),
        (
            "questions",
            [QUESTIONS[1] | {"answers": ["猫" * 5000, "b"]}] * 250,
            "content_too_long",
            "3,500,000 bytes",
        ),
        ("cheers", "\n" * 30_000 + "a", "content_too_long", "20,000 rows"),
        ("cheers", "a" * 1_200_001, "content_too_long", "1,200,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_preview_and_a_room_refuse_with_the_row_and_the_cause(option, given, reason, cause):
    for choose in (GAME.read_options, lambda body: preview(GAME, option, body)):
        with pytest.raises(Refused, match=cause) as refusal:
            choose({option: given})
        assert refusal.value.reason == reason


def test_an_authors_reader_and_check_also_make_the_preview():
    game = variant(
        {
            "import Content,": "import ContentReader, Unusable, rows_in, Content,",
            "GAME = Game(": """
def read(text):
    return [Question(row[0], row[1:], [1]) for row in rows_in(text)]
def check(options):
    if len(options.questions) < 2:
        raise Unusable("it takes two questions")
GAME = Game(readers={"questions": ContentReader(read=read)}, check_options=check, """,
        }
    )
    entries = read("questions", upload("a;b;c\nd;e;f"), game)["questions"]
    assert [entry["answers"] for entry in entries] == [["b", "c"], ["e", "f"]]
    check_game(game, matches=1, options={"questions": "a,b,c\nd,e,f"})
    for text, cause in (("a,b,c", "it takes two questions"), ("a,b,c\nd,e", "row 2: .* >= 2")):
        with pytest.raises(Refused, match=cause):
            read("questions", upload(text), game)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("seats=(1,)", 'public_options=["cheers"]', "cheers is Content, which is never public"),
        ("seats=(1,)", 'readers={"cheers": str.split}', "readers= takes"),
        ("    bonus: bool = False", "    bonus: dict[str, int] = {}", "bonus does not fit into a"),
        ('("Pack cheer!",)', '("Pack cheer!",)\n    n: Content[int] = ()', "Content of str or"),
        ('("Pack cheer!",)', '("!" * 41,)', "defaults of Rules"),
    ],
)
def test_a_mistake_in_the_declaration_is_an_error_at_loading(old, new, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        variant({old: new})


@pytest.fixture
async def night(serve):
    return await serve(games=(FLASHCARDS,))


async def test_a_preview_is_a_value_which_nobody_is_sent(night):
    _, answer = await night.post("/api/games/flashcards/questions", upload(saved()))
    assert answer == {"questions": QUESTIONS}
    room = await night.create("flashcards", options=answer | {"start": "host"})
    await night.restart()
    host, guest = [await night.join("flashcards", room, name, bench=True) for name in ("Al", "Bo")]
    await sync(host, guest)
    assert host.party["content"] == {"questions": 2} and "Beatles" not in repr(host.log)
    assert guest.party["content"] == {"questions": 2} and "Beatles" not in repr(guest.log)
    await host.ok("room:start")
    assert (await sync(host))["state"]["question"] == "Größer, oder?"
    await host.ok("answer", 1)
    _, replay = await night.get(f"/api/matches/{(await sync(host))['match']}")
    assert "Größer" in repr(replay) and "Beatles" not in repr(replay)

    await host.ok("room:switch", {"game": "flashcards", "options": {"questions": None}})
    host, guest = await follow(night, [host, guest])
    assert "content" not in guest.party and "questions" not in host.party["options"]


async def test_a_starter_pack_is_neither_sent_nor_stored(night):
    room = await night.create("flashcards")
    host = await night.join("flashcards", room, "Al", bench=True)
    assert (await sync(host))["state"]["question"] == "Legs of a spider?"
    await host.ok("answer", 2)
    match = (await sync(host))["match"]
    stored = await night.server.hub.services.journal.match(match)
    sent = [host.log, await night.get("/api/games"), await night.get(f"/api/matches/{match}")]
    assert "spider" in repr(stored)
    assert not any(secret in repr([stored, sent]) for secret in ("pack secret", "Pack cheer"))
    assert "content" not in host.party


async def test_the_list_of_games_has_the_columns_but_not_a_servers_own_content(serve):
    night = await serve(games=(FLASHCARDS,), options={"flashcards": {"cheers": ["Hush"]}})
    games = {game["id"]: game for game in (await night.get("/api/games"))[1]["games"]}
    assert games["flashcards"]["content"] == {
        "questions": {"columns": ["question", "answers", "correct", "seconds", "level", "bonus"]},
        "cheers": {"columns": []},
    }
    assert (games["sketch"]["content"], games["uno"]["content"]) == ({"words": {"columns": []}}, {})
    assert "Hush" not in repr(games)
