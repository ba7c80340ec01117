import pytest

from gamenight.settings import Limits
from tests.rooms.helpers import GAMES, PARTY_GAMES, finish, hand_on, playing, png, sync


async def test_a_posted_room_seats_nobody(serve):
    night = await serve(host="0.0.0.0")
    async with night.http.post(
        "/api/rooms", json={"game": "uno"}, headers={"Host": "den.test:8080"}
    ) as response:
        made = await response.json()
    assert (response.status, made.keys(), made["game"]) == (201, {"room", "game", "url"}, "uno")
    assert made["url"].startswith("http://den.test:8080/") and made["room"] in made["url"]
    listing = {"room": made["room"], "game": "uno", "phase": "waiting", "seats": 4, "taken": 0}
    assert await night.get(f"/api/rooms/{made['room']}") == (200, listing)


async def test_a_bad_room_is_refused_with_its_cause(night):
    for body, cause in [
        ([], "object"),
        ({}, "game"),
        ({"game": "chess"}, "chess"),
        ({"game": "uno", "seats": 11}, "11"),
        ({"game": "uno", "seats": 0}, "0"),
        ({"game": "sketch", "seats": 13}, "13"),
        ({"game": "uno", "seats": "2"}, "seats"),
        ({"game": "uno", "colour": "red"}, "colour"),
        ({"game": "uno", "bots": ["genius"]}, "genius"),
        ({"game": "uno", "seats": 2, "bots": ["random"] * 2}, "person"),
        ({"game": "uno", "options": {"wins": 1}}, "wins"),
        ({"game": "uno", "options": {"turn_seconds": -1}}, "turn_seconds"),
        ({"game": "sketch", "options": {"category": "nonsense"}}, "nonsense"),
        ({"game": "sketch", "options": {"words": ",,"}}, "word"),
    ]:
        status, refusal = await night.post("/api/rooms", body)
        assert (status, refusal["ok"], refusal["error"]) == (400, False, "bad_request"), body
        assert cause in refusal["message"]
    for data in (b"", b"{", b"\xff", b'{"game": "\xff"}', b"[" * 50_000):
        async with night.http.post("/api/rooms", data=data) as response:
            assert response.status in (400, 413)
            assert (await response.json())["ok"] is False
    assert night.server.hub.rooms == {}


async def test_a_seed_needs_a_testing_server(serve):
    night = await serve(testing=False)
    status, refusal = await night.post("/api/rooms", {"game": "uno", "options": {"seed": 0}})
    assert status == 400 and "--testing" in refusal["message"]


async def test_the_host_changes_an_options_default(serve):
    night = await serve(options={"uno": {"turn_seconds": 15}})
    assert (await playing(night, "uno"))[1][0].view["seconds_left"] == 15
    assert (await playing(night, "uno", turn_seconds=20))[1][0].view["seconds_left"] == 20
    games = {game["id"]: game for game in (await night.get("/api/games"))[1]["games"]}
    assert games["uno"]["options"]["turn_seconds"] == 15
    assert games["mankomania"]["options"]["turn_seconds"] == 60


async def test_public_rooms_are_listed_waiting_first_and_paged(night):
    async def listed(query=""):
        return [room["room"] for room in (await night.get(f"/api/rooms{query}"))[1]["rooms"]]

    busy, _ = await playing(night, "uno")
    private = await night.create("uno", private=True)
    first, second = await night.create("uno"), await night.create("sketch")
    assert await listed() == [first, second, busy]
    assert await listed("?game=uno") == [first, busy]
    assert await listed("?offset=1&limit=1") == [second]
    assert await listed("?offset=3") == []
    assert (await night.get(f"/api/rooms/{private[:4]}-{private[4:]}"))[1]["room"] == private
    for query in ("game=chess", "limit=x", "limit=0", "limit=201", "offset=-1"):
        assert (await night.get(f"/api/rooms?{query}"))[1]["error"] == "bad_request", query
    for _ in range(50):
        await night.create("uno")
    assert (len(await listed()), len(await listed("?limit=200"))) == (50, 53)


async def test_an_unknown_room_is_404(night):
    status, body = await night.get("/api/rooms/12345678")
    assert (status, body["ok"], body["error"]) == (404, False, "no_such_room")


async def test_every_listed_game_seat_count_bot_and_default_is_accepted(night):
    games = (await night.get("/api/games"))[1]["games"]
    assert sorted(game["id"] for game in games) == sorted(GAMES + PARTY_GAMES)
    assert {game["id"]: (game["namespace"], game["default_seats"]) for game in games} == {
        "mankomania": ("/", 4),
        "uno": ("/uno", 4),
        "sketch": ("/sketch", 6),
        "tictactoe": ("/tictactoe", 2),
        "telephone": ("/telephone", 4),
        "quips": ("/quips", 4),
        "quiz": ("/quiz", 4),
    }
    for game in games:
        for seats in game["seats"]:
            await night.create(game["id"], seats=seats, options=game["options"])
        for bot in game["bots"]:
            await night.create(game["id"], bots=[bot])
        for option, values in game["choices"].items():
            await night.create(game["id"], options={option: values[0]})


async def test_a_match_is_public_once_it_is_over(night):
    room, players = await playing(night, "uno")
    ann = players[0]
    path = f"/api/matches/{ann.view['match']}"
    assert len(ann.view["match"]) >= 16
    assert (await night.get(path))[0] == 404
    await finish(players)
    await night.restart()

    status, match = await night.get(f"{path}?seat=1")
    assert (status, match["room"], match["game"]) == (200, room, "uno")
    assert (match["match"], match["result"]) == (ann.view["match"], ann.view["result"])
    hands = {view["seq"]: view["state"].get("hand") for (view,) in ann.all("room:view")[1:]}
    assert {step["seq"]: step["state"]["hand"] for step in match["steps"]} == hands
    assert match["steps"][0]["facts"][0]["type"] == "dealt"
    assert all(step["state"]["hand"] == [] for step in (await night.get(path))[1]["steps"])
    assert ann.token not in str(match)
    for seat in ("3", "-1", "x"):
        assert (await night.get(f"{path}?seat={seat}"))[0] == 400

    await night.advance(30 * 60)
    assert night.server.hub.rooms == {}
    assert await night.get(f"{path}?seat=1") == (200, match)


async def test_a_picture_is_served_from_its_url(night):
    _, players = await playing(night, "sketch")
    await hand_on(players[0], png())
    await sync(*players)
    (url,) = filter(None, (player.view["state"]["picture"] for player in players))
    async with night.http.get(url) as response:
        assert (response.content_type, await response.read()) == ("image/png", png())
    assert (await night.get("/api/pictures/unknown.png"))[0] == 404


async def test_healthz(night):
    assert (await night.get("/healthz"))[0] == 200


async def test_the_lobby_pushes_public_rooms_at_most_twice_a_second(night):
    first = await night.create("uno")
    lobby = await night.connect("/lobby")
    assert await lobby.next("rooms") == ((await night.get("/api/rooms"))[1],)
    for _ in range(3):
        await night.create("sketch")
    await night.create("uno", private=True)
    await night.join("uno", first, "Ann")
    await night.advance(0.5)
    await sync(lobby)
    assert len(lobby.all("rooms")) in (2, 3)
    assert lobby.all("rooms")[-1] == ((await night.get("/api/rooms"))[1],)

    pushes = len(lobby.all("rooms"))
    await night.advance(10)
    await sync(lobby)
    assert len(lobby.all("rooms")) == pushes


async def test_six_phones_behind_one_address_are_all_seated(serve):
    night = await serve(testing=False)
    _, players = await night.table("sketch", 6)
    assert [player.view["you"] for player in players] == [1, 2, 3, 4, 5, 6]
    assert players[-1].view["phase"] == "playing"


@pytest.mark.parametrize("testing", [False, True])
async def test_the_number_of_rooms_is_limited(serve, testing):
    night = await serve(testing=testing, limits=Limits(rooms=1))
    await night.create("uno")
    status, body = await night.post("/api/rooms", {"game": "uno"})
    assert (status, body["error"]) == (503, "unavailable")
    assert await (await night.connect("uno")).refused("CG", "2") == "unavailable"
