"""Armies are checked and become pieces, and leave with their player."""

from schiri_events.outcomes import ConditionGained, Entered
from schiri_events.values import Army, Mode, Piece, Profile
from schiri_rules.kernel.hooks import GameStarted, SideLeft
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.teaching.lasting import mustered

from ..names import Cause, Condition, MoveRule
from ..troops.teachable import TEACHABLE
from ..troops.units import general_of, kind_of, starting_files, units_of
from ..troops.vocabulary import Stat, Weapon
from .removal import destroy

MOST_ENTRIES = 60
MOST_MODELS = 200
_FIRING_LINE = (
    *(Weapon.SHORT_BOW, Weapon.BOW, Weapon.LONGBOW),
    *(Weapon.CROSSBOW, Weapon.REPEATER_CROSSBOW, Weapon.HANDGUN),
)

rules = Rulebook()


def check_army(army: Army, mode: Mode) -> None:
    if not 0 < len(army.units) <= MOST_ENTRIES:
        raise Refusal(MoveRule.ARMY, "wh.army-size", most=MOST_ENTRIES)
    for unit in army.units:
        if not 0 < unit.models <= MOST_MODELS:
            raise Refusal(MoveRule.ARMY, "wh.unit-size", unit=unit.name, most=MOST_MODELS)
        if min(unit.base.width, unit.base.depth) < 100:
            raise Refusal(MoveRule.BASES, "wh.base-size", unit=unit.name)
        if mode == "screen" and not any(Stat.T in line.stats for line in (unit, *unit.parts)):
            raise Refusal(MoveRule.ARMY, "wh.no-profile", unit=unit.name)


def enlist(side: str, number: int, profile: Profile) -> Piece:
    files = starting_files(profile, any(weapon in _FIRING_LINE for weapon in profile.weapons))
    return Piece(f"{side}{number}", kind_of(profile), side, profile, profile.models, files=files)


@rules.on(GameStarted)
async def muster(ref: Referee, _: GameStarted) -> None:
    for side in ref.table.in_play():
        for number, profile in enumerate(mustered(ref.table.armies[side], TEACHABLE).units, 1):
            ref.record(Entered(enlist(side, number, profile)))
        if general := general_of(ref.table, side):
            ref.rule(MoveRule.ARMY, True, unit=general.id, side=side)
            ref.record(ConditionGained(general.id, Condition.GENERAL))


@rules.on(SideLeft)
async def withdraw_the_army(ref: Referee, left: SideLeft) -> None:
    for unit in units_of(ref.table, left.side):
        await destroy(ref, unit.id, Cause.WITHDRAWN)
