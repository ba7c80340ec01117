"""Drawing on the Relay Sketch table as a person does, and looking at what came of it."""

import io
from itertools import pairwise

from PIL import Image
from playwright.async_api import expect

WHITE, BLACK, RED, BLUE = (255, 255, 255), (38, 31, 61), (224, 49, 63), (31, 122, 224)


def paper(page):
    return page.get_by_role("img", name="Your drawing")


def handed(page):
    return page.get_by_alt_text("What you were handed")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def on_screen(page, corners, steps=4):
    """Points along a line through `corners`, which are fractions of the paper."""
    await expect(paper(page)).to_be_visible()
    box = await paper(page).bounding_box()
    line = [corners[0]] + [
        (x + (to_x - x) * step / steps, y + (to_y - y) * step / steps)
        for (x, y), (to_x, to_y) in pairwise(corners)
        for step in range(1, steps + 1)
    ]
    return [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in line]


async def draw(page, *corners, tool="mouse", force=0.5):
    first, *rest = points = await on_screen(page, corners)
    device = await page.context.new_cdp_session(page)
    if tool == "touch":
        touches = [("touchStart", [first]), *(("touchMove", [p]) for p in rest), ("touchEnd", [])]
        for kind, touching in touches:
            await device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touching})
    else:
        held = {"button": "left", "buttons": 1, "clickCount": 1, "force": force}
        kinds = ["mousePressed", *["mouseMoved"] * len(rest), "mouseReleased"]
        for kind, point in zip(kinds, [*points, points[-1]], strict=True):
            event = {"type": kind, "pointerType": tool, **held, **point}
            await device.send("Input.dispatchMouseEvent", event)
    await device.detach()


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


async def seen(locator):
    """The pixels that the screen shows there."""
    return opened(await locator.screenshot())


async def received(page):
    """The PNG that this player was handed."""
    response = await page.request.get(await handed(page).evaluate("image => image.src"))
    return opened(await response.body())


def at(picture, x, y):
    return picture.getpixel((int(x * picture.width), int(y * picture.height)))
