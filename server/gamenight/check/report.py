"""Verdicts, as plain text, JSON and JUnit XML. Each says the cause of a failure first."""

import json
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

from gamenight.adapters.scenario import Event
from gamenight.check.causes import Cause
from gamenight.check.coverage import Coverage
from gamenight.check.transcript import LeadUp
from gamenight.kit.errors import escaped
from gamenight.transport.tracing import whole_event_text

LONGEST_HEADLINE = 400
LONGEST_LINE = 240
OUTPUT_LINES = 15
WIDTH = 100
NOT_RUN = "Not run, since the client never got a seat."

FailureKind = Literal["silence", "exit", "turn", "event", "other"]
Exercised = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Failure:
    kind: FailureKind
    cause: Cause
    expected: str
    code: str | None
    """JavaScript that sends what was expected."""
    came: str
    refusal: str | None
    asked: Event | None
    lead_up: LeadUp | None
    events: list[str]


@dataclass(frozen=True)
class Verdict:
    name: str
    about: str
    seconds: float
    failure: Failure | None
    avoided: str | None
    """Why the scenario's path was not reached, though the client did nothing wrong."""
    output: str
    coverage: Coverage
    got_in: bool

    @property
    def mark(self) -> str:
        return "FAIL" if self.failure else "SKIP" if self.avoided else "PASS"


def _plain(line: str, longest: int = LONGEST_LINE) -> str:
    """A client's text may hold terminal escapes, and characters that XML cannot."""
    text = escaped(line)
    return text if len(text) <= longest else f"{text[:longest]}..."


def headline(failure: Failure) -> str:
    what, why, placed = failure.cause
    if placed and failure.lead_up and failure.lead_up.after:
        what += f" after {failure.lead_up.after[0]}"
    return _plain(f"{what}. {why}".strip(), LONGEST_HEADLINE)


def _evidence(failure: Failure) -> dict[str, str]:
    """By label. What a silent client was sent is shown whole, since the cause is in it."""
    lead_up = failure.lead_up or LeadUp(None, [], [])
    asked = None if failure.asked == lead_up.after else failure.asked
    lines = {
        "Expected": failure.expected,
        "Send": failure.code,
        "Came": failure.came,
        "Refused": failure.refusal,
        "Asked by": asked and whole_event_text(asked),
        "After": lead_up.after and whole_event_text(lead_up.after),
        "Earlier": ", ".join(lead_up.earlier),
        "It sent": ", ".join(lead_up.answers) if failure.kind in ("event", "turn") else None,
    }
    whole = ("Send", "Asked by", "After") if failure.kind == "silence" else ("Send",)
    return {
        label: escaped(text) if label in whole else _plain(text)
        for label, line in lines.items()
        if (text := str(line or ""))
    }


def _printed(verdict: Verdict) -> list[str]:
    return verdict.output.expandtabs().splitlines()[-OUTPUT_LINES:]


def _details(verdict: Verdict, failure: Failure) -> list[str]:
    labelled = {"Scenario": verdict.about, **_evidence(failure)}
    lines = [f"{f'{label}:':9} {text}" for label, text in labelled.items()]
    blocks = {"Last events:": failure.events, "The client's output:": _printed(verdict)}
    for title, block in blocks.items():
        if block:
            lines += [title, *(f"  {_plain(line)}" for line in block)]
    return lines


def as_lines(verdict: Verdict) -> str:
    failure = verdict.failure
    lines = [f"{verdict.mark}  {verdict.name}: {headline(failure) if failure else verdict.about}"]
    if failure:
        lines += _details(verdict, failure)
    elif verdict.avoided:
        lines.append(f"Not reached. {verdict.avoided}")
    return "\n      ".join(lines)


def coverage_lines(exercised: Exercised) -> str:
    indent = " " * (2 + max(map(len, exercised)))
    paragraphs = (
        textwrap.fill(
            ", ".join(name.replace(" ", "\N{NO-BREAK SPACE}") for name in names),
            WIDTH,
            initial_indent=f"{heading}:".ljust(len(indent)),
            subsequent_indent=indent,
        ).replace("\N{NO-BREAK SPACE}", " ")
        for heading, names in exercised.items()
        if names
    )
    return "\n".join(paragraphs)


def _counts(verdicts: Sequence[Verdict]) -> tuple[int, int]:
    return sum(bool(each.failure) for each in verdicts), sum(bool(e.avoided) for e in verdicts)


def summary(verdicts: Sequence[Verdict], not_run: Sequence[str]) -> str:
    failed, avoided = _counts(verdicts)
    parts = [f"{len(verdicts) - failed - avoided} passed", f"{failed} failed"]
    if avoided:
        parts.append(f"{avoided} not reached")
    if not_run:
        parts.append(f"{len(not_run)} not run, since the client never got a seat")
    return f"{', '.join(parts)}."


def _as_object(verdict: Verdict) -> dict[str, object]:
    failure = verdict.failure
    found: dict[str, object] = {
        "name": verdict.name,
        "verdict": verdict.mark,
        "cause": headline(failure) if failure else verdict.avoided,
        "about": verdict.about,
        "seconds": round(verdict.seconds, 3),
    }
    if failure:
        found |= {key.lower().replace(" ", "_"): text for key, text in _evidence(failure).items()}
        found |= {"last_events": failure.events, "output": _printed(verdict)}
    return found


def as_json(
    game: str, verdicts: Sequence[Verdict], not_run: Sequence[str], exercised: Exercised
) -> str:
    result = {
        "cause": next((headline(each.failure) for each in verdicts if each.failure), None),
        "game": game,
        "scenarios": [_as_object(verdict) for verdict in verdicts],
        "not_run": not_run,
        "events": {key.lower().replace(" ", "_"): names for key, names in exercised.items()},
    }
    return json.dumps(result, indent=2)


def as_junit(
    game: str, verdicts: Sequence[Verdict], not_run: Sequence[str], exercised: Exercised
) -> str:
    failed, avoided = _counts(verdicts)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        name=f"gamenight check {game}",
        tests=str(len(verdicts) + len(not_run)),
        failures=str(failed),
        errors="0",
        skipped=str(avoided + len(not_run)),
        time=f"{sum(each.seconds for each in verdicts):.3f}",
    )
    properties = ElementTree.SubElement(suite, "properties")
    for heading, names in exercised.items():
        ElementTree.SubElement(properties, "property", name=heading, value=", ".join(names))
    for verdict in verdicts:
        case = ElementTree.SubElement(
            suite, "testcase", classname=game, name=verdict.name, time=f"{verdict.seconds:.3f}"
        )
        if verdict.failure:
            message = headline(verdict.failure)
            failure = ElementTree.SubElement(case, "failure", message=message)
            failure.text = "\n".join([message, *_details(verdict, verdict.failure)])
        elif verdict.avoided:
            ElementTree.SubElement(case, "skipped", message=verdict.avoided)
    for name in not_run:
        case = ElementTree.SubElement(suite, "testcase", classname=game, name=name, time="0")
        ElementTree.SubElement(case, "skipped", message=NOT_RUN)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
