"""Types as JSON Schema draft 7, the dialect of AsyncAPI.

msgspec's own generator writes a later draft, takes bytes for base64, and cannot tell a field that
a client may leave out from one that the server always sends.
"""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect

from gamenight.games.registry import all_games
from gamenight.kit.messages import Message

Schema = dict[str, Any]

_PLAIN: dict[type[inspect.Type], Schema] = {
    inspect.AnyType: {},
    inspect.NoneType: {"type": "null"},
    inspect.BoolType: {"type": "boolean"},
    inspect.IntType: {"type": "integer"},
    inspect.FloatType: {"type": "number"},
    inspect.StrType: {"type": "string"},
    inspect.BytesType: {"type": "string", "format": "binary"},
}
_BOUNDS = {
    "ge": "minimum",
    "gt": "exclusiveMinimum",
    "le": "maximum",
    "lt": "exclusiveMaximum",
    "pattern": "pattern",
    "min_length": "minLength",
    "max_length": "maxLength",
}


def type_prefix(game_id: str) -> str:
    game = all_games().get(game_id)
    return (game and game.protocol.type_name) or game_id.capitalize()


def summary(kind: type) -> str:
    return " ".join((kind.__doc__ or "").split())


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def record(properties: dict[str, Schema], optional: Iterable[str] = ()) -> Schema:
    required = [name for name in properties if name not in optional]
    return _present({"type": "object", "properties": properties, "required": required or None})


def row(items: list[Schema], fewest: int) -> Schema:
    return _present(
        {"type": "array", "items": items or None, "minItems": fewest, "maxItems": len(items)}
    )


def _present(schema: Schema) -> Schema:
    return {key: value for key, value in schema.items() if value is not None}


class Shapes:
    """Converts types, and collects in `named` the schemas that the results refer to."""

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {}

    def define(self, name: str, schema: Schema) -> Schema:
        if self.named.setdefault(name, schema) != schema:
            raise ValueError(f"Two different types are called {name}.")
        return ref(name)

    def of(self, annotation: Any, incoming: bool = False) -> Schema:
        return self._convert(inspect.type_info(annotation), incoming)

    def arguments(self, kind: type[Message], incoming: bool) -> Schema:
        fields = msgspec.structs.fields(kind)
        items = [titled(field.name, self.of(field.type, incoming)) for field in fields]
        return row(items, sum(field.required or not incoming for field in fields))

    def _convert(self, info: inspect.Type, incoming: bool) -> Schema:
        match info:
            case inspect.StructType():
                return self._struct(info, incoming)
            case inspect.UnionType(types=types):
                return {"anyOf": [self._convert(each, incoming) for each in types]}
            case inspect.LiteralType(values=values):
                known = (name for name, it in self.named.items() if it == {"enum": list(values)})
                return next(map(ref, known), {"enum": list(values)})
            case inspect.TupleType(item_types=types):
                return row([self._convert(each, incoming) for each in types], len(types))
            case inspect.ListType() | inspect.VarTupleType():
                items = self._convert(info.item_type, incoming)
                bounds = {"minItems": info.min_length, "maxItems": info.max_length}
                return _present({"type": "array", "items": items, **bounds})
            case inspect.DictType(key_type=inspect.LiteralType(values=keys), value_type=value):
                return record({str(key): self._convert(value, incoming) for key in keys})
            case inspect.DictType(value_type=value):
                return {"type": "object", "additionalProperties": self._convert(value, incoming)}
        bounds = {word: getattr(info, name, None) for name, word in _BOUNDS.items()}
        return _present({**_PLAIN[type(info)], **bounds})

    def _struct(self, info: inspect.StructType, incoming: bool) -> Schema:
        properties = {info.tag_field: {"enum": [info.tag]}} if info.tag_field else {}
        for field in info.fields:
            properties[field.encode_name] = self._convert(field.type, incoming)
        may_omit = incoming or info.cls.__struct_config__.omit_defaults
        schema = record(
            properties, [each.encode_name for each in info.fields if may_omit and not each.required]
        )
        # What the server sends stays open, so that a later version may add fields.
        if incoming and info.forbid_unknown_fields:
            schema["additionalProperties"] = False
        return self.define(_name(info.cls, incoming), schema)


def titled(title: str, schema: Schema) -> Schema:
    # Draft 7 ignores whatever stands beside a `$ref`.
    return {"title": title, **({"allOf": [schema]} if "$ref" in schema else schema)}


def _name(kind: type, incoming: bool) -> str:
    """`UnoState` for `games.uno.rules.View`. A shared type has no prefix."""
    _, layer, *path = kind.__module__.split(".")
    prefix = type_prefix(path[0]) if layer == "games" and len(path) > 1 else ""
    name = "State" if kind.__name__ == "View" else kind.__name__
    return prefix + name + ("Request" if incoming and not name.endswith("Request") else "")
