"""Reads today's public surface from outside, in the form of `released.json`.

Each line stays true when something is added, so that only a loss can fail a test.
"""

import importlib
import inspect
import json
import re
import tempfile
import typing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import urlopen

import msgspec

from tests.support.process import PATIENCE, gamenight


def outputs(commands, width=80):
    """What each command line prints, without colours."""
    env = {"COLUMNS": width, "TERMINAL_WIDTH": width}
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda arguments: gamenight(*arguments, env=env), commands))
    for run in runs:
        assert run.returncode == 0, (run.args, run.stderr)
    return [re.sub(r"\x1b\[[\d;]*m", "", run.stdout) for run in runs]


def fetch(url, body=None):
    with urlopen(url, body and json.dumps(body).encode(), PATIENCE) as response:
        return response.read()


def fetch_json(url, body=None):
    return json.loads(fetch(url, body))


def keys(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from keys(each, f"{path}[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            yield f"{path}.{key}"
            yield from keys(each, f"{path}.{key}")


def commands(names):
    helps = outputs([[*name.split()[1:], "--help"] for name in names], width=500)
    return {name: set(_command(name, text)) for name, text in zip(names, helps, strict=True)}


def _command(name, text):
    usage = re.search(rf"Usage: {name} (.*)", text)[1].replace("[OPTIONS]", "")
    for number, argument in enumerate(usage.split(), 1):
        yield f"argument {number}"
        if "..." in argument:
            yield f"argument {number} repeats"
        if argument.startswith("["):
            yield f"argument {number} is optional"
    # Only the flags that begin a row count: a description may mention one that is gone.
    options = text[re.search(r"^\W*Options\b", text, re.MULTILINE).end() :]
    for row in re.findall(r"^[│| *]{1,6}((?:--?[a-z][\w-]*[ ,/]*)+)", options, re.MULTILINE):
        yield from re.findall(r"--?[\w-]+", row)
    yield from re.findall(r"GAMENIGHT_\w+", options)


def events(url):
    """By "NAMESPACE receives EVENT" or "NAMESPACE sends EVENT", from the server's side."""
    document, found = fetch_json(f"{url}/asyncapi.json"), {}

    def follow(node):
        while "$ref" in node:
            steps, node = node["$ref"].split("/")[1:], document
            for step in steps:
                node = node[step.replace("~1", "/").replace("~0", "~")]
        return node

    def shape(schema, path, above=()):
        schema = follow(schema)
        if id(schema) in above:
            return
        above = (*above, id(schema))
        for kind in ("allOf", "anyOf", "oneOf"):
            for each in schema.get(kind, ()):
                yield from shape(each, path, above)
        if isinstance(items := schema.get("items", []), dict):
            yield from shape(items, f"{path}[]", above)
        else:
            for index, each in enumerate(items):
                yield f"{path}[{index}]"
                yield from shape(each, f"{path}[{index}]", above)
        if isinstance(others := schema.get("additionalProperties"), dict):
            yield from shape(others, f"{path}.*", above)
        properties = schema.get("properties", {})
        for key, each in properties.items():
            yield f"{path}.{key}"
            yield from (f"{path}<{tag}>.{key}" for tag in values(properties.get("type", {})))
            yield from shape(each, f"{path}.{key}", above)
        if path == "ack.error":
            found.setdefault("error codes", set()).update(values(schema))

    def values(schema):
        schema = follow(schema)
        own = [schema["const"]] if "const" in schema else schema.get("enum", [])
        inner = [each for kind in ("allOf", "anyOf", "oneOf") for each in schema.get(kind, ())]
        return own + [value for each in inner for value in values(each)]

    for operation in map(follow, document["operations"].values()):
        namespace = follow(operation["channel"])["address"]
        for message in map(follow, operation["messages"]):
            payload = follow(message["payload"])
            lines = {"exists", *shape(payload, "args")}
            if operation["action"] == "receive":
                counts = range(payload.get("minItems", 0), len(payload.get("items", ())) + 1)
                lines.update(f"takes {count}" for count in counts)
                for ack in map(follow, follow(operation["reply"])["messages"]):
                    lines.update(shape(ack["payload"], "ack"))
            subject = f"{namespace} {operation['action']}s {message['name']}"
            found.setdefault(subject, set()).update(lines)
    return found


def routes(url):
    """Matches and pictures are read from the stored samples instead."""
    plan = {"game": "uno", "seats": 2, "private": False, "bots": ["random"], "options": {}}
    created = fetch_json(f"{url}/api/rooms", plan)
    found = {"POST /api/rooms": set(keys(created))}
    for route in (
        "/api/rooms?game=uno&offset=0&limit=5",
        "/api/rooms/{room}",
        "/api/games",
        "/api/games/mankomania/board",
        "/healthz",
    ):
        found[f"GET {route}"] = set(keys(fetch_json(url + route.format(room=created["room"]))))
    metrics = fetch(f"{url}/metrics").decode()
    names = re.findall(r"^# TYPE (gamenight_\w+ \w+)", metrics, re.MULTILINE)
    # The `_created` series are the library's own, and can be switched off.
    return found | {"GET /metrics": {name for name in names if "_created " not in name}}


def games(url):
    return {
        game["id"]: {
            f"namespace {game['namespace']}",
            *(f"bot {bot}" for bot in game["bots"]),
            *(f"option {name} = {_default(it)}" for name, it in game["options"].items()),
            *(f"choice {name} = {it}" for name, them in game["choices"].items() for it in them),
        }
        for game in fetch_json(f"{url}/api/games")["games"]
    }


def _default(value):
    return f"{value:g}" if type(value) in (int, float) else json.dumps(value)


def sdk():
    found = {}
    for suffix in ("", ".uno", ".mankomania", ".tictactoe", ".sketch"):
        module = importlib.import_module(f"gamenight_client{suffix}")
        public = {name: getattr(module, name) for name in module.__all__}
        for name, thing in public.items():
            found[f"{module.__name__}.{name}"] = {"exists", *_thing(thing, public)}
    return found


def _thing(thing, public):
    for name, other in public.items():
        if other in typing.get_args(thing):
            yield f"includes {name}"
        if inspect.isclass(thing) and other in thing.__mro__[1:]:
            yield f"is a {name}"
    if inspect.isfunction(thing):
        yield from _call("", thing)
    elif isinstance(thing, tuple | list | dict):
        for each in thing.values() if isinstance(thing, dict) else thing:
            yield from _fields(type(each), "[]")
    elif inspect.isclass(thing):
        yield from _fields(thing, "")
        if hasattr(thing, "__match_args__"):
            yield from _parameters("", inspect.signature(thing).parameters.values())
        for name, member in inspect.getmembers(thing):
            if name.startswith("_") and name not in ("__init__", "__aenter__", "__aexit__"):
                continue
            if isinstance(member, property):
                yield f".{name}"
            elif inspect.isfunction(member):
                yield from _call(f".{name}", member, skip=1)


def _fields(kind, path, above=()):
    """Also those of the classes inside, whose names are not public."""
    for inner in typing.get_args(kind):
        yield from _fields(inner, path, above)
    if inspect.isclass(kind) and issubclass(kind, msgspec.Struct) and kind not in above:
        for field in msgspec.structs.fields(kind):
            yield f"{path}.{field.name}"
            yield from _fields(field.type, f"{path}.{field.name}", (*above, kind))
    elif inspect.isclass(kind):
        yield from (f"{path}.{name}" for name in getattr(kind, "__match_args__", ()))


def _call(name, function, skip=0):
    yield f"{'await ' * inspect.iscoroutinefunction(function)}{name}()"
    if name in (".__aenter__", ".__aexit__"):
        return
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    yield from _parameters(name, parameters)
    positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    required = sum(each.default is each.empty for each in positional)
    yield from (f"{name}() takes {count}" for count in range(required, len(positional) + 1))


def _parameters(name, parameters):
    for index, each in enumerate(parameters):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name}({'*' if each.kind == each.VAR_POSITIONAL else '**'})"
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{name}({each.name}) is at {index}"
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            yield f"{name}({each.name}=)"
        if each.default is not each.empty:
            yield f"{name}({each.name}) is optional"


def arena():
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--games", 2, "--jobs", 1, "--json", "--save", folder]
        [printed] = outputs([["arena", "tictactoe", "random", "smart", *flags]])
        saved = json.loads(Path(folder, "game-1.json").read_bytes())
    # Which kinds of facts and events a match holds is a matter of chance.
    outline = {key for key in keys(saved) if key.count(".") <= 2}
    return {"--json": set(keys(json.loads(printed))), "--save": outline}
