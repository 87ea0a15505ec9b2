"""Imports an author's files from memory, as if the entry's folder were first on the path."""

from __future__ import annotations

import builtins
import linecache
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from . import supplied
from .compiler import Compiler
from .errors import no_keyboard
from .names import stem
from .python2 import builtins2, modules2

# A folder of strategies often has a `random.py`, which must not hide the module that they all use.
_NEVER_HIDDEN = frozenset(
    {"agon", "axelrod", "math", "numpy", "os", "random", "time", *sys.builtin_module_names}
)

# Made once in the zygote, since a seat would copy each page of objects that it touched.
_COMMON = {**vars(builtins), **supplied.BUILTINS}
_COMMON.update(input=no_keyboard, exit=sys.exit, quit=sys.exit)
_BUILTINS = {2: {**_COMMON, **builtins2.NAMES, "raw_input": no_keyboard}, 3: _COMMON}


class Importer:
    """The finder and loader of one agent's modules."""

    def __init__(self, files: Mapping[str, str], entry: str, compiler: Compiler) -> None:
        self._files = files
        self._entry = entry
        self._compiler = compiler
        self._hidden: dict[str, ModuleType] = {}
        self._loaded: list[str] = []
        # A folder with no `__init__.py` is a package with no path.
        self._paths: dict[str, str | None] = {}
        self._packages: set[str] = set()
        for path in files:
            if path.endswith(".py") and path != entry:
                self._add(path)
        name = stem(entry).replace(".", "_")
        is_taken = name in sys.modules or name in self._paths or supplied.module(name)
        self._entry_name = name + "_agent" if is_taken else name
        self._paths[self._entry_name] = entry

    def _add(self, path: str) -> None:
        parts = path[: -len(".py")].split("/")
        if parts[0] in _NEVER_HIDDEN or supplied.replaces(parts[-1]):
            return
        for depth in range(1, len(parts)):
            package = ".".join(parts[:depth])
            self._packages.add(package)
            self._paths.setdefault(package, None)
        self._paths[".".join(parts[:-1] if parts[-1] == "__init__" else parts)] = path

    def run_entry(self) -> ModuleType:
        for name, path in self._paths.items():
            if path is not None and name in sys.modules:
                self._hidden[name] = sys.modules.pop(name)
        sys.meta_path.insert(0, self)
        module = sys.modules[self._entry_name] = ModuleType(self._entry_name)
        self.exec_module(module)
        return module

    def forget(self) -> None:
        """Undoes `run_entry`, so that the files can be run again."""
        if self in sys.meta_path:
            sys.meta_path.remove(self)
        for name in self._loaded:
            sys.modules.pop(name, None)
        sys.modules.update(self._hidden)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._paths:
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=name in self._packages)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._loaded.append(module.__name__)
        path = self._paths[module.__name__]
        if path is None:
            return
        text = self._files[path]
        # So that `traceback`, `warnings` and `inspect` find the lines with no file to open.
        linecache.cache[path] = (len(text), None, [line + "\n" for line in text.split("\n")], path)
        dialect, code = self._compiler.compile(path)
        module.__file__ = path
        _BUILTINS[dialect]["__import__"] = self._import_as_2 if dialect == 2 else self._import
        vars(module)["__builtins__"] = _BUILTINS[dialect]
        exec(code, vars(module))

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level and not (globals and globals.get("__package__")):
            # Its course imported the folder as a package, so `.helper` is the sibling.
            level = 0
            if not name:
                folder = ModuleType("folder")
                vars(folder).update({part: self._import(part) for part in fromlist or ()})
                return folder
        if not level and name not in self._paths:
            module = supplied.module(name.rpartition(".")[2] if fromlist else name)
            if module is not None:
                return module
        return builtins.__import__(name, globals, locals, fromlist or (), level)

    def _import_as_2(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level <= 0:
            # Python 2 looks in the importer's own package first.
            package = globals.get("__package__") if globals else None
            level = int(f"{package}.{name}" in self._paths)
        if not level and name not in self._paths and name in modules2.MODULES:
            return modules2.MODULES[name]
        return self._import(name, globals, locals, fromlist, level)
