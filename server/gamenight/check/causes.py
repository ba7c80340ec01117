"""Why a client failed, in a sentence or two."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from gamenight.adapters.messages import Message, event_name
from gamenight.check.owing import Owed
from gamenight.check.stage import Stage
from gamenight.check.transcript import LeadUp
from gamenight.kit.errors import quoted
from gamenight.rooms import messages
from gamenight.rooms.hub.wiretap import Crossing

LEAST_LIKENESS = 0.6
OWED_BONUS = 0.15
"""Enough for a two-letter name with one letter right."""
LONGEST_NAME = 100
_ERROR_LINE = re.compile(r"^(?!\s).*?\b\w*(?:Error|Exception)\b(?: \[\w+\])?:.*", re.MULTILINE)


class Cause(NamedTuple):
    what: str
    """A sentence without its full stop."""
    why: str = ""
    placed: bool = False
    """`what` goes on with the event that came just before, if that is known."""


def ending(status: int) -> str:
    return f"an exit with status {status}" if status >= 0 else f"an end by signal {-status}"


def ended(status: int, owed: Owed | None = None) -> Cause:
    if owed and not status:
        return Cause(owed.lapse, owed.hint)
    how = f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"
    what = f"The client {how}" if status else "The client exited too early"
    return Cause(what, owed.hint if owed else "", placed=True)


def with_last_words(cause: Cause, output: str) -> Cause:
    """A stack trace has its error at the top or at the bottom, depending on the language."""
    lines = _ERROR_LINE.findall(output) or output.strip().splitlines()
    if not lines:
        return cause
    return cause._replace(why=f"{cause.why} It printed: {lines[-1].strip()}".strip())


def refused(
    stage: Stage, sent: Crossing, ack: Mapping[str, object], lead_up: LeadUp, owed: Owed
) -> Cause:
    name, match, advice = sent.data[0], stage.match, stage.game.protocol.advice
    if ack["error"] == "unknown_event":
        return _unknown(stage, name, owed)
    if mistake := advice.mistake(sent.data, match):
        return Cause(mistake)
    if ack["error"] == "not_your_turn":
        awaited = " and ".join(f"seat {seat}" for seat in match.state.awaited())
        hint = advice.asks(lead_up.after, match) if lead_up.after else None
        why = hint or f"The client is seat {match.client}, and the game waits for {awaited}."
        return Cause(f"{name} came out of turn", why, placed=True)
    lost_its_seat = match.begun and not (match.over or stage.seated())
    if ack["error"] == "not_seated" or (lost_its_seat and name != owed.name):
        return Cause(f"{name} came from a connection that has no seat", owed.hint)
    return Cause(f"{name} was refused", str(ack["message"]), placed=True)


def _unknown(stage: Stage, name: str, owed: Owed) -> Cause:
    game = stage.game
    known = stage.hub.catalogs[game.id].kinds
    likely = _likeliest(name, known, owed.name)
    outgoing: list[type[Message]] = [*game.protocol.outgoing, *messages.OUTGOING]
    if name not in map(event_name, outgoing):
        why = f"Did you mean {likely}?" if likely else f"It needs {owed.expected}."
        return Cause(f"There is no event {quoted(name)}", why)
    why = f"Did you mean {likely}?" if likely and likely == owed.name else ""
    return Cause(f"The client sent {name}, which only the server sends", why)


def _likeliest(name: str, known: Iterable[str], owed: str | None) -> str | None:
    def likeness(other: str) -> float:
        ratio = SequenceMatcher(None, name[:LONGEST_NAME].casefold(), other.casefold()).ratio()
        return ratio + (OWED_BONUS if other == owed else 0)

    best = max(known, key=likeness)
    return best if likeness(best) >= LEAST_LIKENESS else None
