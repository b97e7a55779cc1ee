"""`schiri odds warmaster`: exact chances of orders, shooting, combat and fires."""

from typing import Annotated

import typer

from schiri_rules.warmaster import odds
from schiri_rules.warmaster.odds import Attack

from ..console import AsJson
from .chances import show

app = typer.Typer(help="Exact odds of Warmaster's rolls.", no_args_is_help=True)

MOST_DICE = 100
Dice = Annotated[int, typer.Argument(min=1, max=MOST_DICE)]
Armour = Annotated[int, typer.Option(min=0, max=6, help="The least roll that saves; 0 for no armour.")]
Cover = Annotated[int, typer.Option(min=0, max=2, help="0 in the open, 1 defended, 2 fortified.")]
Hits = Annotated[int, typer.Option(min=1, max=MOST_DICE, help="The hits that the whole unit can take.")]
TO_HIT = 4


@app.command()
def order(
    needed: Annotated[int, typer.Argument(min=2, max=11, help="Command less penalties.")],
    orders: Annotated[int, typer.Option(min=1, max=10, help="Orders running to one unit.")] = 1,
    as_json: AsJson = False,
) -> None:
    """That an order succeeds, or several in a row."""
    show({"success": odds.orders_running(needed, orders)}, as_json)


@app.command()
def shoot(
    dice: Dice,
    armour: Armour = 0,
    cover: Cover = 0,
    hits: Annotated[int, typer.Option(min=1, max=MOST_DICE, help="The Hits of one stand.")] = 3,
    as_json: AsJson = False,
) -> None:
    """What DICE shots do to a unit."""
    show(odds.volley(Attack(dice, TO_HIT + cover, armour), hits, cover)._asdict(), as_json)


@app.command()
def rout(
    dice: Dice,
    pace: Annotated[int, typer.Option(min=1, max=200, help="The unit's full pace in cm.")] = 20,
    as_json: AsJson = False,
) -> None:
    """That DICE drive-back dice destroy a unit."""
    show({"routed": odds.total_above(dice, pace)}, as_json)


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
    show(odds.combat_round([ours], [theirs], hits, enemy_hits, support)._asdict(), as_json)


@app.command()
def burn(
    stands: Dice,
    needed: Annotated[int, typer.Option(min=2, max=6, help="The least roll that sets a fire.")] = 6,
    as_json: AsJson = False,
) -> None:
    """That STANDS stands set a building alight in one turn."""
    show({"burns": odds.any_of(stands, needed)}, as_json)
