"""Jobs that start a match and play its moves."""

import asyncio
import random
import secrets
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from msgspec.structs import replace

from gamenight.kit import pictures
from gamenight.kit import protocol as wire
from gamenight.kit.errors import Refused
from gamenight.kit.rules import NOBODY, Begin, Chance, Stored, Upload
from gamenight.rooms import identity
from gamenight.rooms.ledger import Reopened, Started, Voted
from gamenight.rooms.room import Job, Room

IMAGE_WORK = ThreadPoolExecutor(max_workers=2, thread_name_prefix="images")


def chance_for(room: Room, purpose: str = "rules") -> Chance:
    """With a seed, chance depends on the match's course alone: not on restarts or on timing."""
    ledger = room.ledger
    if ledger.options.seed is None:
        return room.chance
    return random.Random(f"{ledger.options.seed}/{ledger.matches_begun}/{ledger.moves}/{purpose}")


def play(room: Room, seat: int, move: Any) -> None:
    assert room.ledger.state
    for fact in room.game.facts_for(room.ledger.state, seat, move, chance_for(room)):
        room.record(fact)


def play_picture(room: Room, seat: int, png: bytes) -> None:
    limit = room.house.limits.match_picture_bytes
    if room.picture_bytes + len(png) > limit:
        raise Refused("too_large", f"This match has its {limit} bytes of pictures.")
    picture = identity.new_id()
    play(room, seat, Stored(picture))
    room.step.pictures[picture] = png


def check_upload(room: Room, upload: Upload, job: Job) -> None:
    """Decode the picture off the loop, then run `job`. Only the sender waits meanwhile."""
    limits = pictures.Limits(room.house.limits.picture_bytes, room.house.limits.picture_side)
    pictures.check_header(upload.png, limits)
    call, room.step.call = room.step.call, None
    check = asyncio.wrap_future(IMAGE_WORK.submit(pictures.check_pixels, upload.png, limits))

    def go_on() -> None:
        check.result()
        job()

    check.add_done_callback(lambda _: room.submit(go_on, call))


def obstacle_to_start(room: Room) -> str | None:
    game, count = room.game, len(room.ledger.occupants())
    if count not in game.seats:
        needed = " or ".join(map(str, game.seats))
        return f"{game.title} takes {needed} players, and there are {count}."
    teams = [player.team for player in room.ledger.players().values() if not player.left]
    if len({teams.count(team) for team in game.teams}) > 1:
        return "The teams must be of equal size."
    return None


def start(room: Room) -> None:
    """Start with those who are there, dropping the empty seats."""
    if obstacle := obstacle_to_start(room):
        raise Refused("illegal_move", obstacle)
    ledger = room.ledger
    staying, players = ledger.occupants(), ledger.players()
    seats = [replace(o, team=players[seat].team, dealt_in=True) for seat, o in staying.items()]
    host = list(staying).index(ledger.host) + 1 if ledger.host in staying else None
    number, previous = ledger.matches_begun, ledger.state or ledger.previous
    room.chance.seed(secrets.token_bytes(32))
    room.record(Started(identity.new_id(), number, ledger.setup, seats, host))
    play(room, NOBODY, Begin(list(ledger.players().values()), number, previous))
    room.step.then.append(room.audience.away.clear)
    too_late = Refused("room_full", f"The match in room {room.code} has started.")
    room.step.then.append(lambda: room.audience.drop_holds(too_late))


def start_if_due(room: Room) -> None:
    ledger = room.ledger
    people = set(ledger.people())
    if ledger.phase == "waiting":
        all_ready = people and people <= ledger.votes and not room.audience.holds
        if (not ledger.free_seats() or all_ready) and not obstacle_to_start(room):
            start(room)
    elif ledger.phase == "over" and not room.step.moves:
        online = people & set(room.audience.seated)
        if online and online <= ledger.votes:
            room.record(Reopened()) if obstacle_to_start(room) else start(room)


def get_ready(room: Room, seat: int) -> None:
    if room.ledger.phase != "waiting":
        raise Refused("illegal_move", "The game has already started.")
    if seat not in room.ledger.votes:
        room.record(Voted(seat, yes=True))
    start_if_due(room)


def vote(room: Room, seat: int, yes: bool, first_move: object = None) -> None:
    if room.ledger.phase != "over":
        raise Refused("illegal_move", "There is a vote on playing again only after a match.")
    if not yes:
        room.record(Voted(seat, yes=False))
        room.step.then.append(lambda: room.audience.notify(room.game, wire.RematchDeclined()))
        return
    if seat not in room.ledger.votes:
        room.record(Voted(seat, yes=True))
    start_if_due(room)
    if first_move:
        if not room.step.starts_match:
            raise Refused("illegal_move", "The game is over.")
        play(room, seat, first_move)
