"""The fonts that layout is measured in. They come from npm, so the machine's own do not matter."""

import re
from base64 import b64encode
from functools import cache

from tests.support.programs import ROOT

# Android's, and a wider one in place of Apple's, which may not be passed on.
FONTS = ("roboto", "inter")
FALLBACK = "noto-sans-kr"  # for Korean and the star
ADD = """(faces) => Promise.all(faces.map(async ([family, unicodeRange, data]) => {
  const [text, bytes] = [atob(data), []];
  for (let at = 0; at < text.length; at++) bytes.push(text.charCodeAt(at));
  const face = new FontFace(family, new Uint8Array(bytes), { unicodeRange, weight: "100 900" });
  document.fonts.add(await face.load());
  (window.faces ??= []).push([family, unicodeRange]);
}))"""
STATE = """() => {
  const typed = [...document.querySelectorAll("input, textarea")].map((each) => each.value);
  const letters = new Set(`${document.body.innerHTML}${typed}`.replace(/[ -~]+/g, ""));
  return [document.documentElement.lang, [...letters].join(""), window.faces ?? []];
}"""
USE = "(families) => document.documentElement.style.setProperty('--font', families)"


@cache
def faces(font):
    """Each part of a font, with its range as CSS writes it and as a set of letters."""
    folder = ROOT / "node_modules/@fontsource-variable" / font
    parts = re.findall(r"url\((.*?)\).*\s+unicode-range: (.*);", (folder / "index.css").read_text())
    return [(folder / file, written, letters_in(written)) for file, written in parts]


def letters_in(unicode_range):
    spans = re.findall(r"U\+(\w+)(?:-(\w+))?", unicode_range)
    return {chr(code) for a, b in spans for code in range(int(a, 16), int(b or a, 16) + 1)}


@cache
def letters_of(language):
    """What may appear at another size, without being on the page yet."""
    files = (ROOT / "web/locales").glob(f"{language or 'en'}/*")
    return set("a★" + "".join(file.read_text() for file in files))


async def use_font(page, font):
    """Loads only the parts with a letter that the page may show: Korean has over a hundred."""
    language, shown, loaded = await page.evaluate(STATE)
    letters, needed = letters_of(language) | set(shown), []
    for family in (font, FALLBACK):
        for file, written, has in faces(family):
            if letters & has and [family, written] not in loaded:
                # As bytes: the app may fetch no font.
                needed.append([family, written, b64encode(file.read_bytes()).decode()])
    if needed:
        await page.evaluate(ADD, needed)
    await page.evaluate(USE, f"{font}, {FALLBACK}")
