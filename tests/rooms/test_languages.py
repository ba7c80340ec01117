"""What lets a table be mixed: each person's language, and refusals that a client can word."""

import pytest

from tests.kit.sources import nim
from tests.rooms.helpers import resume, sync

LISTENS = """
from gamenight.kit import Change

class Spoke(Fact[Heap], tag="spoke"):
    seat: Seat
    language: str | None

    def apply(self, heap: Heap) -> None:
        heap.heard.append(f"{self.seat} {self.language}")

def begin(heap: Heap, start: Begin, chance: Chance) -> Facts[Heap]:
    for seat, player in enumerate(start.players, 1):
        yield Spoke(seat, player.language)
    yield Turn(1)

def people(heap: Heap, seat: Seat, change: Change, chance: Chance) -> Facts[Heap]:
    if change.kind == "language":
        yield Spoke(seat, change.player.language)

def check_options(options: Options) -> None:
    if options.turn_seconds == 1:
        raise Refused("too_large", "Allow 2 s.", "too_hasty", {"least": 2, "unit": "s"})
    if options.turn_seconds == 13:
        raise ValueError("That is unlucky")
"""
SHOWS = {
    "sticks: int = 7": "sticks: int = 7\n    heard: list[str] = []",
    "    taken: list[int]\n": "    heard: list[str]\n",
    "HeapView(heap.taken,": "HeapView(heap.heard,",
}


@pytest.fixture
async def night(serve, tmp_path):
    hooks = "seats=(2, 3), begin=begin, people=people, check_options=check_options"
    (file := tmp_path / "listening_nim.py").write_text(nim(SHOWS, add=LISTENS, arguments=hooks))
    return await serve(games=(file,))


async def come_back(night, token, language):
    player = await night.connect("nim")
    await player.ok("room:resume", {"token": token, "language": language})
    return player


async def test_a_game_hears_each_language_and_each_change_through_restarts(night):
    room = await night.create("nim", seats=3, bots=["random"])
    token = (await night.join("nim", room, "Ann", language="DE-ch")).token
    await night.restart()
    await resume(night, "nim", token)
    bo = await night.join("nim", room, "Bo")
    at_first = ["1 de", "2 None", "3 None"]
    assert (await sync(bo))["state"]["heard"] == at_first

    for language in ("de", "ko-Kore-KR", None, "ko"):
        ann = await come_back(night, token, language)
    assert ann.view["state"]["heard"] == [*at_first, "1 ko"]
    await night.restart()
    assert (await come_back(night, token, "ko")).view["state"]["heard"] == [*at_first, "1 ko"]


async def test_a_change_before_the_match_counts_at_its_start(night):
    room = await night.create("nim", seats=2)
    ann = await night.join("nim", room, "Ann", language="de")
    ann = await come_back(night, ann.token, "fr")
    await night.join("nim", room, "Bo", language="fil")
    assert (await sync(ann))["state"]["heard"] == ["1 fr", "2 fil"]


async def test_a_malformed_language_is_refused(night):
    player = await night.connect("nim")
    for language in ("", "d", "German", "de_DE", "de-", "de\n", "дe", "de" + "-abc" * 20, 7):
        for event, request in ("room:join", {"name": "Ann"}), ("room:resume", {"token": "1.a"}):
            ack = await player.call(event, {**request, "language": language})
            assert ack["error"] == "bad_request", language
            assert "request.language" in ack["message"]


async def test_an_option_check_can_give_a_reason_by_http_and_by_socket(night):
    hasty = {"game": "nim", "options": {"turn_seconds": 1}}
    refusal = {"ok": False, "error": "too_large", "message": "Allow 2 s."}
    refusal |= {"reason": "too_hasty", "values": {"least": 2, "unit": "s"}}
    assert (await night.post("/api/rooms", hasty))[1] == refusal
    _, (ann,) = await night.table("nim", 1, seats=2)
    assert await ann.call("room:switch", hasty) == refusal
    assert ann.all("ERROR") == [("Allow 2 s.", "too_large")]

    _, unlucky = await night.post("/api/rooms", {"game": "nim", "options": {"turn_seconds": 13}})
    assert unlucky["message"] == "Options of nim: that is unlucky."
    assert (unlucky["reason"], unlucky["values"]) == ("bad_option", {"detail": "that is unlucky"})


async def test_a_value_that_a_client_made_up_is_short_and_printable(night):
    player = await night.connect("nim")
    ack = await player.call("room:watch", {"room": "\x1b" + "x" * 5000})
    assert ack["values"] == {"room": "\\x1b" + "x" * 34 + "…"}


async def test_whoever_joined_hears_the_reason_of_a_dismissal(night):
    room, (host,) = await night.table("nim", 1, seats=3)
    for name, bench in ("Script", False), ("Guest", True):
        player = await night.join("nim", room, name, bench=bench)
        await host.ok("room:kick", {"name": name})
        message, error = await player.next("ERROR")
        why = {"error": error, "message": message, "reason": "removed"}
        told = [party["dismissal"] for (party,) in player.all("room:party") if "dismissal" in party]
        assert told == [why]


async def test_a_table_names_built_in_bots_in_its_readers_language(night):
    room = await night.create("quiz", seats=3, bots=["random"] * 2, options={"start": "host"})
    ann = await night.join("quiz", room, "Ann", bench=True, language="de")
    await ann.ok("room:start")
    await ann.ok("room:end")
    bots = [None, *({"kind": "random", "number": number} for number in (1, 2))]
    assert [seat.get("built_in") for seat in ann.view["seats"]] == bots
    assert ann.view["result"]["built_in"] == ann.party["matches"][0]["built_in"] == bots
    assert ann.view["result"]["names"] == ["Ann", "Random bot 1", "Random bot 2"]

    def ranked(table):
        return [bar["text"] for area in table["areas"] for bar in area.get("bars", ())]

    assert ranked(ann.view["table"]) == ["Ann", "Zufallsbot 1", "Zufallsbot 2"]
    _, replay = await night.get(f"/api/matches/{ann.view['match']}?language=ko")
    assert ranked(replay["steps"][-1]["table"]) == ["Ann", "무작위 봇 1", "무작위 봇 2"]
    assert replay["result"]["built_in"] == bots
