from base64 import b64encode

from gamenight.games.sketch import state
from tests.rooms.helpers import sync

PREVIEW = "/api/games/sketch/words"


def file(text, saved_as="utf-8", **more):
    return {"file": b64encode(text.encode(saved_as)).decode(), **more}


async def dealt(night, room):
    players = [await night.join("sketch", room, name) for name in ("Ann", "Bo")]
    await sync(*players)
    return night.server.hub.rooms[room].state.match.state.words


async def test_a_files_preview_is_what_a_room_deals(night):
    sheet = 'hint;Wort\na;word\nb;"salt, pepper"\nc;Löwe\nd;löwe\ne;"12"" record"'
    _, preview = await night.post(PREVIEW, file(sheet, "utf-16"))
    words = ["word", "salt, pepper", "Löwe", '12" record']
    assert (preview["words"], preview.get("encoding")) == (words, None)
    assert await night.post(PREVIEW, {"words": sheet}) == (200, {"words": words})
    room = await night.create("sketch", seats=2, options={"words": preview["text"]})
    assert await dealt(night, room) == words


async def test_the_words_of_a_long_text_are_a_value_for_the_option(night):
    words = [f"w{n}" for n in range(1500)]
    assert await night.post(PREVIEW, {"words": "\n".join(words)}) == (200, {"words": words})
    assert (
        await dealt(night, await night.create("sketch", seats=2, options={"words": words})) == words
    )


async def test_a_preview_names_the_encoding_that_it_assumed(night):
    _, assumed = await night.post(PREVIEW, file("кот\nдом", "cp1251"))
    assert (assumed["words"], assumed["encoding"]) == (["êîò", "äîì"], "cp1252")
    _, named = await night.post(PREVIEW, file("кот\nдом", "cp1251", encoding="windows-1251"))
    assert (named["words"], named["encoding"]) == (["кот", "дом"], "cp1251")
    _, refusal = await night.post(PREVIEW, file("قطة، كلب", "cp1256"))
    assert (refusal["reason"], refusal["values"]) == ("words_too_few", {"encoding": "cp1252"})


async def test_a_preview_and_a_room_refuse_a_list_for_the_same_reason(night):
    many = [f"word {n}" for n in range(1200)]
    for words, reason, sentence in (
        (", ".join(many), "words_too_long", "over 10,000 characters, which is too long for a room"),
        (many, "words_too_long", "over 500 words"),
        (["cat", "dog" + " " * 100], "word_too_long", "longer than 60"),
        ("cat, \0dog", "word_control", "control character"),
        ("cat", "words_too_few", "at least two"),
        ("cat,1\ndog,2\nfish,3", "words_no_heading", "looks like a table"),
    ):
        plan = {"game": "sketch", "options": {"words": words}}
        for path, body in ((PREVIEW, {"words": words}), ("/api/rooms", plan)):
            status, refusal = await night.post(path, body)
            assert (status, refusal["reason"]) == (400, reason)
            assert sentence in refusal["message"]


async def test_a_wrong_request_for_a_preview_is_refused(night):
    for body, status, cause in (
        ({}, 400, "either words or a file"),
        (file("a, b", words="a, b"), 400, "either words or a file"),
        ({"file": "?"}, 400, "base64"),
        (file("a, b", encoding="rot13"), 400, "no encoding 'rot13'"),
        (file("\n".join(map(str, range(3000)))), 400, "too long for a room"),
        (file("a" * 100_001), 413, "100,000 bytes"),
    ):
        answered, refusal = await night.post(PREVIEW, body)
        assert answered == status
        assert cause in refusal["message"]


async def test_a_stored_text_that_is_now_refused_is_dealt_as_it_was(night, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(state, "check_own_words", lambda words: None)
        room = await night.create("sketch", seats=2, options={"words": "a,1\nb,2\nc,3"})
    await night.restart()
    assert await dealt(night, room) == list("a1b2c3")


async def test_the_party_is_told_how_many_own_words_there_are_but_not_which(night):
    options = {"words": "1. volcano\n2) guitar\n3. Guitar\n4. sofa", "start": "host"}
    room = await night.create("sketch", seats=2, options=options)
    host, guest = [await night.join("sketch", room, name, bench=True) for name in ("Ann", "Bo")]
    [party] = await guest.next("room:party")
    assert party["content"] == {"words": 3} and "volcano" not in str(party)
    await host.ok("room:start")
    assert night.server.hub.rooms[room].state.match.state.words == ["volcano", "guitar", "sofa"]
