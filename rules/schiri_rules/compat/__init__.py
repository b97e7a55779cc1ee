"""Keeps released names importable from the places that they have left.

Each row of `moved.txt` is an old name and where it is now:

    old.module new.module [another.module ...]
    old.module:Name new.module[:NewName]

A module that is gone is made up on import from the modules that took over its names. A module that has
stayed gets a `__getattr__` for the names that left it.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

MODULES: dict[str, list[str]] = {}
NAMES: dict[str, dict[str, str]] = defaultdict(dict)


def _moved_name(module: str, name: str) -> object:
    if name not in NAMES[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, _, new_name = NAMES[module][name].partition(":")
    return getattr(import_module(home), new_name or name)


class _OldModule(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """A program that sets one of the module's values means the value that is in use."""
        super().__setattr__(name, value)
        for home in MODULES.get(self.__name__, ()):
            if name[:2] != "__" and not isinstance(value, ModuleType) and name in vars(sys.modules[home]):
                setattr(sys.modules[home], name, value)


class _StandIn(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        names, old = vars(module), module.__name__
        for home in reversed(MODULES.get(old, ())):
            found = vars(import_module(home)).items()
            # A package's modules are left to the import system, which finds those of the old package.
            names |= {name: value for name, value in found if name[:2] != "__" and not _is_part(value, home)}
        names |= {name: _moved_name(old, name) for name in NAMES[old]}


def _is_part(value: object, package: str) -> bool:
    return isinstance(value, ModuleType) and value.__name__.startswith(f"{package}.")


class _WithOldNames(Loader):
    def __init__(self, loader: Loader) -> None:
        self._loader = loader

    def exec_module(self, module: ModuleType) -> None:
        names, old = vars(module), NAMES[module.__name__]

        def look_up(name: str) -> object:
            if name == "__all__":
                return [*(name for name in names if name[0] != "_"), *old]
            return _moved_name(module.__name__, name)

        names.update(__getattr__=look_up, __dir__=lambda: [*names, *old])
        self._loader.exec_module(module)

    def __getattr__(self, name: str) -> object:
        return getattr(self._loader, name)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if name not in MODULES and name not in NAMES:
            return None
        spec = None if name in MODULES else PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            return ModuleSpec(name, _StandIn(), is_package=True)
        spec.loader = _WithOldNames(spec.loader)
        return spec


def install() -> None:
    for old, *homes in map(str.split, Path(__file__).with_name("moved.txt").read_text("utf-8").splitlines()):
        module, _, name = old.partition(":")
        if name:
            NAMES[module][name] = homes[0]
        else:
            MODULES[module] = homes
    sys.meta_path.insert(0, _Finder())
