"""Armies that between them have every troop type, weapon, spell and special rule.

The corpus of seeded games plays them on a release too, so this file imports only released names.
"""

from msgspec.structs import replace
from schiri_rules.warhammer.samples import (
    ARCHERS,
    BOLT,
    BRUTES,
    CAPTAIN,
    HORSE,
    LANCERS,
    MAGE,
    MARSHAL,
    RIDERS,
    SPEARMEN,
    SWORDSMEN,
    TRACKERS,
    regiment,
    stat_line,
    unit,
)

from schiri_events.values import MM, Army, Base, Profile, Spell


def troop(line="4 3 3 3 3 1 3 1 7", *gear, traits=(), **more):
    return Profile(
        "Troop",
        10,
        1,
        more.pop("troop", "infantry"),
        "core",
        stat_line(line),
        weapons=gear,
        traits=traits,
        **more,
    )


def but(profile, *traits, weapons=None, **stats):
    """The profile with further traits and other stats."""
    stats = {name.replace("_", "-"): value for name, value in stats.items()}
    weapons = profile.weapons if weapons is None else weapons
    return replace(profile, traits=(*profile.traits, *traits), stats=profile.stats | stats, weapons=weapons)


MILITIA = troop()
DUMMIES = but(MILITIA, A=0)
"""They never strike back, which keeps scripts of dice short."""
_CREW = replace(MILITIA, slot="crew", models=3)
MONSTER = troop("6 4 0 5 5 4 2 3 6", troop="monster", base=Base(50 * MM, 50 * MM))
DRAGON_RIDER = replace(CAPTAIN, troop="monster", base=MONSTER.base, parts=(replace(MONSTER, slot="mount"),))
CHARIOT = troop(
    "8 0 0 5 5 4 0 0 0",
    "heavy-armour",
    troop="chariot",
    base=Base(50 * MM, 100 * MM),
    parts=(replace(_CREW, models=2), replace(HORSE, models=2)),
)


def machine(weapon):
    return troop(
        "0 0 0 0 7 3 0 0 0", weapon, troop="war-machine", base=Base(40 * MM, 40 * MM), parts=(_CREW,)
    )


def led(profile, line="4 3 3 3 3 1 3 2 7"):
    """With a champion."""
    return replace(profile, parts=(*profile.parts, replace(troop(line), slot="champion")))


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
