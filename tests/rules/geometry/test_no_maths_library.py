"""No rule takes a number from the system's maths library, whose last bit differs among computers."""

import ast
from pathlib import Path

import pytest

import schiri_rules

ROOT = Path(schiri_rules.__file__).parent
EXACT = {
    "ceil",
    "comb",
    "copysign",
    "dist",
    "factorial",
    "floor",
    "hypot",
    "inf",
    "isqrt",
    "pi",
    "prod",
    "sqrt",
}
"""What Python works out by itself, or every processor rounds alike."""
WHOLE_POWERS = ("odds.py",)
"""Files that raise only whole numbers and fractions to a power."""


def uses(source, powers_allowed=False):
    """The numbers of the lines that reach the maths library, as far as that shows without knowing types."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names) if {"math", "cmath", "numpy"} & {name.name for name in names}:
                yield node.lineno
            case ast.ImportFrom("math", names) if {name.name for name in names} - EXACT:
                yield node.lineno
            case ast.ImportFrom("cmath" | "numpy" | "shapely.affinity"):
                yield node.lineno
            case ast.BinOp(ast.Constant(int()), ast.Pow(), ast.Constant(int())):
                pass
            case ast.BinOp(op=ast.Pow()) | ast.AugAssign(op=ast.Pow()) if not powers_allowed:
                yield node.lineno
            case ast.Call(ast.Name("pow")) if not powers_allowed:
                yield node.lineno
            case ast.Call(ast.Attribute(attr="buffer")) if "join_style='mitre'" not in ast.unparse(node):
                yield node.lineno


def is_bot(path):
    return "bots" in path.parts or path.stem in ("bot", "bots")


def test_the_rules_use_no_maths_library():
    files = list(ROOT.rglob("*.py"))
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in files
        if not is_bot(path.relative_to(ROOT))
        for line in uses(path.read_text("utf-8"), path.name in WHOLE_POWERS)
    ]
    assert files and not found, f"See geometry/trigonometry.py for what to use in {found}"


@pytest.mark.parametrize(
    "line",
    [
        "import math",
        "from math import hypot, sin as s",
        "from cmath import rect",
        "x ** 0.5",
        "pow(x, 2)",
        "shape.core.buffer(3)",
    ],
)
def test_the_scan_finds(line):
    assert list(uses(line)) == [1]
