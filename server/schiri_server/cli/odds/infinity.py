"""`schiri odds infinity`: exact chances of rolls, wounds and the virus."""

from typing import Annotated

import typer

from schiri_rules.infinity import odds
from schiri_rules.infinity.procedures.rolls import NO_DICE, Dice
from schiri_rules.infinity.troops.weapons import Ammo

from ..console import AsJson
from .chances import show

app = typer.Typer(help="Exact odds of Infinity's rolls.", no_args_is_help=True)

MOST_DICE = 10
Target = Annotated[int, typer.Argument(min=0, max=40, help="The attribute with all modifiers.")]
Burst = Annotated[int, typer.Option(min=1, max=MOST_DICE, help="The number of dice.")]
Damage = Annotated[int, typer.Option(min=1, max=30)]
Armour = Annotated[int, typer.Option(min=0, max=30, help="ARM, or the size of BTS, with cover included.")]
_WOUNDING = Ammo.NORMAL, Ammo.SHOCK, Ammo.VIRAL, Ammo.FIRE, Ammo.GAS


@app.command()
def roll(target: Target, burst: Burst = 1, as_json: AsJson = False) -> None:
    """That a normal roll has at least one success."""
    show({"success": odds.chance_to_win(Dice(target, burst))}, as_json)


@app.command()
def face_to_face(
    target: Target, enemy_target: Target, burst: Burst = 1, enemy_burst: Burst = 1, as_json: AsJson = False
) -> None:
    """Who wins a face-to-face roll."""
    chances = odds.face_to_face_odds(Dice(target, burst), Dice(enemy_target, enemy_burst))
    show(dict(zip(("first", "neither", "second"), chances, strict=True)), as_json)


@app.command()
def wound(
    target: Target,
    burst: Burst = 1,
    damage: Damage = 13,
    armour: Armour = 0,
    ammo: Annotated[Ammo, typer.Option(metavar="|".join(_WOUNDING))] = Ammo.NORMAL,
    against: Annotated[
        int, typer.Option(min=0, max=40, help="The target of the enemy's one die, if any.")
    ] = 0,
    as_json: AsJson = False,
    melee: Annotated[
        bool, typer.Option(help="Both fight: a loser whose die succeeds saves at +3. Not with Martial Arts.")
    ] = False,
) -> None:
    """That an attack deals at least one wound."""
    if ammo not in _WOUNDING:
        raise typer.BadParameter(f"{ammo} does not wound.", param_hint="--ammo")
    opposed = Dice(against) if against else NO_DICE
    show({"wound": odds.any_wound(Dice(target, burst), opposed, ammo, damage, armour, melee)}, as_json)


@app.command()
def burn(damage: Damage = 13, armour: Armour = 0, as_json: AsJson = False) -> None:
    """That one hit of fire or gas deals at least 1, 2 and 3 wounds."""
    show({f"at_least_{n}": odds.wounds_in_a_row(damage, armour, n) for n in (1, 2, 3)}, as_json)


@app.command()
def virus(
    tests: Annotated[int, typer.Argument(min=1, max=20)],
    wip: Annotated[int, typer.Option(min=1, max=20, help="The scientist's WIP for its next roll.")] = 12,
    doctor: Annotated[bool, typer.Option(help="A doctor escorts it, and has not helped yet.")] = False,
    as_json: AsJson = False,
) -> None:
    """That a scientist is still human after so many virus rolls."""
    show({"human": odds.passes_in_a_row(range(wip, wip - tests, -1), pardons=int(doctor))}, as_json)
