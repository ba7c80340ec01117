"""Comparing JSON in a way that lets a later release add keys, but not drop or change one."""

import hashlib
import json


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def _path(parent, holder, key):
    return f"{parent}/{holder['type']}:{key}" if "type" in holder else f"{parent}/{key}"


def key_paths(value, path=""):
    if isinstance(value, list):
        return {found for each in value for found in key_paths(each, path)}
    if not isinstance(value, dict):
        return set()
    inside = {_path(path, value, key): each for key, each in value.items()}
    return set(inside).union(*(key_paths(each, at) for at, each in inside.items()))


def only(value, paths, path=""):
    if isinstance(value, list):
        return [only(each, paths, path) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {key: at for key in value if (at := _path(path, value, key)) in paths}
    return {key: only(value[key], paths, at) for key, at in kept.items()}


def digest(value, paths):
    return sha256(json.dumps(only(value, set(paths)), sort_keys=True).encode())
