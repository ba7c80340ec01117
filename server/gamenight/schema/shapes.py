"""Types as JSON Schema draft 7, the dialect of AsyncAPI.

msgspec's own generator writes a later draft, takes bytes for base64, and cannot tell a field that
a client may leave out from one that the server always sends.
"""

import re
from collections.abc import Collection, Iterable
from enum import Enum, Flag
from itertools import count
from typing import Any, get_origin

import msgspec
from msgspec import inspect

from gamenight.adapters.messages import Message

Schema = dict[str, Any]
_Class = inspect.StructType | inspect.DataclassType | inspect.TypedDictType | inspect.NamedTupleType

USUALLY = "x-usually"
"""Beside a schema: the narrower one that holds unless a client asks for something else."""

_PLAIN: dict[type[inspect.Type], Schema] = {
    inspect.AnyType: {},
    inspect.NoneType: {"type": "null"},
    inspect.BoolType: {"type": "boolean"},
    inspect.IntType: {"type": "integer"},
    inspect.FloatType: {"type": "number"},
    inspect.StrType: {"type": "string"},
    inspect.DateTimeType: {"type": "string"},
    inspect.DateType: {"type": "string", "format": "date"},
    inspect.TimeType: {"type": "string"},
    inspect.TimeDeltaType: {"type": "string"},
    inspect.UUIDType: {"type": "string"},
    inspect.DecimalType: {"type": "string"},
}
_ATTACHMENT = {"type": "string", "format": "binary"}
_BASE64 = {"type": "string", "contentEncoding": "base64"}
_BOUNDS = {
    "ge": "minimum",
    "gt": "exclusiveMinimum",
    "le": "maximum",
    "lt": "exclusiveMaximum",
    "pattern": "pattern",
    "min_length": "minLength",
    "max_length": "maxLength",
}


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
    """Converts types, and collects in `named` the schemas that the results refer to.

    A class is named after itself, behind the `prefix` of the game that uses it. One that was
    converted with no prefix is shared, and keeps that name in every game.
    """

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {}
        self.prefix = ""
        self._names: dict[tuple[str, object, bool], str] = {}

    def define(self, name: str, schema: Schema) -> Schema:
        self.named[name := self._free(name)] = schema
        return ref(name)

    def of(self, annotation: Any, incoming: bool = False, name: str | None = None) -> Schema:
        """`name` stands in for a class's own."""
        try:
            info = inspect.type_info(annotation)
        except Exception:  # msgspec sends more than it can describe, whatever the annotations
            return {}
        if isinstance(info, _Class):
            return self._class(info, incoming, name)
        return self._convert(info, incoming)

    def fields(self, kind: type[msgspec.Struct], without: Collection[str]) -> Schema:
        """Of a struct that the server sends, those that are the same in every game."""
        info = inspect.type_info(kind)
        assert isinstance(info, inspect.StructType)
        kept = tuple(each for each in info.fields if each.name not in without)
        return self._fields(msgspec.structs.replace(info, fields=kept), incoming=False)

    def arguments(self, kind: type[Message], incoming: bool) -> Schema:
        fields, items = msgspec.structs.fields(kind), []
        for field in fields:
            attached = kind.binary and field.type is bytes
            schema = _ATTACHMENT if attached else self.of(field.type, incoming)
            items.append(titled(field.name, schema))
        return row(items, sum(field.required or not incoming for field in fields))

    def _convert(self, info: inspect.Type, incoming: bool) -> Schema:
        match info:
            case _ if isinstance(info, _Class):
                return self._class(info, incoming)
            case inspect.Metadata(extra={"usually": usual}):
                return {**self._convert(info.type, incoming), USUALLY: self.of(usual, incoming)}
            case inspect.Metadata(extra_json_schema={"enum": values}):
                return {"enum": values}
            case inspect.Metadata():
                return self._convert(info.type, incoming)
            case inspect.UnionType(types=types):
                return {"anyOf": [self._convert(each, incoming) for each in types]}
            case inspect.LiteralType(values=values):
                known = (name for name, it in self.named.items() if it == {"enum": list(values)})
                return next(map(ref, known), {"enum": list(values)})
            case inspect.EnumType():
                return _enum(info.cls)
            case inspect.TupleType(item_types=types):
                return row([self._convert(each, incoming) for each in types], len(types))
            case inspect.CollectionType():
                items = self._convert(info.item_type, incoming)
                bounds = {"minItems": info.min_length, "maxItems": info.max_length}
                return _present({"type": "array", "items": items, **bounds})
            case inspect.DictType(key_type=inspect.LiteralType(values=values), value_type=value):
                keys = [str(key) for key in values]
                some = record({key: self._convert(value, incoming) for key in keys}, optional=keys)
                return {**some, "propertyNames": {"enum": keys}}
            case inspect.DictType(value_type=value):
                return {"type": "object", "additionalProperties": self._convert(value, incoming)}
            case inspect.BytesType() | inspect.ByteArrayType() | inspect.MemoryViewType():
                return _ATTACHMENT if incoming else _BASE64
        bounds = {word: getattr(info, name, None) for name, word in _BOUNDS.items()}
        return _present({**_PLAIN.get(type(info), {}), **bounds})

    def _class(self, info: _Class, incoming: bool, name: str | None = None) -> Schema:
        key = (self.prefix, info.cls, incoming)
        if known := self._names.get(("", info.cls, incoming)) or self._names.get(key):
            return ref(known)
        name = self._free(self.prefix + (name or _class_name(info.cls, incoming)))
        # Named before its fields are converted, since one of them may lead back to it.
        self._names[key], self.named[name] = name, {}
        self.named[name] = self._fields(info, incoming)
        return ref(name)

    def _fields(self, info: _Class, incoming: bool) -> Schema:
        struct = info if isinstance(info, inspect.StructType) else None
        tag = {struct.tag_field: {"enum": [struct.tag]}} if struct and struct.tag_field else {}
        omits = incoming or (struct is not None and _omits_defaults(struct.cls))
        never_null = omits and not (incoming or (struct and struct.array_like))
        fields = {
            each.encode_name: self._convert(_as_sent(each) if never_null else each.type, incoming)
            for each in info.fields
        }
        optional = [each.encode_name for each in info.fields if _may_be_absent(each, omits)]
        if isinstance(info, inspect.NamedTupleType) or (struct and struct.array_like):
            return row([*tag.values(), *fields.values()], len(tag) + len(fields) - len(optional))
        schema = record(tag | fields, optional)
        # What the server sends stays open, so that a later version may add fields.
        if incoming and struct and struct.forbid_unknown_fields:
            schema["additionalProperties"] = False
        return schema

    def _free(self, name: str) -> str:
        """The name, or with a number behind it if it is taken."""
        names = (f"{name}{number}" if number > 1 else name for number in count(1))
        return next(each for each in names if each not in self.named)


def _omits_defaults(kind: type[msgspec.Struct]) -> bool:
    return (get_origin(kind) or kind).__struct_config__.omit_defaults  # `Box`, for `Box[int]`


def _as_sent(field: inspect.Field) -> inspect.Type:
    """A None that is left out is never sent."""
    if field.default is not None or not isinstance(field.type, inspect.UnionType):
        return field.type
    kinds = tuple(each for each in field.type.types if not isinstance(each, inspect.NoneType))
    return kinds[0] if len(kinds) == 1 else inspect.UnionType(kinds)


def _may_be_absent(field: inspect.Field, omits_defaults: bool) -> bool:
    # With no default to show, it is `UNSET` or a `TypedDict`'s optional key.
    has_default = (field.default, field.default_factory) != (msgspec.NODEFAULT, msgspec.NODEFAULT)
    return not field.required and (omits_defaults or not has_default)


def _enum(kind: type[Enum]) -> Schema:
    if issubclass(kind, Flag):  # its members combine
        return {"type": "integer"}
    values = [member.value for member in kind]
    return {"enum": values} if values and all(type(it) in (int, str) for it in values) else {}


def titled(title: str, schema: Schema) -> Schema:
    # Draft 7 ignores whatever stands beside a `$ref`.
    return {"title": title, **({"allOf": [schema]} if "$ref" in schema else schema)}


def _class_name(kind: type, incoming: bool) -> str:
    """In the letters that both AsyncAPI and TypeScript allow."""
    name = re.sub(r"\W", "_", kind.__name__, flags=re.ASCII)
    return name + "Request" * (incoming and not name.endswith("Request"))
