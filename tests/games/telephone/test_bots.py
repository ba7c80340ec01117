import io
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from gamenight.games.telephone import GAME
from gamenight.games.telephone.naming import sentence, things_named
from gamenight.games.telephone.rules import Draw, Step, Write
from gamenight.kit import Picture, Quote, doodles
from gamenight_client.sim import new_game

each_language = pytest.mark.parametrize("language", ["en", "de", "es", "fr", "pt", "ko"])
OPENING = new_game("telephone", 3, seed=1).view(1)


def move(kind, handed, chance, language="en"):
    view = replace(OPENING, handed=handed, language=language, legal=[kind()])
    return GAME.bots["smart"](view, chance, {})


def shown_by(drawn):
    return [seen.thing for seen in doodles.things_in(drawn.png.png)]


@each_language
def test_a_chain_among_bots_keeps_its_things(language):
    chance, kept = Random(language), 0
    for _ in range(4):
        first = last = move(Write, None, chance, language).text
        for _ in range(2):
            picture = move(Draw, Step(text=Quote(last)), chance, language).png
            last = move(Write, Step(picture=picture), chance, language).text
        assert first == sentence(things_named(first, language), language)
        kept += last == first
    assert kept >= 3


@each_language
def test_every_thing_is_found_by_what_a_bot_calls_it(language):
    things = doodles.EVERYTHING
    for pair in zip(things, (*things[1:], things[0]), strict=True):
        assert things_named(sentence(pair, language), language) == list(pair)
        assert things_named(sentence(pair[:1], language), language) == [pair[0]]


@pytest.mark.parametrize(
    ("language", "text", "things"),
    [
        ("en", "Two BUSES under the palm trees!", ["bus", "palm tree"]),
        ("en", "A carpet in the bedroom, starting to cupboard", []),
        ("en", "The snowman's keys, and more keys", ["snowman", "key"]),
        ("en", "Ein Bus fährt über die Brücke", ["bus", "bridge"]),
        ("de", "Bücher auf den Bäumen", ["book", "tree"]),
        ("de", "Ein U-Boot im Regenbogen", ["submarine", "rainbow"]),
        ("es", "Dos lapices sobre los aviones", ["pencil", "plane"]),
        ("es", "Un barco de vela", ["sailboat"]),
        ("fr", "Un chat porte des châteaux sur l’île", ["castle", "island"]),
        ("fr", "Les feux rouges", ["traffic light"]),
        ("pt", "Balões e guarda-chuvas", ["balloon", "umbrella"]),
        ("ko", "눈사람이 자동차들을 산으로 민다", ["snowman", "car", "mountain"]),
        ("ko", "비밀 문제를 해결한 산타", []),
        ("it", "A tent", ["tent"]),
        (None, "우산", ["umbrella"]),
    ],
)
def test_things_are_found_as_whole_words_in_any_form(language, text, things):
    assert things_named(text, language) == things


def test_a_bot_writes_in_the_tables_language_or_else_in_english():
    handed = Step(picture=Picture(png=doodles.draw_pair("sun", "tent", Random(1))))
    written = [move(Write, handed, Random(1), each).text for each in ("de", "ko", "it", None)]
    assert written == ["Die Sonne und ein Zelt", "태양 옆에 텐트", *["The sun and a tent"] * 2]


def test_a_bot_draws_the_first_two_things_and_the_games_own_idea():
    three = Step(text=Quote("A key, a ladder and a cup"))
    assert shown_by(move(Draw, three, Random(1))) == ["key", "ladder"]
    assert shown_by(move(Draw, Step(idea="A cat in a tent"), Random(1), "ko")) == ["tent"]


def test_what_is_hidden_blank_or_unknown_still_gets_a_move():
    Image.new("RGB", (9, 9), "white").save(blank := io.BytesIO(), "PNG")
    for picture in (Picture(), Picture(png=blank.getvalue())):
        assert things_named(move(Write, Step(picture=picture), Random(1)).text, "en")
    for quote in (Quote(), Quote("Monday")):
        assert shown_by(move(Draw, Step(text=quote), Random(1)))
