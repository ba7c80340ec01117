import io
from contextlib import contextmanager

from PIL import Image

BOARD_GAMES = ["mankomania", "uno", "tictactoe"]
GAMES = [*BOARD_GAMES, "sketch"]
"""Those with a published protocol."""
PARTY_GAMES = ["telephone", "quips", "quiz"]
FEWEST = {"mankomania": 2, "uno": 2, "tictactoe": 2, "sketch": 4}
EMPTY_SEAT = {"name": None, "bot": False, "online": False}
X_IN_CORNER = ["x"] + [""] * 8


async def sync(*players):
    """Receive all that the server has sent so far: a refusal's ack queues up behind it."""
    for player in players:
        assert await player.refused("sync") == "unknown_event"
    return players[0].view


def names(view):
    return [seat["name"] for seat in view["seats"]]


def errors(player):
    return [code for _, code in player.all("ERROR") if code != "unknown_event"]


async def move(players):
    """Make the first legal move of the first player who has one; return once all have seen it."""
    player = next(player for player in players if player.view["legal"])
    ack = await player.ok(*player.view["legal"][0])
    for each in players:
        await each.sees(lambda view: view["seq"] >= ack["seq"])
    return ack


async def playing(night, game, people=None, transport="websocket", **options):
    """A full room whose players have all seen the match start."""
    options = {"seed": 1, **({"countdown": 0} if game == "sketch" else {}), **options}
    room, players = await night.table(game, people or FEWEST[game], transport, options=options)
    for player in players:
        await player.sees(lambda view: view["phase"] == "playing")
    return room, players


async def finish(players):
    while players[0].view["phase"] == "playing":
        await move(players)


async def finished(night):
    """A tic-tac-toe room whose seat 1 has won."""
    room, players = await playing(night, "tictactoe", wins=1)
    await finish(players)
    return room, players


async def party(night, game, count, seats=None, bots=(), **options):
    """A room as the app makes it, with `count` people who can wait on the bench."""
    own = {"sketch": {"countdown": 0}, "tictactoe": {"wins": 1}}.get(game, {})
    options = {"seed": 1, "start": "host", **own, **options}
    room = await night.create(game, seats=seats, bots=list(bots), options=options)
    people = [await arrive(night, game, room, f"P{n + 1}") for n in range(count)]
    await sync(*people)
    return room, people


async def arrive(night, game, room, name, device=None):
    return await night.join(game, room, name, bench=True, device=device or f"phone of {name}")


async def play_a_match(people):
    """The first of `people` is host."""
    await people[0].ok("room:start")
    await sync(*people)
    await finish(people)


async def follow(night, people):
    """Everybody goes where the last `room:moved` says."""
    await sync(*people)
    places = [each.all("room:moved")[-1][0] for each in people]
    arrived = [await resume(night, place["game"], place["token"]) for place in places]
    await sync(*arrived)
    return arrived


def members(player, field):
    """The names of those for whom this field of `room:party` is true."""
    return [each["name"] for each in player.party["members"] if each[field]]


async def watch(night, game, room):
    spectator = await night.connect(game)
    await spectator.ok("room:watch", {"room": room})
    return spectator


async def resume(night, game, token):
    player = await night.connect(game)
    await player.ok("room:resume", {"token": token})
    return player


def png(colour="red"):
    Image.new("RGB", (16, 16), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


async def hand_on(drawer, picture):
    await drawer.ok("send")
    await drawer.ok(f"{drawer.view['state']['team']}CANVAS", len(picture), picture)


@contextmanager
def commits_held(night):
    """The journal gets the writes made meanwhile only at the end."""
    journal, held = night.server.journal, []
    journal.append = lambda *write: held.append(write)
    try:
        yield held
    finally:
        del journal.append
        for write in held:
            journal.append(*write)


async def act_in_each_phase(player):
    """Makes the first move of each phase of a party game, and returns the last view."""
    blanks, seq = {"write": ["A tent"], "draw": [png()]}, 0

    def is_due(view):
        return view["result"] or (view["legal"] and view["seq"] >= seq)

    while not (view := await player.sees(is_due))["result"]:
        event, *arguments = view["legal"][0]
        seq = (await player.ok(event, *arguments, *blanks.get(event, ())))["seq"]
    return view
