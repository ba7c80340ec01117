"""A host's own content at its limits: previewed, in a new room, in a switch and in a match."""

import base64
from collections.abc import Sequence

from benchmarks.stalls.client import follow, table
from benchmarks.stalls.probe import SECRET
from benchmarks.stalls.timing import Bench
from gamenight.engine.workbooks import workbook_of

WORDS = {
    "Vietnamese": [f"{n:03} {'người đầu bếp nấu phở ' * 3}"[:60] for n in range(500)],
    "Thai": [f"{n:03}{'น้ำแข็งกั้น' * 6}"[:60] for n in range(500)],
    "one-letter": ",".join(chr(0x4E00 + n) for n in range(5000)),
}
PREVIEW = "POST /api/games/sketch/words"


def questions(count: int, length: int, answer_length: int) -> list[list[str]]:
    """With their headings. Each letter takes three bytes."""
    answers = [f"{n}".ljust(answer_length, "답") for n in range(1, 7)]
    rows = [[f"{n}".ljust(length, "문"), *answers, "B"] for n in range(count)]
    return [["Question", *"ABCDEF", "Correct"], *rows]


def as_text(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(map("\t".join, rows))


async def own_words(bench: Bench) -> None:
    for kind, words in WORDS.items():
        await bench.fetch(PREVIEW, case=f"{kind} words", json={"words": words})
        options = {"words": words, "start": "host"}
        async with bench.timing("POST /api/rooms", f"{kind} words, and two who join"):
            room, players = await table(bench.http, "sketch", 2, options=options)
        await bench.emit(players[0], "room:start", case=f"{kind} words")
        await bench.clear(room, players)
    sheet = "word,hint\n" + "".join(f"é{n},{'x' * 65}\n" for n in range(1300))
    for case, file, status in (("a table", sheet, 200), ("100,000 lines", "\n" * 100_000, 400)):
        body = {"file": base64.b64encode(file.encode("cp1252")).decode()}
        await bench.fetch(PREVIEW, case=f"a file of {case}", status=status, json=body)
    await bench.fetch("GET /api/games/sketch/words/template.xlsx")


async def own_content(bench: Bench) -> None:
    prompts = [[f"{n}".ljust(200, "문")] for n in range(5000)]
    for game, option, case, rows in (
        ("quiz", "questions", "1,000 of the longest questions", questions(1000, 300, 120)),
        ("quiz", "questions", "2,500 short questions", questions(2500, 20, 5)),
        ("quips", "prompts", "5,000 of the longest prompts", prompts),
    ):
        route, text = f"/api/games/{game}/{option}", as_text(rows)
        await bench.fetch(f"GET {route}/template.xlsx")
        for form, file in ("a text file", text.encode()), ("a workbook", workbook_of(rows)):
            body = {"file": base64.b64encode(file).decode()}
            await bench.fetch(f"POST {route}", case=f"{case}, as {form}", json=body)
        read = await bench.fetch_json(f"POST {route}", f"{case}, as text", {option: text})
        for form, options in ("text", {option: text}), ("a list", read):
            plan = {"game": game, "password": SECRET, "private": True, "options": options}
            opened = await bench.fetch_json("POST /api/rooms", f"{case}, as {form}", plan)
            await bench.clear(opened["room"], [])

        room, people = await table(bench.http, game, 3, options={"start": "host"})
        switch = {"game": game, "options": {option: text}}
        await bench.emit(people[0], "room:switch", switch, case=f"{case}, as text")
        people = await follow(bench.http, game, people)
        for event in ("room:start", "room:end"):
            await bench.emit(people[0], event, case=case)
        path = f"/api/matches/{(await people[0].view())['match']}"
        await bench.fetch("GET /api/matches/{match}", path, case)
        await bench.emit(people[0], "room:switch", {"game": "uno"}, case=f"away from {case}")
        people = await follow(bench.http, "uno", people)
        await bench.emit(people[0], "room:switch", {"game": game}, case=f"back to {case}")
        await bench.clear(room, people)
