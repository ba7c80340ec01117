"""What a page saves as a picture."""

import os
from pathlib import Path

from PIL import Image

NOTE_WRITING = """() => {
    window.written = [];
    const { fillText, rect } = CanvasRenderingContext2D.prototype;
    let box;
    CanvasRenderingContext2D.prototype.rect = function (...sides) {
        box = sides;
        rect.apply(this, sides);
    };
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const ink = this.measureText(text);
        const [left, top, width, height] = box;
        const overhang = Math.max(
            left - x + ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight - left - width,
            top - y + ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent - top - height,
        );
        written.push({ text: text.slice(1, -1), overhang });
        fillText.call(this, text, x, y);
    };
}"""


async def saved(page, control):
    async with page.expect_download() as started:
        await control.click()
    download = await started.value
    picture = Image.open(await download.path())
    assert (picture.format, Path(download.suggested_filename).suffix) == ("PNG", ".png")
    if folder := os.environ.get("SCREENSHOTS"):
        picture.save(Path(folder, f"poster-{picture.width}x{picture.height}.png"))
    return picture.convert("RGB")


async def assert_written(page, *texts):
    written = await page.evaluate("written.splice(0)")
    letters = "".join("".join(line["text"] for line in written).split())
    assert [text for text in texts if "".join(text.split()) not in letters] == []
    assert [line for line in written if line["overhang"] > 2] == []
    return letters
