import io
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageOps

from gamenight.engine.doodles import drawing, recognising
from gamenight.games.sketch.bots import BOTS
from gamenight.games.sketch.categories import CATEGORIES
from gamenight.games.sketch.rules import Draw, Guess
from gamenight.kit import Picture, doodles
from scripts.doodles.other_ways import LEARNED, UNSEEN
from tests.games.match import Match, person


def with_bots(**options):
    players = [person(seat, bot=seat > 1) for seat in range(1, 7)]
    return Match("sketch", players=players, countdown=0, **options)


def move(task, category="home", bot="smart", seed=0, **seen):
    view = replace(with_bots(category=category).view(1), **{"task": task, "word": None, **seen})
    return BOTS[bot](view, Random(seed), {})


def as_png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def ladder(mode, ground, pen, side=300):
    """Drawn without the bots' sketches: off centre, with five rungs."""
    image, unit = Image.new(mode, (side, side), ground), side // 30
    lines = [(x, 2, x, 26) for x in (4, 12)] + [(4, y, 12, y) for y in range(5, 26, 5)]
    for line in lines:
        ImageDraw.Draw(image).line([n * unit for n in line], pen, unit // 2)
    return image


def test_the_bots_words_belong_to_the_built_in_categories():
    assert len(doodles.THINGS) == 3
    words = {word for things in doodles.THINGS.values() for word in things}
    assert len(words) >= 60
    assert set(recognising.network().words) == {*words, recognising.SCRIBBLE}
    assert all(set(doodles.THINGS[name]) <= set(CATEGORIES[name]) for name in doodles.THINGS)


@pytest.mark.parametrize("options", [{}, {"category": "play"}, {"words": "one, two"}])
def test_a_room_with_bots_uses_their_words_and_says_so(options):
    match = with_bots(**options)
    assert match.state.words == list(doodles.THINGS[match.state.category])
    assert ["GIVECATEGORY", match.state.category, "A"] in match.position(1)


@pytest.mark.slow
@pytest.mark.parametrize("category", doodles.THINGS)
def test_every_word_survives_a_relay_of_bots(category):
    assert with_bots(category=category).state.category == category
    for seed, word in enumerate(doodles.THINGS[category], 100):
        first = move("draw", category, seed=seed, word=word).png
        second = move("draw", category, seed=-seed * 7, png=first).png
        assert first != second
        assert move("guess", category, png=second) == Guess(word)


def test_drawings_vary_and_lie_on_white():
    pictures = {move("draw", seed=seed, word="key").png for seed in range(5)}
    assert len(pictures) == 5
    for png in pictures:
        image = Image.open(io.BytesIO(png))
        assert (image.size, image.getpixel((0, 0))) == ((512, 512), (255, 255, 255))


def test_the_guess_follows_the_picture_and_not_the_word():
    match = with_bots(category="home")
    other = next(word for word in doodles.THINGS["home"] if word != match.view(1).word)
    match.play(1, Draw(Picture.stored_as("first")))
    match.play(3, Draw(Picture.stored_as("second")))
    view = replace(match.view(5), png=doodles.draw(other, Random(50)))
    assert BOTS["smart"](view, Random(0), {}) == Guess(other)


@pytest.mark.parametrize(
    "image",
    [
        ladder("RGB", "white", "lightyellow"),
        ladder("RGB", "navy", "white"),
        ladder("RGB", "white", "black", side=2048),
        ladder("RGB", "white", "red").quantize(4),
        ladder("RGBA", (0, 0, 0, 0), "black"),
        ladder("RGBA", (0, 0, 0, 0), "white"),
        ladder("LA", (0, 0), (0, 255)),
        ladder("1", 1, 0, side=60),
        ladder("I", 60_000, 20_000).convert("I;16"),
        ImageOps.mirror(ladder("L", 255, 0)).resize((500, 300)),
    ],
)
def test_any_kind_of_png_is_read(image):
    assert move("guess", png=as_png(image)) == Guess("ladder")


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (1, 2048), (2048, 3), (300, 300)])
@pytest.mark.parametrize("dot", [False, True])
def test_next_to_nothing_still_gets_a_move(size, dot):
    image = Image.new("RGBA", size)
    if dot:
        image.putpixel((0, 0), (255, 0, 0, 255))
    assert move("guess", png=as_png(image)).text in doodles.THINGS["home"]
    assert Image.open(io.BytesIO(move("draw", png=as_png(image)).png)).size == (512, 512)


def test_a_picture_like_no_sketch_is_copied():
    image = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(image).line((50, 200, 350, 200), 0, 6)
    copy = Image.open(io.BytesIO(move("draw", png=as_png(image)).png))
    left, top, right, bottom = ImageOps.invert(copy).getbbox()
    assert right - left > 5 * (bottom - top)


def test_a_picture_that_the_bot_is_unsure_of_is_copied():
    image = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(image).line((50, 50, 350, 350), 0, 6)
    png = as_png(image)
    assert move("draw", png=png) == Draw(doodles.trace(png, Random(0)))


def test_a_picture_that_the_bot_is_sure_of_is_drawn_afresh():
    png = as_png(ladder("RGB", "white", "black"))
    assert move("draw", png=png) == move("draw", word="ladder")


def test_lines_across_a_filled_area_are_seen():
    image = Image.new("RGB", (640, 640), "white")
    ImageDraw.Draw(image).rectangle((100, 180, 540, 460), "gold", "black", 12)
    ImageDraw.Draw(image).line((106, 186, 320, 350, 534, 186), "black", 12)
    assert move("guess", png=as_png(image)) == Guess("envelope")


@pytest.mark.slow
def test_a_neat_drawing_is_not_taken_for_a_word_learned_from_sketches_alone():
    for category, things in doodles.THINGS.items():
        for word in UNSEEN.keys() & things:
            png = drawing.draw(UNSEEN[word], Random(1))
            assert move("guess", category, png=png).text not in LEARNED, word


def test_the_random_bot_draws_alike_but_guesses_blindly():
    drawn = move("draw", bot="random", word="key")
    assert isinstance(drawn, Draw)
    assert drawn == move("draw", word="key")
    guesses = {move("guess", bot="random", seed=seed, png=drawn.png).text for seed in range(10)}
    assert len(guesses) > 3
    assert guesses <= set(doodles.THINGS["home"])
