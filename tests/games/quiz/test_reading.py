"""A host's own questions: the layouts that are read, and what is refused."""

import csv
import io
from base64 import b64encode
from random import Random

import msgspec
import pytest

from gamenight.engine.preview import preview
from gamenight.games.quiz import GAME
from gamenight.games.quiz.questions import LONGEST_ANSWER, LONGEST_QUESTION, Question
from gamenight.games.quiz.templates import TEMPLATES
from gamenight.kit import Refused
from tests.rooms.helpers import follow, sync
from tests.support.programs import ROOT
from tests.support.workbooks import workbook

KAHOOT = [
    None,
    "Question - max 120 characters",
    *(f"Answer {number} - max 75 characters" for number in (1, 2, 3, 4)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
]
TOP = "question,A,B,C,correct\n"


def saved(rows, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue()


def upload(data):
    return {"file": b64encode(data).decode()}


def read(given):
    body = upload(given) if isinstance(given, bytes) else {"questions": given}
    return preview(GAME, "questions", body)["questions"]


@pytest.mark.parametrize("form", [workbook, saved, lambda rows: saved(rows, delimiter="\t")])
def test_in_kahoots_template_the_right_answer_is_a_position(form):
    rows = [[], [None, "Quiz"], [None, "Add a question, and its answers."], [], [], [], [], KAHOOT]
    rows += [[1, "1 + 1?", 2, 1, 3, None, 20, 1], [2, "Odd?", 3, 4, 5, 6, None, 1.3]]
    rows += [[number, *[None] * 5, 20] for number in range(3, 101)]
    assert read(form(rows)) == [
        Question("1 + 1?", ["2", "1", "3"], [1], 20),
        Question("Odd?", ["3", "4", "5", "6"], [1, 3]),
    ]


@pytest.mark.parametrize(
    "headings",
    [
        "Question Text|Option 1|Option 2|Correct Answer|Time in seconds|Question #",
        "QUESTION:|a)|b)|Answer|Time (s)|Notes",
        "Frage|Antwort (A)|Antwort (B)|Lösung|Zeit|Nr.",
        "Pregunta|Opción 1|Opción 2|Respuesta(s) correcta(s)|Límite de tiempo|Tema",
        "Question|Réponse n°1|Réponse n°2|Bonne(s) réponse(s)|Durée|Thème",
        "Questão|Alternativa A|Alternativa B|Gabarito|Tempo|Tema",
        "질문|1번|2번|정답 번호|시간(초)|번호",
        "문제|①|②|답|초|비고",
        "question|answers|answers|correct|seconds|#",
    ],
)
def test_headings_come_in_each_language(headings):
    text = saved([headings.split("|"), ["Fish?", "Whale", "Trout", "2", "7,5 s", "x"]])
    assert read(text) == [Question("Fish?", ["Whale", "Trout"], [2], 7.5)]


@pytest.mark.parametrize(
    ("answers", "named", "correct"),
    [
        *(("x|y|z", named, [2]) for named in ("2", "2.0", "b", "B)", "#2", "②", "2번", "Y")),
        *(("x|y|z", named, [2]) for named in ("Answer B", "Réponse 2", "보기 2")),
        *(("x|y|z", named, [1, 3]) for named in ("3, 1", "1;3", "1 3", "A e C", "a/c", "x, z")),
        ("x||z", "3", [2]),
        ("x||z", "z", [2]),
        ("1|2|3", "2", [2]),
        ("6|8|10", "8", [2]),
        ("2|1|3", "#2", [2]),
        ("2,5|2|3", "2,5", [1]),
        ("CO|Co|co", "Co", [2]),
        ("Vitamin C|Iron|Zinc", "vitamin c", [1]),
        ("x|y|x, y", "x, y", [3]),
    ],
)
def test_the_right_answer_is_a_position_a_letter_or_a_text(answers, named, correct):
    cells = answers.split("|")
    expected = Question("Q?", list(filter(None, cells)), correct)
    assert read(TOP + saved([["Q?", *cells, named]])) == [expected]


def test_a_right_answer_in_a_column_of_its_own_does_not_come_first():
    text = "Frage;Richtige Antwort;Falsche Antwort 1;Falsche Antwort 2\nQ?;b;c;a\nR?;2;1;"
    assert read(text) == [Question("Q?", ["a", "b", "c"], [2]), Question("R?", ["1", "2"], [2])]


def test_no_sheet_gives_another_right_answer_than_was_meant():
    texts, read_well = ["1", "2", "3", "a", "B", "1,2", "2.3", "x", "y; z", 'A "b"', "c\nd"], 0
    for seed in range(400):
        luck = Random(seed)
        answers = luck.sample(texts, 3)
        right = luck.randrange(3)
        named = luck.choice([str(right + 1), "ABC"[right], answers[right]])
        rows = [TOP.strip().split(","), ["Q?", *answers, named]]
        try:
            assert read(saved(rows, delimiter=luck.choice(",;\t"))) == [
                Question("Q?", answers, [right + 1])
            ]
            read_well += 1
        except Refused as refusal:
            assert refusal.reason == "quiz_ambiguous"
    assert read_well > 250


@pytest.mark.parametrize(
    ("text", "reason", "cause"),
    [
        (f"{TOP}Q?,5,7,1,1", "quiz_ambiguous", "row 2 .* of '5' or the text '1'; write #1 or #3"),
        (f"{TOP}Q?,C,A,B,a", "quiz_ambiguous", "row 2 .* of 'C' or the text 'A'"),
        (f"{TOP}Q?,x,y,z,1\n\nR?,x,y,z,", "quiz_no_right_answer", "row 4"),
        (f"{TOP}Q?,x,y,z,4", "quiz_no_such_answer", "row 2 has '4'"),
        (f"{TOP}Q?,x,,z,2", "quiz_no_such_answer", "row 2"),
        (f"{TOP}Q?,x,y,z,Vitamin C", "quiz_no_such_answer", "row 2"),
        (f"{TOP}Q?,x,y,z,;", "quiz_no_such_answer", "row 2"),
        (saved([KAHOOT, [1, "Q?", 6, 8, 9, 7, 20, 8]]), "quiz_no_such_answer", "row 2"),
        (f"{TOP},x,y,z,1", "quiz_no_question", "row 2"),
        (f"{TOP}Q?,x,,,1", "quiz_answer_count", "row 2"),
        ("question,1,2,3,4,5,6,7,key\nQ?,t,u,v,w,x,y,z,1", "quiz_answer_count", "row 2"),
        (f"{TOP}{'?' * 301},x,y,z,1", "quiz_too_long", "row 2 .* 300"),
        (f"{TOP}Q?,x,{'y' * 121},z,1", "quiz_too_long", "row 2 .* 120"),
        (f"time,{TOP}0:30,Q?,x,y,z,1", "quiz_seconds", "row 2 has '0:30'"),
        (f"time,{TOP}0,Q?,x,y,z,1", "quiz_seconds", "row 2"),
        (f"{TOP}Q, or?,x,y,z,1", "content_broken_row", "row 2"),
        ("Quiz\nquestion,A,B\nQ?,x,y", "quiz_heading", "row 2 .* correct"),
        ("question,correct,answer 2,answer 3\nQ?,2,x,y", "quiz_heading", "for the answers"),
        ("Fish?,Whale,Trout,2", "content_no_table", "row 1"),
        (TOP, "content_empty", "nothing"),
        (TOP + "Q?,x,y,z,1\n" * 5001, "content_too_long", "too long"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_refusal_names_the_row_and_the_cause(text, reason, cause):
    for choose in (read, lambda text: GAME.read_options({"questions": text})):
        with pytest.raises(Refused, match=cause) as refusal:
            choose(text)
        assert refusal.value.reason == reason


async def test_each_language_has_a_template_that_reads_back(night):
    languages = {path.name for path in (ROOT / "web/locales").iterdir() if path.is_dir()}
    assert TEMPLATES.keys() == languages
    for language, rows in TEMPLATES.items():
        path = f"/api/games/quiz/questions/template.xlsx?language={language}"
        async with night.http.get(path) as response:
            first, second = read(await response.read())
        assert (first.question, first.correct) == (rows[1][0], [2])
        assert (second.answers, second.correct, second.seconds) == (list("2345"), [1, 3], 30)


@pytest.mark.slow
async def test_a_thousand_of_the_longest_questions_get_from_a_file_into_a_room(night):
    question, answers = "문" * LONGEST_QUESTION, [c * LONGEST_ANSWER for c in "가나다라마바"]
    rows = [TEMPLATES["ko"][0], *[[question, *answers, "C", "30"]] * 1000]
    status, options = await night.post("/api/games/quiz/questions", upload(saved(rows).encode()))
    assert (status, len(options["questions"])) == (200, 1000)
    # As a browser sends them, in UTF-8.
    plan = msgspec.json.encode({"game": "quiz", "options": options | {"start": "host"}})
    async with night.http.post("/api/rooms", data=io.BytesIO(plan)) as response:
        room = (await response.json())["room"]
    await night.restart()
    host = await night.join("quiz", room, "Al", bench=True)
    await host.ok("room:start")
    assert (await sync(host))["state"]["answers"] == answers
    assert host.party["content"] == {"questions": 1000}


async def test_a_waiting_room_takes_more_questions_than_other_messages_hold(night):
    room = await night.create("quiz", options={"start": "host"})
    host = await night.join("quiz", room, "Al", bench=True)
    questions = [{"question": "?" * 300, "answers": ["a" * 120] * 6, "correct": [1]}] * 1000
    assert await host.refused("room:chat", questions) == "too_large"
    await host.ok("room:switch", {"game": "quiz", "options": {"questions": questions}})
    [host] = await follow(night, [host])
    assert host.party["content"] == {"questions": 1000}
