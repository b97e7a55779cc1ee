"""Every name of a release still resolves from its old place, and takes the arguments that it took."""

import json
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from schiri_rules import compat
from tests.released.names import parameters

FOLDER = Path(__file__).parent
RELEASED = json.loads((FOLDER / "names-6781281.json").read_text("utf-8"))
DELETED = set((FOLDER / "deleted.txt").read_text("utf-8").split())
"""Inner helpers that were merged away or deleted, as `module` or `module:name`."""
_KERNEL = """rulebook referee offers forms settings scenario staging cases memory dice pieces catalogue game
    audit"""
_RULES = """registry armies armies.dialects bots.simulation warhammer.happenings warmaster.happenings
    infinity.happenings warmaster.battlefield warmaster.bots.aims warmaster.field.terrain"""
API = {
    *(name for name in RELEASED if name.startswith("schiri_events") and ".store." not in name),
    *(name for name in RELEASED if name.startswith("schiri_rules.geometry")),
    *(f"schiri_rules.kernel.{name}" for name in _KERNEL.split()),
    *(f"schiri_rules.{name}" for name in _RULES.split()),
    *(f"schiri_projections.{name}" for name in ("table", "history", "view")),
    *("schiri_events.store.streams", "schiri_server.api", "schiri_server.messages"),
}
_MISSING = object()


def takes_the_same(before, now):
    """New parameters have defaults, and come last or by keyword."""
    if before is None or now is None:
        return True
    names_before, names_now = ([name.strip("*=") for name in names] for names in (before, now))
    by_position = [name.strip("=") for name in before if name[0] != "*"]
    required = {name.strip("*") for name in now if name[-1] != "="}
    return (
        [name.strip("=") for name in now[: len(by_position)]] == by_position
        and set(names_before) <= set(names_now)
        and required <= {name.strip("*") for name in before if name[-1] != "="}
    )


@pytest.mark.parametrize("package", ["schiri_events", "schiri_projections", "schiri_rules", "schiri_server"])
def test_released_names_resolve(package):
    lost = []
    for path, names in RELEASED.items():
        if not path.startswith(package) or (path in DELETED and path not in API):
            continue
        try:
            module = import_module(path)
        except ImportError as error:
            lost.append(f"{path} ({error})")
            continue
        for name, before in names.items():
            if path not in API and ("." in name or f"{path}:{name}" in DELETED):
                continue
            value = reduce(lambda owner, part: getattr(owner, part, _MISSING), name.split("."), module)
            if value is _MISSING or (path in API and not takes_the_same(before, parameters(value))):
                lost.append(f"{path}:{name}")
    assert not lost, "\n".join(lost)


def test_the_table_holds_only_released_names():
    old = [(module, name) for module, names in compat.NAMES.items() for name in names]
    assert [module for module in compat.MODULES if module not in RELEASED] == []
    assert [(module, name) for module, name in old if name not in RELEASED[module]] == []


def test_a_star_import_brings_the_names_that_have_moved():
    names = {}
    exec("from schiri_rules.warhammer.happenings import *", names)
    assert {name for name in RELEASED["schiri_rules.warhammer.happenings"] if "." not in name} <= names.keys()
