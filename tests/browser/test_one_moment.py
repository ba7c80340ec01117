"""Banner, hint, table, offered moves and clock show one moment, at the normal pace."""

import re

import pytest

from tests.browser.controls import CONTROLS
from tests.browser.mankomania import Table
from tests.browser.parties import Party
from tests.browser.sketching import Page, button, draw, guess, two_teams
from tests.browser.uno import play_first_card, sit
from tests.browser.waiting import shows
from tests.rooms.helpers import PARTY_GAMES, move, sync

OFFERED = [
    *(each for each in CONTROLS if "manko" not in each),
    ":is(.manko-dock, .manko-scene) button:enabled:not([aria-disabled=true])",
    ".uno-hand [data-fits=true]",
    ".sk-hand",
    ".sk-answer",
    ".generic-ask",
    "button.generic-choice[aria-disabled=false]",
]
# Notes every frame that differs from the last, beside the newest view that has come in.
FILM = """(offered) => {
  window.frames_ = [];
  let newest = {};
  let sinceAnswer = Infinity;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    if (/^4[25]/.test(frame) && !frame.includes("room:ping")) sinceAnswer = -Infinity;
    send.call(this, frame);
  };
  const data = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data").get;
  Object.defineProperty(MessageEvent.prototype, "data", {
    get() {
      const frame = data.call(this);
      if (/^43/.test(frame) && sinceAnswer < 0) sinceAnswer = 0;
      return frame;
    },
  });
  // The app parses each view as soon as it has put it together.
  const parse = JSON.parse;
  JSON.parse = (...given) => {
    const value = parse(...given);
    if (value?.legal && value.seq) newest = { ...value, frames: 0 };
    return value;
  };
  const one = (selector) => document.querySelector(selector);
  (function note() {
    const frame = JSON.stringify({
      banner: one(".room-status b").textContent,
      yours: Boolean(one(".room-status.yours")),
      beat: Boolean(one("[data-actor]")),
      hint: one(".uno-hint")?.textContent ?? "",
      prompted: Boolean(one(".uno-own[data-turn=true], .generic-dock[data-yours=true]")),
      offered: Boolean(one(offered.join())),
      sending: ++sinceAnswer <= 2,
      clock: Boolean(one("[role=timer]")),
      // A view is given two frames to be drawn, which is well within a third of a second.
      behind: ++newest.frames > 2 && newest.seq > one("[data-seq]").dataset.seq,
      due: newest.frames > 2 && newest.legal.length > 0,
    });
    if (frame !== frames_.at(-1)) frames_.push(frame);
    requestAnimationFrame(note);
  })();
}"""
FOUR_FRAMES = "async () => { for (let n = 0; n < 4; n++) await new Promise(requestAnimationFrame) }"


async def uno(night, phones):
    page, *others = await sit(night, phones, ["Ann", "Bo", "Cy", "Di"], pace="normal", seed=1)
    yield page
    for _ in range(3):
        seq = (await sync(*others))["seq"]
        await play_first_card(page)
        await others[0].sees(lambda view, seq=seq: view["seq"] > seq)
        yield page
        while (await sync(*others))["state"]["turn"] != 1:
            await move(others)
            yield page


async def tictactoe(night, phones):
    room = await night.create("tictactoe")
    page = await phones.join(room, "Ann", pace="normal")
    bo = await night.join("tictactoe", room, "Bo")
    await shows(page, await sync(bo))
    yield page
    for place in ("middle left", "centre", "middle right"):
        await button(page, f"{place}: empty").last.click()
        await bo.sees(lambda view: view["legal"])
        yield page
        await move([bo])
        yield page


async def mankomania(night, phones):
    table = await Table.open(night, phones, 2, hurried=False)
    yield table.page
    await table.take_shares()
    for seat in (1, 2, 3, 4):
        await table.roll(seat, 11 if seat == 1 else 3)
        yield table.page
    for total in (3, 4, 5, 6, 2):
        await table.turns(total)
        yield table.page


async def sketch(night, phones):
    page, bo, _ = await two_teams(night, phones, Page("Ann"), "Bo", pace="normal")
    yield page
    await draw(page, (0.2, 0.2), (0.8, 0.8), steps=1)
    await button(page, "Hand on").click()
    await bo.sees(lambda view: view["state"]["task"] == "guess")
    yield page
    await guess(bo, "no")
    yield page


async def party_game(phones, game):
    party = await Party(phones, game).start(["Ann", "Bo", "Cy"], pace="normal")
    yield party.page
    for _ in range(3):
        await party.others_move()
        yield party.page
        await party.run_out()
        yield party.page


TURNS = {each.__name__: each for each in (uno, tictactoe, mankomania, sketch)}


@pytest.mark.parametrize("game", [*TURNS, *PARTY_GAMES])
async def test_every_frame_shows_one_moment(night, phones, game):
    """The others move faster than their moves can be shown."""
    steps = TURNS[game](night, phones) if game in TURNS else party_game(phones, game)
    page = await anext(steps)
    await page.evaluate(FILM, OFFERED)
    async for _ in steps:
        await page.evaluate(FOUR_FRAMES)

    frames = await page.evaluate("frames_.map(JSON.parse)")
    for frame in frames:
        invites = frame["offered"] or frame["prompted"] or "Play" in frame["hint"]
        assert frame["yours"] == invites or (frame["yours"] and frame["sending"]), frame
        assert frame["yours"] or not (frame["due"] or "Your turn" in frame["banner"]), frame
        if frame["yours"] or frame["clock"]:
            assert not (frame["beat"] or frame["behind"]), frame
        if frame["yours"] and game in TURNS:
            assert re.search("Your turn|Choose two|Roll for", frame["banner"]), frame
    assert {frame["yours"] for frame in frames} == {True, False}
    assert any(frame["clock"] for frame in frames)
    assert any(frame["beat"] for frame in frames) == (game in ("uno", "tictactoe", "mankomania"))
