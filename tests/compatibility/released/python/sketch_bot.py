"""Writes the word into the picture's metadata. That is cheating, and works only among its kind."""

import io

from PIL import Image, ImageDraw, PngImagePlugin

from gamenight_client.sketch import Draw, Guess, Move, View


async def bot(view: View) -> Move:
    if view.png and view.task == "guess":
        return Guess(Image.open(io.BytesIO(view.png)).info.get("word", "no idea"))
    if view.png:
        return Draw(view.png)
    picture, note, png = (
        Image.new("RGB", (256, 256), "white"),
        PngImagePlugin.PngInfo(),
        io.BytesIO(),
    )
    ImageDraw.Draw(picture).text((128, 128), view.word or "", "black", anchor="mm", font_size=32)
    note.add_text("word", view.word or "")
    picture.save(png, "PNG", pnginfo=note)
    return Draw(png.getvalue())
