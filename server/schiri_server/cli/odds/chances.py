"""How odds are printed."""

from collections.abc import Mapping
from fractions import Fraction

import typer

from ..console import print_json


def show(chances: Mapping[str, Fraction], as_json: bool) -> None:
    if as_json:
        print_json({name: str(chance) for name, chance in chances.items()})
        return
    for name, chance in chances.items():
        rounded = f"{float(chance):7.2f}" if name == "mean" else f"{float(chance):7.2%}"
        typer.echo(f"{name.replace('_', ' '):<14} {rounded}  {chance}")
