"""Makes arguments that are certainly wrong, by spoiling one place in ones that are right.

Shapes come from the declared types, so a new event is covered by itself. Whether a value has a
shape is judged here, not by the server's validator.
"""

import re
import struct
from functools import cache
from operator import ge, gt, le, lt

from msgspec import inspect as types
from socketio.packet import Packet

from tests.reliability.caller import PICTURE

ODD_TEXT = [
    *("", " ", "\0", "a\0b", "\x1b[2J", "\u202e", "\u200b", "\ud800", "\udfffx", "\ufeff", "\x1e"),
    *("١٢٣", "²", "💥", "İ", "-", "-1", "1e9", "0x10", "NaN", "null", "__proto__", "%s%n", "{0}"),
    *("' OR 1=1 --", "<b>", "../..", "9" * 5000, "é" * 3000),
]
ODD_NUMBERS = [0, -1, 7, 99, 2**31, 2**53 + 1, 2**63, 2**64, -(2**63) - 1, 10**30, 10**400]
NO_TABLE_SIZE = [1, 13, *(number for number in ODD_NUMBERS if number != 7)]
ODD_FLOATS = [0.5, -0.0, 2.0, 1e308, -1e308, 5e-324, float("nan"), float("inf")]
ODD_BYTES = [b"", b"\0", b"\xff\xfe", b"12345678", PICTURE]
SCALARS = [ODD_TEXT, ODD_NUMBERS, ODD_FLOATS, ODD_BYTES, [None, True, False]]
PLAIN = {
    types.NoneType: (type(None),),
    types.BoolType: (bool,),
    types.IntType: (int,),
    types.FloatType: (int, float),
    types.StrType: (str,),
    types.BytesType: (bytes,),
}


shape_of = cache(types.type_info)


def junk(chance, depth=2):
    kind = chance.random()
    if kind < 0.1:
        return "".join(chr(chance.randrange(0x110000)) for _ in range(chance.randint(1, 30)))
    if kind < 0.7 or not depth:
        return chance.choice(chance.choice(SCALARS))
    if kind < 0.75:
        value = junk(chance, 0)
        for _ in range(chance.choice([3, 15, 17, 100])):
            value = chance.choice([[value], {"room": value}])
        return value
    values = [junk(chance, depth - 1) for _ in range(chance.randint(0, 4))]
    # Over four attachments are no event but a broken packet, which ends the connection.
    values = [value for n, value in enumerate(values) if n == 0 or not Packet.data_is_binary(value)]
    keys = ["name", "room", "token", "type", "_placeholder", "num", *ODD_TEXT[:9]]
    return values if kind < 0.88 else {chance.choice(keys): value for value in values}


def may_fit(value, shape):
    """False only if `value` certainly lacks the shape."""
    if isinstance(value, str | list):
        shortest, longest = getattr(shape, "min_length", None), getattr(shape, "max_length", None)
        if not (shortest or 0) <= len(value) <= (longest or len(value)):
            return False
    match shape:
        case types.Metadata():
            return may_fit(value, shape.type)
        case types.UnionType():
            return any(may_fit(value, each) for each in shape.types)
        case types.LiteralType():
            return value in shape.values
        case types.StructType():
            fields = {field.encode_name: field for field in shape.fields}
            required = {name for name, field in fields.items() if field.required}
            return (
                isinstance(value, dict)
                and required <= set(value) <= set(fields)
                and all(may_fit(each, fields[name].type) for name, each in value.items())
            )
        case types.TupleType():
            sized = isinstance(value, list) and len(value) == len(shape.item_types)
            return sized and all(map(may_fit, value, shape.item_types))
        case types.CollectionType():
            return isinstance(value, list) and all(may_fit(x, shape.item_type) for x in value)
        case types.DictType():
            return isinstance(value, dict)
        case types.IntType() | types.FloatType() if type(value) in PLAIN[type(shape)]:
            bounds = [(ge, shape.ge), (gt, shape.gt), (le, shape.le), (lt, shape.lt)]
            return all(holds(value, bound) for holds, bound in bounds if bound is not None)
        case types.StrType() if isinstance(value, str) and shape.pattern:
            return bool(re.search(shape.pattern, value))
    return type(value) in PLAIN.get(type(shape), (type(value),))


def example(chance, shape, known, name=""):
    """A value of that shape, taken from `known` by the name of its field where possible. It has
    about half of the optional fields."""
    if name in known and may_fit(known[name], shape):
        return known[name]
    match shape:
        case types.Metadata():
            return example(chance, shape.type, known)
        case types.UnionType():
            return example(chance, shape.types[0], known)
        case types.LiteralType():
            return shape.values[0]
        case types.StructType():
            fields = [field for field in shape.fields if field.required or chance.random() < 0.5]
            return {f.encode_name: example(chance, f.type, known, f.name) for f in fields}
        case types.TupleType():
            return [example(chance, each, known) for each in shape.item_types]
        case types.CollectionType():
            return [example(chance, shape.item_type, known)] * (shape.min_length or 1)
        case types.DictType():
            return {}
        case types.StrType():
            return "a" * (shape.min_length or 1)
    return {types.BytesType: PICTURE, types.BoolType: True}.get(type(shape), 1)


def is_typed(shape):
    if isinstance(shape, types.Metadata):
        return is_typed(shape.type)
    return not isinstance(shape, types.AnyType)


def spoilt(chance, value, shape, wrong):
    """`value` with one fault. `wrong` has well-shaped but wrong values, by the field's name."""
    inner = shape.types[0] if isinstance(shape, types.UnionType) else shape
    if isinstance(inner, types.CollectionType) and isinstance(value, list) and value:
        n = chance.randrange(len(value))
        if is_typed(inner.item_type) and chance.random() < 0.5:
            return [*value[:n], spoilt(chance, value[n], inner.item_type, wrong), *value[n + 1 :]]
    if isinstance(inner, types.StructType) and isinstance(value, dict) and chance.random() < 0.75:
        field = chance.choice(inner.fields)
        if is_typed(field.type):
            right = value.get(field.encode_name, example(chance, field.type, {}))
            return {**value, field.encode_name: spoilt_field(chance, right, field, wrong)}
    while True:
        near = [[value], str(value), junk(chance), junk(chance)]
        if isinstance(value, dict):
            near += [dict(list(value.items())[1:]), {**value, "extra": 1}, list(value.values())]
        elif isinstance(value, list):
            near += [value[1:], [*value, junk(chance)], [junk(chance), *value[1:]]]
        elif isinstance(value, str):
            near += [value[1:], value.ljust((getattr(inner, "max_length", None) or 0) + 1, "x")]
        if not may_fit(candidate := chance.choice(near), shape):
            return candidate


def spoilt_field(chance, value, field, wrong):
    if field.name in wrong and chance.random() < 0.5:
        return chance.choice(wrong[field.name])
    return spoilt(chance, value, field.type, wrong)


def wrong_arguments(chance, shape, right, wrong):
    """For the message type `shape`, starting from the arguments `right`."""
    fields = shape.fields
    typed = [n for n, field in enumerate(fields) if is_typed(field.type)]
    if typed and chance.random() < 0.85:
        n = chance.choice(typed)
        return [*right[:n], spoilt_field(chance, right[n], fields[n], wrong), *right[n + 1 :]]
    required = sum(field.required for field in fields)
    if required and chance.random() < 0.5:
        return right[: chance.randrange(required)]
    return [*right, *(junk(chance) for _ in range(chance.randint(1, 3)))]


def wrong_options(chance, game):
    wrong = {
        "category": ODD_TEXT,
        "words": ["", "one", [], ["\0"], [" ", "-"], ["a", "A"], ["x" * 101, "y"]],
    }
    return spoilt(chance, {}, shape_of(game.options), wrong)


def wrong_values(event, room, token, seat):
    """What the contract forbids although its type is right."""
    unprintable = ["", " ", "\0", "a\0b", "\x1b[2J", "\u200b", "\u202e", "x" * 501]
    unheard_of = [text for text in ODD_TEXT if text]
    cards = ["R-5", "R-5-2", "r-5-0", "R-10-0", "X-5-0", "W-5-0", "W-C-0", "R-5-0-0", "R-²-0"]
    huge_picture = PICTURE[:16] + struct.pack(">II", 2**31, 2**31) + PICTURE[24:]
    return {
        "room": [*unheard_of, *ODD_NUMBERS, room[:-1], room + "0", "0" + room, room + "\0"],
        "token": [*ODD_TEXT, room, room + ".", token[:-1], token + "x", token.swapcase()],
        "name": [*unprintable, "x" * 25],
        "text": unprintable if event == "room:chat" else ["x" * 101, "é" * 3000],
        "team": [*ODD_TEXT, "a", "C", "AB"],
        "bot": [*ODD_TEXT, "Random"],
        "game": [*ODD_TEXT, "UNO", "/uno"],
        "seat": ODD_NUMBERS,
        "seats": NO_TABLE_SIZE,
        "number": [number for number in ODD_NUMBERS if not 0 <= number < 100],
        "players": [*ODD_TEXT, *ODD_NUMBERS, 1, 5, "5", "2.0"],
        "content": [
            *unheard_of,
            *(f"{room}-{seat}-{card}" for card in cards),
            *(f"{start}-R-C-0" for start in (f"{room}-{seat + 1}", f"1{room}-{seat}", room)),
        ],
        "cells": [[], ["x"], ["x"] * 9, [""] * 9, ["x"] + [""] * 10, ["q"] * 9, ["x", "o"] * 5],
        "stocks": [{}, {"DryOil_PLC": 3}, {"DryOil_PLC": 3, "HardSteel_PLC": -1}],
        "dice": [[0, 1], [6, 7], [1], "7,1", "3,4,5", "3;4", "٣,٤"],
        "field": ODD_NUMBERS,
        "price": [*ODD_NUMBERS, 20_001, -20_000],
        "byteCount": [*ODD_NUMBERS, len(PICTURE) + 1],
        "png": [b"", PICTURE[:-20], PICTURE[::-1], PICTURE[:45].ljust(len(PICTURE)), huge_picture],
    }
