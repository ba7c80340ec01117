"""Relay Sketch's moves. After each, `hand_on` puts the team's relay into the right hands."""

import unicodedata

from gamenight import kit
from gamenight.games.sketch import places
from gamenight.games.sketch import state as facts
from gamenight.games.sketch.answers import Verdict, judge
from gamenight.games.sketch.categories import ENGLISH, NAMES
from gamenight.games.sketch.opening import Categories, opening
from gamenight.games.sketch.state import RECENT_RELAYS, Relay, State, Task, TeamName
from gamenight.kit import NOBODY, Begin, Chance, Change, Fact, Facts, Picture, Refused, Seat

MAX_ANSWER_LENGTH = 100


class Draw(kit.Move, tag="draw", omit_defaults=True):
    """Hand on a picture."""

    png: Picture | bytes = b""


class Guess(kit.Move, tag="guess", omit_defaults=True):
    text: str = ""


class Pass(kit.Move, tag="pass"):
    """Swap the word."""


class Send(kit.Move):
    """The protocol's notice that a picture is about to come."""


Move = Draw | Guess | Pass
"""What a view lists."""
AnyMove = Move | Send


def begin(files: Categories, state: State, move: Begin, chance: Chance) -> Facts[State]:
    yield opening(files, state, move, chance)
    gone = (seat for seat, player in enumerate(move.players, 1) if player.left)
    yield from (facts.PresenceChanged(seat, here=False) for seat in gone)
    if not state.options.countdown:
        yield from start(state, chance)


def phase_over(state: State, chance: Chance) -> Facts[State]:
    yield from start(state, chance) if state.stage == "countdown" else [end(state)]


def decide(state: State, seat: Seat, move: AnyMove, chance: Chance) -> Facts[State]:
    match move:
        case Send():
            holding(state, seat, "draw")
            yield facts.Sending(state.team_of(seat), seat)
        case Draw(Picture(id=picture)):
            holding(state, seat, "draw")
            yield facts.Drew(state.team_of(seat), seat, picture)
            yield from hand_on(state, state.team_of(seat), chance)
        case Guess(text):
            yield from guess(state, seat, text, chance)
        case Pass():
            yield from swap_word(state, seat, chance)


def start(state: State, chance: Chance) -> Facts[State]:
    yield facts.Started()
    for team in state.playing_teams():
        yield from hand_on(state, team, chance)


def end(state: State) -> Fact[State]:
    a, b = (team.score for team in state.teams.values())
    if state.best is not None:
        return facts.Ended("A" if a > state.best else None)
    return facts.Ended("A" if a > b else "B" if b > a else None)


def holding(state: State, seat: Seat, task: Task) -> Relay:
    relay = state.held_by(seat)
    if relay is None:
        raise Refused("not_your_turn", "The relay is not with you.", "relay_elsewhere")
    if relay.task != task:
        why = f"It is your turn to {relay.task}, not to {task}."
        raise Refused("illegal_move", why, "other_task", {"task": relay.task})
    return relay


def guess(state: State, seat: Seat, text: str, chance: Chance) -> Facts[State]:
    relay, team = holding(state, seat, "guess"), state.team_of(seat)
    if len(text) > MAX_ANSWER_LENGTH:
        why = f"An answer has at most {MAX_ANSWER_LENGTH} characters."
        raise Refused("too_large", why, "answer_too_long", {"limit": MAX_ANSWER_LENGTH})
    verdict = verdict_on(state, seat, text, relay.word)
    if verdict == "close" and seat in state.second_try and not relay.near_misses:
        yield facts.CameClose(team, seat, text.strip())
        return
    yield facts.Answered(team, seat, text.strip(), verdict == "right", verdict == "close")
    if state.moves_on(team):
        yield facts.MovedOn(team, places.next_first(state, team, relay.drawings[0].seat))
    yield from hand_on(state, team, chance)


def verdict_on(state: State, seat: Seat, answer: str, word: str) -> Verdict:
    """A built-in word goes by all its names in each language that somebody here reads it in."""
    translations = state.translations(word)
    if translations is None:
        return judge(answer, word, state.languages.get(seat))
    # No built-in name is so long, and trying each would stall: a character can be 18 letters.
    if len(unicodedata.normalize("NFKD", answer)) > MAX_ANSWER_LENGTH:
        return "wrong"
    read = {each if each in translations else ENGLISH for each in state.languages_read()}
    verdicts = {
        judge(answer, name, language) for language in read for name in NAMES[language][word]
    }
    return "right" if "right" in verdicts else "close" if "close" in verdicts else "wrong"


def can_swap(state: State, relay: Relay) -> bool:
    return not relay.drawings and len(state.words) > 2


def swap_word(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    relay, team = holding(state, seat, "draw"), state.team_of(seat)
    if relay.drawings:
        raise Refused("illegal_move", "Only the first player may pass.", "only_first_passes")
    if not can_swap(state, relay):
        raise Refused("illegal_move", "There is no other word.", "no_other_word")
    yield from draw_word(state, team, chance)
    yield facts.Handed(team, seat, "draw")


def people(state: State, seat: Seat, change: Change, chance: Chance) -> Facts[State]:
    if change.kind != "language":
        yield from change_presence(state, seat, change, chance)
    elif change.player.language:
        yield facts.LanguageChanged(seat, change.player.language)


def change_presence(state: State, seat: Seat, change: Change, chance: Chance) -> Facts[State]:
    here, team = change.kind == "back", state.team_of(seat)
    if here == (seat in state.out):
        yield facts.PresenceChanged(seat, here)
    # A client of the published protocol knows no token to come back with.
    if change.kind == "away" and state.held_by(seat) and not change.player.published:
        yield facts.SetAside(team, seat)
    if state.stage == "relay":
        yield from hand_on(state, team, chance)


def draw_word(state: State, team: TeamName, chance: Chance) -> Facts[State]:
    in_play = state.words_in_play()
    rivals = [word for name, word in in_play.items() if name != team]
    free = [word for word in state.words if word not in in_play.values()]
    free = free or [word for word in state.words if word not in rivals]
    # A word on show comes with its pictures. A short list can spare only the one just answered.
    on_show = 1 if state.is_short_list() else RECENT_RELAYS
    answered = [relay.word for relay in state.gallery[-on_show:]]
    free = [word for word in free if word not in answered] or free
    set_aside = [relay.word for relay in state.relays_set_aside()]
    free = [word for word in free if word not in set_aside] or free
    used = set(state.used)
    fresh = [word for word in free if word not in used]
    if not fresh:
        yield facts.WordsUsedUp()
    yield facts.WordDrawn(team, chance.choice(fresh or free))


def hand_on(state: State, name: TeamName, chance: Chance) -> Facts[State]:
    """A holder who is there keeps their task, whoever else goes or comes."""
    team, here = state.teams[name], places.present(state, name)
    if team.holder in here:
        return
    if team.relay and not places.next_holder(state, team.relay, here):
        yield facts.SetAside(name, NOBODY)
    if not team.relay and (ready := places.ready_to_go_on(state, name)):
        yield facts.TakenUp(name, ready[0].word)

    if team.relay and (turn := places.next_holder(state, team.relay, here)):
        yield facts.Handed(name, *turn)
    elif places.can_begin_a_word(state, name):
        yield from draw_word(state, name, chance)
        yield facts.Handed(name, here[0], "draw")
    elif not team.paused:
        yield facts.Paused(name)
