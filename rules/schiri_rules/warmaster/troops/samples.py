"""Two invented armies of 1,000 points."""

from msgspec.structs import replace

from schiri_events.values import Army, Profile

from .vocabulary import GAME, Trait, Troop, character, unit


def _label(name: str) -> str:
    return "wm.sample." + name.lower().replace(" ", "-")


def _army(name: str, *entries: tuple[int, Profile]) -> Army:
    units = [replace(entry, label=_label(entry.name)) for copies, entry in entries for _ in range(copies)]
    return Army(GAME, name, tuple(units), label=_label(name))


LEAGUE = _army(
    "Ashmark League",
    (1, character("Marshal", Troop.GENERAL, 120, command=9, attacks=2)),
    (1, character("Captain", Troop.HERO, 80, command=8, attacks=1)),
    (1, character("Adept", Troop.WIZARD, 50, command=7, attacks=0)),
    (3, unit("Billmen", Troop.INFANTRY, 45, attacks=3, hits=3, armour=6)),
    (2, unit("Arbalests", Troop.INFANTRY, 55, attacks=3, shots=1, hits=3)),
    (1, unit("Oathbound", Troop.INFANTRY, 80, attacks=5, hits=4, traits=(Trait.SLAYER,))),
    (2, unit("Lancers", Troop.CAVALRY, 110, attacks=3, hits=3, armour=4)),
    (
        1,
        unit("Field Guns", Troop.ARTILLERY, 85, attacks=1, shots=2, hits=2, stands=2, traits=(Trait.CANNON,)),
    ),
    (
        1,
        unit(
            "Iron Crawler",
            Troop.MACHINE,
            120,
            attacks=3,
            shots=3,
            hits=4,
            armour=3,
            stands=1,
            pace=20,
            traits=(Trait.NO_BRIGADE,),
        ),
    ),
)

HORDE = _army(
    "Thornfell Horde",
    (1, character("Chieftain", Troop.GENERAL, 100, command=8, attacks=2)),
    (1, character("Champion", Troop.HERO, 80, command=8, attacks=1)),
    (1, character("Seer", Troop.WIZARD, 45, command=7, attacks=0)),
    (3, unit("Raiders", Troop.INFANTRY, 60, attacks=4, hits=3, armour=6)),
    (2, unit("Slingers", Troop.INFANTRY, 35, attacks=2, shots=1, hits=3)),
    (2, unit("Outriders", Troop.CAVALRY, 60, attacks=2, shots=1, reach=15, hits=3, armour=6)),
    (1, unit("Scythe Carts", Troop.CHARIOT, 95, attacks=3, hits=3, armour=5)),
    (
        1,
        unit(
            "Crag Brute",
            Troop.MONSTER,
            160,
            attacks=6,
            hits=6,
            armour=5,
            stands=1,
            traits=(Trait.TERRIFYING,),
        ),
    ),
    (1, unit("Dusk Wings", Troop.MONSTER, 75, attacks=2, hits=3, armour=6, traits=(Trait.FLYER,))),
    (
        1,
        unit(
            "Catapult",
            Troop.ARTILLERY,
            75,
            attacks=1,
            shots=3,
            hits=3,
            stands=1,
            traits=(Trait.STONE_THROWER,),
        ),
    ),
)

SAMPLES = {"ashmark-league": LEAGUE, "thornfell-horde": HORDE}
