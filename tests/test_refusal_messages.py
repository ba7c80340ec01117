"""The reasons that the server's source gives, against the app's messages for them."""

import ast
import json
import re
from typing import NamedTuple, get_args

import pytest

from gamenight.kit.errors import ErrorCode
from tests.support.programs import ROOT


class Site(NamedTuple):
    place: str
    reason: str
    values: set[str]


def is_code(node):
    return getattr(node, "value", None) in get_args(ErrorCode)


def reason_and_values(call):
    """The reason's expression and the values' names. None for a call that gives no reason."""
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    is_subclass = ast.unparse(call.func) == "super().__init__" and len(call.args) > 2
    match "Refused" if is_subclass and is_code(call.args[0]) else getattr(call.func, "id", ""):
        case "Unusable" if len(call.args) > 1:
            return call.args[1], set(keywords)
        case "Refused":
            given = dict(zip(("code", "message", "reason", "values"), call.args, strict=False))
            reason, values = map((given | keywords).get, ("reason", "values"))
            # An attribute only passes on the reason of another site.
            if reason and not isinstance(reason, ast.Attribute):
                return reason, set(map(ast.literal_eval, values.keys)) if values else set()
    return None


def sites_in(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Call) and (found := reason_and_values(node)):
            place, (reason, values) = f"{file.relative_to(ROOT)}:{node.lineno}", found
            assert isinstance(reason, ast.Constant), f"{place}: write the reason out"
            yield Site(place, reason.value, values)


@pytest.fixture(scope="module")
def sites():
    return [site for file in (ROOT / "server/gamenight").rglob("*.py") for site in sites_in(file)]


def messages(prefix):
    parts = [json.loads(file.read_text()) for file in (ROOT / "web/locales/en").glob("*.json")]
    return {
        id.removeprefix(prefix): text
        for part in parts
        for id, text in part.items()
        if id.startswith(prefix)
    }


def placeholders(message):
    """In ICU, braces hold a placeholder and the text of one of its cases by turns."""
    names, depth = set(), 0
    for brace, name in re.findall(r"([{}])\s*(\w*)", message):
        depth += 1 if brace == "{" else -1
        if brace == "{" and depth % 2:
            names.add(name)
    return names


def test_placeholders_are_told_from_the_text_of_cases():
    assert placeholders("{a} b {c, select, d {e} other {f {g, number}}} h") == {"a", "c", "g"}


def test_each_reason_has_a_message_and_each_message_a_reason(sites):
    assert {site.reason for site in sites} == messages("refusal.").keys()
    assert [site for site in sites if not re.fullmatch(r"[a-z]+(_[a-z]+)*", site.reason)] == []


def test_each_site_gives_the_values_of_its_message(sites):
    texts = messages("refusal.")
    assert [site for site in sites if placeholders(texts.get(site.reason, "")) - site.values] == []


def test_each_error_code_has_a_message():
    assert messages("error.").keys() == set(get_args(ErrorCode))
