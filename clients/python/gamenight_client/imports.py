"""Gives each bot its own copy of the modules beside its file, though bots share a process.

Python has one module of a name. So only the bot that ran last has its modules in `sys.modules`,
under their real names, where pickle and importlib look for them. A library's name is never
taken, since other libraries need it: such a module gets a private name, to which only the bot's
own import statements lead.
"""

import builtins
import importlib
import importlib.util
import sys
import sysconfig
import threading
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder, SourceFileLoader
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from gamenight.engine.game import Game
from gamenight.kit.rules import Move

_numbers = count(1)
_switching = threading.RLock()
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib")).resolve()


class BotModules:
    """One bot's file and all that it imports from its own folders."""

    _active: ClassVar["BotModules | None"] = None

    def __init__(self, file: Path) -> None:
        self._file = file
        self._prefix = f"_gamenight_bot_{next(_numbers)}_"
        self._folders = [str(file.resolve().parent)]
        self._path_before_loading: list[str] | None = None
        self._added_to_path: list[str] = []
        self._names: dict[str, str] = {}
        """From a top-level name in the bot's code to the name in `sys.modules`."""
        self._specs: dict[str, ModuleSpec] = {}
        self._modules: dict[str, ModuleType] = {}
        self._contested: set[str] = set()
        """Names that also mean a module of the game, or of the program that runs the bot."""
        self._set_aside: dict[str, ModuleType] = {}
        self._builtins = vars(builtins) | {"__import__": self._import}

    def load(self) -> ModuleType:
        importlib.invalidate_caches()
        self.activate()
        # An import by importlib or pickle tells no finder of a name that is already loaded.
        for top in {path.stem for path in Path(self._folders[0]).iterdir()} & set(sys.modules):
            if not top.startswith("__"):
                self._name_of(top)
        stem, file = self._file.stem, str(self._file.absolute())
        is_free = stem.isidentifier() and self._name_of(stem) == stem and stem in self._specs
        name = stem if is_free else f"{self._prefix}_main"
        # So a bot file named random.py still gets the standard one.
        self._names[stem] = stem
        loader = _Loader(name, file, self)
        spec = importlib.util.spec_from_file_location(name, file, loader=loader)
        assert spec is not None
        module = sys.modules[name] = self._modules[name] = importlib.util.module_from_spec(spec)
        self._path_before_loading = sys.path[:]
        try:
            loader.exec_module(module)
        finally:
            self._adopt_added_folders()
            self._path_before_loading = None
            self.release()
        return module

    def activate(self) -> None:
        if BotModules._active is self:
            return
        with _switching:
            if BotModules._active:
                BotModules._active._withdraw()
            elif _Finder not in sys.meta_path:
                sys.meta_path.insert(0, _Finder)
            BotModules._active = self
            if self._contested:
                self._set_aside = _take_out(self._contested)
            sys.modules.update(self._modules)
            self._added_to_path = [folder for folder in self._folders if folder not in sys.path]
            sys.path += self._added_to_path

    def release(self) -> None:
        """Hands the contested names back."""
        if not self._contested:
            return
        with _switching:
            if BotModules._active is self:
                self._withdraw()
                BotModules._active = None

    def _withdraw(self) -> None:
        self._adopt_added_folders()
        for name in list(self._modules):
            if module := sys.modules.pop(name, None):
                self._modules[name] = module
            else:  # it failed to import
                del self._modules[name]
        sys.modules.update(self._set_aside)
        for folder in self._added_to_path:
            while folder in sys.path:
                sys.path.remove(folder)

    def _adopt_added_folders(self) -> None:
        """What a bot puts on `sys.path` as it loads is its own too."""
        if self._path_before_loading is None or BotModules._active is not self:
            return
        for folder in sys.path:
            is_new = folder not in self._path_before_loading and folder not in self._folders
            if is_new and "site-packages" not in str(folder):
                self._folders.insert(0, folder)
                self._added_to_path.append(folder)

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        # A task or a thread of this bot may run after another bot has moved.
        self.activate()
        if level == 0:
            top, dot, rest = name.partition(".")
            own = self._name_of(top)
            if own != top and (not dot or self._specs[own].submodule_search_locations):
                name = own + dot + rest
        return builtins.__import__(name, globals, locals, fromlist, level)

    def _name_of(self, top: str) -> str:
        if top in self._names:
            return self._names[top]
        self._adopt_added_folders()
        own = PathFinder.find_spec(top, self._folders)
        if own is None:
            return top
        self._names[top] = top
        common = self._common_spec(top)
        if _must_be_shared(own, common):
            return top
        if common and _is_library(common):
            self._names[top] = self._prefix + top
        elif common:
            self._contested.add(top)
            self._set_aside |= _take_out({top})
        self._specs[self._names[top]] = own
        return self._names[top]

    def _common_spec(self, top: str) -> ModuleSpec | None:
        """What the name means to the rest of the process."""
        if top in sys.modules:
            return getattr(sys.modules[top], "__spec__", None) or ModuleSpec(top, None)
        path = [folder for folder in sys.path if folder not in self._added_to_path]
        for finder in sys.meta_path:
            if spec := finder.find_spec(top, path if finder is PathFinder else None):
                return spec
        return None

    def find_spec(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        top, dot, _ = name.partition(".")
        if top not in self._specs and not dot:
            self._name_of(top)
        if top not in self._specs:
            return None
        found = PathFinder.find_spec(name, path) if dot else self._specs[top]
        if found is None or not isinstance(found.loader, SourceFileLoader):
            if found is None or found.origin:
                return found
            spec = ModuleSpec(name, _NamespaceLoader(self), is_package=True)
        else:
            spec = ModuleSpec(name, _Loader(name, found.loader.path, self), origin=found.origin)
            spec.has_location = True
        if found.submodule_search_locations is not None:
            spec.submodule_search_locations = list(found.submodule_search_locations)
        return spec

    def adopt(self, module: ModuleType) -> None:
        name = module.__name__
        self._modules[name] = module
        vars(module)["__builtins__"] = self._builtins
        hidden = name.removeprefix(self._prefix)
        if name != hidden and name in self._specs:
            # A random.py beside the bot may be just another bot, and not what it meant.
            vars(module)["__getattr__"] = partial(_from_hidden_module, hidden)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return BotModules._active.find_spec(name, path) if BotModules._active else None


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, owner: BotModules) -> None:
        super().__init__(name, path)
        self._owner = owner

    def exec_module(self, module: ModuleType) -> None:
        self._owner.adopt(module)
        try:
            super().exec_module(module)
        finally:  # it may have loaded another bot
            self._owner.activate()


class _NamespaceLoader(Loader):
    def __init__(self, owner: BotModules) -> None:
        self._owner = owner

    def exec_module(self, module: ModuleType) -> None:
        self._owner.adopt(module)


def _take_out(tops: set[str]) -> dict[str, ModuleType]:
    taken = {top: sys.modules.pop(top) for top in tops if top in sys.modules}
    if packages := tuple(f"{top}." for top, each in taken.items() if hasattr(each, "__path__")):
        inner = [name for name in list(sys.modules) if name.startswith(packages)]
        taken |= {name: sys.modules.pop(name) for name in inner}
    return taken


def _from_hidden_module(module: str, name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(importlib.import_module(module), name)


def _must_be_shared(own: ModuleSpec, common: ModuleSpec | None) -> bool:
    if _is_compiled(own):  # which cannot be loaded twice
        return True
    if common is None:
        return False
    # As in Python itself, nothing hides a built-in module, and a bare folder hides no module.
    if common.origin in ("built-in", "frozen"):
        return True
    if not own.origin and (common.origin or _is_library(common)):
        return True
    if _place(own) == _place(common):
        return own.name in sys.modules or _is_library(common)
    return _defines_a_game(own.name)


def _place(spec: ModuleSpec) -> Path:
    return Path(spec.origin or next(iter(spec.submodule_search_locations or ()), "")).resolve()


def _is_library(spec: ModuleSpec) -> bool:
    place = _place(spec)
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(place.parts)
    return is_installed or place.is_relative_to(_STANDARD_LIBRARY)


def _is_compiled(spec: ModuleSpec) -> bool:
    if spec.origin is None:
        return False
    folders = spec.submodule_search_locations or ()
    files = [spec.origin, *(file.name for folder in folders for file in Path(folder).rglob("*"))]
    return any(file.endswith(tuple(EXTENSION_SUFFIXES)) for file in files)


def _defines_a_game(top: str) -> bool:
    """A copy of a game's file beside the bot would have moves that equal none in `legal`."""
    return any(
        isinstance(value, Game)
        or (isinstance(value, type) and issubclass(value, Move) and value.__module__ == name)
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] == top
        for value in getattr(module, "__dict__", {}).values()
    )
