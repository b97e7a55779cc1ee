"""`schiri odds warmaster`: exact chances of orders, shooting, combat and fires."""

from fractions import Fraction
from typing import Annotated

import typer

from schiri_rules.warmaster import odds
from schiri_rules.warmaster.odds import Attack

from .console import AsJson, print_json

app = typer.Typer(help="Exact odds of Warmaster's rolls.", no_args_is_help=True)

MOST_DICE = 100
Dice = Annotated[int, typer.Argument(min=1, max=MOST_DICE)]
Armour = Annotated[int, typer.Option(min=0, max=6, help="The least roll that saves; 0 for no armour.")]
Cover = Annotated[int, typer.Option(min=0, max=2, help="0 in the open, 1 defended, 2 fortified.")]
Hits = Annotated[int, typer.Option(min=1, max=MOST_DICE, help="The hits that the whole unit can take.")]
TO_HIT = 4


def _show(as_json: bool, **chances: Fraction) -> None:
    if as_json:
        print_json({name: str(chance) for name, chance in chances.items()})
        return
    for name, chance in chances.items():
        typer.echo(f"{name.replace('_', ' '):<12} {float(chance):7.2%}  {chance}")


@app.command()
def order(
    needed: Annotated[int, typer.Argument(min=2, max=11, help="Command less penalties.")],
    orders: Annotated[int, typer.Option(min=1, max=10, help="Orders running to one unit.")] = 1,
    as_json: AsJson = False,
) -> None:
    """That an order succeeds, or several in a row."""
    _show(as_json, success=odds.orders_running(needed, orders))


@app.command()
def shoot(
    dice: Dice,
    armour: Armour = 0,
    cover: Cover = 0,
    hits: Annotated[int, typer.Option(min=1, max=MOST_DICE, help="The Hits of one stand.")] = 3,
    as_json: AsJson = False,
) -> None:
    """What DICE shots do to a unit."""
    _show(as_json, **odds.volley(Attack(dice, TO_HIT + cover, armour), hits, cover)._asdict())


@app.command()
def rout(
    dice: Dice,
    pace: Annotated[int, typer.Option(min=1, max=200, help="The unit's full pace in cm.")] = 20,
    as_json: AsJson = False,
) -> None:
    """That DICE drive-back dice destroy a unit."""
    _show(as_json, routed=odds.total_above(dice, pace))


@app.command()
def combat(
    dice: Dice,
    enemy_dice: Dice,
    armour: Armour = 0,
    enemy_armour: Armour = 0,
    enemy_cover: Cover = 0,
    hits: Hits = 9,
    enemy_hits: Hits = 9,
    support: Annotated[int, typer.Option(min=-50, max=50, help="Own support less the enemy's.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Who wins a round of DICE attacks against ENEMY_DICE."""
    ours, theirs = Attack(dice, TO_HIT + enemy_cover, enemy_armour), Attack(enemy_dice, TO_HIT, armour)
    _show(as_json, **odds.combat_round([ours], [theirs], hits, enemy_hits, support)._asdict())


@app.command()
def burn(
    stands: Dice,
    needed: Annotated[int, typer.Option(min=2, max=6, help="The least roll that sets a fire.")] = 6,
    as_json: AsJson = False,
) -> None:
    """That STANDS stands set a building alight in one turn."""
    _show(as_json, burns=odds.any_of(stands, needed))
