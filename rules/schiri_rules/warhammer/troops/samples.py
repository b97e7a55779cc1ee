"""Four armies of about 750 points, for a first game and for bots."""

from msgspec.structs import replace

from schiri_events.values import MM, Army, Base, Profile, Spell

from .vocabulary import (
    GAME,
    PROFILE_STATS,
    Armour,
    Role,
    Slot,
    SpellKind,
    SpellValue,
    Stat,
    Trait,
    Troop,
    Weapon,
)

COMMAND_POINTS = 15
FOOT_BASE = Base(20 * MM, 20 * MM)
CAVALRY_BASE = Base(25 * MM, 50 * MM)
LARGE_BASE = Base(40 * MM, 40 * MM)


def _label(name: str) -> str:
    return f"wh.sample.{name.lower().replace(' ', '-')}"


def stat_line(line: str) -> dict[str, int]:
    """From "M WS BS S T W I A Ld", as the books print it."""
    return {stat.value: int(value) for stat, value in zip(PROFILE_STATS, line.split(), strict=True)}


def _foot(name: str, slot: Slot, line: str, points: int, *gear: str, traits: tuple[str, ...] = ()) -> Profile:
    return Profile(
        name, points, 1, Troop.INFANTRY, slot, stat_line(line), FOOT_BASE, gear, traits, label=_label(name)
    )


HORSE = Profile(
    "Horse", slot=Role.MOUNT, stats={Stat.WS: 3, Stat.S: 3, Stat.I: 3, Stat.A: 1}, label=_label("Horse")
)


def _mounted(name: str, slot: Slot, line: str, points: int, *gear: str) -> Profile:
    rider = _foot(name, slot, line, points, *gear)
    return replace(rider, troop=Troop.CAVALRY, base=CAVALRY_BASE, parts=(HORSE,))


BOLT = Spell(
    "Bolt",
    SpellKind.MISSILE,
    {SpellValue.CASTING: 5, SpellValue.RANGE: 24, SpellValue.DICE: 1, SpellValue.STRENGTH: 4},
    _label("Bolt"),
)
AEGIS = Spell(
    "Aegis",
    SpellKind.WARD,
    {SpellValue.CASTING: 7, SpellValue.RANGE: 12, SpellValue.WARD: 5},
    _label("Aegis"),
)

_KNIGHTLY = (Weapon.LANCE, Armour.HEAVY, Armour.SHIELD, Armour.BARDING)
_HUMAN = "4 3 3 3 3 1 3 1 7"
_APPRENTICE = _foot("Mage", Slot.HERO, "4 3 3 3 3 2 3 1 7", 95)

CAPTAIN = _foot("Captain", Slot.HERO, "4 5 5 4 4 2 5 3 8", 60, Armour.HEAVY, Armour.SHIELD)
MARSHAL = _mounted("Marshal", Slot.HERO, "7 5 5 4 4 2 5 3 8", 80, *_KNIGHTLY)
MAGE = replace(_APPRENTICE, stats=_APPRENTICE.stats | {Stat.LEVEL: 2}, spells=(BOLT, AEGIS))
SPEARMEN = _foot("Spearmen", Slot.CORE, _HUMAN, 7, Weapon.SPEAR, Armour.LIGHT, Armour.SHIELD)
SWORDSMEN = _foot("Swordsmen", Slot.CORE, "4 4 3 3 3 1 4 1 7", 8, Armour.LIGHT, Armour.SHIELD)
THRESHERS = _foot("Threshers", Slot.CORE, "4 3 3 3 4 1 3 1 8", 9, Weapon.FLAIL)
ARCHERS = _foot("Archers", Slot.CORE, _HUMAN, 7, Weapon.BOW)
ARBALESTERS = _foot("Arbalesters", Slot.CORE, _HUMAN, 8, Weapon.CROSSBOW)
RIDERS = _mounted("Riders", Slot.CORE, "8 3 3 3 3 1 3 1 7", 14, Weapon.SPEAR, Armour.SHIELD)
LANCERS = _mounted("Lancers", Slot.SPECIAL, "7 4 3 3 3 1 3 1 8", 23, *_KNIGHTLY)
TRACKERS = _foot(
    "Trackers", Slot.SPECIAL, "5 3 4 3 3 1 4 1 7", 12, Weapon.BOW, traits=(Trait.SKIRMISHER, Trait.SCOUT)
)
BRUTES = replace(
    _foot("Brutes", Slot.RARE, "6 3 2 4 4 3 2 3 7", 35, traits=(Trait.FEAR,)),
    troop=Troop.LARGE_INFANTRY,
    base=LARGE_BASE,
)


def unit(models: int, troop: Profile) -> Profile:
    return replace(troop, models=models, points=models * troop.points)


def regiment(models: int, troop: Profile) -> Profile:
    """A unit with a standard and a musician."""
    plain = unit(models, troop)
    command = (*plain.traits, Trait.STANDARD, Trait.MUSICIAN)
    return replace(plain, traits=command, points=plain.points + COMMAND_POINTS)


def _army(name: str, general: Profile, *others: Profile) -> Army:
    leader = replace(general, traits=(*general.traits, Trait.GENERAL))
    return Army(GAME, name, (leader, *others), label=_label(name))


SAMPLES = {
    "ashford-levy": _army(
        "Ashford Levy",
        CAPTAIN,
        MAGE,
        regiment(20, SPEARMEN),
        regiment(16, SWORDSMEN),
        unit(10, ARBALESTERS),
        regiment(6, LANCERS),
        unit(5, TRACKERS),
    ),
    "greymoor-lances": _army(
        "Greymoor Lances",
        MARSHAL,
        regiment(6, LANCERS),
        regiment(6, LANCERS),
        unit(5, RIDERS),
        regiment(20, SPEARMEN),
        unit(11, ARCHERS),
        unit(5, TRACKERS),
    ),
    "cinder-pilgrims": _army(
        "Cinder Pilgrims",
        CAPTAIN,
        CAPTAIN,
        regiment(20, THRESHERS),
        regiment(15, THRESHERS),
        unit(10, ARBALESTERS),
        regiment(5, LANCERS),
        unit(6, TRACKERS),
    ),
    "fenwold-raiders": _army(
        "Fenwold Raiders",
        CAPTAIN,
        regiment(20, SWORDSMEN),
        regiment(15, THRESHERS),
        unit(10, ARCHERS),
        unit(5, RIDERS),
        unit(4, BRUTES),
        unit(7, TRACKERS),
    ),
}
