import pytest

from tests.games.own_door import all_hear, connect, position

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
EMPTY = [""] * 9


@pytest.fixture
async def night(serve):
    return await serve(options={"tictactoe": {"seed": 3}})


def board(picture):
    return [cell.strip(".") for cell in picture]


def marked(cells, cell, mark):
    return [mark if index == cell else old for index, old in enumerate(cells)]


def has_line(cells, mark):
    return any(all(cells[int(cell)] == mark for cell in line) for line in LINES)


def score(wins=0, losses=0, ties=0):
    return "SCORE", {"wins": wins, "losses": losses, "ties": ties}


async def two_people(night, transport="websocket"):
    """No event of the game names a room, so two people can meet only by `room:join`."""
    room = await night.create("tictactoe")
    players = [await connect(night, "tictactoe", transport) for _ in "xo"]
    for player, name in zip(players, "xo", strict=True):
        player.ignored = ("room:seat", "room:view", "room:party")
        await player.send("room:join", {"room": room, "name": name})
    return room, players


async def play_match(players, first, moves, tenth=()):
    """Each seat gets a board only when it is to move. Returns the last board."""
    cells = EMPTY
    for turn, cell in enumerate(moves, first):
        [heard] = await players[turn % 2].one("BOARD")
        assert heard in (cells, [*cells, *tenth])
        cells = marked(cells, int(cell), "xo"[turn % 2])
        await players[turn % 2].send("BOARD", [*cells, *tenth])
    return cells


@pytest.mark.parametrize("tenth", [[], [""]], ids=["nine cells", "ten cells"])
async def test_a_game_against_the_bot(night, transport, tenth):
    player = await connect(night, "tictactoe", transport)
    cells, letters = EMPTY, ""
    while max(letters.count("w"), letters.count("l")) < 3:
        sent = marked(cells, cells.index(""), "x")
        await player.send("BOARD", sent + tenth)
        [reply] = await player.one("BOARD")
        cells = reply[:9]
        added = [(old, new) for old, new in zip(sent, cells, strict=True) if old != new]
        assert added == ([] if has_line(sent, "x") or all(sent) else [("", "o")])
        letter = "w" * has_line(cells, "x") or "l" * has_line(cells, "o") or "t" * all(cells)
        assert reply[9:] == [*tenth, *letter]
        if letter:
            cells, letters = EMPTY, letters + letter
            await player.hears(score(*map(letters.count, "wlt")))
    await player.hears(("GAME_OVER", {"won": letters[-1] == "w"}))

    await player.send("BOARD", board("....x...."))
    [reply] = await player.one("BOARD")
    assert (reply[4], sorted(reply)) == ("x", [*[""] * 7, "o", "x"])


async def test_a_game_between_two_people(night, transport):
    _, (x, o) = await two_people(night, transport)
    for wins, moves in enumerate(["03142", "304182", "03142"], 1):
        cells = await play_match([x, o], (wins - 1) % 2, moves)
        await x.hears(("BOARD", [*cells, "w"]), score(wins=wins))
        await o.hears(("BOARD", [*cells, "l"]), score(losses=wins))
    await x.hears(("GAME_OVER", {"won": True}))
    await o.hears(("GAME_OVER", {"won": False}))
    await x.is_refused("illegal_move", "BOARD", board("x........"), saying="over")


async def test_a_full_ten_cell_board_without_a_line_is_a_tie(night):
    _, players = await two_people(night)
    await play_match(players, 0, "012435768", tenth=[""])
    await all_hear(players, ("BOARD", [*board("xoxxoooxx"), "", "t"]), score(ties=1))


async def test_capitals_spaces_the_restart_button_and_quitting(night):
    player = await connect(night, "tictactoe")
    await player.send("BOARD", list("X        "))
    assert (await player.one("BOARD"))[0][0] == "x"
    await player.send("BOARD", board("........x"))
    [reply] = await player.one("BOARD")
    assert (reply[8], reply.count("x"), reply.count("o")) == ("x", 1, 1)
    await player.send("BOARD", ["q"])
    assert (await player.player.refused("RESTART")) == "not_seated"


async def test_restart_takes_both_and_quitting_forfeits(night):
    _, (x, o) = await two_people(night)
    await play_match([x, o], 0, "4")
    await o.hears(("BOARD", board("....x....")))
    await x.send("RESTART")
    await x.is_refused("not_your_turn", "BOARD", board("x........"))
    await o.send("RESTART")
    await x.hears(score(), ("BOARD", EMPTY))
    await x.send("QUIT")
    await o.hears(score(), ("GAME_OVER", {"won": True}))


async def test_a_bad_first_board_opens_no_game(night):
    player = await connect(night, "tictactoe")
    await player.is_refused("illegal_move", "BOARD", board("xxx......"))
    await player.is_refused("bad_request", "BOARD", board("x."))
    assert not night.server.hub.rooms


async def test_bad_boards_change_nothing(night):
    room, (x, o) = await two_people(night)
    await play_match([x, o], 0, "04")
    await x.hears(("BOARD", board("x...o....")))
    before = await position(night, "tictactoe", room)

    for forged in ("xxx.o....", "xx.......", "x...x....", "xo..o....", "x...o....", "xx......o"):
        await x.is_refused("illegal_move", "BOARD", board(forged), saying="exactly one x")
    for malformed in ("xx..o....", [1] * 9, *map(board, ["xx..o", "xz..o....", "xx..o....x"])):
        await x.is_refused("bad_request", "BOARD", malformed)
    await x.is_refused("bad_request", "BOARD", saying="number of arguments")
    await o.is_refused("not_your_turn", "BOARD", board("xo..o...."))

    assert await position(night, "tictactoe", room) == before
    await x.send("BOARD", board("xx..o...."))
    await o.hears(("BOARD", board("xx..o....")))
