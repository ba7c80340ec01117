"""Reads a game's types from its annotations, so that its author lists nothing twice."""

import re
from collections.abc import Callable, Iterator
from typing import get_args, get_origin, get_type_hints

import msgspec

from gamenight.kit.rules import NO_TAG, Fact, Move, Options, S, State, V, View

_EVENT_NAME = re.compile(r"(?!(dis)?connect(ing|_error)?$|ERROR$)\w+", re.ASCII)


def tag_of(kind: type[msgspec.Struct]) -> str:
    return str(kind.__struct_config__.tag)


def options_type(state: type[State]) -> type[Options]:
    if not (isinstance(state, type) and issubclass(state, State)):
        raise TypeError("state= takes a subclass of State")
    fields = {field.name: field for field in msgspec.structs.fields(state)}
    for name, field in fields.items():
        if field.required and name not in ("options", "seats"):
            raise TypeError(f"{state.__name__}.{name} needs a default: a match starts from those")
    kind = fields["options"].type
    if not (isinstance(kind, type) and issubclass(kind, Options)):
        raise TypeError(f"{state.__name__}.options must be a subclass of Options")
    for field in msgspec.structs.fields(kind):
        if field.required:
            raise TypeError(f"the option {field.name} needs a default")
    return kind


def view_type(view: Callable[[S, int], V]) -> type[V]:
    kind: type[V] | None = get_type_hints(view).get("return")
    if not (isinstance(kind, type) and issubclass(kind, View)):
        raise TypeError("the function for view= must be annotated to return a subclass of View")
    return kind


def move_types(view: type[View]) -> tuple[type[Move], ...]:
    """Those that `legal` can hold."""
    listed = get_args(get_type_hints(view).get("legal"))[:1]
    kinds = (get_args(listed[0]) or listed) if listed else ()
    if not kinds or not all(isinstance(kind, type) and issubclass(kind, Move) for kind in kinds):
        raise TypeError(f"{view.__name__} needs a field such as legal: list[Play | Pass]")
    for kind in kinds:
        if kind is Move:
            raise TypeError(f"{view.__name__}.legal must name the game's own moves, not Move")
        if not _EVENT_NAME.fullmatch(tag_of(kind)):
            raise TypeError(f"{tag_of(kind)!r} cannot name an event: give {kind.__name__} a tag=")
    return kinds


def fact_types(state: type[S]) -> tuple[type[Fact[S]], ...]:
    """Every `Fact[state]`, and the kit's own where the game has none with their tag."""
    found: dict[str, type[Fact[S]]] = {}
    for changed in reversed(state.__mro__):
        own: dict[str, type[Fact[S]]] = {}
        for kind in _descendants(Fact):
            if _changed_by(kind) is not changed:
                continue
            if not (tag := tag_of(kind)).startswith(NO_TAG):
                if own.setdefault(tag, kind) is not kind:
                    raise TypeError(f"{own[tag].__name__} and {kind.__name__} share a tag")
            elif not kind.__subclasses__():
                example = f'tag="{kind.__name__.lower()}"'
                raise TypeError(f"{kind.__name__} needs a name to be stored under: add {example}")
        found |= own
    return tuple(found.values())


def _descendants(kind: type) -> Iterator[type]:
    children: list[type] = kind.__subclasses__()
    for child in children:
        yield child
        yield from _descendants(child)


def _changed_by(fact: type) -> object:
    bases = (base for each in fact.__mro__ for base in vars(each).get("__orig_bases__", ()))
    return next((get_args(base)[0] for base in bases if get_origin(base) is Fact), None)
