"""`gamenight replay FILE --app`."""

import json
import re
import signal
import subprocess
from contextlib import contextmanager

from playwright.async_api import expect

from gamenight_client.arena.contest import Contest, play_games
from tests.browser.phones import DESKTOP
from tests.support.own_games import SEALED_CARDS
from tests.support.process import GAMENIGHT, PATIENCE, environment


@contextmanager
def showing(file, *flags):
    """Gives the address and its query. Afterwards the folder is as it was."""
    folder, before = file.parent, set(file.parent.iterdir())
    with subprocess.Popen(
        [*GAMENIGHT, "replay", file, "--app", *flags],
        env=environment({"TMPDIR": folder, "HOME": folder}),
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield re.search(r"(http://127.0.0.1:\d+)(\S+)", process.stdout.readline()).groups()
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == ("", 0)
        finally:
            process.kill()
    assert set(folder.iterdir()) == before


async def test_ones_own_game_is_shown_from_any_seat_with_what_was_printed(phones, tmp_path):
    (folder := tmp_path / "games").mkdir()
    play_games(Contest(str(SEALED_CARDS), ("random", "lowest"), 0, folder), range(1, 2))
    saved = json.loads((file := folder / "game-1.json").read_text())
    saved["steps"][1]["printed"] = [{"bot": "Ann", "text": "<b>hm</b>"}]
    file.write_text(json.dumps(saved))
    hands = saved["steps"][0]["facts"][0]["hands"]
    with showing(file, "--game", SEALED_CARDS, "--seat=2") as (base, query):
        page = await phones.open(query, base=base, viewport=DESKTOP)
        table = page.locator(".room-table")
        await expect(table).to_contain_text(str(hands["2"][0]))
        await page.get_by_label("Seen by").select_option("1")
        await expect(table).to_contain_text(str(hands["1"][0]))
        await expect(table).not_to_contain_text(str(hands["2"][0]))
        await page.get_by_role("slider").press("End")
        await expect(page.get_by_role("log")).to_contain_text("Ann <b>hm</b>")
        await expect(page.locator(".room-status b")).to_contain_text("win")


async def test_a_matchs_pictures_are_served_and_nothing_else(phones, tmp_path):
    (folder := tmp_path / "games").mkdir()
    play_games(Contest("telephone", ("random",) * 3, 0, folder), range(1, 2))
    (folder / "private.png").write_bytes(b"mine")
    with showing(folder / "game-1.json") as (base, _):
        page = await phones.open("/", base=base)
        await page.get_by_role("slider").press("End")
        await page.wait_for_function(
            "() => [...document.images].some((it) => /game-1-pic/.test(it.src) && it.naturalWidth)"
        )
        assert (await page.request.get(f"{base}/api/pictures/private.png")).status == 404
        stranger = {"Host": "example.test"}
        assert (await page.request.get(f"{base}/api/matches/saved", headers=stranger)).status == 403
