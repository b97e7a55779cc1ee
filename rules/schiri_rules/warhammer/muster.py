"""Armies become pieces, and players' adjustments get their consequences."""

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, Disengaged, Entered, TookCasualties
from schiri_events.proceedings import Casualties, Position
from schiri_events.proceedings import Condition as ConditionChange
from schiri_events.values import Army, Mode, Piece, Profile
from schiri_rules.geometry.convex import patch_of
from schiri_rules.kernel.hooks import Adjusting, GameStarted, SideLeft
from schiri_rules.kernel.hooks import ChangeApplied as Adjusted
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from .contact import close_up, engage_touching
from .ground import board_of
from .happenings import Fleeing
from .movement.terms import Cause, MoveRule
from .removal import destroy, weakened
from .units import general_of, is_fleeing, kind_of, starting_files, units_of
from .vocabulary import Condition, Stat, Weapon

MOST_ENTRIES = 60
MOST_MODELS = 200
ADJUSTED = "adjustment"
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
        for number, profile in enumerate(ref.table.armies[side].units, 1):
            ref.record(Entered(enlist(side, number, profile)))
        if general := general_of(ref.table, side):
            ref.rule(MoveRule.ARMY, True, unit=general.id, side=side)
            ref.record(ConditionGained(general.id, Condition.GENERAL))


@rules.on(SideLeft)
async def withdraw_the_army(ref: Referee, left: SideLeft) -> None:
    for unit in units_of(ref.table, left.side):
        await destroy(ref, unit.id, Cause.WITHDRAWN)


async def take_losses(ref: Referee, piece: Piece, models: int, wounds: int = 0) -> None:
    """Losses that players state. Wounds add up to models, and negative numbers bring them back."""
    each = max(1, piece.profile.stats.get(Stat.W, 1))
    left = max(0, min(piece.profile.models * each, (piece.models - models) * each - piece.wounds - wounds))
    standing = -(-left // each)
    ref.record(TookCasualties(piece.id, piece.models - standing, standing * each - left))
    if not standing:
        await destroy(ref, piece.id, Cause.WIPED_OUT)
    elif standing < piece.models:
        await weakened(ref, piece.id)


@rules.on(Adjusting)
async def adjust_with_care(ref: Referee, adjusting: Adjusting) -> None:
    change = adjusting.change
    piece = ref.table.pieces.get(getattr(change, "piece", ""))
    if piece is None or piece.side is None or piece.removed or adjusting.done:
        return
    if isinstance(change, Casualties):
        adjusting.done = True
        if _has_room_for(ref, piece, change) or ref.rule(MoveRule.BASES, False, unit=piece.id):
            await take_losses(ref, piece, change.models, change.wounds)
    elif isinstance(change, Position):
        fits = piece.pose is not None and board_of(ref.table).has_room(patch_of(piece, change.pose), piece.id)
        adjusting.done = not (fits or ref.rule(MoveRule.BASES, False, unit=piece.id))
        if not adjusting.done and piece.engaged:
            ref.record(Disengaged(piece.id))


def _has_room_for(ref: Referee, piece: Piece, change: Casualties) -> bool:
    each = max(1, piece.profile.stats.get(Stat.W, 1))
    models = min(piece.profile.models, piece.models - change.models - (piece.wounds + change.wounds) // each)
    if piece.pose is None or models <= piece.models:
        return True
    return board_of(ref.table).has_room(patch_of(replace(piece, models=models)), piece.id)


@rules.on(Adjusted)
async def follow_up(ref: Referee, adjusted: Adjusted) -> None:
    change = adjusted.change
    piece = ref.table.pieces.get(getattr(change, "piece", ""))
    if piece is None or piece.side is None or piece.removed:
        return
    if isinstance(change, Position):
        engage_touching(ref, piece.id)
    elif isinstance(change, ConditionChange) and change.condition == Condition.FLEEING and is_fleeing(piece):
        if piece.engaged:
            ref.record(Disengaged(piece.id))
        await ref.announce(Fleeing(piece.id, ADJUSTED))
    close_up(ref)
