"""The fonts that layout is measured in. They come from npm, so the machine's own do not matter."""

import re
from base64 import b64encode
from functools import cache

from tests.support.programs import ROOT

# Android's, and a wider one in place of Apple's, which may not be passed on.
FONTS = ("roboto", "inter")
FALLBACK = "noto-sans-kr"  # for Korean and the star
ADD = """([family, faces]) => Promise.all(faces.map(async ([data, unicodeRange]) => {
  const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
  const face = new FontFace(family, bytes, { unicodeRange, weight: "100 900" });
  document.fonts.add(await face.load());
}))"""
STATE = "[document.documentElement.lang, [...document.fonts].map((face) => face.family)]"
USE = "(families) => document.documentElement.style.setProperty('--font', families)"


def has_any(unicode_range, letters):
    spans = re.findall(r"U\+(\w+)(?:-(\w+))?", unicode_range)
    return any(int(a, 16) <= ord(c) <= int(b or a, 16) for a, b in spans for c in letters)


@cache
def faces(font, language):
    """The parts of a font that a language needs. As bytes: the app may fetch no font."""
    folder = ROOT / "node_modules/@fontsource-variable" / font
    parts = re.findall(r"url\((.*?)\).*\s+unicode-range: (.*);", (folder / "index.css").read_text())
    return [
        (b64encode((folder / file).read_bytes()).decode(), letters)
        for file, letters in parts
        if language == "ko" or has_any(letters, "a★")
    ]


async def use_font(page, font):
    language, loaded = await page.evaluate(STATE)
    for family in {font, FALLBACK} - set(loaded):
        await page.evaluate(ADD, [family, faces(family, language)])
    await page.evaluate(USE, f"{font}, {FALLBACK}")
