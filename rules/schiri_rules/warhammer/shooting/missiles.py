"""Missile weapons, and what a volley needs to hit."""

from enum import IntEnum
from typing import NamedTuple

from schiri_events.values import INCH, Piece, RuleId, Term
from schiri_projections.table import Table
from schiri_rules.kernel.settings import value_of

from ..blows import Blow, Part, Who, gear_of, line_of, strength_of
from ..house_rules import THROWN_RANGE
from ..units import has, seventh, skirmishes, stat
from ..vocabulary import Rule, Stat, Trait, Troop, Weapon


class Cover(IntEnum):
    OPEN = 0
    SOFT = 1
    HARD = 2


class Missile(NamedTuple):
    weapon: str
    reach: int
    strength: int
    rule: RuleId = Rule.MISSILES
    piercing: bool = False
    cumbersome: bool = False
    """It cannot be fired after moving."""
    shots: int = 1

    @property
    def handy(self) -> bool:
        """Neither moving nor range makes it harder to hit."""
        return self.rule in (Rule.THROWN, Rule.PISTOL)


class Shot(NamedTuple):
    """The circumstances of a shot."""

    far: bool = False
    moved: bool = False
    at_charger: bool = False
    cover: Cover = Cover.OPEN
    multiple: bool = False


class Volley(NamedTuple):
    who: Who
    missile: Missile
    models: int
    shots: int
    blow: Blow


_FIXED = {
    missile.weapon: missile
    for missile in (
        Missile(Weapon.SHORT_BOW, 16 * INCH, 3),
        Missile(Weapon.BOW, 24 * INCH, 3),
        Missile(Weapon.LONGBOW, 30 * INCH, 3),
        Missile(Weapon.CROSSBOW, 30 * INCH, 4, cumbersome=True),
        Missile(Weapon.REPEATER_CROSSBOW, 24 * INCH, 3, shots=2),
        Missile(Weapon.HANDGUN, 24 * INCH, 4, piercing=True, cumbersome=True),
        Missile(Weapon.PISTOL, 8 * INCH, 4, Rule.PISTOL, piercing=True),
        Missile(Weapon.TWO_PISTOLS, 8 * INCH, 4, Rule.PISTOL, piercing=True),
        Missile(Weapon.BOLT_THROWER, 48 * INCH, 6, Rule.BOLT_THROWER, cumbersome=True),
        Missile(Weapon.STONE_THROWER, 60 * INCH, 4, Rule.STONE_THROWER, cumbersome=True),
        Missile(Weapon.CANNON, 48 * INCH, 10, Rule.CANNON, cumbersome=True),
        Missile(Weapon.GREAT_CANNON, 60 * INCH, 10, Rule.CANNON, cumbersome=True),
    )
}
_THROWN = (Weapon.JAVELIN, Weapon.THROWING_AXE, Weapon.THROWING_KNIFE)
MISSILE_WEAPONS = frozenset((*_FIXED, *_THROWN, Weapon.MISSILE))
GUESSED = (Rule.STONE_THROWER, Rule.CANNON)
AIMED_WEAPONS = MISSILE_WEAPONS - {weapon for weapon, missile in _FIXED.items() if missile.rule in GUESSED}


def _missile(table: Table, piece: Piece, which: Part, weapon: str) -> Missile:
    line = line_of(piece, which)
    stats = piece.profile.stats | line.stats
    if weapon in _THROWN:
        reach = 8 * INCH if weapon == Weapon.JAVELIN else int(value_of(table, THROWN_RANGE))
        missile = Missile(
            weapon, reach, stat(piece, Stat.S, line) + (weapon == Weapon.THROWING_AXE), Rule.THROWN
        )
    elif weapon == Weapon.MISSILE:
        strength = stats.get(Stat.MISSILE_STRENGTH) or stat(piece, Stat.S, line)
        missile = Missile(weapon, stats.get(Stat.RANGE, 0) * INCH, strength)
    elif (missile := _FIXED[weapon]).rule == Rule.BOLT_THROWER:
        return missile
    pair = 2 if weapon == Weapon.TWO_PISTOLS and seventh(table) else 1
    return missile._replace(shots=max(missile.shots, pair, stats.get(Stat.SHOTS, 1)))


def missile_of(table: Table, who: Who) -> Missile | None:
    """Of several, the one that reaches furthest. A crew also has what its chariot or machine lists."""
    piece = table.pieces[who.piece]
    gear = gear_of(piece, who.part) + (piece.profile.weapons if who.part == Part.CREW else ())
    missiles = (_missile(table, piece, who.part, weapon) for weapon in gear if weapon in MISSILE_WEAPONS)
    return max(missiles, key=lambda missile: missile.reach, default=None)


def is_large(piece: Piece) -> bool:
    return has(piece, Trait.LARGE_TARGET)


def to_hit(skill: int, missile: Missile, target: Piece, shot: Shot) -> tuple[Term, ...]:
    elusive = skirmishes(target) and target.profile.troop != Troop.WAR_MACHINE
    modifiers = (
        Term(Rule.SHOOT_HIT, -is_large(target), "large-target"),
        Term(Rule.SHOOT_HIT, int(shot.moved and not missile.handy), "shooter-moved"),
        Term(Rule.SHOOT_HIT, int(shot.far and not missile.handy), "long-range"),
        Term(Rule.SHOOT_HIT, int(shot.at_charger), "at-a-charger"),
        Term(Rule.SHOOT_HIT, int(elusive), "scattered-target"),
        Term(Rule.SHOOT_HIT, int(shot.cover), f"{shot.cover.name.lower()}-cover"),
        Term(Rule.MULTIPLE_SHOTS, int(shot.multiple and missile.shots > 1)),
    )
    base = Term(Rule.SHOOT_HIT, 7, "base"), Term(Rule.PROFILE, -skill, "ballistic-skill")
    return (*base, *(term for term in modifiers if term.amount))


def volley(table: Table, who: Who, missile: Missile, models: int, target: Piece, shot: Shot) -> Volley:
    piece = table.pieces[who.piece]
    gear, bolt = gear_of(piece, who.part) + piece.profile.traits, missile.rule == Rule.BOLT_THROWER
    blow = Blow(
        strength_of(missile.strength, missile.rule),
        to_hit(stat(piece, Stat.BS, line_of(piece, who.part)), missile, target, shot),
        piece.side,
        piece.id,
        shot=True,
        piercing=missile.rule if missile.piercing else "",
        ignores_armour=bolt,
        damage=3 if bolt else 1,
        poison=Trait.POISON in gear and not bolt,
        flaming=Trait.FLAMING in gear,
    )
    return Volley(who, missile, models, models * (missile.shots if shot.multiple else 1), blow)
