"""`schiri odds warhammer`: the exact odds of Warhammer's rolls, by the functions that the referee uses."""

import math
from fractions import Fraction
from typing import Annotated

import typer

from schiri_events.values import INCH, MM, Term
from schiri_rules.kernel.odds import Spread, at_least, mean, successes
from schiri_rules.warhammer import odds
from schiri_rules.warhammer.names import Rule
from schiri_rules.warhammer.troops.blows import Blow, Target, Who, strength_of, to_hit_in_combat
from schiri_rules.warhammer.troops.dice import NEVER

from ..console import AsJson
from .chances import show

app = typer.Typer(help="Warhammer Fantasy, 6th and 7th edition.", no_args_is_help=True)

NO_SAVE = 7
Figure = Annotated[int, typer.Option(min=1, max=10)]
Count = Annotated[int, typer.Option(min=1, max=100)]
Save = Annotated[int, typer.Option(min=1, max=NO_SAVE, help="The armour save before modifiers: 5 for 5+.")]
Ward = Annotated[int, typer.Option(min=2, max=NO_SAVE, help="The ward save: 5 for 5+.")]
Flag = Annotated[bool, typer.Option()]
Harder = Annotated[int, typer.Option(min=-3, max=6, help="By how much the modifiers make the shot harder.")]


def _target(toughness: int, save: int, ward: int, wounds: int = 1, regenerates: bool = False) -> Target:
    armour = (Term(Rule.ARMOUR, save - NO_SAVE),) if save < NO_SAVE else ()
    ward = ward if ward < NO_SAVE else NEVER
    return Target(Who(""), 0, toughness, wounds, armour, ward, regenerates=regenerates)


def _shot(skill: int, harder: int, strength: int) -> Blow:
    return Blow(strength_of(strength), (Term(Rule.SHOOT_HIT, 7 - skill + harder),), shot=True)


def _wounds(each: Fraction, spread: Spread) -> dict[str, Fraction]:
    tail = {f"at_least_{number}": at_least(spread, number) for number in range(1, len(spread))}
    return {"each": each, "mean": mean(spread), "none": spread[0], **tail}


@app.command()
def combat(
    ws: Figure = 3,
    strength: Figure = 3,
    enemy_ws: Figure = 3,
    toughness: Figure = 3,
    save: Save = NO_SAVE,
    ward: Ward = NO_SAVE,
    attacks: Count = 1,
    hatred: Flag = False,
    poison: Flag = False,
    killing_blow: Flag = False,
    regenerate: Flag = False,
    as_json: AsJson = False,
) -> None:
    """Unsaved wounds in close combat."""
    to_hit = to_hit_in_combat(ws, enemy_ws)
    blow = Blow(strength_of(strength), to_hit, hatred=hatred, poison=poison, killing=killing_blow)
    each = odds.unsaved(blow, _target(toughness, save, ward, regenerates=regenerate))
    show(_wounds(each, successes(attacks, each)), as_json)


@app.command()
def shoot(
    bs: Figure = 3,
    harder: Harder = 0,
    strength: Figure = 3,
    toughness: Figure = 3,
    save: Save = NO_SAVE,
    ward: Ward = NO_SAVE,
    shots: Count = 1,
    piercing: Flag = False,
    poison: Flag = False,
    as_json: AsJson = False,
) -> None:
    """Unsaved wounds from shots."""
    blow = _shot(bs, harder, strength)._replace(piercing=Rule.MISSILES if piercing else "", poison=poison)
    each = odds.unsaved(blow, _target(toughness, save, ward))
    show(_wounds(each, successes(shots, each)), as_json)


@app.command()
def hits(
    dice: Annotated[int, typer.Option(min=0, max=6, help="How many D6 of hits.")] = 1,
    plus: Annotated[int, typer.Option(min=0, max=30, help="Further hits.")] = 0,
    strength: Figure = 4,
    toughness: Figure = 3,
    save: Save = NO_SAVE,
    ward: Ward = NO_SAVE,
    as_json: AsJson = False,
) -> None:
    """Unsaved wounds from a chariot's impact or a magic missile."""
    each = odds.unsaved(Blow(strength_of(strength)), _target(toughness, save, ward))
    show(_wounds(each, odds.rolled_hits(dice, plus, each)), as_json)


@app.command()
def leadership(
    value: Annotated[int, typer.Argument(min=1, max=10, help="The Leadership.")],
    margin: Annotated[int, typer.Option(min=0, max=30, help="For a break test: the margin of defeat.")] = 0,
    cold_blooded: Flag = False,
    battle_standard: Flag = False,
    seventh: Annotated[bool, typer.Option(help="7th edition: a double 1 passes a break test.")] = False,
    as_json: AsJson = False,
) -> None:
    """A Leadership test, or a break test."""
    breaks = margin > 0
    passed = odds.leadership(value - margin, cold_blooded, battle_standard and breaks, seventh and breaks)
    show({"pass": passed}, as_json)


@app.command()
def pursuit(
    dice: Annotated[int, typer.Option(min=2, max=3, help="The pursuer's dice.")] = 2,
    flee_dice: Annotated[int, typer.Option(min=2, max=3)] = 2,
    as_json: AsJson = False,
) -> None:
    """Catching a fleeing unit."""
    show({"catch": odds.catch_chance(dice, flee_dice)}, as_json)


@app.command()
def cast(
    value: Annotated[int, typer.Argument(min=1, max=30, help="The casting value.")],
    dice: Annotated[int, typer.Option(min=1, max=8)] = 2,
    dispel_dice: Annotated[int, typer.Option(min=0, max=8)] = 0,
    as_json: AsJson = False,
) -> None:
    """Casting a spell, and getting it past a dispel."""
    chances = {
        "cast": odds.cast(dice, value),
        "irresistible": odds.irresistible(dice),
        "miscast": odds.miscast(dice),
        "takes_effect": odds.takes_effect(dice, value, dispel_dice),
    }
    show(chances, as_json)


@app.command()
def dispel(
    roll: Annotated[int, typer.Argument(min=3, max=48, help="The casting roll.")],
    dice: Annotated[int, typer.Option(min=1, max=12)] = 2,
    as_json: AsJson = False,
) -> None:
    """Dispelling a spell."""
    show({"dispel": odds.dispel(dice, roll)}, as_json)


@app.command()
def bolt_thrower(
    bs: Figure = 3,
    harder: Harder = 0,
    ranks: Figure = 1,
    toughness: Figure = 3,
    wounds: Figure = 1,
    ward: Ward = NO_SAVE,
    as_json: AsJson = False,
) -> None:
    """Kills by one bolt."""
    kills = odds.bolt_kills(_shot(bs, harder, 6), _target(toughness, NO_SAVE, ward, wounds), ranks)
    show({f"at_least_{number}": chance for number, chance in enumerate(kills, 1)}, as_json)


@app.command()
def cannon(
    beyond: Annotated[
        float, typer.Argument(min=0, max=30, help="Inches from the guess to the target's centre.")
    ],
    depth: Annotated[int, typer.Option(min=1, max=500, help="The target's depth in millimetres.")] = 20,
    as_json: AsJson = False,
) -> None:
    """A cannon ball striking its target, misfires included."""
    if math.isnan(beyond):
        raise typer.BadParameter("The distance must be a number.")
    show({"hit": odds.cannon_hit(round(beyond * INCH), depth * MM)}, as_json)
