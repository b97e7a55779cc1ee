"""The weapon table."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from schiri_events.values import INCH, Piece

from ..names import State
from .troopers import stat
from .vocabulary import Stat, Weapon

Bands = tuple[tuple[int, int], ...]
"""Up to so many inches: this modifier."""


class Ammo(StrEnum):
    NORMAL = "normal"
    SHOCK = "shock"
    VIRAL = "viral"
    FIRE = "fire"
    EM = "em"
    ADHESIVE = "adhesive"
    SMOKE = "smoke"
    HACKING = "hacking"
    GAS = "gas"


class Template(Enum):
    CIRCLE = auto()
    SMALL_TEARDROP = auto()
    LARGE_TEARDROP = auto()


class Arms(NamedTuple):
    burst: int = 1
    damage: int | None = None
    """None for the bearer's PH, changed by `heft`."""
    bands: Bands = ()
    ammo: Ammo = Ammo.NORMAL
    template: Template | None = None
    melee: bool = False
    heft: int = 0
    electronic: bool = False

    @property
    def is_thrown(self) -> bool:
        return self.template is Template.CIRCLE

    @property
    def is_direct(self) -> bool:
        return self.template is not None and not self.is_thrown


_THROWN: Bands = ((4, 3), (8, 0), (12, -3))
DISCOVER_BANDS: Bands = ((8, 3), (32, 0), (48, -3), (96, -6))
ARMS: dict[str, Arms] = {
    Weapon.PISTOL: Arms(2, 11, ((4, 3), (8, 0), (12, -3), (24, -6)), melee=True),
    Weapon.RIFLE: Arms(3, 13, ((8, 0), (16, 3), (24, -3), (48, -6))),
    Weapon.COMBI_RIFLE: Arms(3, 13, ((16, 3), (24, -3), (48, -6)), electronic=True),
    Weapon.HMG: Arms(4, 15, ((8, 0), (32, 3), (48, -3), (96, -6))),
    Weapon.SNIPER_RIFLE: Arms(2, 15, ((12, 0), (36, 3), (52, -3), (104, -6))),
    Weapon.ADHESIVE_LAUNCHER: Arms(1, 0, ((4, 0), (16, 3), (24, -3), (48, -6)), Ammo.ADHESIVE),
    Weapon.GRENADES: Arms(1, 13, _THROWN, template=Template.CIRCLE),
    Weapon.EM_GRENADES: Arms(1, 13, _THROWN, Ammo.EM, Template.CIRCLE),
    Weapon.SMOKE_GRENADES: Arms(1, 0, _THROWN, Ammo.SMOKE, Template.CIRCLE),
    Weapon.HEAVY_FLAMETHROWER: Arms(1, 14, (), Ammo.FIRE, Template.LARGE_TEARDROP),
    Weapon.LIGHT_FLAMETHROWER: Arms(1, 13, (), Ammo.FIRE, Template.SMALL_TEARDROP),
    Weapon.MELEE_WEAPON: Arms(melee=True),
    Weapon.SHOCK_MELEE_WEAPON: Arms(ammo=Ammo.SHOCK, melee=True),
    Weapon.VIRAL_MELEE_WEAPON: Arms(ammo=Ammo.VIRAL, melee=True),
    Weapon.KNIFE: Arms(melee=True, heft=-2),
}


_GUNS = {name for name, arms in ARMS.items() if (arms.bands or arms.template) and arms.ammo is not Ammo.SMOKE}


def range_modifier(bands: Bands, distance: int) -> int | None:
    """The modifier at a distance, or None past the last band."""
    for reach, modifier in bands:
        if distance <= reach * INCH:
            return modifier
    return None


def damage_of(piece: Piece, weapon: str) -> int:
    arms = ARMS[weapon]
    return stat(piece, Stat.PH) + arms.heft if arms.damage is None else arms.damage


def working_weapons(piece: Piece) -> list[str]:
    disabled = State.DISABLED in piece.conditions
    carried = dict.fromkeys(piece.profile.weapons)
    return [weapon for weapon in carried if weapon in ARMS and not (disabled and ARMS[weapon].electronic)]


def guns(piece: Piece) -> list[str]:
    """The weapons that are aimed at a model from afar."""
    return [weapon for weapon in working_weapons(piece) if weapon in _GUNS]


def grenades(piece: Piece) -> list[str]:
    return [weapon for weapon in working_weapons(piece) if ARMS[weapon].is_thrown]


def blades(piece: Piece) -> list[str]:
    """The weapons for close combat, the deadliest first."""
    usable = [weapon for weapon in working_weapons(piece) if ARMS[weapon].melee]
    return sorted(usable, key=lambda weapon: (ARMS[weapon].ammo is Ammo.NORMAL, -damage_of(piece, weapon)))
