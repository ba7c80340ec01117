import pytest

from tests.cli.test_operator import failure, run
from tests.reliability.test_operating import sketch_with_a_picture, status_of
from tests.transport.http.test_admin import TOKEN, ask


@pytest.fixture(params=["sqlite", "redis"])
async def night(request, serve):
    url = request.getfixturevalue("redis").url if request.param == "redis" else None
    return await serve(redis=url, admin_token=TOKEN)


async def test_a_match_goes_with_its_pictures_and_its_room_plays_on(night):
    players, picture = await sketch_with_a_picture(night)
    match = players[0].view["match"]
    route, shown = f"/api/admin/matches/{match}", (f"/api/matches/{match}", picture)
    for unfinished in (route, f"{route}%ff%00"):
        status, body = await ask(night, "DELETE", unfinished)
        assert (status, body["error"]) == (404, "no_such_room")
    await night.advance(100)
    assert (await ask(night, "DELETE", route, "wrong"))[0] == 403
    assert [await status_of(night, path) for path in shown] == [200, 200]

    assert await ask(night, "DELETE", route) == (200, {"ok": True, "match": match})
    assert (await ask(night, "DELETE", route))[0] == 404
    await night.restart()
    back = [await night.connect("sketch") for _ in players]
    for player, before in zip(back, players, strict=True):
        await player.ok("room:resume", {"token": before.token})
        assert (player.view["phase"], player.view["match"]) == ("over", match)
    for player in back:
        await player.ok("room:rematch")
    await back[0].sees(lambda view: view["phase"] == "playing")
    assert [await status_of(night, path) for path in shown] == [404, 404]


async def test_the_command_takes_an_id_or_a_replays_link(night):
    where = {"GAMENIGHT_URL": night.url, "GAMENIGHT_ADMIN_TOKEN": TOKEN}
    for form in ("{}", "https://example.org/games/?match={}&seat=2"):
        (player, *_), _ = await sketch_with_a_picture(night)
        await night.advance(100)
        command = ("rooms", "delete-match", "--", form.format(match := player.view["match"]))
        assert (await run(*command, **where)).output == f"Deleted match {match}.\n"
        assert "no finished match" in await failure(*command, **where)
    assert "match's id" in await failure("rooms", "delete-match", "../rooms/1", **where)
