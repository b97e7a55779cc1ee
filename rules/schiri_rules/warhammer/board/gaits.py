"""How a unit gets about, and how far it may still go this turn."""

from collections.abc import Iterator
from enum import StrEnum, auto

from msgspec import Struct

from schiri_events.values import INCH, Piece, RuleId, Term
from schiri_projections.table import Table
from schiri_rules.geometry.convex import collides, is_within, patch_of
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.rulebook import Situation

from ..happenings import Flying, Marching
from ..mends import CHARIOTS_SHUN_ROUGH, LAST_MODEL_IS_FREE
from ..names import Condition, Mark, MoveRule, Rule
from ..settings import FLEEING_BAR_MARCH
from ..troops.profiles import nature_of
from ..troops.taught import inches_added
from ..troops.teachable import Taught, lessons
from ..troops.units import (
    allowance,
    characters_in,
    general_of,
    has,
    host,
    is_fleeing,
    is_frenzied,
    movement,
    seventh,
    skirmishes,
)
from ..troops.vocabulary import Kind, Trait, Troop
from .board import board_of
from .terrain import Landscape

FLIGHT = 20 * INCH
MARCH_BARRED_WITHIN = 8 * INCH
UNDEAD_MARCH_WITHIN = 12 * INCH
_PIVOTING = (Troop.CHARIOT, Troop.MONSTER, Troop.WAR_MACHINE)
_TOO_HEAVY: dict[str, RuleId] = {Troop.CHARIOT: Rule.CHARIOT, Troop.WAR_MACHINE: Rule.MACHINE}


class Handling(StrEnum):
    RANKED = auto()
    """Straight ahead, and wheels."""
    PIVOTING = auto()
    """Any way, at the usual terrain costs."""
    LOOSE = auto()
    """Any way, and over difficult ground and obstacles for nothing."""


class Gait(Struct, frozen=True):
    rule: RuleId
    allowance: int
    """What is left of it."""
    handling: Handling
    obstacle_cost: int
    marching: bool = False
    flying: bool = False
    shuns_rough: bool = False

    @property
    def bar_on_rough(self) -> RuleId | None:
        """The rule that keeps it out of difficult ground and off obstacles."""
        return MoveRule.MARCH if self.marching else Rule.CHARIOT if self.shuns_rough else None


def handling(unit: Piece, charging: bool = False) -> Handling:
    if unit.kind == Kind.CHARACTER:
        return Handling.LOOSE if skirmishes(unit) else Handling.PIVOTING
    nature = nature_of(unit.profile)
    if nature.loose:
        return Handling.LOOSE
    pivots = unit.profile.troop in _PIVOTING or (not charging and Trait.FAST_CAVALRY in nature.traits)
    return Handling.PIVOTING if pivots else Handling.RANKED


def _manner(table: Table, unit: Piece, charging: bool = False) -> Handling:
    """The last model of a ranked unit moves as a character would."""
    usual, is_last = handling(unit, charging), unit.models + unit.guests == 1 < unit.profile.models
    if usual == Handling.RANKED and is_last and LAST_MODEL_IS_FREE.in_force(table):
        return Handling.LOOSE if unit.profile.troop == Troop.INFANTRY else Handling.PIVOTING
    return usual


def spent(unit: Piece) -> int:
    return int(unit.conditions.get(Mark.SPENT, 0))


def can_fly(situation: Situation, unit: Piece) -> bool:
    """Whether all in the unit can fly, it stands in no wood, and nothing forbids it."""
    table = situation.table
    if not has(unit, Trait.FLY) or not all(has(hero, Trait.FLY) for hero in characters_in(table, unit)):
        return False
    woods = table.landscape(Landscape).woods if unit.pose else []
    return not any(collides(patch_of(unit), wood) for wood in woods) and not situation.forbidden(
        Flying(unit.id)
    )


def enemy_barring_march(table: Table, unit: Piece) -> Piece | None:
    for other, _ in board_of(table).enemies_within(unit, MARCH_BARRED_WITHIN):
        if not is_fleeing(other) or FLEEING_BAR_MARCH.of(table):
            return None if lessons(table, unit).sure(Taught.MARCH) else other
    return None


def march_bar(situation: Situation, unit: Piece) -> RuleId | None:
    """The rule that keeps a unit from marching now."""
    table = situation.table
    if rule := situation.forbidden(Marching(unit.id)) or _TOO_HEAVY.get(unit.profile.troop):
        return rule
    traits, marks = unit.profile.traits, unit.conditions
    if Trait.NEVER_MARCHES in traits or (Trait.UNDEAD in traits and not _near_general(table, unit)):
        return Rule.UNDEAD
    if Mark.HEMMED_IN in marks or (Condition.MOVED in marks and not skirmishes(unit)):
        return MoveRule.MARCH
    return MoveRule.MARCH if seventh(table) and enemy_barring_march(table, unit) else None


def _near_general(table: Table, unit: Piece) -> bool:
    general = general_of(table, unit.side)
    if general is None or general.removed:
        return False
    return is_within(patch_of(unit), patch_of(host(table, general)), UNDEAD_MARCH_WITHIN)


def _shuns_rough(table: Table, unit: Piece) -> bool:
    """A chariot enters no difficult ground by choice. One that is in it already may drive out."""
    if unit.profile.troop != Troop.CHARIOT or not unit.pose or not CHARIOTS_SHUN_ROUGH.in_force(table):
        return False
    land = table.landscape(Landscape)
    return not any(
        collides(patch_of(unit), patch) for patch in (*(p for p, _ in land.rough), *land.obstacles)
    )


def walk(table: Table, unit: Piece) -> Gait:
    full, manner = allowance(table, unit), _manner(table, unit)
    rule = MoveRule.SKIRMISH if manner == Handling.LOOSE else MoveRule.MOVE
    return Gait(rule, max(0, full - spent(unit)), manner, full // 2, shuns_rough=_shuns_rough(table, unit))


def march(table: Table, unit: Piece) -> Gait:
    full, manner = allowance(table, unit), _manner(table, unit)
    rule = MoveRule.SKIRMISH if manner == Handling.LOOSE else MoveRule.MARCH
    return Gait(rule, max(0, 2 * full - spent(unit)), manner, full // 2, marching=True)


def flight(unit: Piece) -> Gait:
    return Gait(MoveRule.FLY, max(0, FLIGHT - spent(unit)), Handling.LOOSE, 0, flying=True)


def gaits(situation: Situation, unit: Piece) -> Iterator[Gait]:
    """Those open to a unit for its remaining move, the one with the fewest consequences first."""
    if can_fly(situation, unit):
        yield flight(unit)
    yield walk(situation.table, unit)
    if not march_bar(situation, unit):
        yield march(situation.table, unit)


def charge_bonus(table: Table, unit: Piece) -> tuple[Term, ...]:
    """The inches that taught rules add to a charge on the ground."""
    return inches_added(table, unit, Taught.CHARGE)


def _reach_on_the_ground(table: Table, unit: Piece, move: int) -> int:
    return max(0, 2 * move + total(charge_bonus(table, unit)) * INCH - spent(unit))


def charge_allowance(situation: Situation, unit: Piece) -> int:
    if can_fly(situation, unit):
        return flight(unit).allowance
    return _reach_on_the_ground(situation.table, unit, allowance(situation.table, unit))


def charge_gait(situation: Situation, unit: Piece) -> Gait:
    if can_fly(situation, unit):
        return flight(unit)
    table = situation.table
    full, manner = allowance(table, unit), _manner(table, unit, charging=True)
    shuns = _shuns_rough(table, unit) and not is_frenzied(unit)
    return Gait(
        MoveRule.CHARGE, _reach_on_the_ground(table, unit, full), manner, full // 2, shuns_rough=shuns
    )


def flight_dice(situation: Situation, unit: Piece) -> int:
    """How many dice a unit rolls to flee or to pursue."""
    return 3 if movement(situation.table, unit) > 6 or can_fly(situation, unit) else 2
