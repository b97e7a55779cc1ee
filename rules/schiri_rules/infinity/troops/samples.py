"""Two invented forces of 200 points each."""

from msgspec.structs import replace

from schiri_events.values import Army, Profile

from .vocabulary import BASES, GAME, Trait, Troop, Weapon, attributes

_UNARMED_AT_THE_HIP = (Troop.REMOTE, Troop.BEAST)


def _trooper(
    name: str, points: int, stats: dict[str, int], *kit: Weapon | Trait, troop: Troop = Troop.INFANTRY
) -> Profile:
    sidearms = () if troop in _UNARMED_AT_THE_HIP else (Weapon.PISTOL, Weapon.KNIFE)
    return Profile(
        name,
        points,
        troop=troop.value,
        stats=stats,
        base=BASES[troop],
        weapons=tuple(item.value for item in (*kit, *sidearms) if isinstance(item, Weapon)),
        traits=tuple(item.value for item in kit if isinstance(item, Trait)),
        label=f"inf.trooper.{name.lower()}",
    )


_GUARD = _trooper("Guard", 11, attributes((4, 4), 13, 12, 10, 12, 1, 0, 1), Weapon.COMBI_RIFLE)
_SPECIALIST = attributes((4, 4), 13, 11, 10, 13, 1, -3, 1)
HARBOUR_GUARD = Army(
    GAME,
    "Harbour Guard",
    (
        _trooper(
            "Captain", 24, attributes((4, 4), 14, 12, 11, 13, 2, 0, 1), Trait.LIEUTENANT, Weapon.COMBI_RIFLE
        ),
        _GUARD,
        _GUARD,
        _trooper("Gunner", 22, attributes((4, 4), 13, 12, 10, 12, 1, 0, 1), Weapon.HMG),
        _trooper("Medic", 16, attributes((4, 4), 13, 11, 10, 13, 1, 0, 1), Trait.DOCTOR, Weapon.COMBI_RIFLE),
        _trooper("Sapper", 20, _SPECIALIST, Trait.ENGINEER, Weapon.COMBI_RIFLE, Weapon.ADHESIVE_LAUNCHER),
        _trooper("Signaller", 24, _SPECIALIST, Trait.HACKER, Weapon.COMBI_RIFLE),
        _trooper(
            "Stalker",
            28,
            attributes((4, 4), 13, 11, 12, 13, 0, 0, 1),
            Trait.CAMOUFLAGE,
            Weapon.COMBI_RIFLE,
            Weapon.EM_GRENADES,
        ),
        _trooper("Drone", 30, attributes((6, 4), 8, 11, 8, 13, 0, -3, 1), Weapon.HMG, troop=Troop.REMOTE),
        _trooper(
            "Brawler",
            14,
            attributes((4, 4), 16, 10, 12, 12, 1, 0, 1),
            Trait.IRREGULAR,
            Trait.IMPETUOUS,
            Weapon.RIFLE,
            Weapon.SMOKE_GRENADES,
            Weapon.MELEE_WEAPON,
        ),
    ),
    label="inf.force.harbour-guard",
)

_MILITIA = _trooper("Militia", 9, attributes((4, 4), 13, 11, 11, 13, 1, 0, 1), Weapon.RIFLE)
RIDGE_COMPANY = Army(
    GAME,
    "Ridge Company",
    (
        _trooper(
            "Warden",
            42,
            attributes((4, 2), 15, 13, 14, 13, 4, -3, 2),
            Trait.LIEUTENANT,
            Weapon.COMBI_RIFLE,
            troop=Troop.HEAVY_INFANTRY,
        ),
        _MILITIA,
        _MILITIA,
        _trooper(
            "Marksman", 32, attributes((4, 4), 13, 12, 11, 13, 0, 0, 1), Trait.CAMOUFLAGE, Weapon.SNIPER_RIFLE
        ),
        _trooper("Surgeon", 15, attributes((4, 4), 12, 11, 10, 14, 1, 0, 1), Trait.DOCTOR, Weapon.RIFLE),
        _trooper(
            "Mechanic",
            17,
            attributes((4, 4), 13, 11, 11, 13, 1, 0, 1),
            Trait.ENGINEER,
            Weapon.RIFLE,
            Weapon.EM_GRENADES,
        ),
        _trooper("Codebreaker", 21, attributes((4, 4), 12, 11, 10, 14, 1, -3, 1), Trait.HACKER, Weapon.RIFLE),
        _trooper(
            "Trapper",
            14,
            attributes((4, 4), 14, 11, 12, 13, 0, 0, 1),
            Trait.IRREGULAR,
            Weapon.RIFLE,
            Weapon.ADHESIVE_LAUNCHER,
            Weapon.SMOKE_GRENADES,
        ),
        _trooper(
            "Crawler",
            17,
            attributes((6, 4), 8, 10, 8, 12, 1, -3, 1),
            Weapon.RIFLE,
            Weapon.LIGHT_FLAMETHROWER,
            troop=Troop.REMOTE,
        ),
        _trooper(
            "Hound",
            24,
            attributes((6, 4), 18, 0, 15, 12, 2, 0, 2),
            Trait.IRREGULAR,
            Trait.IMPETUOUS,
            Trait.SUPER_JUMP,
            Weapon.MELEE_WEAPON,
            troop=Troop.BEAST,
        ),
    ),
    label="inf.force.ridge-company",
)

SAMPLES = {"harbour-guard": HARBOUR_GUARD, "ridge-company": RIDGE_COMPANY}


def without_impetuous(army: Army) -> Army:
    """The same force with every model calm enough to take part in an objective."""
    units = [replace(u, traits=tuple(t for t in u.traits if t != Trait.IMPETUOUS)) for u in army.units]
    return replace(army, units=tuple(units))
