import io
from random import Random

from PIL import Image

from gamenight.kit import doodles


def things_in(png):
    return [seen.thing for seen in doodles.things_in(png)]


def test_a_drawing_and_its_copy_are_recognised():
    png = doodles.draw("anchor", Random(1))
    copy = doodles.trace(png, Random(1))
    assert copy != png
    for picture in (png, copy):
        thing, confidence = doodles.recognise(picture)
        assert (thing, confidence > 0.9) == ("anchor", True)
    assert doodles.recognise(png, ["sun", "bed"]).thing in ("sun", "bed")


def test_two_things_are_named_from_the_left():
    assert things_in(doodles.draw_pair("tent", "cactus", Random(1))) == ["tent", "cactus"]
    assert things_in(doodles.draw_pair("cactus", "tent", Random(1))) == ["cactus", "tent"]
    assert things_in(doodles.draw("rain", Random(1))) == ["rain"]


def test_a_blank_picture_shows_nothing():
    Image.new("RGB", (64, 64), "white").save(file := io.BytesIO(), "PNG")
    blank = file.getvalue()
    assert (doodles.recognise(blank), things_in(blank)) == (None, [])
    assert doodles.trace(blank, Random(1)) == blank
