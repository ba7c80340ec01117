"""Relay Sketch's moves. After each, `hand_on` puts the team's relay into the right hands."""

from collections.abc import Mapping, Sequence

from gamenight import kit
from gamenight.games.sketch import table as facts
from gamenight.games.sketch.sketches import SKETCHES
from gamenight.games.sketch.table import TEAMS, Relay, Table, Task, TeamName
from gamenight.games.sketch.words import plain, word_list
from gamenight.kit.errors import Refused
from gamenight.kit.rules import (
    Begin,
    Chance,
    Fact,
    Facts,
    Player,
    Seat,
    Stored,
    Upload,
)

Categories = Mapping[str, Sequence[str]]
MAX_ANSWER_LENGTH = 100


class Draw(Upload, tag="draw", omit_defaults=True):
    """Hand on a picture."""


class Guess(kit.Move, tag="guess", omit_defaults=True):
    text: str = ""


class Pass(kit.Move, tag="pass"):
    """Swap the word."""


class Send(kit.Move):
    """The protocol's notice that a picture is about to come."""


Move = Draw | Guess | Pass
"""What a view lists."""
AnyMove = Move | Send | Stored


def begin(categories: Categories, table: Table, move: Begin, chance: Chance) -> Facts[Table]:
    yield line_up(categories, table, move, chance)
    gone = (seat for seat, player in enumerate(move.players, 1) if player.left)
    yield from (facts.PresenceChanged(seat, here=False) for seat in gone)
    if not table.options.countdown:
        yield from start(table, chance)


def time_up(table: Table, chance: Chance) -> Facts[Table]:
    yield from start(table, chance) if table.stage == "countdown" else [end(table)]


def decide(table: Table, seat: Seat, move: AnyMove, chance: Chance) -> Facts[Table]:
    match move:
        case Send():
            holding(table, seat, "draw")
            yield facts.Sending(table.team_of(seat), seat)
        case Stored(picture):
            holding(table, seat, "draw")
            yield facts.Drew(table.team_of(seat), seat, picture)
            yield from hand_on(table, table.team_of(seat), chance)
        case Guess(text):
            yield from guess(table, seat, text, chance)
        case Pass():
            yield from swap_word(table, seat, chance)


def lineup(players: Mapping[Seat, Player], team: str) -> list[Seat]:
    """People in joining order, then bots."""
    members = (seat for seat, player in players.items() if player.team == team)
    return sorted(members, key=lambda seat: (players[seat].bot, players[seat].joined))


def line_up(categories: Categories, table: Table, move: Begin, chance: Chance) -> Fact[Table]:
    options, players = table.options, dict(enumerate(move.players, 1))
    shift = move.number % (len(players) // 2) if options.rotate else 0
    lineups = {team: lineup(players, team) for team in TEAMS}
    teams = {team: order[shift:] + order[:shift] for team, order in lineups.items()}
    with_bots = any(player.bot for player in move.players)
    if with_bots:
        categories = {name: list(sketches) for name, sketches in SKETCHES.items()}
    if options.words is not None and not with_bots:
        category, words = "custom", word_list(options.words)
    else:
        # A room may outlive the word file that its category came from.
        named = options.category if options.category in categories else None
        category = named or chance.choice(sorted(categories))
        words = list(categories[category])
    used = move.previous.used if isinstance(move.previous, Table) else []
    return facts.Began(teams, category, words, used)


def start(table: Table, chance: Chance) -> Facts[Table]:
    yield facts.Started()
    for team in TEAMS:
        yield from hand_on(table, team, chance)


def end(table: Table) -> Fact[Table]:
    a, b = (team.score for team in table.teams.values())
    return facts.Ended("A" if a > b else "B" if b > a else None)


def holding(table: Table, seat: Seat, task: Task) -> Relay:
    relay = table.held_by(seat)
    if relay is None:
        raise Refused("not_your_turn", "The relay is not with you.")
    if relay.task != task:
        raise Refused("illegal_move", f"It is your turn to {relay.task}, not to {task}.")
    return relay


def guess(table: Table, seat: Seat, text: str, chance: Chance) -> Facts[Table]:
    relay, team = holding(table, seat, "guess"), table.team_of(seat)
    if len(text) > MAX_ANSWER_LENGTH:
        raise Refused("too_large", f"An answer has at most {MAX_ANSWER_LENGTH} characters.")
    yield facts.Answered(team, seat, text.strip(), plain(text) == plain(relay.word))
    yield from hand_on(table, team, chance)


def can_swap(table: Table, relay: Relay) -> bool:
    return not relay.drawings and len(table.words) > 2


def swap_word(table: Table, seat: Seat, chance: Chance) -> Facts[Table]:
    relay, team = holding(table, seat, "draw"), table.team_of(seat)
    if not can_swap(table, relay):
        cause = "Only the first player may pass" if relay.drawings else "There is no other word"
        raise Refused("illegal_move", f"{cause}.")
    yield from draw_word(table, team, chance)
    yield facts.Handed(team, seat, "draw")


def change_presence(table: Table, seat: Seat, here: bool, chance: Chance) -> Facts[Table]:
    if here == (seat in table.out):
        yield facts.PresenceChanged(seat, here)
        if table.stage == "relay":
            yield from hand_on(table, table.team_of(seat), chance)


def draw_word(table: Table, team: TeamName, chance: Chance) -> Facts[Table]:
    in_play = {name: each.relay.word for name, each in table.teams.items() if each.relay}
    rivals = [word for name, word in in_play.items() if name != team]
    free = [word for word in table.words if word not in in_play.values()]
    free = free or [word for word in table.words if word not in rivals]
    used = set(table.used)
    fresh = [word for word in free if word not in used]
    if not fresh:
        yield facts.WordsUsedUp()
    yield facts.WordDrawn(team, chance.choice(fresh or free))


def hand_on(table: Table, name: TeamName, chance: Chance) -> Facts[Table]:
    team = table.teams[name]
    present = [seat for seat in team.order if seat not in table.out]
    if len(present) < 2:
        if not team.paused:
            yield facts.Paused(name)
        return

    if not team.relay or not yet_to_see(team.relay, present):
        yield from draw_word(table, name, chance)
    relay = table.relay(name)
    unaware = yet_to_see(relay, present)
    if relay.drawings:
        holder = relay.holder if relay.holder in unaware else unaware[0]
        guessing = holder == unaware[-1] or (holder, "guess") == (relay.holder, relay.task)
    else:
        drawers = [seat for seat in present if seat != unaware[-1]]
        holder, guessing = relay.holder if relay.holder in drawers else drawers[0], False
    task: Task = "guess" if guessing else "draw"
    if (holder, task) != (relay.holder, relay.task):
        yield facts.Handed(name, holder, task)


def yet_to_see(relay: Relay, present: list[Seat]) -> list[Seat]:
    """Those who could still guess: they have neither seen the word nor drawn it."""
    done = {*relay.knows_word, *(drawing.seat for drawing in relay.drawings)}
    return [seat for seat in present if seat not in done]
