"""How a `Profile` describes a Warmaster unit or character. Build them with `unit` and `character`.

One profile is one unit: `models` counts its stands, `points` is its whole cost, and the stats are per
stand. A list known only by names and points has an empty `troop` and no stats. That is enough at the
table, where such an entry counts as a unit of `models` stands (three, unless the list says otherwise).
"""

from enum import StrEnum

from schiri_events.values import CM, Base, Profile, Spell

GAME = "warmaster"


class Troop(StrEnum):
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    CHARIOT = "chariot"
    MONSTER = "monster"
    ARTILLERY = "artillery"
    MACHINE = "machine"
    GENERAL = "general"
    HERO = "hero"
    WIZARD = "wizard"


CHARACTERS = (Troop.GENERAL, Troop.HERO, Troop.WIZARD)


class Stat(StrEnum):
    ATTACKS = "attacks"
    """Dice in combat. For a character, the bonus that it adds to a unit."""
    SHOTS = "shots"
    """Shooting dice; absent for troops that do not shoot."""
    RANGE = "range"
    """Of the shots, in centimetres; absent for 30, or 60 for cannon and stone throwers."""
    HITS = "hits"
    ARMOUR = "armour"
    """The least roll that saves; absent without armour."""
    COMMAND = "command"
    PACE = "pace"
    """Full pace in centimetres, where it is not the troop type's."""


class Trait(StrEnum):
    FLYER = "flyer"
    TERRIFYING = "terrifying"
    SLAYER = "slayer"
    CANNON = "cannon"
    STONE_THROWER = "stone-thrower"
    NO_BRIGADE = "no-brigade"
    GIANT = "giant"
    """May attack fortified stands."""


class SpellKind(StrEnum):
    """Every spell has the values `cast` (the least roll) and `range` (centimetres)."""

    BOLT = "bolt"
    """Shoots `dice` dice at an enemy unit in sight, with no saves."""
    URGE = "urge"
    """An unengaged friendly unit moves as if ordered."""


CAST, SPELL_RANGE, SPELL_DICE = "cast", "range", "dice"
STANDS = 3
WIDE_BASE = Base(4 * CM, 2 * CM)
DEEP_BASE = Base(2 * CM, 4 * CM)
CHARACTER_BASE = Base(250, 250, round=True)

SPARK = Spell("Spark", SpellKind.BOLT.value, {CAST: 5, SPELL_RANGE: 30, SPELL_DICE: 3}, "wm.sample.spark")
URGE = Spell("Urge", SpellKind.URGE.value, {CAST: 5, SPELL_RANGE: 30}, "wm.sample.urge")
GENERIC_SPELLS = (SPARK, URGE)


_BASES: dict[str, Base] = {
    "": WIDE_BASE,
    Troop.INFANTRY: WIDE_BASE,
    **dict.fromkeys(CHARACTERS, CHARACTER_BASE),
}


def base_of(troop: str) -> Base:
    return _BASES.get(troop, DEEP_BASE)


def unit(
    name: str,
    troop: Troop,
    points: int,
    *,
    attacks: int,
    hits: int,
    armour: int = 0,
    shots: int = 0,
    reach: int = 0,
    pace: int = 0,
    stands: int = STANDS,
    traits: tuple[Trait, ...] = (),
    label: str = "",
) -> Profile:
    optional = {Stat.ARMOUR: armour, Stat.SHOTS: shots, Stat.RANGE: reach, Stat.PACE: pace}
    stats = {Stat.ATTACKS.value: attacks, Stat.HITS.value: hits}
    stats |= {stat.value: value for stat, value in optional.items() if value}
    return Profile(
        name,
        points,
        stands,
        troop.value,
        stats=stats,
        base=base_of(troop),
        traits=tuple(trait.value for trait in traits),
        label=label,
    )


def character(
    name: str,
    troop: Troop,
    points: int,
    *,
    command: int,
    attacks: int,
    traits: tuple[Trait, ...] = (),
    label: str = "",
) -> Profile:
    return Profile(
        name,
        points,
        troop=troop.value,
        stats={Stat.COMMAND.value: command, Stat.ATTACKS.value: attacks},
        base=CHARACTER_BASE,
        traits=tuple(trait.value for trait in traits),
        spells=GENERIC_SPELLS if troop is Troop.WIZARD else (),
        label=label,
    )
