import pytest

from tests.games.own_door import all_hear, connect, picture, position

WORDS = ["ice cream", "hot dog", "tea pot", "top hat", "fire truck", "paper clip", "sea horse"]


@pytest.fixture
async def night(serve):
    return await serve(options={"sketch": {"words": WORDS}})


async def named(night, name, *room, transport="websocket"):
    client = await connect(night, "sketch", transport)
    await client.hears("SUBMITNAME")
    await client.send("SUBMITNAME", name, *room)
    await client.hears("NAMEACCEPTED", "SUBMITTEAM")
    return client


def team_view(count, size):
    members = [
        {"name": f"P{n}", "team": "AB"[n // size], "sequence": n % size + 1} for n in range(count)
    ]
    return "TEAMVIEW", count, members


async def gather(night, size, *room, transport="websocket"):
    """Everyone asks for team A, so the second half is sent to B."""
    clients = []
    for n in range(2 * size):
        clients.append(client := await named(night, f"P{n}", *room, transport=transport))
        await client.send("SUBMITTEAM", "A")
        await client.hears(*["AFULL"] * (n >= size), "GAMEFRAME")
        await all_hear(clients, team_view(n + 1, size))
    await briefing(clients)
    return clients


async def briefing(clients):
    size = len(clients) // 2
    await all_hear(clients, team_view(len(clients), size), "ALLIN")
    for n, client in enumerate(clients):
        await client.hears(("SEQUENCE", n % size + 1), ("GIVECATEGORY", "custom", "AB"[n // size]))


async def word_for(drawer):
    [word] = await drawer.one("GIVEWORD")
    await drawer.hears("SEND", "START")
    assert word in WORDS
    return word


async def relay(letter, team):
    for place, drawer in enumerate(team[:-1], 1):
        png = picture(f"{letter}{place}")
        assert len(png) > 300_000
        await drawer.send("send")
        await drawer.hears(f"{letter}CANVAS")
        await drawer.send(f"{letter}CANVAS", len(png), png)
        assert (await team[place].one(f"{letter}RECEIVE") == (len(png), png)) is True
        last = team[place] is team[-1]
        await team[place].hears(*([f"{letter}ANSWERSHEET"] if last else ["SEND", "START"]))


async def test_all_twelve_steps_and_the_restart_vote(night, transport):
    everyone = await gather(night, 3, transport=transport)
    a, b = everyone[:3], everyone[3:]
    await night.advance(3)
    words = [await word_for(a[0]), await word_for(b[0])]

    await relay("A", a)
    await relay("B", b)
    await a[2].send("Aanswer", f" {words[0].title().replace(' ', '-')} ")
    await all_hear(a, "ANSWERCORRECT")
    await all_hear(everyone, ("SCORE", 1, 0))
    words.append(await word_for(a[0]))
    await b[2].send("Banswer", "no idea")
    await all_hear(b, ("ANSWERWRONG", words[1]))
    await all_hear(everyone, ("SCORE", 1, 0))
    words.append(await word_for(b[0]))

    await night.advance(99)
    await a[0].send("PASS")
    words.append(await word_for(a[0]))
    await night.advance(1)
    await all_hear(everyone, ("OUT", {"A": 1, "B": 0, "winner": "A"}), "RESTART")

    for client in a:
        await client.send("RESTART", "YES")
    for client in b:
        await client.send("YES")
    await briefing(everyone)
    await night.advance(3)
    words += [await word_for(a[0]), await word_for(b[0])]
    assert sorted(words) == sorted(WORDS)
    await night.advance(100)
    await all_hear(everyone, ("OUT", {"A": 0, "B": 0, "winner": None}), "RESTART")
    await a[0].send("RESTART", "YES")
    await b[1].send("RESTART", "NO")
    await all_hear(everyone, "NORESTART")


async def test_with_four_seats_the_relay_is_draw_then_guess(night):
    everyone = await gather(night, 2, await night.create("sketch", seats=4))
    await night.advance(3)
    await word_for(everyone[0])
    word = await word_for(everyone[2])
    await relay("B", everyone[2:])
    await everyone[3].send("Banswer", word)
    await all_hear(everyone[2:], "ANSWERCORRECT")
    await all_hear(everyone, ("SCORE", 0, 1))


async def test_a_refused_name_or_team_is_asked_for_again(night):
    await named(night, "Robin")
    late = await connect(night, "sketch")
    await late.hears("SUBMITNAME")
    for error, *args in [
        ("name_taken", "ROBIN"),
        ("bad_request", 5),
        ("bad_request", " "),
        ("no_such_room", "Kim", "10000000"),
    ]:
        await late.is_refused(error, "SUBMITNAME", *args, also=["SUBMITNAME"])
    await late.is_refused("not_seated", "SUBMITTEAM", "A", also=["SUBMITNAME"])
    await late.send("SUBMITNAME", "Kim")
    await late.hears("NAMEACCEPTED", "SUBMITTEAM")
    await late.is_refused("bad_request", "SUBMITTEAM", "C", also=["SUBMITTEAM"])
    await late.send("SUBMITTEAM", "B")
    await late.hears("GAMEFRAME", ("TEAMVIEW", 1, [{"name": "Kim", "team": "B", "sequence": 1}]))
    await late.is_refused("illegal_move", "send", saying="not started")


async def test_bad_moves_and_pictures_change_nothing(night, transport):
    room = await night.create("sketch", seats=4)
    drawer, guesser, *_ = await gather(night, 2, room, transport=transport)
    await night.advance(3)
    word, png = await word_for(drawer), picture(1, side=40)

    before = await position(night, "sketch", room)
    await drawer.is_refused("illegal_move", "ACANVAS", len(png), png, saying="send()")
    await drawer.is_refused("illegal_move", "Aanswer", word)
    await drawer.is_refused("illegal_move", "RESTART", "YES")
    await drawer.is_refused("chat_blocked", "room:chat", {"text": word})
    await guesser.is_refused("not_your_turn", "send")
    await guesser.is_refused("not_your_turn", "Aanswer", word)
    await guesser.is_refused("not_your_turn", "ACANVAS", len(png), png)
    assert await position(night, "sketch", room) == before

    await drawer.send("send")
    await drawer.hears("ACANVAS")
    before = await position(night, "sketch", room)
    flipped = png[:200] + bytes([png[200] ^ 1]) + png[201:]
    for error, *args in [
        ("bad_request", len(png) - 1, png),
        ("bad_request", png),
        ("bad_request", 4, "text"),
        *(("bad_request", len(bad), bad) for bad in (b"GIF89a", png[:-100], flipped)),
        ("too_large", len(picture(1, side=430)), picture(1, side=430)),
    ]:
        await drawer.is_refused(error, "ACANVAS", *args, also=["ACANVAS"])
    await drawer.is_refused("illegal_move", "BCANVAS", len(png), png, also=["ACANVAS"])
    assert await position(night, "sketch", room) == before

    await drawer.send("ACANVAS", len(png), png)
    await guesser.hears(("ARECEIVE", len(png), png), "AANSWERSHEET")
    await guesser.is_refused("bad_request", "Aanswer", [word])
    await guesser.is_refused("illegal_move", "Banswer", word, saying="team A")
    await guesser.send("Aanswer", word)
    await guesser.hears("ANSWERCORRECT", ("SCORE", 1, 0))
