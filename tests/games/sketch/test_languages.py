"""The built-in words in each language, and near misses."""

from collections import defaultdict
from itertools import combinations
from random import Random

import pytest

from gamenight.adapters.actions import TimeUp
from gamenight.games import sketch
from gamenight.games.sketch.answers import judge
from gamenight.games.sketch.categories import CATEGORIES, ENGLISH, NAMES
from gamenight.games.sketch.published import terminal
from gamenight.games.sketch.spelling import plain
from gamenight.games.sketch.words import tidy
from gamenight.kit import Change, Player, doodles
from gamenight.kit.rules import NOBODY
from tests.games.match import GAMES, Match, person
from tests.games.sketch.test_protocol import named
from tests.games.sketch.test_rules import draw
from tests.rooms.helpers import hand_on, png, sync, watch

CAR = {"de": "Auto", "es": "coche", "fr": "voiture", "ko": "자동차", "pt": "carro"}


def dealt(word, languages, bots=(), published=(), **options):
    """A match with a seat for each of `languages`, in which team A has `word`."""
    players = [
        person(seat, language=language, bot=seat in bots, published=seat in published)
        for seat, language in enumerate(languages, 1)
    ]
    match = Match("sketch", players=players, countdown=0, **options)
    match.state.relay("A").word = word
    return match


def answer(match, text):
    """Team A draws, and answers `text`. Returns the last relay that it has answered."""
    while match.state.relay("A").task == "draw":
        draw(match, match.state.relay("A").holder)
    match.emit(match.state.relay("A").holder, "Aanswer", text)
    return next(reversed(match.view(NOBODY).gallery), None)


def told_close(match):
    views = {seat: match.view(seat) for seat in (NOBODY, *match.seats)}
    return {seat: view.close for seat, view in views.items() if view.close}


def test_every_word_has_every_language():
    words = [word for category in CATEGORIES.values() for word in category]
    assert set(NAMES) >= {ENGLISH, *CAR}
    assert [NAMES[ENGLISH][word][0] for word in words] == words
    for language, names in NAMES.items():
        assert sorted(names) == sorted(words), language
        assert all(plain(name) and name == tidy(name) for each in names.values() for name in each)


@pytest.mark.parametrize("category", CATEGORIES)
def test_no_name_counts_for_two_words_of_a_category_even_at_a_mixed_table(category):
    # To judge every pair would take a minute. Stand-in spellings and articles leave the last
    # consonants alone, so only names that end in the same two can be judged the same.
    alike = defaultdict(list)
    for language, names in NAMES.items():
        for word in CATEGORIES[category]:
            for name in names[word]:
                ending = "".join(letter for letter in plain(name) if letter not in "aeiou")[-2:]
                alike[ending].append((word, name, language))
    for group in alike.values():
        for (word, name, language), (other, other_name, other_language) in combinations(group, 2):
            if word != other:
                assert judge(other_name, name, language) != "right", (name, other_name)
                assert judge(name, other_name, other_language) != "right", (name, other_name)


@pytest.mark.parametrize(
    ("languages", "word", "right", "wrong"),
    [
        ([None, None], "ladybird", ["ladybird", "a ladybug"], ["Marienkäfer"]),
        (["de", "de"], "lion", ["der Loewe"], ["lion", "사자"]),
        (["de", None], "lion", ["Löwe", "lion"], ["사자"]),
        (["de", "ja"], "lion", ["Löwe", "lion"], ["leão"]),
        (["es", "pt", "es", "ko"], "train", ["tren", "trem", "o comboio", "기차"], ["Zug"]),
        (["es", "es"], "spider", ["la araña"], ["arana"]),
    ],
)
def test_an_answer_counts_in_the_languages_at_the_table(languages, word, right, wrong):
    verdicts = {text: answer(dealt(word, languages), text).correct for text in right + wrong}
    assert [text for text, correct in verdicts.items() if correct] == right


def test_a_language_counts_from_the_moment_that_somebody_changes_to_it():
    match = dealt("car", ["de", "de"])
    match.play(1, Change("language", Player("", language="fr")))
    assert match.told(1) == []
    assert answer(match, "la voiture").correct


def test_an_answer_that_stands_for_too_many_letters_is_not_compared(monkeypatch):
    monkeypatch.delattr(sketch.rules, "judge")
    assert not answer(dealt("car", ["de", "ko"]), "\ufdfa" * 100).correct


def test_translations_go_only_where_the_word_goes():
    match = dealt("car", ["de", "ko", "es"])
    assert [match.view(seat).translations for seat in range(4)] == [None, CAR, None, None]
    assert match.position(1)[-3] == ["GIVEWORD", "car"]
    draw(match, 1)
    assert [match.view(seat).translations for seat in range(4)] == [None] * 4
    relay = answer(match, "bus")
    assert (relay.word, relay.translations, relay.answer_translations) == ("car", CAR, None)


@pytest.mark.parametrize(
    ("languages", "options", "told"),
    [
        (["sv", "de"], {}, ["de", "en"]),
        (["de", "de"], {}, []),
        (["de", "ko"], {"words": "a, b"}, []),
    ],
)
def test_a_guesser_at_a_mixed_table_is_told_which_languages_count(languages, options, told):
    match = dealt("car", languages, **options)
    draw(match, 1)
    assert match.view(2).languages == told


def test_a_bot_answers_in_english_and_is_translated():
    relay = answer(dealt("car", ["de", None], bots=[2], words="ignored, words"), "car")
    assert (relay.correct, relay.translations, relay.answer_translations) == (True, CAR, CAR)


@pytest.mark.parametrize("options", [{"words": "car, bus"}, {"category": "travel"}])
def test_own_words_and_a_replaced_category_are_not_translated(options, monkeypatch):
    monkeypatch.setitem(GAMES, "sketch", sketch.game({"travel": ["car", "bus"]}))
    match = dealt("car", ["de", None], **options)
    assert match.view(1).translations is None
    relay = answer(match, "bus")
    assert (relay.translations, relay.answer_translations) == (None, None)
    assert not answer(dealt("car", ["de", "de"], **options), "Auto").correct


@pytest.mark.parametrize(("languages", "correct"), [(["sv", "de"], True), (["de", "sv"], False)])
def test_an_own_word_is_judged_in_the_language_of_the_guesser(languages, correct):
    assert answer(dealt("björn", languages, words="björn, räv"), "bjorn").correct == correct


@pytest.mark.parametrize(("published", "second_try"), [([], False), ([3], True)])
def test_without_a_second_try_a_near_miss_is_wrong_and_only_the_guesser_knows(
    published, second_try
):
    match = dealt("giraffe", ["de"] * 4, published=published, second_try=second_try)
    assert answer(match, " girafe ").answer == "girafe"
    assert match.told(3) == [["ANSWERWRONG", "giraffe"], ["SCORE", 0, 0]]
    assert told_close(match) == {3: "girafe"}
    assert terminal.render(match.view(3), list("abcd")).plain.endswith('"girafe" was close.')
    draw(match, 1)
    assert told_close(match) == {}


@pytest.mark.parametrize(("bots", "answered"), [([], 0), ([2], 1)])
def test_a_person_needs_no_language_for_a_second_try_and_a_bot_gets_none(bots, answered):
    match = dealt("giraffe", [None, None], bots=bots, second_try=True)
    answer(match, "girafe")
    assert match.view(0).answered == answered


def test_a_second_try_is_silent_and_comes_once_a_relay():
    match = dealt("giraffe", ["de", "de"], second_try=True)
    draw(match, 1)
    others, question = [match.view(0), match.view(1)], match.state.question(2)
    assert answer(match, "Girafe") is None
    assert [match.told(seat) for seat in range(3)] == [[], [], []]
    assert [match.view(0), match.view(1)] == others
    assert match.state.question(2) != question
    assert terminal.sentence(match.facts[0], ["a", "b"]).startswith('b answers "Girafe": close')

    match.play(2, Change("away"))
    match.play(2, Change("back"))
    assert (told_close(match), match.legal(2)) == ({2: "Girafe"}, [["Aanswer"]])
    assert terminal.render(match.view(2), ["a", "b"]).plain.endswith("Answer once more.")
    assert not answer(match, "Giraffen").correct
    assert told_close(match) == {2: "Giraffen"}

    match.state.relay("A").word = "zebra"
    answer(match, "Zebras")
    assert answer(match, "Zebra").correct
    assert told_close(match) == {}
    assert answer(match, "no idea at all").answer == "no idea at all"
    match.play(NOBODY, TimeUp())
    assert match.view(NOBODY).answered == 3


async def test_a_relay_in_three_languages_outlives_a_restart(night):
    position = {"A": {"word": "car"}}
    room = await night.create("sketch", seats=3, position=position, options={"second_try": True})
    people = [
        await night.join("sketch", room, name, language=language)
        for name, language in [("Jörg", "de-AT"), ("Ann", "en"), ("민수", "es")]
    ]
    await sync(*people)
    assert people[0].view["state"].items() >= {"word": "car", "translations": CAR}.items()
    for drawer in people[:2]:
        await sync(drawer)
        await hand_on(drawer, png())
    await people[2].ok("Aanswer", "Wagn")
    await sync(*people)
    assert "Wagn" not in repr([people[0].log, people[1].log])
    assert "voiture" not in repr([people[1].log, people[2].log])

    tokens = [each.token for each in people]
    await night.restart()
    people = [await night.connect("sketch") for _ in tokens]
    for player, token, language in zip(people, tokens, [None, None, "ko"], strict=True):
        await player.ok("room:resume", {"token": token, "language": language})
    guesser, spectator = people[2], await watch(night, "sketch", room)
    assert (await sync(guesser))["state"].items() >= {"task": "guess", "close": "Wagn"}.items()
    await guesser.ok("Aanswer", "자동차")
    view = await sync(spectator, guesser)
    assert guesser.all("ANSWERCORRECT") == [()]
    [relay] = view["state"]["gallery"]
    assert relay.items() >= {"word": "car", "translations": CAR, "answer": "자동차"}.items()

    await night.advance(100)
    _, replay = await night.get(f"/api/matches/{view['match']}")
    assert repr(relay) in repr(replay)


async def test_a_published_client_plays_where_others_have_a_second_try(night):
    position = {"A": {"word": "giraffe", "pictures": 1}}
    room = await night.create("sketch", seats=4, position=position, options={"second_try": True})
    for name, team in zip("abc", "ABB", strict=True):
        await night.join("sketch", room, name, team=team, language="ko")
    old = await named(night, "Old", room)
    await old.send("SUBMITTEAM", "A")
    await old.player.next("AANSWERSHEET")
    await old.send("Aanswer", "girafe")
    assert await old.player.next("ANSWERWRONG") == ("giraffe",)


async def test_a_bot_draws_and_guesses_with_a_korean_player(night):
    options = {"take_turns": "always", "countdown": 0, "category": "home", "seed": 1}
    room = await night.create("sketch", seats=2, bots=["smart"], options=options)
    player = await night.join("sketch", room, "민수", language="ko")
    state = (await sync(player))["state"]
    await hand_on(player, doodles.draw(state["word"], Random(1)))
    await night.advance(10)
    word = night.server.hub.rooms[room].state.match.state.relay("A").word
    await player.ok("Aanswer", NAMES["ko"][word][-1])
    by_bot, by_player = (await sync(player))["state"]["gallery"]
    assert (by_bot["correct"], by_player["correct"]) == (True, True)
    assert (by_bot["answer"], by_bot["answer_translations"]) == (
        state["word"],
        state["translations"],
    )
