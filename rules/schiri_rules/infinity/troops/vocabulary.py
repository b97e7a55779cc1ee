"""How a `Profile` describes an Infinity trooper.

One profile is one model. `troop` is a `Troop`, `stats` are keyed by `Stat`, `weapons` are `Weapon`s and
`traits` are `Trait`s; what a list has beyond those belongs in `left_to_players`. A trooper is regular and
human unless its troop or a trait says otherwise. At the table a name and points are enough; on screen
every one of `ATTRIBUTES` is needed.

`Trait.LIEUTENANT` is only the list's proposal: each side names its lieutenant in secret before deploying.
"""

from enum import StrEnum

from schiri_events.values import MM, Base

GAME = "infinity"


class Troop(StrEnum):
    INFANTRY = "infantry"
    HEAVY_INFANTRY = "heavy-infantry"
    REMOTE = "remote"
    TAG = "tag"
    BEAST = "beast"


class Stat(StrEnum):
    MOV = "mov"
    """The first MOV value, in inches."""
    MOV2 = "mov2"
    CC = "cc"
    BS = "bs"
    PH = "ph"
    WIP = "wip"
    ARM = "arm"
    BTS = "bts"
    """As printed, so 0 or negative. Only its size counts."""
    W = "w"
    """Wounds, or STR for a machine."""
    GROUP = "group"
    """The combat group, from 1. Without it, troopers fill groups of ten in the order of the list."""


ATTRIBUTES = tuple(stat for stat in Stat if stat is not Stat.GROUP)


class Weapon(StrEnum):
    PISTOL = "pistol"
    RIFLE = "rifle"
    COMBI_RIFLE = "combi-rifle"
    HMG = "hmg"
    SNIPER_RIFLE = "sniper-rifle"
    ADHESIVE_LAUNCHER = "adhesive-launcher"
    GRENADES = "grenades"
    EM_GRENADES = "em-grenades"
    SMOKE_GRENADES = "smoke-grenades"
    HEAVY_FLAMETHROWER = "heavy-flamethrower"
    LIGHT_FLAMETHROWER = "light-flamethrower"
    MELEE_WEAPON = "melee-weapon"
    SHOCK_MELEE_WEAPON = "shock-melee-weapon"
    VIRAL_MELEE_WEAPON = "viral-melee-weapon"
    KNIFE = "knife"


class Trait(StrEnum):
    LIEUTENANT = "lieutenant"
    IRREGULAR = "irregular"
    IMPETUOUS = "impetuous"
    NON_HUMAN = "non-human"
    """Remotes, TAGs and beasts never need it."""
    STRUCTURE = "structure"
    """Has STR in place of W. Remotes and TAGs never need it."""
    CAMOUFLAGE = "camouflage"
    DOCTOR = "doctor"
    ENGINEER = "engineer"
    HACKER = "hacker"
    NO_WOUND_INCAPACITATION = "nwi"
    I_KOHL = "i-kohl"
    MARTIAL_ARTS = "martial-arts"
    SUPER_JUMP = "super-jump"


def _round_base(millimetres: int) -> Base:
    return Base(millimetres * MM, millimetres * MM, round=True)


SMALL_BASE, MEDIUM_BASE, LARGE_BASE = _round_base(25), _round_base(40), _round_base(55)
BASES: dict[str, Base] = {
    Troop.INFANTRY: SMALL_BASE,
    Troop.HEAVY_INFANTRY: SMALL_BASE,
    Troop.REMOTE: MEDIUM_BASE,
    Troop.BEAST: MEDIUM_BASE,
    Troop.TAG: LARGE_BASE,
}


def attributes(
    mov: tuple[int, int], cc: int, bs: int, ph: int, wip: int, arm: int, bts: int, w: int
) -> dict[str, int]:
    """A stat line in its printed order."""
    values = (*mov, cc, bs, ph, wip, arm, bts, w)
    return {stat.value: value for stat, value in zip(ATTRIBUTES, values, strict=True)}


USUAL_STATS = attributes((4, 4), 13, 11, 10, 13, 1, 0, 1)
"""Of a line trooper: what a form starts with when a list states none."""
