"""Reads a game's types from its annotations, so that its author lists nothing twice.

A mistake raises `TypeError` while the game is being defined, not in the middle of a match.
"""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar, get_args, get_origin, get_type_hints

import msgspec

from gamenight.engine.blanks import blanks_of
from gamenight.kit.people import Begin
from gamenight.kit.rules import (
    NO_TAG,
    Chance,
    Fact,
    Facts,
    M,
    Move,
    Options,
    P,
    Position,
    S,
    Seat,
    State,
    V,
    View,
)

_EVENT_NAME = re.compile(r"(?!(dis)?connect(ing|_error)?$|ERROR$)\w+", re.ASCII)
_Search = TypeVar("_Search")

KITS_OWN = ("gamenight.kit.", "gamenight.engine.", "gamenight.adapters.")
_ROOM_TAGS = "room."
"""A room's own facts are stored among its game's."""


def tag_of(kind: type[msgspec.Struct]) -> str:
    return str(kind.__struct_config__.tag)


def check_texts(**texts: object) -> None:
    """The lobby lists all games in one answer, which one of them must not spoil."""
    for name, text in texts.items():
        if not isinstance(text, str):
            raise TypeError(f"{name}= takes text, not a {type(text).__name__}")
        text.encode()  # which fails for half a surrogate pair


def searches_among(bots: object, search: type[_Search]) -> dict[str, _Search]:
    """Checks all the bots. `random` plays a search's rollouts, so it cannot be one."""
    if not isinstance(bots, Mapping) or not all(
        callable(bot) or (isinstance(bot, search) and name != "random")
        for name, bot in bots.items()
    ):
        raise TypeError('bots= takes functions by name: {"smart": smart}')
    for name in bots:
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise TypeError(f"{name!r} cannot be the name of a bot")
    return {name: bot for name, bot in bots.items() if isinstance(bot, search)}


def modules_of(*definitions: object) -> frozenset[str]:
    """Those that define these classes and functions, but for the kit's and Python's own."""
    unwrapped = (getattr(each, "func", each) for each in definitions if each is not None)
    names = {getattr(each, "__module__", None) or "builtins" for each in unwrapped}
    return frozenset(name for name in names - {"builtins"} if not name.startswith(KITS_OWN))


def options_type(state: type[State]) -> type[Options]:
    if not (isinstance(state, type) and issubclass(state, State)):
        raise TypeError("state= takes a subclass of State")
    _check_annotated(state)
    fields = {field.name: field for field in msgspec.structs.fields(state)}
    for name, field in fields.items():
        if field.required and name not in ("options", "seats"):
            raise TypeError(f"{state.__name__}.{name} needs a default: a match starts from those")
    kind = fields["options"].type
    if not (isinstance(kind, type) and issubclass(kind, Options)):
        raise TypeError(f"{state.__name__}.options must be a subclass of Options")
    _check_annotated(kind)
    for field in msgspec.structs.fields(kind):
        if field.required:
            raise TypeError(f"the option {field.name} needs a default")
    try:
        msgspec.json.decode(msgspec.json.encode(kind()), type=kind)
        msgspec.json.schema(kind)
    except (TypeError, ValueError) as error:
        raise TypeError(f"the defaults of {kind.__name__} do not survive JSON: {error}") from None
    return kind


def _check_annotated(kind: type[msgspec.Struct]) -> None:
    """Without an annotation `hands = {}` is no field, but one dict that all matches share."""
    for name, value in vars(kind).items():
        is_data = isinstance(value, list | dict | set | tuple | str | int | float | None)
        if is_data and name[0].islower() and name not in get_type_hints(kind):
            raise TypeError(f"{kind.__name__}.{name} needs a type annotation to be a field")


def view_type(view: Callable[[S, Seat], V]) -> type[V]:
    kind: type[V] | None = get_type_hints(view).get("return") if inspect.isroutine(view) else None
    if not (isinstance(kind, type) and issubclass(kind, View)):
        raise TypeError("the function for view= must be annotated to return a subclass of View")
    if "rematch" in {*kind.__struct_fields__, *kind.__struct_encode_fields__}:
        raise TypeError(f"{kind.__name__}.rematch needs another name: the room sets that field")
    return kind


def position_type(begin_at: Callable[[S, P, Begin, Chance], Facts[S]]) -> type[P]:
    parameters = list(inspect.signature(begin_at, eval_str=True).parameters.values())
    if len(parameters) != 4:
        raise TypeError("the function for begin_at= must take (state, position, begin, chance)")
    kind: type[P] = parameters[1].annotation
    if not (isinstance(kind, type) and issubclass(kind, Position)):
        raise TypeError("begin_at='s position must be annotated as a subclass of Position")
    _check_annotated(kind)
    return kind


def move_types(view: type[View]) -> tuple[type[Move], ...]:
    """Those that `legal` can hold."""
    listed = get_args(get_type_hints(view).get("legal"))
    kinds = _moves_in(listed[0]) if listed else ()
    if not kinds:
        raise TypeError(f"{view.__name__} needs a field such as legal: list[Play | Pass]")
    by_tag: dict[str, type[Move]] = {}
    for kind in kinds:
        if kind is Move:
            raise TypeError(f"{view.__name__}.legal must name the game's own moves, not Move")
        if not _EVENT_NAME.fullmatch(tag := tag_of(kind)):
            raise TypeError(f"{tag!r} cannot name an event: give {kind.__name__} a tag=")
        blanks_of(kind)
        if by_tag.setdefault(tag, kind) is not kind:
            raise TypeError(f"{by_tag[tag].__name__} and {kind.__name__} share the tag {tag!r}")
    return kinds


def check_decide(
    decide: Callable[[S, Seat, M, Chance], Facts[S]], moves: Sequence[type[Move]]
) -> None:
    """A type checker cannot tie the moves in a view's `legal` to those that `decide` takes."""
    try:
        arguments = inspect.signature(decide).bind("state", "seat", "move", "chance").arguments
    except TypeError:
        raise TypeError("the function for decide= must take (state, seat, move, chance)") from None
    hints = get_type_hints(decide) if inspect.isroutine(decide) else {}
    hint = next((hints.get(name) for name, given in arguments.items() if given == "move"), None)
    taken = _moves_in(hint) or (Move,)
    for kind in moves:
        if not issubclass(kind, taken):
            raise TypeError(f"legal can hold {kind.__name__}, which decide= does not take")


def _moves_in(hint: object) -> tuple[type[Move], ...]:
    """The members of `Play | Pass`; none if `hint` is anything but moves."""
    hint = getattr(hint, "__value__", hint)  # of a `type` statement
    kinds = get_args(hint) or (hint,)
    moves = tuple(kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Move))
    return moves if moves == kinds else ()


def fact_types(state: type[S]) -> tuple[type[Fact[S]], ...]:
    """Every `Fact[state]`, and the kit's own where the game has none with their tag."""
    changes = {kind: _changed_by(kind) for kind in _descendants(Fact)}
    # A plain `Fact` or a `Fact[State]` could be any game's. This one's stand beside its state.
    beside = {each for _, each in inspect.getmembers(inspect.getmodule(state), inspect.isclass)}
    for kind, changed in changes.items():
        if changed is None and kind in beside:
            raise TypeError(f"{kind.__name__} must say what it changes: Fact[{state.__name__}]")
    found: dict[str, type[Fact[S]]] = {}
    for base in reversed(state.__mro__):
        kinds = [kind for kind, changed in changes.items() if changed is base]
        if base is State:
            kinds = [k for k in kinds if k in beside or k.__module__.startswith("gamenight.kit.")]
        found |= _by_tag(kinds)
    return tuple(found.values())


def _by_tag(kinds: Sequence[type[Fact[S]]]) -> dict[str, type[Fact[S]]]:
    found: dict[str, type[Fact[S]]] = {}
    for kind in kinds:
        name, tag = kind.__name__, tag_of(kind)
        if tag.startswith(NO_TAG) and kind.__subclasses__():
            continue  # only a base for others
        if tag.startswith(NO_TAG) or not isinstance(kind.__struct_config__.tag, str):
            raise TypeError(f'{name} needs a name to be stored under: add tag="{name.lower()}"')
        if tag.startswith(_ROOM_TAGS):
            raise TypeError(f"{name} needs another tag: {_ROOM_TAGS}* are the room's own")
        if kind.apply is Fact.apply:
            raise TypeError(f"{name} needs a method apply(self, state)")
        if found.setdefault(tag, kind) is not kind:
            raise TypeError(f"{found[tag].__name__} and {name} share the tag {tag!r}")
    return found


def _descendants(kind: type) -> Iterator[type]:
    children: list[type] = kind.__subclasses__()
    for child in children:
        yield child
        yield from _descendants(child)


def _changed_by(fact: type) -> object:
    bases = (base for each in fact.__mro__ for base in vars(each).get("__orig_bases__", ()))
    return next((get_args(base)[0] for base in bases if get_origin(base) is Fact), None)
