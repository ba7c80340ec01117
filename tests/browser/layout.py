"""Looks at a table on every screen, in each font. SCREENSHOTS=FOLDER saves what it saw."""

import os
from pathlib import Path

from tests.browser.fonts import FONTS, use_font

SCREENS = [(320, 500), (360, 560), (568, 260), (740, 360), (1440, 900)]
# As long as a name may be.
LONG_NAMES = [
    f"{first} Wolfeschlegelstein-Hausenberg"[:24].strip()
    for first in [
        "Alexandra",
        "Bartholomew",
        "Cassiopeia",
        "Maximiliane",
        "Evangeline",
        "Ferdinand",
        "Guinevere",
        "Wilhelmina",
        "Isadora",
        "Montgomery",
        "Konstantin",
        "Leopoldine",
    ]
]
MORE_NAMES = [f"{LONG_NAMES[number % 12][:22]}{number}" for number in range(12, 100)]
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
FONT = "document.documentElement.style.getPropertyValue('--font')"
MEASURE = "(actions, names) => [actions.length, layoutFaults({ names, actions })]"


async def layout_faults(page, moment, actions, screens=SCREENS, *, fonts=FONTS, share=False):
    """`actions` locates all that must be in sight to go on; None where there is nothing to do.

    If two fonts `share` the screens, the first takes the three smallest and the second the rest.
    """
    await page.evaluate(Path(__file__).with_suffix(".js").read_text() + "0")
    faults, before = [], page.viewport_size
    shares = [screens[:3], screens[3:]] if share and len(fonts) == 2 else [screens, screens]
    # Colours move nothing, so each font takes one scheme.
    for font, sizes, scheme in zip(fonts, filter(None, shares), ("light", "dark"), strict=False):
        is_new = not (await page.evaluate(FONT)).startswith(font)
        await use_font(page, font)
        await page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        # A table is fitted afresh for a new size, not for a new font.
        if is_new and len(screens) == 1:
            await page.set_viewport_size({"width": screens[0][0], "height": screens[0][1] + 4})
            await page.evaluate(TWO_FRAMES)
        for width, height in sizes:
            await page.set_viewport_size({"width": width, "height": height})
            await page.evaluate(TWO_FRAMES)  # in which scripts adapt to the size
            where = f"{moment}-{width}x{height}-{font}"
            names = LONG_NAMES + MORE_NAMES
            count, found = await (actions or page.locator("none")).evaluate_all(MEASURE, names)
            assert count or actions is None, f"{where}: no next action"
            faults += [f"{where}: {fault}" for fault in found]
            if folder := os.environ.get("SCREENSHOTS"):
                await page.screenshot(path=Path(folder, f"{where}.png"))
    await page.set_viewport_size(before)
    return faults
