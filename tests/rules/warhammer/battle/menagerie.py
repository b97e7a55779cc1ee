"""Armies that between them have every troop type, weapon, spell and special rule."""

from msgspec.structs import replace

from schiri_events.values import MM, Army, Base, Spell
from schiri_rules.warhammer.samples import (
    ARCHERS,
    BOLT,
    BRUTES,
    CAPTAIN,
    LANCERS,
    MAGE,
    MARSHAL,
    RIDERS,
    SPEARMEN,
    SWORDSMEN,
    TRACKERS,
    regiment,
    unit,
)
from tests.rules.warhammer.battle.field import (
    CHARIOT,
    DRAGON_RIDER,
    MILITIA,
    MONSTER,
    but,
    led,
    machine,
    troop,
)

_SPELLS = (
    Spell("Wither", "curse", {"casting-value": 6, "range": 24, "T": 1, "M": 2, "remains-in-play": 1}),
    Spell("Gale", "blast", {"casting-value": 7, "range": 18, "hits": 2, "strength": 3, "flaming": 1}),
    Spell("Might", "blessing", {"casting-value": 5, "range": 12, "S": 1, "into-combat": 1}),
)
_ARCHMAGE = but(replace(MAGE, spells=(BOLT, *_SPELLS)), level=4)
_CHARIOTEER = replace(CAPTAIN, troop="chariot", base=CHARIOT.base, parts=(replace(CHARIOT, slot="mount"),))
_SWARM = troop("5 3 0 2 2 5 1 5 10", troop="swarm", base=Base(40 * MM, 40 * MM), traits=("poison",))


def _army(name, *units):
    return Army("warhammer", name, units)


ARMIES = (
    _army(
        "Engines",
        _ARCHMAGE,
        but(CAPTAIN, "battle-standard", "stubborn", weapons=("two-pistols",)),
        *map(machine, ("cannon", "stone-thrower", "bolt-thrower")),
        led(regiment(20, but(SPEARMEN, "stubborn", weapons=("great-weapon", "shield", "plate-armour")))),
        led(unit(10, but(ARCHERS, weapons=("handgun", "pistol")))),
    ),
    _army(
        "Beasts",
        but(DRAGON_RIDER, "terror", "large-target", "fly", M=6),
        but(MONSTER, "terror", "stupidity", "regenerate", scaly_skin=4),
        unit(3, _SWARM),
        led(unit(4, but(BRUTES, "regenerate")), "6 3 2 4 4 3 2 4 7"),
        led(regiment(16, but(MILITIA, "cold-blooded", "frenzy", weapons=("two-hand-weapons",)))),
        unit(8, but(TRACKERS, "poison", weapons=("javelin",), magic_resistance=1)),
    ),
    _army(
        "Dead",
        but(_CHARIOTEER, "undead", M=8),
        but(replace(MAGE, spells=()), "undead", "hierophant"),
        unit(2, but(CHARIOT, "undead", "scythes", weapons=("bow",))),
        led(regiment(20, but(SWORDSMEN, "undead", "killing-blow"))),
        unit(10, but(ARCHERS, "undead", "flaming")),
    ),
    _army(
        "Raiders",
        but(MARSHAL, "hatred", ward=5),
        _ARCHMAGE,
        CHARIOT,
        led(regiment(5, but(LANCERS, "hatred"))),
        unit(5, but(RIDERS, "fast-cavalry", weapons=("spear", "repeater-crossbow"))),
        led(regiment(15, but(SPEARMEN, "unbreakable", weapons=("halberd", "morning-star", "throwing-axe")))),
    ),
)
