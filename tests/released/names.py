"""Lists a release's public names with their parameters: `python -m tests.released.names > FILE`.

Run it with the release's packages first on PYTHONPATH.
"""

import ast
import inspect
import json
import pkgutil
from enum import Enum
from importlib import import_module
from pathlib import Path

PACKAGES = ("schiri_events", "schiri_projections", "schiri_rules", "schiri_server")


def parameters(value):
    """Names in their order: `*name` if it is given by keyword only, `name=` if it has a default."""
    if not callable(value) or (isinstance(value, type) and issubclass(value, Enum)):
        return None
    try:
        found = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        "*" * (p.kind is p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty)
        for p in found
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]


def _defined(module):
    for node in ast.parse(Path(module.__file__).read_text("utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (part.id for part in ast.walk(target) if isinstance(part, ast.Name))
    yield from getattr(module, "__all__", ())


def names_in(module):
    names = {}
    for name in _defined(module):
        value = getattr(module, name, None)
        if name.startswith("_") or (type(value).__module__ == "typing" and len(name) == 1):
            continue
        names[name] = parameters(value)
        if isinstance(value, type) and value.__module__.startswith("schiri_"):
            members = (member for member in vars(value) if not member.startswith("_"))
            names |= {f"{name}.{member}": parameters(getattr(value, member, None)) for member in members}
    return names


def modules():
    for package in PACKAGES:
        yield package
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if not found.name.endswith("__main__"):
                yield found.name


if __name__ == "__main__":
    rows = (f"{json.dumps(name)}: {json.dumps(names_in(import_module(name)))}" for name in modules())
    print("{\n" + ",\n".join(rows) + "\n}")
