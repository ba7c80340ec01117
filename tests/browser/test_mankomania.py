import re

from playwright.async_api import expect

from tests.browser.phones import DESKTOP, assert_accessible, result

# A short match with a tie, a fork, the exchange, the auction and a race.
SEED = 801
SCENES = {"stock_moved": "Stock exchange", "lot_sold": "Auction", "raced": "Horse race"}

# Hurries the pacer's timers, holds each scene's outcome until `resume()`, and notes every field
# that the first token is drawn on.
STAGE_HAND = """() => {
  const later = window.setTimeout.bind(window);
  window.visited = [];
  window.setTimeout = (job, ms, ...rest) => {
    if (!String(job).includes("this.play()")) return later(job, ms, ...rest);
    return later(() => {
      const field = Number(document.querySelector(".manko-token").dataset.field);
      if (visited.at(-1) !== field) visited.push(field);
      if (document.querySelector(".manko-scene[data-settled=true]")) window.resume = job;
      else job();
    });
  };
}"""


def button(page, name):
    return page.get_by_role("button", name=name)


async def make_move(page, stage):
    if stage == "stocks":
        await expect(button(page, "Take these shares")).to_be_disabled()
        for stock in ("Dry Oil", "Hard Steel", "Short Circuit"):  # The third replaces the first.
            await button(page, stock).click()
        await button(page, "Take these shares").click()
    elif stage == "path":
        await button(page, "Shortcut").click()
    elif stage == "lot":
        await button(page, "Bid 100,000").click()
    else:
        roll = button(page, "Roll again" if stage == "tiebreak" else "Roll the dice")
        await expect(roll).to_be_enabled()
        await expect(roll).to_be_focused()
        await page.keyboard.press("Enter")


async def test_two_people_play_to_the_result(night, phones):
    room = await night.create("mankomania", seats=2, options={"seed": SEED, "turn_seconds": 0})
    ann = await phones.join(room, "Ann", pace="normal", reduced_motion="reduce")
    bob = await phones.join(room, "W" * 24, viewport=DESKTOP, reduced_motion="reduce")
    await expect(ann.locator(".manko-tile")).to_have_count(69)
    await ann.evaluate(STAGE_HAND)
    table = night.server.hub.rooms[room].state.match.state
    seen = set()

    while not table.winners:
        stage, seat, told = table.stage, table.waiting_for[0], len(table.log)
        page, before = (ann, bob)[seat - 1], (table.prompts, list(table.waiting_for))
        if stage not in seen:
            await expect(page.locator(".manko button:enabled").first).to_be_visible()
            await assert_accessible(page)
            seen.add(stage)
        if table.turn:
            await expect((bob, ann)[seat - 1].locator(".manko button:enabled")).to_have_count(0)
        await make_move(page, stage)
        await night.eventually(lambda before=before: before != (table.prompts, table.waiting_for))
        for event in table.log[told:]:
            if title := SCENES.get(event.__struct_config__.tag):
                scene = ann.get_by_role("region", name=title)
                await expect(scene).to_have_attribute("data-settled", "true")
                await expect(scene).to_contain_text(re.compile("rises|falls|sells for|horse wins"))
                if title not in seen:
                    await assert_accessible(ann)
                    seen.add(title)
                await ann.evaluate("resume()")

    assert seen == {"stocks", "duel", "tiebreak", "roll", "path", "lot", *SCENES.values()}
    for page in (ann, bob):
        await expect(result(page)).to_be_visible()
        await expect(page.locator(".manko-balance")).to_have_text(
            [
                f"{player.money:,}".replace("-", "\N{MINUS SIGN}")
                for player in table.players.values()
            ]
        )
        await expect(page.locator("[aria-label='Hard Steel share']")).to_have_count(2)
    await expect(result(bob).get_by_role("listitem").first).to_contain_text(
        ("Ann", "W" * 24)[table.winners[0] - 1]
    )
    await assert_accessible(ann)
    walks = [event.fields for event in table.log if hasattr(event, "fields") and event.seat == 1]
    assert await ann.evaluate("visited") == [1, *(field for walk in walks for field in walk)]
