"""The browser translates the page. These stand-ins change the document as translators do."""

from playwright.async_api import expect

from tests.browser.waiting import catches_up
from tests.rooms.helpers import sync

# Writes in capitals, and goes on with whatever appears later.
TRANSLATOR = """(way) => {
  const font = (...children) => {
    const element = document.createElement("font");
    element.append(...children);
    return element;
  };
  const replaced = [];
  const ways = {
    replaces(node) {
      const stand_in = font(font(node.data.toUpperCase()));
      replaced.push([stand_in, node]);
      node.replaceWith(stand_in);
    },
    merges(node) {
      const parent = node.parentNode;
      parent.normalize();
      for (const each of [...parent.childNodes]) if (each.data) ways.replaces(each);
    },
    wraps(node) {
      const wrapper = font();
      node.replaceWith(wrapper);
      wrapper.append(node);
      node.data = node.data.toUpperCase();
    },
    rewrites(node) {
      node.data = node.data.toUpperCase();
    },
    copies(node) {
      const parent = node.parentNode;
      if (parent.children.length > 2) return ways.replaces(node);
      const copies = [...parent.childNodes].map((each) =>
        each.data === undefined ? each.cloneNode(true) : each.data.toUpperCase());
      parent.replaceChildren(font(...copies));
    },
  };
  function translate() {
    const texts = document.createTreeWalker(document.querySelector("#app"), NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) found.push(texts.currentNode);
    for (const node of found) {
      const parent = node.parentElement;
      const isDone = way === "rewrites" && node.data === node.data.toUpperCase();
      const isOpen = parent?.translate && !parent.closest("font");
      if (node.data.trim() && isOpen && !isDone) ways[way](node);
    }
  }
  translate();
  const observer = new MutationObserver(translate);
  observer.observe(document.body, {subtree: true, childList: true, characterData: true});
  window.showOriginal = () => {
    observer.disconnect();
    for (const [stand_in, node] of replaced) stand_in.replaceWith(node);
  };
}"""
WAYS = ["replaces", "merges", "wraps", "rewrites", "copies"]
WITHOUT_CLOCK = """() => {
  const copy = document.querySelector("#app").cloneNode(true);
  for (const clock of copy.querySelectorAll("[role=timer], .room-time")) clock.remove();
  return copy.textContent;
}"""


async def watching(phones, room):
    page = await phones.open(f"/?room={room}")
    await page.get_by_role("button", name="Watch").click()
    await expect(page.locator(".uno")).to_be_visible()
    return page


async def test_a_translated_page_says_what_another_does(night, phones):
    room, players = await night.table("uno", 3, options={"seed": 2, "turn_seconds": 60})
    plain = await watching(phones, room)
    pages = {way: await watching(phones, room) for way in WAYS}
    for way, page in pages.items():
        await page.evaluate(TRANSLATOR, way)
    for _ in range(8):
        await sync(*players)
        player = next(each for each in players if each.view["legal"])
        await player.ok(*player.view["legal"][0])
        await catches_up(plain, player)
        original = await plain.evaluate(WITHOUT_CLOCK)
        for way, page in pages.items():
            await catches_up(page, player)
            assert (await page.evaluate(WITHOUT_CLOCK)).upper() == original.upper(), way
    status = await plain.locator(".room-status b").text_content()
    times = {way: await page.get_by_role("timer").text_content() for way, page in pages.items()}
    for way, page in pages.items():
        await expect(page.locator(".room-status b"), way).to_have_text(status.upper())
        await expect(page.get_by_role("timer"), way).not_to_have_text(times[way])

    await pages["replaces"].evaluate("showOriginal()")
    assert await pages["replaces"].evaluate(WITHOUT_CLOCK) == original
